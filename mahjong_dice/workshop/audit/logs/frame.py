"""A grid cut into its header and its body, without titles, comments and totals."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.errors import listing, option, quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.account import LogAccount, Numbers
from mahjong_dice.workshop.audit.logs.cells import Kind, plain, says
from mahjong_dice.workshop.audit.logs.grid import TOP, Grid

_HEADINGS = (cells.DIE, cells.RESULT, cells.RUNNING, cells.BESIDE)
_COMMENT = re.compile(r"# (?!of\b)")


@dataclass(frozen=True)
class Frame:
    """Rows of data under one header, as in a data frame. Columns are numbered from 0."""

    header: list[str]
    """Empty strings where there is none."""
    body: Grid
    account: LogAccount

    @cached_property
    def filled(self) -> list[int]:
        return np.flatnonzero((self.body.kinds != Kind.EMPTY).any(axis=0)).tolist()

    @cached_property
    def numeric(self) -> list[int]:
        return np.flatnonzero(_number_columns(self.body)).tolist()

    @cached_property
    def worded(self) -> list[int]:
        return sorted({*self.filled} - {*self.numeric})

    def name(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def label(self, column: int) -> str:
        heading = self.header[column]
        return f"column {column + 1} {quote(heading)}" if heading else f"column {column + 1}"

    def find(self, typed: str) -> int:
        """The column that an option names, by its heading or else by its number from 1."""
        named = [at for at in self.filled if plain(self.header[at]) == plain(typed) != ""]
        if len(named) == 1:
            return named[0]
        if re.fullmatch("[0-9]{1,7}", typed) and int(typed) - 1 in self.filled:
            return int(typed) - 1
        raise self.account.fault(
            f"{quote(typed)} names no one column. Give the heading or the number of "
            f"{listing(map(self.label, self.filled[:12]), 'or')}."
        )

    def whole_rows(self, column: int, *, may_miss: bool = True) -> NDArray[np.bool_]:
        """Where `column` holds a whole number. Anything else but a gap is an error."""
        kinds = self.body.kinds[:, column]
        wrong = [Kind.TEXT, Kind.DECIMAL]
        if not may_miss:
            wrong.append(Kind.MISSING)
        for row in np.flatnonzero(np.isin(kinds, wrong))[:1]:
            raise self.account.fault(
                f"{quote(self.body.text(row, column))} in {self.label(column)} is no whole number. "
                f"Mend it, start the line with #, or pick other columns with {option('columns')}.",
                self.body.lines[row],
            )
        if (missing := kinds == Kind.MISSING).any():
            self.account.leave_out(f"no value in {self.label(column)}", self.body.lines[missing])
        return np.asarray(kinds == Kind.WHOLE)

    def numbers(self, column: int) -> Numbers:
        return np.asarray(self.body.values[self.body.kinds[:, column] == Kind.WHOLE, column])

    def account_for(self, used: list[int], reasons: dict[int, str], by: int | None) -> None:
        """Record the columns that were read, and why each of the others was not."""
        self.account.columns = [self.label(at) for at in used]
        numeric = set(self.numeric)
        for at in sorted({*self.filled} - {*used, by}):
            reason = "not asked for" if at in numeric else "text"
            if reason == "text" and by is None and not says(self.header[at], cells.BESIDE):
                reason += f"; give {option('by')} if it names the die"
            self.account.left_out_columns[self.label(at)] = reasons.get(at, reason)


def without_comments(grid: Grid, account: LogAccount) -> Grid:
    """Leave out the rows whose first cell is a '# comment', as a spreadsheet keeps them."""
    return grid.without(_starts_with(grid, _COMMENT.match), "comment", account)


def under_header(grid: Grid, at: int | None, start: int, account: LogAccount) -> Frame:
    """The frame whose header is row `at`, and whose body starts at row `start`."""
    account.leave_out("title", [grid.lines[row] for row in range(start) if row != at])
    header, body = [""] * grid.codes.shape[1], grid.rows(slice(start, None))
    if at is not None:
        header, account.header_line = grid.row(at), int(grid.lines[at])
        body = body.without((body.codes == grid.codes[at]).all(axis=1), "header again", account)
    # A lone row of counts may well be labelled 'Total'.
    if not (totals := _starts_with(body, lambda text: says(text, cells.SUMMARY))).all():
        body = body.without(totals, "summary", account)
    return Frame(header, body, account)


def find_frame(grid: Grid, account: LogAccount) -> Frame:
    """Find where the data start, and which row above them is most like a header."""
    numeric = _number_columns(grid)
    if not numeric.any():
        raise account.fault("It holds no throws: no column is of whole numbers, one to a cell.")
    start = _first_data_row(grid, numeric)
    texts = grid.kinds[:start] >= Kind.TEXT
    last = np.flatnonzero(numeric)[-1]
    used = (grid.kinds[start:] != Kind.EMPTY).any(axis=0)
    headers = [
        row
        for row in range(start)
        if (texts[row, last] or texts[row, used].sum() > 1) and not _is_numbered_title(grid, row)
    ]

    def likeness(row: int) -> tuple[int, bool, int]:
        known = any(says(cell, *_HEADINGS) for cell in grid.row(row)[:TOP])
        return texts[row, used].sum(), known, row

    at = max(headers, key=likeness, default=None)
    if at is not None:
        # Under the header, a line with a figure in it is a throw gone wrong, and no title.
        spoilt = (row for row in range(at + 1, start) if re.search(r"\d", "".join(grid.row(row))))
        start = next(spoilt, start)
    frame = under_header(grid, at, start, account)
    body, header = frame.body, frame.header
    if at is not None and used.sum() == 1:
        header[last] = " ".join(filter(None, header))  # its words were taken for cells
    figures = (body.kinds >= Kind.WHOLE).any(axis=1)
    if not figures.any():
        raise account.fault("It holds no throws below its header.")
    # Words amid the throws may be a slip or the start of another die, so those stay to be refused.
    amid = np.arange(len(body)) < np.flatnonzero(figures)[-1]
    notes = ~figures & ~(amid & (body.kinds[:, numeric] == Kind.TEXT).any(axis=1))
    return _without_side_tally(Frame(header, body.without(notes, "no throw", account), account))


def _is_numbered_title(grid: Grid, row: int) -> bool:
    """Whether the row is a title like 'Table 4', which could pass for a header."""
    kinds = grid.kinds[row][grid.kinds[row] != Kind.EMPTY]
    ends_in_number = kinds[-1] == Kind.WHOLE and (kinds[:-1] == Kind.TEXT).all()
    return bool(ends_in_number) and not says(grid.text(row, 0), cells.RESULT, cells.RUNNING)


def _without_side_tally(frame: Frame) -> Frame:
    """Leave out a tally that stands beside the throws, as it would count them twice."""
    header, body = frame.header, frame.body
    ends = len(body) - np.argmax(body.kinds[::-1] != Kind.EMPTY, axis=0)
    for count in (at for at in frame.numeric if says(header[at], cells.COUNT)):
        short = [at for at in frame.filled if ends[at] <= ends[count] + 1]
        faces = [at for at in short if at < count and says(header[at], cells.RESULT)]
        if faces and {*frame.numeric} - {*short}:
            side = [at for at in short if at >= faces[-1]]
            reasons = dict.fromkeys(map(frame.label, side), "a tally beside the throws")
            frame.account.left_out_columns |= reasons
            return Frame(header, body.blanked(side), frame.account)
    return frame


def _number_columns(grid: Grid) -> NDArray[np.bool_]:
    numbers = (grid.kinds >= Kind.WHOLE).sum(axis=0)
    below_first = np.logical_or.accumulate(grid.kinds >= Kind.WHOLE, axis=0)
    # Words above a column's first number are mostly titles; a few of them do not count.
    words = grid.kinds == Kind.TEXT
    above = np.maximum((words & ~below_first).sum(axis=0) - 4, 0)
    return np.asarray(numbers > (words & below_first).sum(axis=0) + above)


def _first_data_row(grid: Grid, numeric: NDArray[np.bool_]) -> int:
    start = None
    for row in range(min(len(grid), TOP)):
        kinds = grid.kinds[row]
        lead = int(np.argmax(kinds != Kind.EMPTY))
        first, worded = grid.text(row, lead), kinds[lead] == Kind.TEXT
        figures = (kinds[numeric] >= Kind.WHOLE).any()
        heading = worded and says(first, *_HEADINGS) and not re.search(r"\d", first)
        if start is not None:
            # Lines such as 'Throws, 600' can stand above the header.
            if heading and not figures and not (grid.codes[:row] == grid.codes[row]).all(1).any():
                start = None
            elif not worded or row > start + 2 or re.search(r"\d", first):
                break
        elif figures and not (worded and numeric[lead] and len(first) > 2):
            again = (grid.codes[row + 1 : row + TOP, lead] == grid.codes[row, lead]).any()
            if not (heading or first.endswith(":")) or not worded or again or row + 1 == len(grid):
                start = row
    return start if start is not None else int(np.argmax((grid.kinds >= Kind.WHOLE).any(axis=1)))


def _starts_with(grid: Grid, matches: Callable[[str], object]) -> NDArray[np.bool_]:
    """The rows whose first filled cell matches."""
    rows, lead = np.arange(len(grid)), np.argmax(grid.kinds != Kind.EMPTY, axis=1)
    codes = grid.codes[rows, lead]
    worded = np.flatnonzero(np.bincount(codes[grid.kinds[rows, lead] == Kind.TEXT])).tolist()
    texts = ((code, grid.texts[code]) for code in worded if not grid.texts[code][0].isdigit())
    return np.isin(codes, [c for c, text in texts if matches(text)])
