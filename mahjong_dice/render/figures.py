"""What every plot shares: its look, its file formats, and text that stays text."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mahjong_dice.errors import InputError, listing, quote
from mahjong_dice.storage.disk import user_path, write_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Figure

FORMATS = ("png", "svg", "pdf")
# Okabe and Ito's colours, which colour-blind readers tell apart; markers repeat the meaning.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
MARKERS = "osD^vP"
_CJK_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei")
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "legend.frameon": False,
    "savefig.dpi": 150,
    "svg.hashsalt": "mahjong-dice",
}


def figure_format(path: Path, formats: Iterable[str] = FORMATS) -> str:
    """The format that `path` asks for. Call it before long work, to refuse a bad name early."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in formats:
        endings = listing((f".{ending}" for ending in formats), "or")
        raise InputError(f"End the name {quote(path.name)} with {endings}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {quote(path)}: its folder does not exist.")
    return kind


@contextmanager
def new_figure(inches: tuple[float, float]) -> Iterator[Figure]:
    """A figure to draw on inside the `with` block, where the shared style applies."""
    from matplotlib.figure import Figure

    with _styled():
        yield Figure(figsize=inches, layout="constrained")


def save_figure(figure: Figure, file: str | os.PathLike[str], *, keep: Iterable[Path] = ()) -> None:
    """Write `figure` in the format that the file's name asks for, but never over one of `keep`."""
    path, drawn = user_path(file), io.BytesIO()
    kind = figure_format(path)
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with _styled():
        figure.savefig(drawn, format=kind, metadata=undated)
    write_bytes(path, drawn.getvalue(), keep=keep)


@contextmanager
def saved_figure(
    path: Path, inches: tuple[float, float], *, keep: Iterable[Path] = ()
) -> Iterator[Figure]:
    with new_figure(inches) as figure:
        yield figure
    save_figure(figure, path, keep=keep)


@contextmanager
def _styled() -> Iterator[None]:
    import matplotlib
    from matplotlib.font_manager import fontManager

    installed = fontManager.get_font_names()
    fonts = ["DejaVu Sans", *(font for font in _CJK_FONTS if font in installed)]
    with matplotlib.rc_context(_STYLE | {"font.family": fonts}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield
