"""A Textual screen as a picture, cell by cell, in the fonts that matplotlib ships."""

from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT = 12, 24
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
# Terminals fill these shapes edge to edge, and fonts do not: left, top, right, bottom.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 1),
    "▌": (0, 0, 0.5, 1),
    "▆": (0, 0.25, 1, 1),
    "▖": (0, 0.5, 0.5, 1),
    "▗": (0.5, 0.5, 1, 1),
}


def picture(app):
    plain, bold, braille = (
        ImageFont.truetype(FONTS / f"DejaVuSans{name}.ttf", 20)
        for name in ("Mono", "Mono-Bold", "")
    )
    image = Image.new("RGB", (app.size.width * CELL_WIDTH, app.size.height * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        cells = ((glyph, segment.style) for segment in strip for glyph in segment.text)
        for column, (glyph, style) in enumerate(cells):
            paper = style.bgcolor.get_truecolor()
            ink = style.color.get_truecolor() if style.color else paper
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            draw.rectangle(_box(column, row, BLOCKS["█"]), paper)
            if glyph in BLOCKS:
                draw.rectangle(_box(column, row, BLOCKS[glyph]), ink)
            else:
                font = bold if style.bold and not "\u2500" <= glyph <= "\u257f" else plain
                if "\u2800" <= glyph <= "\u28ff":
                    font = braille
                draw.text((column * CELL_WIDTH, row * CELL_HEIGHT), glyph, ink, font)
    return image


def _box(column, row, shape):
    left, top, right, bottom = shape
    return (
        (column + left) * CELL_WIDTH,
        (row + top) * CELL_HEIGHT,
        (column + right) * CELL_WIDTH - 1,
        (row + bottom) * CELL_HEIGHT - 1,
    )
