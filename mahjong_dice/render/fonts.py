"""Fonts for the characters that the plots' own font lacks, such as those of a Chinese name."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from mahjong_dice.errors import listing, quote

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAIN_FONT = "DejaVu Sans"  # comes with matplotlib
_TRIED_FIRST = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei")
_NAMED_TEXTS = 3


class MissingFontWarning(UserWarning):
    """No installed font can draw some text of a plot."""


def add_fallback_fonts(figure: Figure) -> list[str]:
    """Give the figure's text the fonts that it needs. Returns the texts that none can draw."""
    from matplotlib.font_manager import findfont
    from matplotlib.text import Text

    labels = figure.findobj(Text)
    texts = list(dict.fromkeys(label.get_text() for label in labels))
    missing = _lacking(findfont(MAIN_FONT), set("".join(texts)) - {"\n"})
    if not missing:
        return []
    families = [MAIN_FONT]
    for family, file in _installed_fonts():
        still_missing = _lacking(file, missing)
        if still_missing != missing:
            families.append(family)
            missing = still_missing
        if not missing:
            break
    for label in labels:
        label.set_fontfamily(families)
    return [text for text in texts if missing.intersection(text)]


def warn_of_boxes(texts: list[str]) -> None:
    named = [quote(text) for text in texts[:_NAMED_TEXTS]]
    if len(texts) > _NAMED_TEXTS:
        named.append(f"{len(texts) - _NAMED_TEXTS} more")
    message = (
        f"No installed font has all the characters of {listing(named)}, so boxes stand in for "
        "them. Install one that has (Noto Sans CJK for Chinese or Japanese), and draw again."
    )
    warnings.warn(message, MissingFontWarning, stacklevel=2)


def _lacking(font_file: str, characters: set[str]) -> set[str]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(str(font_file))
    except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
        return characters
    return {character for character in characters if not font.get_char_index(ord(character))}


def _installed_fonts() -> Iterator[tuple[str, str]]:
    """The family and the file of each font, the likeliest first."""
    from matplotlib import font_manager

    manager = font_manager.fontManager
    yield from _listed_fonts()
    # matplotlib lists the fonts once and for all, so it does not know one installed since.
    for file in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(file)
    yield from _listed_fonts()


def _listed_fonts() -> list[tuple[str, str]]:
    from matplotlib.font_manager import fontManager

    # A 'Last Resort' font claims every character, and draws each as a box.
    fonts = {
        (font.name, font.fname)
        for font in fontManager.ttflist
        if font.style == "normal" and "lastresort" not in font.name.lower().replace(" ", "")
    }
    return sorted(fonts, key=lambda font: (_rank(font[0]), font))


def _rank(family: str) -> int:
    return _TRIED_FIRST.index(family) if family in _TRIED_FIRST else len(_TRIED_FIRST)
