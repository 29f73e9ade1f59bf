"""The call behind the `net` command."""

import os
from numbers import Real
from pathlib import Path

from mahjong_dice.errors import InputError, quote, suggest
from mahjong_dice.render.figures import figure_format, save_figure
from mahjong_dice.rules.arguments import wrong_type
from mahjong_dice.rules.call import DiceLike, RulesLike, input_files, load_dice
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.storage.disk import user_path
from mahjong_dice.workshop.nets.result import FORMATS, Net
from mahjong_dice.workshop.nets.sheet import SIZE, Paper, lay_out

__all__ = ["Net", "net"]


def net(
    dice: DiceLike,
    file: str | os.PathLike[str] | None = None,
    *,
    size: float = SIZE,
    paper: str = Paper.A4,
    rules: RulesLike = DEFAULT,
) -> Net:
    """Lay out six- and eight-sided dice as stickers and fold-up nets, true to size.

    file: the SVG or PDF to write. Without one nothing is written.
    size: an edge, in millimetres.
    paper: "a4" or "letter".
    rules: whose dice "standard" means.
    """
    paper = str(paper).lower()
    if paper not in list(Paper):
        raise InputError(f"There is no paper {quote(paper)}. {suggest(paper, Paper)}")
    if not isinstance(size, Real):
        raise wrong_type("size", "a number of millimetres", size)
    loaded = load_dice(dice, rules)
    sheet = lay_out(loaded, float(size), Paper(paper))
    if file is None:
        return Net(loaded, sheet, None)
    path = user_path(file)
    figure_format(path, FORMATS)
    result = Net(loaded, sheet, path)
    save_figure(result.plot(), path, keep=_files_read(dice, rules))
    return result


def _files_read(dice: DiceLike, rules: RulesLike) -> list[Path]:
    named_rules = os.fspath(rules) if isinstance(rules, str | os.PathLike) else DEFAULT
    named_dice = os.fspath(dice) if isinstance(dice, str | os.PathLike) else None
    return input_files(named_rules, named_dice)
