"""Which rows belong to which die."""

import re

import numpy as np

from mahjong_dice.errors import listing, option, quote
from mahjong_dice.workshop.audit.account import Layout, Numbers, Series
from mahjong_dice.workshop.audit.logs import evidence
from mahjong_dice.workshop.audit.logs.cells import SEATS, mark, plain, says
from mahjong_dice.workshop.audit.logs.grid import SAMPLE, Column, Grid, stacked
from mahjong_dice.workshop.audit.logs.headings import (
    A_DIE,
    ABOUT,
    BESIDE,
    COUNT,
    NO_DIE,
    THROW,
    WHICH_DIE,
)

# A date, a time, or the '[31]' that R prints before a line.
_WHEN = re.compile(r"\d[-/.:]\d|^\d+\W?\w+\W\d|\d ?[ap]m$|^\d+\W\w{3}$|^\w{3}\W\d\d$|^\[\d+\]$")


def die_columns(grid: Grid, taken: list[Column]) -> list[Column]:
    """The columns, not among those `taken`, that are known to say which die was thrown."""
    if grid.hints.by:
        return list(dict.fromkeys(grid.find(one) for one in grid.hints.by if plain(one) != "none"))
    worded = [one for one in grid.columns if not one.is_numeric and one not in taken]
    if headed := [one for one in worded if one.says(WHICH_DIE)]:
        return fewest(headed)
    named = [c for c in worded if not _is_known(c) and all(says(name, A_DIE) for name in c.names)]
    if len(named) == 1 or (named and len(named[0].names) > 1):  # not so in 'Die1: 4 Die2: 1'
        return named[:1]
    # Beside a column of results or counts, one headed 'die' says which die it was.
    headed = [one for one in grid.columns if one.says(WHICH_DIE) and one not in taken]
    results = [one for one in grid.columns if one.is_numeric and one.says(THROW, COUNT)]
    if len(headed) == 1 and (_recurs(headed[0]) or len(results) > 4) and any(map(_recurs, results)):
        return headed
    return []


def fewest(by: list[Column]) -> list[Column]:
    """Only the first of the columns, if the others tell no more dice apart."""
    if len(by) < 2:
        return by
    dice = set(zip(*(one.codes.tolist() for one in by), strict=True))
    return by[:1] if len(dice) == len(by[0].distinct) else by


def _is_known(column: Column) -> bool:
    """Whether its heading says that it is about something other than the die."""
    return column.says(BESIDE, ABOUT) and plain(column.heading) not in ("name", "id")


def _recurs(column: Column) -> bool:
    return len(column.distinct) < len(column.codes)


def by_die(grid: Grid, by: list[Column], used: list[Column], found: list[Series]) -> list[Series]:
    """Part each series by the columns `by`, and report those that are neither these nor `used`."""
    account, known = grid.account, {*by, *used}
    is_tally = account.layout is Layout.TALLY
    adds_up = is_tally and len(set(found[0].faces)) < len(found[0].faces)
    for column in (one for one in grid.columns if one not in known):
        if not grid.hints.by and not grid.hints.columns and (adds_up or not is_tally):
            _check_pooling(grid, column, by, used)
        role = column.role or ("not asked for" if column.is_numeric else "text")
        is_few = role == "running number" and np.ptp(column.numbers) < min(10, len(grid) / 3)
        if is_few or (role == "text" and not column.says(BESIDE)):
            role += f"; give {option('by')} if it names the die"
        account.left_out_columns[str(column)] = role
    if adds_up and not by:
        account.notes.append(f"A face's counts are added up; {option('by')} parts dice.")
    if not by:
        return found
    names, die_of_row = _dice(grid, by)
    account.check_dice_count(len(names) * len(found))
    account.notes.append(f"The die is named by {listing(by)}.")
    dice = [die_of_row[np.searchsorted(grid.lines, series.lines)] for series in found]
    return [
        series.part(f"{name} {series.name}" if len(found) > 1 else name, die == number)
        for number, name in enumerate(names)
        for series, die in zip(found, dice, strict=True)
    ]


def _dice(grid: Grid, by: list[Column]) -> tuple[list[str], Numbers]:
    """The dice's names, and each row's die. A blank repeats the name above, in any letter case."""
    if not all(column.kinds[0] for column in by):
        raise grid.account.fault("This line names no die.", grid.lines[0])
    rows = np.arange(len(grid))
    codes = [one.codes[np.maximum.accumulate(rows * (one.kinds > 0))].tolist() for one in by]
    keys, dice, number_of = list(zip(*codes, strict=True)), dict[str, tuple[int, str]](), {}
    for key in dict.fromkeys(keys):
        name = " ".join(one.texts[code] for one, code in zip(by, key, strict=True)).rstrip(":")
        number_of[key], _ = dice.setdefault(name.casefold(), (len(dice), name))
    return [name for _, name in dice.values()], np.array([number_of[key] for key in keys], np.int32)


def _check_pooling(grid: Grid, column: Column, by: list[Column], used: list[Column]) -> None:
    """Refuse to pool rows that the column sorts into groups: two biased dice can average out."""
    is_stream, is_tally = (grid.account.layout is one for one in (Layout.STREAM, Layout.TALLY))
    # 'd6' is only a kind of die, of which there may be several.
    if by and not all(re.fullmatch(r"[dD]\d+", name) for name in by[0].names):
        return
    if _is_known(column) or (column.is_numeric and column.role != "running number"):
        return
    most = len(grid) if (is_stream or is_tally) and not column.is_numeric else len(grid) / 3
    if not 2 <= len(column.distinct) <= most or (column.codes == 0).mean() > 0.5:
        return
    names = column.names
    lettered = all(re.fullmatch(r"\w\d?", name) for name in names)
    if all(map(_names_no_die, names)) or len(names) < 2 or (column.says(BESIDE) and not lettered):
        return
    if evidence.follows_from(column.codes[:SAMPLE], stacked(used)) and not is_tally:
        return
    # Under no heading, or beside a column for each die, words are mostly players.
    is_likely = lettered or is_stream or (column.heading and len(used) == 1)
    is_in_doubt = is_tally or (is_likely and not column.is_numeric)
    if is_in_doubt or (not by and evidence.groups_differ(column.codes, used[0].values)):
        raise grid.doubt(
            f"{column} may name the die, as in {listing(map(quote, names[:2]))}.",
            ("it does", "by", grid.numbered([*by, column])),
            ("it does not", "by", grid.numbered(by) or "none"),
        )


def _names_no_die(text: str) -> bool:
    word = plain(text).rstrip("0123456789 ")
    is_mark = word != "" and mark(word) is not None
    return is_mark or word in SEATS or says(word, BESIDE, NO_DIE) or bool(_WHEN.search(text))
