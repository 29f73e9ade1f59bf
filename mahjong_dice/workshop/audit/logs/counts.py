"""Whether numbers beside a list of faces count them, and which were worked out from the counts."""

from itertools import permutations

import numpy as np

from mahjong_dice.workshop.audit.account import Hints, Numbers
from mahjong_dice.workshop.audit.logs import evidence, headings
from mahjong_dice.workshop.audit.logs.cells import are_seats, says
from mahjong_dice.workshop.audit.logs.grid import Column, Grid, stacked
from mahjong_dice.workshop.audit.logs.headings import A_DIE, COUNT, SUMMARY, THROW, WORKED_OUT
from mahjong_dice.workshop.audit.which_die import face_lists, lists_a_die

_TWO_DICE = np.convolve([1] * 6, [1] * 6)
_USUAL_WAYS = {4: np.array([8, 9, 10, 9]), 11: _TWO_DICE, 16: np.convolve(_TWO_DICE, [1] * 6)}
"""For a tally of so many rows, how ordinary dice pick the seats or the totals."""


def extras(faces: list[int], columns: list[Column]) -> dict[Column, str]:
    """The columns that nobody threw, and what each of them is."""
    roles = {one: why for one in columns if (why := one.why_not_whole())}
    if not (columns := [one for one in columns if one not in roles]):
        return roles
    formulas = evidence.worked_out(np.c_[faces, stacked(columns, None)])
    roles |= {columns[at - 1]: why for at, why in formulas.items() if at and len(columns) > 1}
    # Amid many tallies, or between small ones, a likeness may well be luck.
    for one, source in permutations(columns[:4] + columns[4:][-3:] if len(faces) > 2 else [], 2):
        if source not in roles and source.values.sum() >= 18 and _restates(one, source, faces):
            roles.setdefault(one, "worked out from the counts")
    # One die may match another by luck, or be the higher on each face, but is no sum of others.
    named = [one for one in roles if one.says(A_DIE) and not one.says(WORKED_OUT)]
    roles = {one: why for one, why in roles.items() if one not in named or why.startswith("sum")}
    left = [one for one in columns if one not in roles]
    kept = [one for one in left if not one.says(WORKED_OUT, SUMMARY)]
    kept = [one for one in left if one.says(COUNT) and not one.says(WORKED_OUT)] or kept or left[:1]
    return {one: "by its heading" for one in left if one not in kept} | roles


def _restates(column: Column, source: Column, faces: list[int]) -> bool:
    """Whether it holds one of the things that a class works out beside the counts in `source`."""
    thrown, ways = source.values, _USUAL_WAYS.get(len(faces), np.ones(len(faces)))
    total, listed = thrown.sum(), np.array(faces)
    ideal = total * ways / ways.sum()
    results = [100 * thrown / total, 360 * thrown / total, total - thrown.cumsum() + thrown]
    results += [total, thrown.mean(), ideal, abs(thrown - ideal), (thrown - ideal) ** 2]
    results += [listed, (listed - 1) % 4 + 1]  # the faces again, or the seats that they pick
    results += [(10.0 ** np.clip(thrown, 0, 15) - 1) / 9]  # strokes, typed as 1111
    results += [ways, 100 * ways / ways.sum()] if np.ptp(ways) else []
    is_copy = (column.values == thrown).all()
    return not is_copy and any(abs(abs(column.values) - one).max() < 0.7 for one in results)


def is_tally(
    heading: str, faces: dict[str, int], columns: list[Column], hints: Hints, once: bool
) -> bool | None:
    """The numbers decide, then the headings of the faces and the counts. None if neither can."""
    listed, heading = list(faces.values()), heading or next(iter(faces))
    is_a_die = lists_a_die(listed, hints)
    complete, given = are_seats(faces) or is_a_die, face_lists(hints)
    is_headed, is_counted = says(heading, THROW, SUMMARY), any(one.says(COUNT) for one in columns)
    are_large = all(_cannot_be_throws(one.numbers, listed, given, is_a_die) for one in columns)
    if hints.layout or (are_large and (complete or is_headed or (hints.dice and once))):
        return True
    in_words = not any(map(str.isdigit, "".join(faces)))
    are_totals = len(listed) > 6 and listed == sorted({*listed} & {*range(2, 19)})
    if once and (are_totals or (complete and (in_words or min(listed) not in (0, 1)))):
        return True  # nobody numbers rows in words, or from 2 to 12
    if is_headed and is_counted and (len(listed) <= 20 or not says(heading, headings.ROW_NUMBER)):
        return True
    if once and says(heading, headings.FACE):
        return True
    if not (once and complete) or says(heading, headings.ROW_NUMBER, headings.BESIDE):
        return False
    if is_counted or hints.columns or columns[0].says(THROW):
        return is_counted
    return None


def _cannot_be_throws(
    numbers: Numbers, faces: list[int], given: list[list[int]], is_a_die: bool
) -> bool:
    """Whether the numbers pass the top face, or hold a 0 that the die does not have."""
    lists = given or [faces]
    low, top = min(map(min, lists)), max(map(max, lists))
    if not len(numbers) or max(faces) > top:
        return False
    if 0 in numbers and low > 0 and top != 10 and (given or is_a_die):
        return bool(numbers.max() > 1)
    share = (numbers > top).mean()
    if given:
        return bool(share > (0.1 if is_a_die else 0.3))
    may_be_a_d20 = len(numbers) > 8 and numbers.max() <= 20 and numbers.min() <= top / 2
    return bool(share > 0.3 and numbers.max() > 6 and not may_be_a_d20)


def check_alike(grid: Grid, faces: list[int], columns: list[Column]) -> None:
    """Refuse a second tally beside the first, and counts like 1,234 that were cut at the comma."""
    if len(columns) < 2 or grid.hints.columns or grid.hints.layout:
        return
    overflows = not grid.columns[-1].heading and (any(grid.header) or columns[0].values.max() < 100)
    for one in columns:
        in_turn = (np.diff(one.values) == 1).all() or sorted(one.values) == sorted(faces)
        if in_turn and len(faces) > 4 and one.values.tolist() != faces and one is not columns[0]:
            raise grid.doubt(f"{one} lists faces too. Put one tally below the other.")
        if overflows and one.called == "column" and {*map(len, one.names)} == {3}:
            raise grid.doubt(
                f"{one} may hold the ends of counts like 1,234. Write those as 1234.",
                ("it holds counts of its own", "layout", "tally"),
            )
