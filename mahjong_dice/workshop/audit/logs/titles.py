"""Lines of words amid the throws."""

from dataclasses import replace

import numpy as np

from mahjong_dice.errors import option, quote
from mahjong_dice.workshop.audit.account import Mask
from mahjong_dice.workshop.audit.logs import evidence, headings
from mahjong_dice.workshop.audit.logs.cells import Kind, plain, says, stem
from mahjong_dice.workshop.audit.logs.grid import Column, Grid


def take_titles(grid: Grid, main: Mask, first: str) -> None:
    """A line of words amid the throws is a slip, a note, or the title of the next die."""
    words, by = grid.kinds == Kind.TEXT, grid.hints.by
    wordy, in_main = grid.kinds.max(axis=1) == Kind.TEXT, words[:, main].any(axis=1)
    # With a label like those of the throws, as in 'Ann, cocked', it is a throw gone wrong.
    wordy &= ~(in_main & words[:, 0] & np.isin(grid.codes[:, 0], grid.codes[~wordy, 0]))
    if first and main[0]:  # 'Die 2', cut at its space, is like the first title
        wordy |= grid.led_by(lambda text: stem(text) + "#" == stem(first))
    rows = np.flatnonzero(wordy if "title" in grid.account.left_out_rows else wordy & in_main)
    lines = grid.lines[rows].tolist()
    titles = [first or "first", *(grid.line(row) for row in rows.tolist())]
    grid.drop(wordy, "no throw")
    if not lines:
        return
    codes, faces = np.searchsorted(lines, grid.lines) + 1, grid.values[:, np.flatnonzero(main)[-1]]
    if not by and _are_notes(grid, first, titles[1:]) and not evidence.groups_differ(codes, faces):
        grid.account.notes.append(f"If titles name dice, give {option('by', 'titles')}.")
        return
    name_dice = all(says(one, headings.A_DIE) and len(one.split()) <= 3 for one in titles)
    if not by and not name_dice:
        why = f"{quote(titles[1])} is no throw. Mend it, or choose."
        readings = ("it starts another die", "by", "titles"), ("it is a note", "by", "none")
        raise grid.doubt(why, *readings, line=lines[0])
    if by in ((), ("titles",)):  # they become a column that names the die
        cells = ["", *titles], codes, np.full(len(grid), Kind.TEXT), np.zeros_like(codes)
        grid.columns.append(Column(len(main), len(main) + 1, "titles", *cells, is_numeric=False))
        grid.hints = replace(grid.hints, by=("titles",))


def _are_notes(grid: Grid, first: str, later: list[str]) -> bool:
    """Whether the lines only tell pages or days apart, or the throws are numbered on past them."""
    rests = [headings.PART.sub("", plain(title)).split() for title in (first, *later)]
    if all(rest in ([], rests[0]) for rest in rests):
        return True
    labels = grid.columns[0]
    counts_on = labels.is_numeric and (np.diff(labels.numbers) == 1).all()
    # Amid pupils' names, a lone word is a pupil who was absent.
    are_pupils = len(labels.distinct) == len(grid) and "#" not in stem(grid.row(-1)[labels.at])
    if not (counts_on or are_pupils) or "header again" in grid.account.left_out_rows:
        return False
    # The titles of two dice would be worded alike.
    return not any(says(one, headings.A_DIE) or one.count(" ") == first.count(" ") for one in later)
