"""The column that says which die was thrown, and the rows of each die that it names."""

import re

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.errors import listing, option, quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.account import Hints
from mahjong_dice.workshop.audit.logs.cells import Kind, plain, says
from mahjong_dice.workshop.audit.logs.frame import Frame

_DATE_OR_TIME = re.compile(r"\d[-/.:]\d|^\d+\W?\w+\W\d|\d ?[ap]m$")


def die_column(frame: Frame, hints: Hints, taken: list[int]) -> int | None:
    """The column, not among those `taken`, that says which die was thrown."""
    if hints.by is not None:
        return None if plain(hints.by) == "none" else frame.find(hints.by)
    worded = sorted({*frame.worded} - {*taken})
    for at in worded:
        if says(frame.header[at], cells.DIE):
            return at
    for at in worded:
        if says(frame.header[at], cells.LABEL) or not says(frame.header[at], cells.BESIDE):
            names = _names(frame, at)
            if names and all(says(name, cells.DIE_NAME) for name in names):
                return at
    return None


def check_unnamed(frame: Frame, hints: Hints, used: list[int], *, one_die: bool = True) -> None:
    """Refuse to pool throws that a column sorts into groups: two biased dice can average out.

    Beside a column for each die, words are mostly players, so only labels like A and B count.
    """
    if hints.by is not None or hints.columns:
        return
    for at in sorted({*frame.worded} - {*used}):
        known = says(frame.header[at], cells.BESIDE) and not says(frame.header[at], cells.LABEL)
        if known or (frame.body.kinds[:, at] == Kind.TEXT).mean() < 0.5:
            continue
        names = _names(frame, at)
        if not 2 <= len(names) <= len(frame.body) / 3:
            continue
        if all(says(name, cells.NO_DIE) or _DATE_OR_TIME.search(name) for name in names):
            continue
        lettered = all(re.fullmatch(r"\w\d?", name) for name in names)
        # Under no heading at all they are taken for players, and the report says so.
        heading = frame.header[at]
        if lettered or (one_die and heading and not says(heading, cells.LABEL)):
            raise frame.account.fault(
                f"{frame.label(at).capitalize()} may name the die, as in "
                f"{listing(map(quote, names[:2]))}. Give {option('by', at + 1)} to judge each "
                f"apart, or {option('by', 'none')} to pool them."
            )


def rows_by_die(frame: Frame, by: int | None) -> dict[str, NDArray[np.bool_]]:
    """The rows of each die that column `by` names. A blank repeats the name above it."""
    body, account = frame.body, frame.account
    if by is None:
        return {"": np.ones(len(body), bool)}
    named = body.kinds[:, by] != Kind.EMPTY
    if not named[0]:
        raise account.fault(f"{frame.label(by)} names no die here.", body.lines[0])
    last_named_row = np.maximum.accumulate(np.where(named, np.arange(len(named)), 0))
    codes = body.codes[last_named_row, by]
    spellings: dict[str, list[int]] = {}
    for code in dict.fromkeys(codes.tolist()):
        spellings.setdefault(body.texts[code].strip().casefold(), []).append(code)
    account.check_dice_count(len(spellings))
    account.notes.append(f"The die is named by {frame.label(by)}.")
    return {body.texts[s[0]].strip(): np.isin(codes, s) for s in spellings.values()}


def _names(frame: Frame, column: int) -> list[str]:
    """The column's different cells, or none if they are too many to be dice."""
    codes = np.flatnonzero(np.bincount(frame.body.codes[:, column])).tolist()
    if len(codes) > 4 * limits.AUDITED_DICE:
        return []
    return list(filter(None, dict.fromkeys(frame.body.texts[code].strip() for code in codes)))
