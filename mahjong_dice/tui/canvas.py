"""A grid of styled cells to draw the table on."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

FELT = "#14503c"
CHALK = "#d8eadf"
GOLD = "#f5c542"
SHADOW = "#0b3024"  # of what is set into the felt
BACK = "#d98e32"  # of a tile that lies face down


class Pixel(NamedTuple):
    colour: str
    glyph: str = ""
    """What fills a cell whose two pixels are alike, in place of their half blocks."""


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "") -> None:
        """Write `text` from a cell onwards. What would cross an edge is left out."""
        size = cell_len(text)
        if size and 0 <= y < self.height and x >= 0 and x + size <= self.width:
            for edge in (x, x + size):
                _clear_across(self._rows[y], edge)
            self._rows[y][x : x + size] = _cells(text, size, style)

    def centre(self, x: int, y: int, text: str, style: str = "") -> None:
        self.put(x - cell_len(text) // 2, y, text, style)

    def fill(self, x: int, y: int, width: int, height: int, ground: str) -> None:
        """Give a rectangle another ground. What is written in it keeps its own, if it has one."""
        for row in self._rows[max(y, 0) : max(y + height, 0)]:
            for at in range(max(x, 0), min(x + width, self.width)):
                row[at] = (row[at][0], f"on {ground} {row[at][1]}")

    def paint(self, pixels: Mapping[tuple[int, int], Pixel], *, ascii_only: bool = False) -> None:
        """Draw pixels, each a column wide and half a row high."""
        for x, row in {(x, y // 2) for x, y in pixels}:
            upper, lower = pixels.get((x, 2 * row)), pixels.get((x, 2 * row + 1))
            if upper and lower:
                is_whole = upper == lower or ascii_only or upper.glyph == lower.glyph == "▒"
                if is_whole and upper.glyph:
                    self.put(x, row, upper.glyph, upper.colour)
                else:
                    self.put(x, row, "▀", f"{upper.colour} on {lower.colour}")
            elif half := upper or lower:
                self.put(x, row, "-" if ascii_only else "▀" if upper else "▄", half.colour)

    def paste(self, y: int, other: "Canvas") -> None:
        """Lay a canvas of the same width over this one, from row `y` down."""
        for at, row in zip(range(y, self.height), other._rows, strict=False):
            self._rows[at] = row

    def text(self) -> Text:
        text = Text(style=f"{CHALK} on {FELT}", no_wrap=True, overflow="crop", end="")
        for number, row in enumerate(self._rows):
            text.append("\n" if number else "")
            for style, cells in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(content for content, _ in cells), style)
        return text


def draw_keys(canvas: Canvas, keys: Mapping[str, str]) -> None:
    """Fill the last row with keys and what each does."""
    x, y = 1, canvas.height - 1
    canvas.put(0, y, " " * canvas.width)
    for key, meaning in keys.items():
        canvas.put(x, y, key, f"bold {GOLD}")
        canvas.put(x + cell_len(key) + 1, y, meaning, CHALK)
        x += cell_len(key + meaning) + 4
    canvas.fill(0, y, canvas.width, 1, SHADOW)


def fit(text: str, room: int) -> str:
    """Shorten `text` to at most `room` cells, with an ellipsis if anything is cut."""
    return text if cell_len(text) <= room else set_cell_size(text, max(room - 1, 0)) + "…"


def _cells(text: str, size: int, style: str) -> list[tuple[str, str]]:
    if size == len(text):
        return [(character, style) for character in text]
    # The first cell carries the whole text, so wide and combining characters stay whole.
    return [(text, style)] + [("", style)] * (size - 1)


def _clear_across(row: list[tuple[str, str]], edge: int) -> None:
    """Blank any wide text that `edge` cuts through, since half of it cannot be drawn."""
    if edge == len(row) or row[edge][0]:
        return
    start = edge
    while not row[start][0]:
        start -= 1
    row[start] = (" ", row[start][1])
    for at in range(start + 1, len(row)):
        if row[at][0]:
            break
        row[at] = (" ", row[at][1])
