"""Cells that hold a whole toss, such as '2+6' or '3 4', opened out into a column for each die."""

import re
from collections import Counter

import numpy as np

from mahjong_dice.errors import quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.account import LogAccount
from mahjong_dice.workshop.audit.logs.cells import Kind, says
from mahjong_dice.workshop.audit.logs.grid import SAMPLE, Grid, check_cells, grid_of

_TOSS = re.compile(r"[(\[]?(\d\d?(?:(?: ?(?:[-+&/,;]|and) ?| +)\d\d?){1,9})[)\]]?(?: ?= ?\d+)?")
_AS_IN_DATES_AND_DECIMALS = re.compile(r"\d[-/,]\d")


def split_tosses(grid: Grid, account: LogAccount) -> Grid:
    top = grid.rows(slice(SAMPLE))
    worded = np.isin(top.kinds, (Kind.TEXT, Kind.DECIMAL)).mean(axis=0) > 0.5 if len(top) else []
    # From the right, so that the columns still to come keep their places.
    for column in np.flatnonzero(worded)[::-1].tolist():
        if shape := _toss_shape(top, column):
            first, dice = shape
            example = quote(grid.text(first, column))
            account.notes.append(f"Cells such as {example} count as {dice} columns, a die each.")
            grid = _opened(grid, column, first, dice, account)
    return grid


def _faces(text: str) -> list[str]:
    toss = _TOSS.fullmatch(text.strip())
    return re.findall(r"\d+", toss[1]) if toss else []


def _toss_shape(top: Grid, column: int) -> tuple[int, int] | None:
    """The row of the column's first toss, and the dice in one. None if it holds no tosses."""
    texts = [top.text(row, column) for row in range(len(top))]
    sizes = [len(_faces(text)) for text in texts]
    if sum(map(bool, sizes)) < len(sizes) / 2:
        return None
    dice = Counter(filter(None, sizes)).most_common(1)[0][0]
    first = sizes.index(dice)
    heading = texts[first - 1] if first else ""
    named = says(heading, cells.TOSS, cells.DIE_NAME)
    if says(heading, cells.BESIDE, cells.DERIVED) and not named:
        return None
    return (first, dice) if named or not _AS_IN_DATES_AND_DECIMALS.search(texts[first]) else None


def _opened(grid: Grid, column: int, first: int, dice: int, account: LogAccount) -> Grid:
    check_cells(len(grid) * (grid.codes.shape[1] + dice - 1), account)
    _, rows, which = np.unique(grid.codes[:, column], return_index=True, return_inverse=True)
    texts, code_of, parts = [*grid.texts], {"": 0}, []
    for row in rows.tolist():
        text = grid.text(row, column)
        if grid.kinds[row, column] <= Kind.MISSING:
            split = [text] * dice
        elif row == first - 1:
            names = re.split(r" ?[+&/,] ?| and ", text)
            split = names if len(names) == dice else [f"{text} {n + 1}" for n in range(dice)]
        elif len(split := _faces(text)) != dice:
            # A lone number may be the total, so it must not pass for a face: '8+?' is refused.
            unknown = f"{text}+?" if row > first else ""
            split = [text] + [unknown] * (dice - 1)
        for part in split:
            if part not in code_of:
                code_of[part] = len(texts)
                texts.append(part)
        parts.append([code_of[part] for part in split])
    opened = np.array(parts, np.int32)[which]
    codes = np.hstack([grid.codes[:, :column], opened, grid.codes[:, column + 1 :]])
    return grid_of(texts, codes, grid.lines)
