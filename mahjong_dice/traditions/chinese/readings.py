"""The shapes that win, and each way to arrange a hand's concealed tiles in sets."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from mahjong_dice.game import shapes
from mahjong_dice.game.kinds import (
    EVERY_KIND,
    FIRST_DRAGON,
    HONOURS,
    ONE,
    ORPHANS,
    Counts,
    counts_of,
    is_within,
    kinds_held,
)
from mahjong_dice.game.shapes import arrangements, completing_kinds, is_sets_and_pair

Kinds = tuple[int, ...]

_CHARACTERS, _DOTS, _BAMBOO = range(3)


def _in_suit(suit: int, ranks: Iterable[int]) -> Counts:
    return counts_of(9 * suit + rank - 1 for rank in ranks)


def numbers(*ranks: int) -> Counts:
    """Give the group of these ranks in all three suits."""
    return sum(_in_suit(suit, ranks) for suit in range(3))


GREEN = _in_suit(_BAMBOO, (2, 3, 4, 6, 8)) + ONE[FIRST_DRAGON + 1]
REVERSIBLE = (
    _in_suit(_DOTS, (1, 2, 3, 4, 5, 8, 9))
    + _in_suit(_BAMBOO, (2, 4, 5, 6, 8, 9))
    + ONE[FIRST_DRAGON]
)
KNITTED_STRAIGHTS = tuple(
    sum(_in_suit(suit, (start, start + 3, start + 6)) for suit, start in enumerate(starts))
    for starts in permutations((1, 2, 3))
)
"""The six knitted groups: 147 of one suit, 258 of another and 369 of the third."""


class Reading(NamedTuple):
    """Concealed tiles as sets and a pair. A chow goes by its lowest kind."""

    chows: Kinds
    pungs: Kinds
    pair: int
    knitted: Counts = 0
    """The knitted straight that stands for three of the sets, if there is one."""


def is_complete(concealed: Counts, melds: int) -> bool:
    if is_sets_and_pair(concealed):
        return True
    if melds > 1:
        return False
    if not melds and is_seven_pairs(concealed):
        return True
    held = kinds_held(concealed)
    if straight := knitted_straight_in(held):
        if is_sets_and_pair(concealed - straight):
            return True
    return not melds and (held == ORPHANS or (held == concealed and is_honours_and_knitted(held)))


@lru_cache(maxsize=64)
def possible_waits(concealed: Counts) -> Counts:
    """Give the usual group, or every kind for tiles that have most of a knitted straight."""
    held = kinds_held(concealed)
    for straight in KNITTED_STRAIGHTS:
        if (held & straight).bit_count() >= 8:
            return EVERY_KIND
    return shapes.possible_waits(concealed)


def is_seven_pairs(tiles: Counts) -> bool:
    """Whether 14 tiles hold an even number of every kind. Four alike are two pairs."""
    return not tiles & EVERY_KIND


def is_honours_and_knitted(tiles: Counts) -> bool:
    """Whether 14 tiles are all different, and are honours or parts of one knitted straight."""
    return any(is_within(tiles, straight + HONOURS) for straight in KNITTED_STRAIGHTS)


def knitted_straight_in(held: Counts) -> Counts:
    """The knitted straight among these kinds, or 0. Two would take 15 tiles."""
    for straight in KNITTED_STRAIGHTS:
        if held & straight == straight:
            return straight
    return 0


def readings(concealed: Counts) -> Iterator[Reading]:
    """Yield each way to read a complete hand's concealed tiles as sets and a pair."""
    straight = knitted_straight_in(kinds_held(concealed))
    if straight and not is_sets_and_pair(concealed - straight):
        straight = 0
    for chows, pungs, pair in arrangements(concealed - straight):
        yield Reading(chows, pungs, pair, straight)


def has_other_wait(concealed: Counts, melds: int, winning: int) -> bool:
    """Whether another kind would also have made these tiles sets and a pair, or seven pairs.

    The shape decides, even if the hand itself holds all four of that kind.
    """
    unpaired = concealed & EVERY_KIND
    if not melds and unpaired.bit_count() == 1 and unpaired != ONE[winning]:
        return True
    return bool(completing_kinds(concealed) & ~ONE[winning])
