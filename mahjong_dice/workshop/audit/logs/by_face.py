"""Layouts with a column for each face: a 0/1 mark for each throw, or a row of counts a die."""

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.errors import option, quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.account import Hints, Layout, LogAccount, Series
from mahjong_dice.workshop.audit.logs.cells import Kind, named_face, says
from mahjong_dice.workshop.audit.logs.frame import Frame, under_header
from mahjong_dice.workshop.audit.logs.grid import SAMPLE, TOP, Grid
from mahjong_dice.workshop.audit.logs.naming import check_unnamed, die_column, rows_by_die
from mahjong_dice.workshop.audit.logs.which_die import highest_face, may_be_faces

_NO_MARK = -1


def read_by_face(grid: Grid, hints: Hints, account: LogAccount) -> list[Series] | None:
    """None unless the header is a row of faces."""
    for at in range(min(len(grid) - 1, TOP) if grid.codes.shape[1] <= limits.FACES else 0):
        named = enumerate(map(named_face, grid.row(at)))
        faces = {column: face for column, face in named if face is not None}
        if len(set(faces.values())) == len(faces) > 1:
            if hints.layout is not Layout.TALLY and _holds_marks(grid, at, faces, hints):
                return _marked_throws(under_header(grid, at, at + 1, account), faces, hints)
            if hints.layout is not Layout.MARKS and _holds_counts(grid, at, faces, hints, account):
                return _row_tallies(under_header(grid, at, at + 1, account), faces, hints)
        if (grid.kinds[at] == Kind.WHOLE).sum() > 1:
            break
    return None


def _marks(grid: Grid, columns: list[int]) -> NDArray[np.int8]:
    codes = grid.codes[:, columns]
    meaning = np.full(len(grid.texts), _NO_MARK, np.int8)
    for code in np.flatnonzero(np.bincount(codes.ravel())).tolist():
        kind, value = cells.classify(text := grid.texts[code])
        meaning[code] = cells.MARKS.get(
            str(value) if kind is Kind.WHOLE else text.strip().lower(), _NO_MARK
        )
    return meaning[codes]


def _holds_marks(grid: Grid, at: int, faces: dict[int, int], hints: Hints) -> bool:
    marks = _marks(grid.rows(slice(at + 1, at + SAMPLE)), list(faces))
    mostly_marks = (marks != _NO_MARK).all(axis=1).mean() >= 0.5
    return hints.layout is Layout.MARKS or bool(mostly_marks and (marks == 0).mean() >= 0.4)


def _marked_throws(frame: Frame, faces: dict[int, int], hints: Hints) -> list[Series]:
    body, account, columns = frame.body, frame.account, list(faces)
    marks = _marks(body, columns)
    for row, place in np.argwhere(marks == _NO_MARK)[:1]:
        cell = quote(body.text(row, columns[place]))
        raise account.fault(f"{cell} is no mark. Write 1 or x, and 0 or nothing.", body.lines[row])
    for row in np.flatnonzero(marks.sum(axis=1) > 1)[:1]:
        raise account.fault(
            "Several faces are marked. "
            f"Mark one a row, or give {option('layout', 'tally')} for counts.",
            body.lines[row],
        )
    marked = marks.any(axis=1)
    # A column whose heading was not understood would lose all the throws of its face.
    for column in sorted({*frame.filled} - {*columns}) if not marked.all() else ():
        if np.array_equal(_marks(body, [column])[:, 0] == 1, ~marked):
            message = f"{frame.label(column).capitalize()} holds marks. Head it with its face."
            raise account.fault(message, account.header_line)
    account.leave_out("no face marked", body.lines[~marked])
    if not marked.any():
        raise account.fault("It holds no throws: no face is marked.")
    by = die_column(frame, hints, columns)
    frame.account_for(columns, dict.fromkeys(frame.numeric, "no face"), by)
    if by is None:
        check_unnamed(frame, hints, columns)
    account.layout = Layout.MARKS
    listed = np.array(list(faces.values()))
    thrown = listed[marks.argmax(axis=1)]
    return [
        Series(name, thrown[rows & marked], body.lines[rows & marked], listed=listed)
        for name, rows in rows_by_die(frame, by).items()
    ]


def _holds_counts(
    grid: Grid, at: int, faces: dict[int, int], hints: Hints, account: LogAccount
) -> bool:
    listed, header = list(faces.values()), grid.row(at)
    if hints.layout is Layout.TALLY:
        return len(faces) > 2 and max(listed) - min(listed) < 2 * len(faces)
    if len(faces) < 3 or not may_be_faces(listed, hints):
        return False
    spelt = all(says(header[column], cells.SPELT_FACE) for column in faces)
    if spelt or any(says(cell, cells.FACE) for cell in header):
        return True
    counts = grid.values[at + 1 :, list(faces)]
    if np.median(counts) > highest_face(hints, len(faces)):
        return True
    if listed == sorted(listed) and len(counts) <= limits.AUDITED_DICE:
        raise account.fault(
            f"This line may head a tally of faces, or be throws. Give {option('layout', 'tally')}, "
            f"{option('layout', 'columns')} for a die a column, "
            f"or {option('layout', 'stream')} for one die.",
            grid.lines[at],
        )
    return False


def _row_tallies(frame: Frame, faces: dict[int, int], hints: Hints) -> list[Series]:
    account, columns = frame.account, list(faces)
    kinds = frame.body.kinds[:, columns]
    body = frame.body.without(kinds.max(axis=1) < Kind.WHOLE, "no counts", account)
    derived = [
        any(says(cell, cells.DERIVED) for cell in body.row(row))
        for row in range(min(len(body), limits.FACES))
    ]
    derived += [False] * (len(body) - len(derived))
    body = body.without(np.array(derived, bool), "worked out from the counts", account)
    if not len(body):
        raise account.fault("It holds no counts below its header.")
    frame = Frame(frame.header, body, account)
    for column in columns:
        frame.whole_rows(column, may_miss=False)
    by = die_column(frame, hints, columns)
    if by is None and hints.by is None:
        labels = (at for at in frame.filled if at < min(columns))
        by = next((at for at in labels if not says(frame.header[at], cells.WHEN)), None)
    frame.account_for(columns, dict.fromkeys(frame.numeric, "no face"), by)
    account.layout = Layout.TALLY
    if by is None and len(body) > 1:
        account.notes.append("No column names a die, so the rows are added up as one.")
    return [
        Series(
            name,
            np.tile(list(faces.values()), rows.sum()),
            np.repeat(body.lines[rows], len(faces)),
            body.values[rows][:, columns].ravel(),
        )
        for name, rows in rows_by_die(frame, by).items()
    ]
