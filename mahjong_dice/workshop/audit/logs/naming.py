"""The column that says which die was thrown, and the rows of each die that it names."""

import re

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.errors import listing, quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.cells import Kind, plain, says
from mahjong_dice.workshop.audit.logs.reading import Hints
from mahjong_dice.workshop.audit.logs.table import Table

_DATE_OR_TIME = re.compile(r"\d[-/.:]\d|^\d+\W?\w+\W\d|\d ?[ap]m$")


def die_column(table: Table, hints: Hints, taken: list[int]) -> int | None:
    """The column, not among those `taken`, that says which die was thrown."""
    if hints.by is not None:
        return None if plain(hints.by) == "none" else table.find(hints.by)
    worded = sorted({*table.worded} - {*taken})
    for at in worded:
        if says(table.header[at], cells.DIE):
            return at
    for at in worded:
        if says(table.header[at], cells.LABEL) or not says(table.header[at], cells.BESIDE):
            names = _names(table, at)
            if names and all(says(name, cells.DIE_NAME) for name in names):
                return at
    return None


def check_unnamed(table: Table, hints: Hints, used: list[int], *, one_die: bool = True) -> None:
    """Refuse to pool throws that a column sorts into groups: two biased dice can average out.

    Beside a column for each die, words are mostly players, so only labels like A and B count.
    """
    if hints.by is not None or hints.columns:
        return
    for at in sorted({*table.worded} - {*used}):
        known = says(table.header[at], cells.BESIDE) and not says(table.header[at], cells.LABEL)
        if known or (table.body.kinds[:, at] == Kind.TEXT).mean() < 0.5:
            continue
        names = _names(table, at)
        if not 2 <= len(names) <= len(table.body) / 3:
            continue
        if all(says(name, cells.NO_DIE) or _DATE_OR_TIME.search(name) for name in names):
            continue
        lettered = all(re.fullmatch(r"\w\d?", name) for name in names)
        # Under no heading at all they are taken for players, and the report says so.
        heading = table.header[at]
        if lettered or (one_die and heading and not says(heading, cells.LABEL)):
            raise table.reading.fault(
                f"{table.label(at).capitalize()} may name the die, as in "
                f"{listing(map(quote, names[:2]))}. Give --by {at + 1} to judge each apart, "
                "or --by none to pool them."
            )


def rows_by_die(table: Table, by: int | None) -> dict[str, NDArray[np.bool_]]:
    """The rows of each die that column `by` names. A blank repeats the name above it."""
    body, reading = table.body, table.reading
    if by is None:
        return {"": np.ones(len(body), bool)}
    named = body.kinds[:, by] != Kind.EMPTY
    if not named[0]:
        raise reading.fault(f"{table.label(by)} names no die here.", body.lines[0])
    codes = body.codes[np.maximum.accumulate(np.arange(len(named)) * named), by]
    spellings: dict[str, list[int]] = {}
    for code in dict.fromkeys(codes.tolist()):
        spellings.setdefault(body.texts[code].strip().casefold(), []).append(code)
    reading.check_dice_count(len(spellings))
    reading.notes.append(f"The die is named by {table.label(by)}.")
    return {body.texts[s[0]].strip(): np.isin(codes, s) for s in spellings.values()}


def _names(table: Table, column: int) -> list[str]:
    """The column's different cells, or none if they are too many to be dice."""
    codes = np.flatnonzero(np.bincount(table.body.codes[:, column])).tolist()
    if len(codes) > 4 * limits.AUDITED_DICE:
        return []
    return list(filter(None, dict.fromkeys(table.body.texts[code].strip() for code in codes)))
