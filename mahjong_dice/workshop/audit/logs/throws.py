"""Throws written out one by one: a column for each die, or one die's throws along the lines."""

import numpy as np

from mahjong_dice import limits
from mahjong_dice.errors import listing, option, quote
from mahjong_dice.workshop.audit.logs import cells
from mahjong_dice.workshop.audit.logs.account import Hints, Layout, Numbers, Series
from mahjong_dice.workshop.audit.logs.cells import Kind, says
from mahjong_dice.workshop.audit.logs.frame import Frame
from mahjong_dice.workshop.audit.logs.naming import check_unnamed, die_column, rows_by_die

_MOST_DICE_UNHEADED, _LEAST_THROWS_A_LINE = 4, 8
_BEYOND_CHANCE = 12  # rows in which a die does not keep to a pattern by luck
_SORTED_BEYOND_CHANCE = 9  # a d6 throws so many in rising order 2 times in 10,000


def read_throws(frame: Frame, hints: Hints) -> list[Series]:
    columns = list(dict.fromkeys(map(frame.find, hints.columns)))
    reasons: dict[int, str] = {}
    by = die_column(frame, hints, columns)
    if by is None and hints.by is None:
        by = _numbered_die_column(frame, columns)
    if not columns:
        columns, reasons = _throw_columns(frame, by)
        _check_all_are_dice(frame, columns, hints)
    frame.account.layout = hints.layout or _layout(frame, columns, hints)
    frame.account_for(columns, reasons, by)
    streamed = frame.account.layout is Layout.STREAM
    if by is None:
        check_unnamed(frame, hints, columns, one_die=streamed or len(columns) == 1)
    if streamed:
        return _stream(frame, columns, by)
    if not hints.layout:
        _note_first_line(frame, columns)
    frame.account.check_dice_count(len(columns))
    whole = {at: frame.whole_rows(at) for at in columns}
    body, series = frame.body, []
    empty = (body.kinds[:, columns] == Kind.EMPTY).all(axis=1)
    frame.account.leave_out("no throw", body.lines[empty])
    for name, group in rows_by_die(frame, by).items():
        for at in columns:
            if len(columns) > 1:
                own = frame.name(at)
            elif name:
                own = ""
            else:
                own = frame.header[at]
            rows = group & whole[at]
            series.append(Series(f"{name} {own}".strip(), body.values[rows, at], body.lines[rows]))
    return series


def _numbered_die_column(frame: Frame, taken: list[int]) -> int | None:
    """Beside a column of results, one headed 'die' says which die it was, not what it showed."""
    headed = [at for at in frame.numeric if says(frame.header[at], cells.DIE) and at not in taken]
    has_results = any(
        says(frame.header[at], cells.RESULT) and not _is_running(frame, at, first=True)
        for at in frame.numeric
    )
    return headed[0] if len(headed) == 1 and has_results else None


def _stream(frame: Frame, columns: list[int], by: int | None) -> list[Series]:
    kinds, values = frame.body.kinds[:, columns], frame.body.values[:, columns]
    for place in np.flatnonzero(((kinds != Kind.WHOLE) & (kinds != Kind.EMPTY)).any(axis=0)):
        frame.whole_rows(columns[place])
    lines = np.broadcast_to(frame.body.lines[:, None], kinds.shape)
    picks = {
        name: (kinds == Kind.WHOLE) & rows[:, None] for name, rows in rows_by_die(frame, by).items()
    }
    return [Series(name, values[picked], lines[picked]) for name, picked in picks.items()]


def _layout(frame: Frame, columns: list[int], hints: Hints) -> Layout:
    if len(columns) == 1 or hints.columns or (hints.dice and len(hints.dice) == len(columns)):
        return Layout.COLUMNS
    if frame.header[columns[-1]]:
        # A class's sheet has a row for each pupil, under 'Roll 1' to 'Roll 20'.
        in_turn = all(says(frame.header[at], cells.NTH_THROW) for at in columns)
        return Layout.STREAM if in_turn and len(columns) > _MOST_DICE_UNHEADED else Layout.COLUMNS
    filled = frame.body.kinds[:, columns] != Kind.EMPTY
    # Columns of unequal length only ever end; lines of throws grow and shrink.
    ragged = (np.diff(filled.sum(axis=1)) > 0).any() and not (filled[:, 1:] > filled[:, :-1]).any()
    if len(frame.body) == 1 or len(columns) >= _LEAST_THROWS_A_LINE:
        return Layout.STREAM
    if len(columns) == 2 or (len(columns) <= _MOST_DICE_UNHEADED and not ragged):
        return Layout.COLUMNS
    raise frame.account.fault(
        f"Up to {len(columns)} throws stand on a line, under no header. "
        f"Give {option('layout', 'columns')} if each column is a die, "
        f"or {option('layout', 'stream')} if all are throws of one die."
    )


def _throw_columns(frame: Frame, by: int | None) -> tuple[list[int], dict[int, str]]:
    """The columns of throws, and why each other column of numbers is not one."""
    numeric = [at for at in frame.numeric if at != by]
    if numeric and len(frame.body) < 3 and not any(frame.header):
        return [at for at in frame.filled if at != by and at >= frame.numeric[0]], {}
    reasons = {at: reason for at in numeric if (reason := _other_role(frame, at))}
    columns = [at for at in numeric if at not in reasons]
    counters = [at for at in columns if _is_running(frame, at, first=at == numeric[0])]
    if counters == columns:
        # Tidy or sorted throws can look like a count, but never go on without repeating.
        counters = [at for at in counters[:-1] if (np.diff(frame.numbers(at)) > 0).all()]
    for at in counters:
        few = np.ptp(frame.numbers(at)) < min(_MOST_DICE_UNHEADED, len(frame.body) / 2)
        reasons[at] = "running number"
        if few:
            reasons[at] += f"; give {option('by')} if it names the die"
    columns = [at for at in columns if at not in reasons]
    values = frame.body.values[:, columns]
    for place in (-1, 0) if len(columns) > 2 else ():
        # A total that was added up wrongly now and then is still a total.
        if (2 * values[:, place] == values.sum(axis=1)).mean() >= 0.8 and len(values) > 2:
            reasons[columns.pop(place)] = "sum of the others"
            break
    if not columns:
        why = listing([f"{frame.label(at)} ({r})" for at, r in reasons.items()][:8] or ["none"])
        raise frame.account.fault(
            f"No column looks like the throws of a single die; the numbers are in {why}. "
            f"Name the throws with {option('columns')}."
        )
    return columns, reasons


def _check_all_are_dice(frame: Frame, columns: list[int], hints: Hints) -> None:
    """Refuse a column that may number players or tables: it would pass for a biased die."""
    results = [at for at in columns if says(frame.header[at], cells.RESULT)]
    tops = {max(die.numbers) for die in hints.dice or ()}
    for at in columns if len(columns) > 1 else ():
        numbers = frame.numbers(at)
        if says(frame.header[at], cells.DIE_NAME, cells.DIE, cells.RESULT, cells.TOSS):
            continue
        if len(numbers) >= _BEYOND_CHANCE and np.ptp(numbers) == 0:
            why = f"always holds {numbers[0]}"
        elif len(tops) == 1 and _stays_low(numbers, max(tops)):
            why = f"never passes {numbers.max()}"
        elif results and frame.header[at]:
            why = f"stands beside {quote(frame.header[results[0]])}"
        else:
            continue
        raise frame.account.fault(
            f"{frame.label(at).capitalize()} {why}, so it may be no die. "
            f"Name the throws with {option('columns')}."
        )


def _stays_low(numbers: Numbers, top: int) -> bool:
    """Whether two or more top faces are missing, beyond one chance in a thousand."""
    high = int(numbers.max(initial=0))
    return 0 < high < top - 1 and (high / top) ** len(numbers) < 0.001


def _note_first_line(frame: Frame, columns: list[int]) -> None:
    body, width = frame.body, len(columns)
    if any(frame.header) or columns != frame.filled or width < 2 or len(body) < 2:
        return
    if body.values[0, columns].tolist() in ([*range(width)], [*range(1, width + 1)]):
        # One log of two dice in 36 starts so, and far fewer have such a header.
        frame.account.notes.append(
            f"Line {body.lines[0]} counts as a toss; "
            f"if it numbers the columns, give {option('layout', 'headed')}."
        )


def _other_role(frame: Frame, column: int) -> str:
    heading, numbers = frame.header[column], frame.numbers(column)
    if says(heading, cells.BESIDE, cells.DERIVED) and (
        not says(heading, cells.DIE_NAME) or says(heading.split()[-1], cells.SUMMARY)
    ):
        return "by its heading"
    if says(heading, cells.DIE_NAME):
        return ""
    if len(numbers) < (frame.body.kinds[:, column] == Kind.DECIMAL).sum():
        return "decimals"
    if len(numbers) and numbers.min() > limits.FACE_NUMBER:
        return "too large for faces"
    # As when a decimal comma, '3,0', is taken for a separator.
    return "" if numbers.any() else "only zeros"


def _is_running(frame: Frame, column: int, *, first: bool) -> bool:
    """Whether the column counts the rows: up or down, with gaps, or starting again."""
    numbers: Numbers = frame.numbers(column)
    steps = np.diff(numbers)
    if not steps.any():
        return False
    counts_on = (steps == 1) | ((numbers[1:] == numbers.min()) & (steps < 0))
    if says(frame.header[column], cells.RUNNING) and counts_on.all():
        return True
    if says(frame.header[column], cells.DIE_NAME) and len(numbers) < _BEYOND_CHANCE:
        return False
    if len(numbers) < _BEYOND_CHANCE:
        if len(numbers) >= _SORTED_BEYOND_CHANCE and (steps >= 0).all():
            return True
        in_step = len(numbers) > 3 and (counts_on.all() or (steps == -1).all())
        return first and bool(in_step or numbers.tolist() == [1, 2, 3])
    one_way = (steps >= 0).all() or (steps <= 0).all()
    return bool(one_way or counts_on.mean() >= 0.9 or (counts_on | (steps == 0)).all())
