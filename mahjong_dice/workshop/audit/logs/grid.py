"""A log's cells as arrays under a header, with what the user asked and what was left out."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.errors import InputError, again, listing, option, printable, quote
from mahjong_dice.render.words import clipped
from mahjong_dice.workshop.audit.account import Hints, Layout, LogAccount, Mask, Numbers
from mahjong_dice.workshop.audit.logs.cells import Kind, classify_all, plain, says

TOP = 30
"""The rows among which a header or a footer is looked for."""
SAMPLE = 500
"""The rows that show what a column holds."""
LEAST_THROWS_A_LINE = 8
"""A line with so many numbers holds throws, whatever word leads it."""
_SHOWN_ROWS, _SHOWN_COLUMNS = 4, 12


@dataclass(eq=False)
class Column:
    at: int
    number: int
    """As the user counts it."""
    heading: str
    texts: list[str]
    codes: Numbers
    kinds: NDArray[np.int8]
    values: Numbers
    is_numeric: bool
    called: str = "column"
    role: str = ""
    """What it is, once it is known to hold no throws."""

    def __str__(self) -> str:
        return f"{self.called} {self.number} {quote(self.heading)}".removesuffix(" ''")

    def says(self, *kinds: re.Pattern[str]) -> bool:
        return says(self.heading, *kinds)

    @property
    def numbers(self) -> Numbers:
        return np.compress(self.kinds == Kind.WHOLE, self.values)

    @cached_property
    def distinct(self) -> list[int]:
        """The codes of its different cells."""
        return np.flatnonzero(np.bincount(self.codes)).tolist()

    @cached_property
    def names(self) -> list[str]:
        """Its different cells."""
        return list(filter(None, dict.fromkeys(self.texts[code] for code in self.distinct)))

    def cells(self, rows: int | None = None) -> list[str]:
        return list(map(self.texts.__getitem__, self.codes[:rows].tolist()))

    def why_not_whole(self) -> str:
        """The reason to leave it out, if many of its cells are decimals or errors."""
        odd = self.codes[self.kinds == Kind.FIGURE]
        are_many = len(odd) > 0.3 * (len(odd) + len(self.numbers))
        return f"cells like {quote(self.texts[odd[0]])}" if are_many else ""

    def read_as(self, meaning: Callable[[str], int | None]) -> None:
        """Take each word for the number that it means, if any."""
        for code in self.distinct[:SAMPLE]:
            if code and (number := meaning(self.texts[code])) is not None:
                rows = self.codes == code
                self.kinds[rows], self.values[rows] = Kind.WHOLE, number


class Grid:
    """`codes` index `texts`, the distinct cells. Each is parsed once, so long logs are quick."""

    def __init__(
        self, texts: list[str], codes: Numbers, lines: Numbers, hints: Hints, account: LogAccount
    ) -> None:
        self.texts, self.codes, self.lines = texts, codes, lines
        self.hints, self.account, self.header = hints, account, [""] * codes.shape[1]
        kinds, values, self.shapes, self.shape_of = classify_all(texts)
        self.kinds, self.values = kinds[codes], values[codes]

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, row: int | np.integer) -> list[str]:
        return [self.texts[code] for code in self.codes[row].tolist()]

    def line(self, row: int) -> str:
        return " ".join(filter(None, self.row(row)))

    @cached_property
    def columns(self) -> list[Column]:
        """The filled ones, as views of the grid. Dropping rows makes them anew."""
        numeric, found = _are_numeric(self.kinds.T).tolist(), []
        for at in np.flatnonzero(self.kinds.any(axis=0)).tolist():
            number = at + self.account.label_width if at else 1
            cells = self.codes[:, at], self.kinds[:, at], self.values[:, at]
            found.append(Column(at, number, self.header[at], self.texts, *cells, numeric[at]))
        return found

    def along(self, row: int, places: list[int]) -> Column:
        """Some cells of a row, as a column under the row's label."""
        label = " ".join(self.row(row)[: places[0]]).strip()
        cells = self.codes[row, places], self.kinds[row, places], self.values[row, places]
        return Column(row, row + 1, label, self.texts, *cells, bool(_are_numeric(cells[1])), "row")

    def find(self, typed: str) -> Column:
        """The column that an option names, by its heading or else by its number from 1."""
        named = [one for one in self.columns if plain(one.heading) == plain(typed) != ""]
        if len(named) != 1 and re.fullmatch("0*[1-9][0-9]{0,8}", typed):
            at = max(0, int(typed[-9:]) - self.account.label_width)
            named = [one for one in self.columns if one.at == at]
        if len(named) != 1:
            raise self.account.fault(
                f"{quote(typed)} names no one column. Give the heading or the number of "
                f"{listing(self.columns[:_SHOWN_COLUMNS], 'or')}."
            )
        return named[0]

    def numbered(self, columns: list[Column]) -> str:
        """The columns as an option names them. A leading 0 keeps them from headings like '1'."""
        zero = "0" if any(map(str.isdecimal, self.header)) else ""
        return ",".join(f"{zero}{one.number}" for one in self.columns if one in columns)

    def led_by(self, matches: Callable[[str], object]) -> Mask:
        """The rows whose first filled cell is a word whose shape matches."""
        lead = np.arange(len(self)), np.argmax(self.kinds != Kind.EMPTY, axis=1)
        shapes, is_text = self.shape_of[self.codes[lead]], self.kinds[lead] == Kind.TEXT
        words = [at for at in set(shapes[is_text].tolist()) if not self.shapes[at][0].isdigit()]
        return np.isin(shapes, [at for at in words if matches(self.shapes[at])])

    def drop(self, rows: Mask, reason: str = "") -> None:
        if rows.all():
            raise self.account.fault("It holds no throws.")
        if reason:
            self.account.leave_out(reason, self.lines[rows])
        if rows.any():
            self.codes, self.lines = self.codes[~rows], self.lines[~rows]
            self.kinds, self.values = self.kinds[~rows], self.values[~rows]
        vars(self).pop("columns", None)

    def use(self, columns: list[Column], layout: Layout) -> None:
        """Record the columns as read. A throw may be marked as missing, but a count may not."""
        self.account.layout = layout
        gap = Kind.EMPTY if layout is Layout.TALLY else Kind.MISSING
        kinds = np.array([one.kinds for one in columns]).T
        if (wrong := np.argwhere((kinds != Kind.WHOLE) & (kinds > gap))).size:
            row, place = wrong[0]
            raise self.account.fault(
                f"{quote(columns[place].cells(row + 1)[-1])} in {columns[place]} is no whole "
                f"number. Mend it, or pick other columns with {option('columns')}.",
                self.lines[row],
            )
        for place in np.flatnonzero((missing := kinds == Kind.MISSING).any(axis=0)):
            self.account.leave_out(f"no value in {columns[place]}", self.lines[missing[:, place]])
        self.account.columns += map(str, columns)

    def doubt(self, why: str, *readings: tuple[str, str, str], line: int = 0) -> InputError:
        """The refusal where several readings remain. Each is (its words, an option, its value)."""
        rows = filter(any, [self.header, *map(self.row, range(min(len(self), _SHOWN_ROWS)))])
        cells = [[clipped(printable(cell), 14) for cell in row[:_SHOWN_COLUMNS]] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [why[0].upper() + why[1:], ""]
        lines += ["  " + " | ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        lines += [f"\nIf {words}:\n  {again(name, value)}" for words, name, value in readings]
        return self.account.fault("\n".join(lines), line)


def stacked(columns: list[Column], rows: int | None = SAMPLE) -> Numbers:
    return np.column_stack([column.values[:rows] for column in columns])


def _are_numeric(kinds: NDArray[np.int8]) -> Mask:
    return np.asarray((kinds >= Kind.WHOLE).sum(axis=-1) > (kinds == Kind.TEXT).sum(axis=-1))
