"""A grid cut down to its data, under its header."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from mahjong_dice import limits
from mahjong_dice.workshop.audit.account import Layout, Mask
from mahjong_dice.workshop.audit.logs import evidence, headings, summaries, titles
from mahjong_dice.workshop.audit.logs.cells import Kind, faces_among, named_face, says, seat, stem
from mahjong_dice.workshop.audit.logs.grid import LEAST_THROWS_A_LINE, SAMPLE, TOP, Grid

_KNOWN = (headings.WHICH_DIE, headings.THROW, headings.ROW_NUMBER, headings.BESIDE)


def rows_of_faces(grid: Grid) -> Iterator[tuple[int, dict[int, int]]]:
    """Each row at the top that may head a column for each face, with its faces by their places."""
    for at in range(min(len(grid) - 1, TOP) if len(grid.header) <= limits.FACES else 0):
        face_of = faces_among(cells := grid.row(at))
        faces = {place: face_of[cell] for place, cell in enumerate(cells) if cell in face_of}
        if len(set(faces.values())) == len(faces) > 1:
            yield at, faces
        if (grid.kinds[at] == Kind.WHOLE).sum() > 1:
            break


def take_header(grid: Grid, at: int | None, start: int) -> None:
    """Make row `at` the header of the rows from `start` on."""
    grid.account.leave_out("title", [grid.lines[row] for row in range(start) if row != at])
    codes = grid.codes[at or 0]
    if at is not None:
        grid.header, grid.account.header_line = grid.row(at), int(grid.lines[at])
    grid.drop(np.arange(len(grid)) < start)
    if at is not None and grid.hints.layout is not Layout.HEADED:  # there, a later '1,2' is a toss
        grid.drop((grid.codes == codes).all(axis=1), "header again")


def trim(grid: Grid) -> None:
    if (grid.kinds >= Kind.WHOLE).any(axis=1).mean() < 0.5:
        for column in grid.columns[:TOP]:
            if sum(seat(grid.texts[code]) is not None for code in column.distinct[:SAMPLE]) > 1:
                column.read_as(seat)
    figures, words = grid.kinds >= Kind.WHOLE, grid.kinds == Kind.TEXT
    amounts, words_amid = figures.sum(axis=0), (words & np.logical_or.accumulate(figures)).sum(0)
    if not amounts.any():
        raise grid.account.fault("It holds no throws: no column is of numbers, one to a cell.")
    # A row of data has figures, and no words, in the columns that are fullest of figures.
    main = (amounts > np.maximum(amounts.max() / 2, words_amid)) | (amounts == amounts.max())
    is_data = figures[:, main].any(axis=1) & ~words[:, main].any(axis=1)
    is_data |= figures[:, main].sum(axis=1) >= LEAST_THROWS_A_LINE
    at, start = (0, 1) if grid.hints.layout is Layout.HEADED else _header(grid, is_data, main)
    # So many like lines are throws, and no titles.
    if start > TOP and len({stem(grid.line(row)) for row in range(start - TOP, start)}) < 3:
        message = "The lines above are laid out otherwise. Give all throws the same columns."
        raise grid.account.fault(message, grid.lines[start])
    above = [row for row in range(start) if row != at] or range(start)
    title = grid.line(above[-1]) if above else ""
    take_header(grid, at, start)
    if len(grid.columns) == 1:  # its heading's words were taken for cells
        grid.header[grid.columns[0].at] = " ".join(filter(None, grid.header))
    summaries.drop_sums(grid)
    summaries.drop_footer(grid, main)
    titles.take_titles(grid, main, title)
    summaries.drop_side_notes(grid)


def _header(grid: Grid, is_data: Mask, main: Mask) -> tuple[int | None, int]:
    """The row that is most like a header, if any is, and the first row of data."""
    rows = np.flatnonzero(is_data[:SAMPLE]).tolist() or [len(grid) - 1]
    labels = [next(filter(None, grid.row(row))) for row in rows]
    stems, words = Counter(map(stem, labels)), grid.kinds[: rows[-1] + 4] == Kind.TEXT
    # A line like 'Throws, 600' above the header, or a header like 'Name, 1, 2, 3', is no data.
    for start, label in zip(rows, labels, strict=True):
        is_above_words = words[start + 1 : start + 4, main].all(axis=1).any()
        counts_along = grid.values[start, main][:6].tolist() == [1, 2, 3, 4, 5, 6]
        is_lone_word = stems[stem(label)] == 1 and not named_face(label)
        numbers = grid.values[start, grid.kinds[start] == Kind.WHOLE]
        are_throws = len(numbers) >= LEAST_THROWS_A_LINE and not evidence.numbers_rows(numbers)
        is_known = says(label, *_KNOWN) and not are_throws
        if not (is_lone_word and (is_above_words or counts_along or is_known)):
            break
    used, likeness = grid.kinds[start:].any(axis=0), {}
    for row in range(max(0, start - TOP), start):
        last = grid.row(row)[np.flatnonzero(main)[-1]]
        is_title = last.isdigit() and re.fullmatch(r"\D+ \d+", grid.line(row))
        is_worded = words[row, used].sum() > max(1, used.sum() / 3)
        if not is_title and (last or (is_worded and Kind.WHOLE not in grid.kinds[row])):
            known = any(says(cell, *_KNOWN) for cell in grid.row(row)[:TOP])
            likeness[row] = (grid.kinds[row, used] > Kind.MISSING).sum(), known, row
    if (at := max(likeness, key=likeness.__getitem__, default=None)) is None:
        return None, start
    # Under the header, a line with a figure in it is a throw gone wrong, and no title.
    return at, next((r for r in range(at + 1, start) if re.search(r"\d", grid.line(r))), start)
