"""A tally with a row for each face, and a column of counts for each die."""

import numpy as np

from mahjong_dice import limits
from mahjong_dice.errors import option, quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.account import Hints, Layout, Series
from mahjong_dice.workshop.audit.logs.cells import Kind, named_face, says
from mahjong_dice.workshop.audit.logs.frame import Frame
from mahjong_dice.workshop.audit.logs.naming import check_unnamed, die_column, rows_by_die
from mahjong_dice.workshop.audit.logs.which_die import highest_face, may_be_faces


def read_tally(frame: Frame, hints: Hints) -> list[Series] | None:
    """None unless one column lists the faces and another counts them."""
    small = len(frame.body) <= limits.FACES * limits.AUDITED_DICE and len(frame.filled) < 200
    key = _face_column(frame, hints) if small else None
    if key is None:
        return None
    account, body = frame.account, frame.body
    by = die_column(frame, hints, [key])
    if by is None and hints.by is None:
        headed = (at for at in frame.numeric if says(frame.header[at], cells.DIE))
        named_counts = any(says(heading, cells.COUNT) for heading in frame.header)
        by = next((at for at in headed if at != key and named_counts), None)
    columns = [frame.find(name) for name in hints.columns] or _count_columns(frame, key)
    if not (columns := [at for at in columns if at not in (key, by)]):
        raise account.fault(f"No column holds the counts. Name it with {option('columns')}.")
    faces = _faces(frame, key)
    for at in columns:
        frame.whole_rows(at, may_miss=False)
    counts, listed = body.values[:, columns], np.array([face is not None for face in faces])
    for row in np.flatnonzero(~listed):
        if (counts[row] != counts[listed].sum(axis=0)).any():
            cell = quote(body.text(row, key))
            raise account.fault(f"{cell} is no face. Mend or remove the row.", body.lines[row])
    account.leave_out("summary", body.lines[~listed])
    reasons = dict.fromkeys(frame.numeric, "no count of a die")
    frame.account_for([key, *columns], {} if hints.columns else reasons, by)
    account.layout = Layout.TALLY
    account.notes.append(f"The faces are in {frame.label(key)}.")
    numbers, series = np.array([face or 0 for face in faces]), []
    for name, group in rows_by_die(frame, by).items():
        rows = group & listed
        if len(set(numbers[rows])) < rows.sum():
            if by is None:
                check_unnamed(frame, hints, [key, *columns])
            account.notes.append(
                f"A face has several rows, which are added up; {option('by')} parts dice."
            )
        for at in columns:
            own = len(columns) > 1 or not (name or says(frame.header[at], cells.COUNT))
            title = f"{name} {frame.name(at)}".strip() if own else name
            series.append(Series(title, numbers[rows], body.lines[rows], body.values[rows, at]))
    return series


def _faces(frame: Frame, column: int) -> list[int | None]:
    return [named_face(frame.body.text(row, column)) for row in range(len(frame.body))]


def _count_columns(frame: Frame, key: int) -> list[int]:
    columns = [
        at
        for at in frame.numeric
        if at != key
        and not says(frame.header[at], cells.DERIVED)
        and (frame.body.kinds[:, at] == Kind.DECIMAL).mean() < 0.3
    ]
    own = [at for at in columns if not says(frame.header[at], cells.BESIDE)]
    named = [at for at in columns if says(frame.header[at], cells.COUNT)]
    columns = named or own or [at for at in columns if says(frame.header[at], cells.SUMMARY)]
    values = frame.body.values[:, columns]
    is_sum = len(columns) > 2 and (2 * values[:, -1] == values.sum(axis=1)).all()
    return columns[:-1] if is_sum else columns


def _face_column(frame: Frame, hints: Hints) -> int | None:
    header, asked = frame.header, hints.layout is Layout.TALLY
    counted = [at for at in frame.numeric if says(header[at], cells.COUNT)]
    doubt = None
    for at in sorted(frame.filled, key=lambda at: not says(header[at], cells.FACE)):
        if says(header[at], cells.BESIDE) and not says(header[at], cells.FACE):
            continue
        faces = [face for face in _faces(frame, at) if face is not None]
        others = _count_columns(frame, at)
        if len(set(faces)) < 2 or len(faces) < len(frame.body) / 2 or not others:
            continue
        once, has_count = len(set(faces)) == len(faces), bool({*counted} & {*others})
        # 'n' and 'throws' also head running numbers and the throws themselves.
        sure_count = has_count and not says(header[others[0]], cells.RUNNING)
        if says(header[at], cells.RESULT) and sure_count:
            # Faces come again only where another column tells the tallies apart.
            if once or (len(frame.filled) > 2 and not _counts_up(frame, others[0])) or asked:
                return at
            if not _counts_up(frame, others[0]) and not hints.columns:
                doubt = at
        large = np.median(frame.body.values[:, others]) > highest_face(hints, len(set(faces)))
        if says(header[at], cells.FACE) and (once or large):
            if not _counts_up(frame, others[0]):
                return at
        elif asked and (once or may_be_faces(sorted(set(faces)), hints)):
            return at
        elif may_be_faces(sorted(set(faces)), hints) and not _counts_up(frame, others[0]):
            if large and (once or len(faces) == len(set(faces)) * faces.count(faces[0])):
                return at
            numbered = says(header[at], cells.RUNNING) or says(header[others[0]], cells.RESULT)
            if once and not numbered and not hints.columns:
                doubt = at if doubt is None else doubt
    if doubt is not None:
        raise frame.account.fault(
            f"{frame.label(doubt).capitalize()} may list the faces of a tally, or number the "
            f"throws. Give {option('layout', 'tally')}, "
            f"or name the columns of throws with {option('columns')}."
        )
    return None


def _counts_up(frame: Frame, column: int) -> bool:
    numbers = frame.numbers(column)
    return len(numbers) > 2 and numbers[0] <= 1 and bool((np.diff(numbers) == 1).all())
