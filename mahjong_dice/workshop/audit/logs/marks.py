"""A column for each face, with one mark a row."""

import numpy as np

from mahjong_dice.errors import option
from mahjong_dice.workshop.audit.account import Layout, Series
from mahjong_dice.workshop.audit.logs import naming, summaries, trimming
from mahjong_dice.workshop.audit.logs.cells import mark
from mahjong_dice.workshop.audit.logs.grid import SAMPLE, TOP, Grid


def read_marks(grid: Grid, at: int, faces: dict[int, int]) -> list[Series] | None:
    """None unless marks stand under row `at`, which lists `faces` by their places."""
    rows = map(grid.row, range(at + 1, len(grid))[:TOP])
    are_marks = [{mark(row[place]) for place in faces} in ({0}, {0, 1}) for row in rows]
    if not grid.hints.layout and np.mean(are_marks) < 0.6:
        return None
    trimming.take_header(grid, at, at + 1)
    summaries.drop_sums(grid)
    account, columns = grid.account, [one for one in grid.columns if one.at in faces]
    for column in columns:
        column.read_as(mark)
    grid.use(columns, Layout.MARKS)
    marks, listed = grid.values[:, list(faces)], np.array(list(faces.values()))
    if (several := grid.lines[abs(marks).sum(axis=1) > 1]).size:
        fix = f"Mark one a row, or give {option('layout', 'tally')} for counts."
        raise account.fault(f"Several faces are marked. {fix}", several[0])
    marked = marks.any(axis=1)
    # A column whose heading was not understood would lose all the throws of its face.
    for one in grid.columns:
        if {mark(one.texts[code]) for code in one.codes[~marked][:SAMPLE]} == {1}:
            raise account.fault(f"Head {one} with its face: it holds marks.", account.header_line)
    account.leave_out("no face marked", grid.lines[~marked])
    series = Series("", listed[marks[marked].argmax(axis=1)], grid.lines[marked], listed=listed)
    return naming.by_die(grid, naming.die_columns(grid, columns), columns, [series])
