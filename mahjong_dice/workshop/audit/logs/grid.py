"""Rows of cells as arrays. Each distinct cell is parsed once, which keeps long logs quick."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.workshop.audit.logs.account import LogAccount, Numbers
from mahjong_dice.workshop.audit.logs.cells import Kind, classify

TOP = 30
"""The rows among which titles and a header are looked for."""
SAMPLE = 200
"""The rows that show what kind of cells a column holds."""
_BATCH = 256


@dataclass(frozen=True)
class Grid:
    texts: list[str]
    """The distinct cells, which `codes` index."""
    codes: NDArray[np.int32]
    kinds: NDArray[np.int8]
    values: Numbers
    lines: Numbers

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self, which: slice | NDArray[Any]) -> "Grid":
        return Grid(
            self.texts, self.codes[which], self.kinds[which], self.values[which], self.lines[which]
        )

    def text(self, row: int | np.integer, column: int | np.integer) -> str:
        return self.texts[int(self.codes[row, column])].strip()

    def row(self, row: int) -> list[str]:
        return [self.texts[code].strip() for code in self.codes[row].tolist()]

    def blanked(self, columns: list[int]) -> "Grid":
        codes = self.codes.copy()
        codes[:, columns] = 0
        return grid_of(self.texts, codes, self.lines)

    def without(self, rows: NDArray[np.bool_], reason: str, account: LogAccount) -> "Grid":
        account.leave_out(reason, self.lines[rows].tolist())
        return self.rows(~rows) if rows.any() else self


def make_grid(rows: Iterable[tuple[int, Sequence[object]]], account: LogAccount) -> Grid:
    """The grid of numbered rows, without the empty ones."""
    code_of: defaultdict[object, int] = defaultdict(count(1).__next__, {"": 0})
    cells, widths, lines, widest = array("i"), array("i"), array("q"), 1
    rest = iter(rows)
    # In batches, so that the work for each row and cell is done outside Python's own loop.
    while batch := list(islice(rest, _BATCH)):
        numbers, contents = zip(*batch, strict=True)
        lines.extend(numbers)
        widths.extend(map(len, contents))
        widest = max(widest, *widths[-len(batch) :])
        check_cells(widest * len(lines), account)
        if widest > limits.LOG_COLUMNS:
            raise account.fault(f"A line holds at most {limits.LOG_COLUMNS:,} cells. Break it up.")
        cells.fromlist(list(map(code_of.__getitem__, chain.from_iterable(contents))))
    texts = [cell if type(cell) is str else _as_text(cell) for cell in code_of]
    codes = np.zeros((len(lines), widest), np.int32)
    codes[np.arange(widest) < np.array(widths)[:, None]] = cells
    grid = grid_of(texts, codes, np.array(lines, np.int64))
    filled = (grid.kinds != Kind.EMPTY).any(axis=1)
    return grid if filled.all() else grid.rows(np.flatnonzero(filled))


def grid_of(texts: list[str], codes: NDArray[np.int32], lines: Numbers) -> Grid:
    # Running numbers make up most of a long log's distinct cells, so bare digits go first.
    digits = (int(text) if text.isdecimal() and len(text) < 16 else -1 for text in texts)
    values = np.fromiter(digits, np.int64, len(texts))
    kinds = np.full(len(texts), Kind.WHOLE, np.int8)
    for code in np.flatnonzero(values < 0).tolist():
        kinds[code], values[code] = classify(texts[code])
    return Grid(texts, codes, kinds[codes], values[codes], lines)


def check_cells(cells: int, account: LogAccount) -> None:
    if cells > limits.LOG_CELLS:
        raise account.fault(
            f"Rows times columns pass the limit of {limits.LOG_CELLS:,} cells. "
            "Clear any stray cell far from the throws, or tally them."
        )


def _as_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
