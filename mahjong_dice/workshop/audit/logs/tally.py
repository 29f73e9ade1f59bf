"""Faces and their counts, down the columns or along the rows."""

import re

import numpy as np

from mahjong_dice import limits
from mahjong_dice.errors import quote
from mahjong_dice.workshop.audit.account import Hints, Layout, Series
from mahjong_dice.workshop.audit.logs import counts, evidence, naming, titles, trimming
from mahjong_dice.workshop.audit.logs.cells import Kind, are_seats, faces_among, says, stem
from mahjong_dice.workshop.audit.logs.grid import Column, Grid, stacked
from mahjong_dice.workshop.audit.logs.headings import A_DIE, BESIDE, COUNT, FACE, THROW, WHEN
from mahjong_dice.workshop.audit.which_die import lists_a_die

_MOST_ROWS = 2 * limits.AUDITED_DICE


def read_down(grid: Grid) -> list[Series] | None:
    """None unless one column lists the faces and others count them."""
    if len(grid) > 10 * _MOST_ROWS or len(grid.header) > _MOST_ROWS:
        return None
    keys = sorted(grid.columns[:8], key=lambda column: not column.says(FACE))
    return next(filter(None, (_read_beside(grid, key) for key in keys)), None)


def _read_beside(grid: Grid, key: Column) -> list[Series] | None:
    by, face_of, hints = naming.die_columns(grid, [key]), faces_among(key.names), grid.hints
    once = len(set(zip(key.codes, *(one.codes for one in by), strict=True))) == len(grid)
    # Faces come again only in several whole tallies, one below the other.
    is_even = once or not np.ptp(np.unique_counts(key.codes).counts)
    is_headed = key.says(THROW) and any(one.says(COUNT) for one in grid.columns)
    if not (is_even or is_headed or hints.layout):
        return None
    if len(face_of) < max(2, 0.7 * len(key.names)) or says(key.names[0], A_DIE):
        return None
    faces = [face_of.get(label, 0) for label in key.cells()]
    others = [one for one in grid.columns if one.is_numeric and one not in (key, *by)]
    roles = {one: why for one in others if (why := _other_role(one, key))}
    others = [one for one in others if one not in roles]
    roles |= counts.extras(faces, others)
    asked = [one for one in map(grid.find, hints.columns) if one not in (key, *by)]
    if not (columns := asked if hints.columns else [one for one in others if one not in roles]):
        return None
    verdict = counts.is_tally(key.heading, face_of, columns, hints, once)
    # Among many columns of throws, one may well show each face once.
    if verdict is False or (verdict is None and len(grid.columns) > 2 and sorted(faces) != faces):
        return None
    counts.check_alike(grid, faces, others)
    if verdict is None:
        _ask(grid, key, columns)
        return None
    for label, line in zip(key.cells(), grid.lines, strict=True):
        if label not in face_of:
            raise grid.account.fault(f"{quote(label)} is no face.", line)
    for column, role in roles.items():
        column.role = role
    grid.account.columns.append(str(key))
    grid.account.notes.append(f"What was counted is in {key}.")
    grid.use(columns, Layout.TALLY)
    series = Series("", np.array(faces), grid.lines, columns[0].values, seats=are_seats(face_of))
    found = [series._replace(name=one.heading or str(one), counts=one.values) for one in columns]
    is_unnamed = len(columns) == 1 and (columns[0].says(COUNT) or columns[0].heading == "n")
    return naming.by_die(grid, by, [key, *columns], [series] if is_unnamed else found)


def _ask(grid: Grid, key: Column, columns: list[Column]) -> None:
    numbering, top = ("columns", grid.numbered(columns)), stacked(columns).max()
    if top <= 6 < len(key.names) and not grid.hints.dice:
        if top > 4 and len(grid) <= 12:
            return  # so few throws leave the die in doubt, and it will be asked for
        numbering = "die", "d6"
    readings = ("it numbers them", *numbering), ("it lists the faces", "layout", "tally")
    raise grid.doubt(f"{key} may number the throws, or list the faces of a tally.", *readings)


def _other_role(column: Column, key: Column) -> str:
    # Counts that are sorted by size look like a running number, but stand after the faces.
    if column.at > key.at and len(key.names) == len(key.codes):
        return ""
    if evidence.numbers_rows(column.numbers):
        return "running number"
    return "by its heading" if column.says(BESIDE) and not column.says(COUNT) else ""


def read_along(grid: Grid, at: int, faces: dict[int, int]) -> list[Series] | None:
    """None unless counts stand under row `at`, which lists `faces` by their places."""
    places, listed, header = list(faces), list(faces.values()), grid.row(at)
    face_of = {header[place]: face for place, face in faces.items()}
    if not _may_head_counts(face_of, grid.hints, is_first_row=at == 0):
        return None
    below = (grid.along(row, places) for row in range(at + 1, len(grid))[-_MOST_ROWS:])
    rows = [one for one in below if one.is_numeric]
    if not rows or np.mean([one.kinds != Kind.EMPTY for one in rows]) < 0.4:
        return None
    if _lies_the_other_way(header[places[0]], rows):
        return None
    roles = counts.extras(listed, rows)
    if not _heads_counts(grid, at, face_of, [one for one in rows if one not in roles] or rows):
        return None
    counts.check_alike(grid, listed, rows)
    derived = grid.lines[[one.at for one in roles if len(roles) < len(rows)]]
    title = grid.line(at - 1) if at else ""
    trimming.take_header(grid, at, at + 1)
    grid.drop(np.isin(grid.lines, derived), "worked out from the counts")
    if "header again" in grid.account.left_out_rows:  # one tally below the other
        titles.take_titles(grid, np.isin(range(len(header)), places), title)
    else:
        grid.drop(grid.kinds[:, places].max(axis=1) < Kind.WHOLE, "no counts")
    grid.use(columns := [one for one in grid.columns if one.at in faces], Layout.TALLY)
    if not (by := naming.die_columns(grid, columns)) and not grid.hints.by:
        by = [one for one in grid.columns if one.at < places[0] and not one.says(WHEN)]
        by = naming.fewest(by)
    lines, thrown = np.repeat(grid.lines, len(faces)), grid.values[:, places].ravel()
    series = Series("", np.tile(listed, len(grid)), lines, thrown, seats=are_seats(face_of))
    return naming.by_die(grid, by, columns, [series])


def _may_head_counts(face_of: dict[str, int], hints: Hints, *, is_first_row: bool) -> bool:
    listed = list(face_of.values())
    is_asked = bool(hints.layout and np.ptp(listed) < 2 * len(listed))
    # Bare numbers in no order are throws.
    if stem(next(iter(face_of))) == "#" and sorted(listed) not in (listed, listed[::-1]):
        return is_asked and is_first_row and len(listed) > 2
    return len(listed) > 2 and (is_asked or are_seats(face_of) or lists_a_die(listed, hints))


def _lies_the_other_way(heading: str, rows: list[Column]) -> bool:
    """Whether rows that are numbered like faces are the faces. Dice mostly have equal totals."""
    numbered = [one for one in rows if one.heading.isdecimal()]
    if says(heading, FACE) or not lists_a_die([int(one.heading[:9]) for one in numbered], Hints()):
        return False
    row_totals, column_totals = (stacked(numbered).sum(axis=axis) for axis in (0, 1))
    return bool(np.ptp(row_totals) and (stem(heading) != "#" or not np.ptp(column_totals)))


def _heads_counts(grid: Grid, at: int, face_of: dict[str, int], rows: list[Column]) -> bool:
    first = next(iter(face_of))
    is_bare = stem(first) == "#"
    # A tally has few rows. Above many, seats or numbers may head a die each.
    is_short = len(grid) <= (50 if is_bare else 4)
    heading = next((cell for cell in grid.row(at) if says(cell, FACE)), first)
    # Under 'Set 1' to 'Set 6', many rows of unequal totals may be the throws of larger dice.
    table = stacked(rows)
    if re.search(r"\w#$", stem(first)) and not says(first, FACE) and len(rows) > 12:
        if table.min() > 0 and table.max() <= 20 and len(set(table.sum(axis=0))) > 3:
            return False
    if counts.is_tally(heading, face_of, rows, grid.hints, is_short or not are_seats(face_of)):
        return True
    if says(first, THROW, A_DIE):
        return False
    if np.median(table) > max(face_of.values()) and (is_bare or len(face_of) > 4):
        return True  # among a class's many tallies, a few may be small
    if not is_short:
        return False
    raise grid.doubt(
        "This line may list the faces of a tally.",
        ("it does", "layout", "tally"),
        ("it heads a column for each die", "layout", "headed"),
        ("all are throws of one die", "layout", "stream"),
        line=grid.lines[at],
    )
