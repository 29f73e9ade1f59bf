"""Throws written out one by one: a column for each die, or one die's throws along the lines."""

from collections import Counter

import numpy as np

from mahjong_dice.errors import listing, option
from mahjong_dice.workshop.audit.account import Layout, Series
from mahjong_dice.workshop.audit.logs import evidence, headings, naming
from mahjong_dice.workshop.audit.logs.cells import Kind, are_seats, says, seat, stem
from mahjong_dice.workshop.audit.logs.grid import (
    LEAST_THROWS_A_LINE,
    SAMPLE,
    TOP,
    Column,
    Grid,
    stacked,
)
from mahjong_dice.workshop.audit.logs.headings import A_DIE, ABOUT, BESIDE, ROW_NUMBER, THROW
from mahjong_dice.workshop.audit.which_die import face_lists, usual_sides

_MOST_DICE_UNHEADED = 4


def read_throws(grid: Grid) -> list[Series]:
    hints, account = grid.hints, grid.account
    columns = list(dict.fromkeys(map(grid.find, hints.columns)))
    by = naming.die_columns(grid, columns)
    columns = columns or _possible_dice(grid, by)
    each_is_given = len(set(hints.dice or ())) > 1 and len(hints.dice or ()) == len(columns)
    if len(columns) > 1 and not hints.columns and not each_is_given:
        if columns[-1].heading or not _is_stream(grid, columns):
            columns = _without_odd_ones(grid, columns)
    is_stream, first = _is_stream(grid, columns), grid.values[0]
    if not (is_stream or any(grid.header) or hints.layout) and len(columns) > 1:
        if first[0] < 2 and (np.diff(first) == 1).all():
            # One log of two dice in 36 starts so, and far fewer have such a header.
            fix = f"if it numbers the columns, give {option('layout', 'headed')}"
            account.notes.append(f"Line {grid.lines[0]} counts as a toss; {fix}.")
    grid.use(columns, Layout.STREAM if is_stream else Layout.COLUMNS)
    whole = grid.kinds[:, [one.at for one in columns]] == Kind.WHOLE
    account.leave_out("no throw", grid.lines[~whole.any(axis=1)])
    if is_stream:
        found = [Series("", stacked(columns, None)[whole], grid.lines[np.nonzero(whole)[0]])]
        return naming.by_die(grid, by, columns, found)
    account.check_dice_count(len(columns))
    found = []
    for one, rows in zip(columns, whole.T, strict=True):
        name = one.heading or (str(one) if len(columns) > 1 else "")
        found.append(Series(name, one.numbers, grid.lines[rows], seats=are_seats(one.names)))
    return naming.by_die(grid, by, columns, found)


def _possible_dice(grid: Grid, by: list[Column]) -> list[Column]:
    """The columns of figures, less those that the numbers show to be something else."""
    numeric = [one for one in grid.columns if one.is_numeric and one not in by]
    if numeric and len(grid) < 3 and not any(grid.header):
        return [one for one in grid.columns if one.at >= numeric[0].at and one not in by]
    lists = face_lists(grid.hints)
    for one in numeric[:TOP] + numeric[TOP:][-TOP:]:
        if why := one.why_not_whole():
            one.role = why
        elif one.numbers.min(initial=10**15) > max([100, *map(max, lists)]):
            one.role = "too large for faces"
        elif 0 in one.numbers and np.isin(one.numbers, (0, 1)).all() and [0, 1] not in lists:
            one.role = "only 0 and 1"
    if left := [one for one in numeric if not one.role]:
        for place, formula in evidence.worked_out(stacked(left)).items():
            left[place].role = formula
    left = [one for one in left if not one.role]
    counters = [one for one in left[:TOP] if _is_running(one, left[:TOP])]
    if counters == left != [] and (len(grid.columns) == 1 or len(left[-1].names) < len(grid)):
        # Tidy throws look like a count too, but stay as low as a d6 or the last column.
        counters = [one for one in counters if one.values.max() > max(6, left[-1].values.max())]
    for one in counters:
        one.role = "running number"
    left = [one for one in left if not one.role]
    wind_die = any(die.shows_winds for die in grid.hints.dice or ())
    if wind_die or all(one.says(BESIDE) for one in left):
        seats = [one for one in grid.columns[:TOP] if are_seats(one.names)]
        for one in seats:
            one.read_as(seat)
        left = seats or left
    if not left:
        why = listing([f"{one} ({one.role})" for one in numeric[:8]] or ["any column"])
        raise grid.account.fault(f"No throws are in {why}. Name them with {option('columns')}.")
    return left


def _is_running(column: Column, columns: list[Column]) -> bool:
    numbers, steps = column.numbers, np.diff(column.numbers)
    # In a short log, 1, 2, 3 or 1, 2, 3, 1 might be luck. Then its place or heading decides.
    counts_on = (steps == 1) | ((numbers[1:] == 1) & (steps < 0))
    if column in columns[:3] and len(steps) and numbers[0] <= 1 and counts_on.all():
        if column.says(ROW_NUMBER) or np.ptp(numbers) >= (2 if column is columns[0] else 4):
            return True
    # A sheet sorted by one die has uneven runs, from 1 to that die's top face.
    if evidence.is_sorted(numbers) and np.ptp(np.unique_counts(numbers).counts[:-1]):
        tops = [6, *(one.values.max() for one in columns if one is not column)]
        named = [one for one in columns if one.says(THROW, A_DIE)]
        if column in named or (not named and numbers.min() == 1 and numbers.max() in tops):
            return False
    return evidence.numbers_rows(numbers, tries=1 if column is columns[0] else 3 * len(columns))


def _is_stream(grid: Grid, columns: list[Column]) -> bool:
    hints, width, name = grid.hints, len(columns), columns[-1].heading
    if hints.layout or width == 1 or hints.columns or len(hints.dice or ()) == width:
        return hints.layout is Layout.STREAM
    is_wide = width >= LEAST_THROWS_A_LINE
    if name:
        # A class's sheet has a row for each pupil, under 'Roll 1' to 'Roll 20'.
        if all(one.says(headings.NTH_THROW) for one in columns):
            return width > _MOST_DICE_UNHEADED
        in_series = len({stem(one.heading) for one in columns}) == 1
        if not in_series or width <= _MOST_DICE_UNHEADED or says(name, A_DIE, ABOUT):
            return False
        # In another language, pupils' names or very few rows raise the doubt.
        pupils = [one for one in grid.columns if "#" not in stem(one.texts[one.codes[0]])]
        has_pupils = any(len(one.names) == len(grid) for one in pupils)
        if not has_pupils and (len(grid) > 16 or not is_wide):
            return False
    elif len(grid) == 1 or is_wide:
        return True
    elif width <= _MOST_DICE_UNHEADED:
        # Columns of unequal length only ever end; lines of throws grow and shrink.
        filled = grid.kinds[:, [one.at for one in columns]] != Kind.EMPTY
        ragged = (np.diff(filled.sum(axis=1)) > 0).any() and (filled[:, 1:] <= filled[:, :-1]).all()
        if width == 2 or not ragged:
            return False
    readings = ("each column is a die", "layout", "columns"), ("all are one", "layout", "stream")
    raise grid.doubt(f"Up to {width} throws stand on a line.", *readings)


def _without_odd_ones(grid: Grid, columns: list[Column]) -> list[Column]:
    """Settle the columns that are unlike the others: a seat would pass for a biased die."""
    stems = Counter(stem(one.heading) for one in columns if "#" in stem(one.heading))
    results = {one for one in columns if one.says(THROW) or stems[stem(one.heading)] > 1}
    unnamed = [one for one in columns if one not in results and not one.says(A_DIE)]
    grid.account.check_dice_count(len(unnamed))
    sides = Counter(usual_sides(one.numbers) for one in columns[:SAMPLE])
    unlike = {one: why for one in unnamed if (why := _unlike(grid, one, sides))}
    if len(unlike) == len(columns):
        unlike = {}
    odd = [one for one in unnamed if one in unlike or one.says(BESIDE) or (results and one.heading)]
    dice = [one for one in columns if one not in odd]
    # Beside 'Roll 1' to 'Roll 20', nothing else is a throw.
    has_turns = sum(one.says(headings.NTH_THROW) for one in results) > _MOST_DICE_UNHEADED
    are_lettered = all(len(one.heading) == 1 for one in dice)
    for one in odd:
        headings_decide = dice and (one in unlike or unnamed != columns or are_lettered)
        if dice and one in unlike and evidence.follows_from(one.values[:SAMPLE], stacked(dice)):
            one.role = "follows from the throws"
        elif has_turns or (headings_decide and one.says(BESIDE, ABOUT, headings.WORKED_OUT)):
            one.role = "by its heading"
        else:
            why = unlike.get(one, "is not headed as a die")
            readings = [("it is no die", "columns", grid.numbered(dice))] if dice else []
            readings.append(("it is a die", "columns", grid.numbered([*dice, one])))
            raise grid.doubt(f"{one} {why}, so it may be no die.", *readings)
    return dice


def _unlike(grid: Grid, column: Column, sides: Counter[int]) -> str:
    """How the column differs from the dice that were given, or else from most other columns."""
    numbers, top = column.numbers, max(sides, key=lambda top: (sides[top], top))
    if not len(numbers) or (len(numbers) <= 12 and 4 * len(numbers) < len(grid)):
        return "holds few whole numbers"
    if evidence.is_sorted(numbers) or (len(numbers) >= 12 and not np.ptp(numbers)):
        return "is in order"
    if sides[top] == 1 and (len(sides) > 2 or min(sides) > 4):  # a set such as d6, d8 and d20
        top = usual_sides(numbers)
    for faces in face_lists(grid.hints) or [list(range(1, top + 1))]:
        spanned = [face for face in faces if numbers.min() <= face <= numbers.max()]
        is_narrow = len(faces) - len(spanned) >= max(2, len(faces) / 4)
        by_luck = (len(spanned) / len(faces)) ** len(numbers) > evidence.LUCK
        strays = np.isin(numbers, faces, invert=True).sum()
        if strays <= max(1, len(numbers) / 20) and (by_luck or not is_narrow):
            return ""
    return f"runs from {numbers.min()} to {numbers.max()}"
