"""Totals, statistics and tallies that stand below the throws or beside them."""

from itertools import takewhile

import numpy as np

from mahjong_dice.workshop.audit.account import Mask
from mahjong_dice.workshop.audit.logs import evidence, headings
from mahjong_dice.workshop.audit.logs.cells import Kind, named_face, says, stem
from mahjong_dice.workshop.audit.logs.grid import TOP, Column, Grid, stacked


def drop_sums(grid: Grid) -> None:
    sums = grid.led_by(lambda text: not text[-1].isdigit() and says(text, headings.SUMMARY))
    grid.drop(sums & (grid.kinds.max(axis=1) >= Kind.WHOLE), "summary")


def drop_footer(grid: Grid, main: Mask) -> None:
    """The last rows go if they have words unlike the other rows, add them up, or tally them."""
    end, first = len(grid), grid.columns[0]
    gaps = np.flatnonzero((np.diff(grid.lines) > 1) | (grid.kinds[1:].max(axis=1) == Kind.TEXT))
    for cut in (gaps[end - gaps <= np.minimum(TOP, gaps / 2)] + 1)[::-1].tolist():
        throws, rest = grid.values[:cut, main], grid.values[cut:end]
        is_labelled = any(_labels(one, cut, end, len(gaps)) for one in grid.columns[:TOP])
        if is_labelled or any(evidence.is_summary(one, throws) for one in rest.T[:TOP]):
            end = cut
    # Under labels like 'Hand 1', one other word may be a last hand, but several are statistics.
    labels = [grid.row(row)[first.at] for row in range(end)[-TOP:]]
    words = list(takewhile(lambda one: one[:1].isalpha() and "#" not in stem(one), labels[::-1]))
    if 1 < len(words) == len(set(words)) < len(labels) / 2:
        if all("#" in stem(one) for one in labels[: -len(words)]):
            end -= len(words)
    while end > max(1, len(grid) - TOP) and _is_no_throw(grid, end - 1, main[first.at]):
        end -= 1
    below = np.arange(len(grid)) >= end
    # The numbers cannot tell 'Tiebreak,5,3' from 'Sixes,5,3'.
    for row in range(end, len(grid)):
        below[row] = Kind.WHOLE not in grid.kinds[row] or not says(grid.line(row), headings.LATE)
    grid.drop(below, "below the throws")


def _labels(column: Column, cut: int, end: int, gaps: int) -> bool:
    """Whether the column gives each row from `cut` on a new word, as it would to statistics."""
    words, codes = column.kinds == Kind.TEXT, column.codes[cut:end]
    if not words[cut:end].all() or len(set(codes)) < len(codes):
        return False
    if words[:cut].mean() < 0.1:
        return len(codes) > 1 or not column.heading or column.at == 0  # else it is a note
    return gaps == 1 and len(codes) < 7 and not np.isin(codes, column.codes[:cut]).any()


def _is_no_throw(grid: Grid, row: int, starts_with_number: bool) -> bool:
    """Whether the row has no figure, a lone word where others start with a number, or their sum."""
    first, whole = grid.columns[0], grid.kinds[row] == Kind.WHOLE
    label = grid.row(row)[first.at]
    if grid.kinds[row].max() < Kind.WHOLE:
        return True
    if starts_with_number and first.kinds[row] == Kind.TEXT and label[0].isalpha():
        if np.count_nonzero(first.codes == first.codes[row]) == 1:
            return True
    adds_up = whole.any() and (grid.values[:row].sum(axis=0) == grid.values[row])[whole].all()
    return bool(adds_up and row > 3 and (starts_with_number or not named_face(label)))


def drop_side_notes(grid: Grid) -> None:
    """Short columns beside the throws go if they tally them, or have a label in each row."""
    short = [one for one in grid.columns[:TOP] if not one.kinds[min(TOP, len(grid) - 2) :].any()]
    long = [one for one in grid.columns[:TOP] if one.is_numeric and one not in short]
    if not short or not long:
        return
    throws = stacked(long, None)
    for before, one in zip([None, *short], short, strict=False):
        if not one.is_numeric:
            continue
        labels = [name for name in before.names if name[0].isalpha()] if before else []
        has_labels = len(labels) >= len(one.numbers) and not one.says(headings.A_DIE)
        is_headed = before and one.says(headings.COUNT)
        if has_labels or is_headed or evidence.is_summary(one.numbers, throws):
            for note in (other for other in short if other.at >= one.at - 1):
                grid.account.left_out_columns[str(note)] = "a summary beside the throws"
                grid.columns = [other for other in grid.columns if other is not note]
