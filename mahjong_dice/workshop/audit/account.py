"""What the user asks of a log, what is found in it, and the account of how it was read."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet
from mahjong_dice.errors import InputError, option
from mahjong_dice.rules.schema import Rules

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Layout(StrEnum):
    COLUMNS = "columns"
    HEADED = "headed"
    """Columns, under a first line that numbers them."""
    STREAM = "stream"
    TALLY = "tally"
    MARKS = "marks"
    RECORD = "record"


@dataclass(frozen=True)
class Hints:
    """The options that settle what a file leaves open."""

    dice: DiceSet | None = None
    columns: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    layout: Layout | None = None
    sheet: str | None = None
    seed: int = 0
    rules: Rules | None = None
    encoding: str | None = None


class Series(NamedTuple):
    """One die's entries, before it is known what die that is."""

    name: str
    faces: Numbers
    lines: Numbers
    counts: Numbers | None = None
    """In a tally, how often each of `faces` came up."""
    listed: Numbers | None = None
    """The faces that a header lists, thrown or not."""
    copies: int = 1
    """How many dice are pooled here."""
    seats: bool = False
    """Whether the faces 1 to 4 stand for seats that were written by name."""

    @property
    def weights(self) -> Numbers:
        return np.ones(len(self.faces), np.int64) if self.counts is None else self.counts

    def part(self, name: str, kept: Mask) -> "Series":
        counts = None if self.counts is None else self.counts[kept]
        return self._replace(
            name=name, faces=self.faces[kept], lines=self.lines[kept], counts=counts
        )


@dataclass
class LogAccount:
    """How a log was read, and what was left out. The readers fill it in as they go."""

    source: str
    form: str = ""
    """The kind of file, such as 'UTF-8 text, commas between cells'."""
    layout: Layout = Layout.COLUMNS
    header_line: int | None = None
    label_width: int = 1
    """Between spaces, a label like 'Hand 1:' is one cell, but users count its words as columns."""
    columns: list[str] = field(default_factory=list)
    left_out_columns: dict[str, str] = field(default_factory=dict)
    """For each column that was left out, why."""
    left_out_rows: dict[str, list[int]] = field(default_factory=dict)
    """For each reason to leave out a row, the numbers of those lines."""
    notes: list[str] = field(default_factory=list)

    def leave_out(self, reason: str, lines: Iterable[int]) -> None:
        for line in lines:
            insort(self.left_out_rows.setdefault(reason, []), int(line))

    def fault(self, message: str, line: int | np.integer | None = None) -> InputError:
        """The error to raise, led by the file's name and the line."""
        place = f"{self.source}:{line}" if line else self.source
        return InputError(f"{place}: {message}")

    def check_dice_count(self, count: int) -> None:
        if count > limits.AUDITED_DICE:
            raise self.fault(
                f"That makes {count:,} dice, and an audit takes at most {limits.AUDITED_DICE:,}. "
                f"Split the file, or pick some with {option('columns')}."
            )

    def check_size(self, rows: int, columns: int) -> None:
        if rows * columns > limits.LOG_CELLS:
            raise self.fault(
                f"Rows times columns pass the limit of {limits.LOG_CELLS:,} cells. "
                "Clear any stray cell far from the throws, or tally them."
            )
        if columns > limits.LOG_COLUMNS:
            raise self.fault(f"A line holds at most {limits.LOG_COLUMNS:,} cells. Break it up.")
