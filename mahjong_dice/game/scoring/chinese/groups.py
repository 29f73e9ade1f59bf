"""Groups of kinds that fans speak of, each packed as the counts of one tile of every kind in it."""

from collections.abc import Iterable
from itertools import permutations

from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND, KINDS, ONE, Counts, counts_of

_CHARACTERS, _DOTS, _BAMBOO = range(3)


def _in_suit(suit: int, ranks: Iterable[int]) -> Counts:
    return counts_of(9 * suit + rank - 1 for rank in ranks)


def numbers(*ranks: int) -> Counts:
    """These ranks in all three suits."""
    return sum(_in_suit(suit, ranks) for suit in range(3))


EVERY_KIND = counts_of(range(KINDS))
SUITS = tuple(_in_suit(suit, range(1, 10)) for suit in range(3))
WINDS = counts_of(range(FIRST_WIND, FIRST_DRAGON))
DRAGONS = counts_of(range(FIRST_DRAGON, KINDS))
HONOURS = WINDS + DRAGONS
TERMINALS = numbers(1, 9)
ORPHANS = TERMINALS + HONOURS
GREEN = _in_suit(_BAMBOO, (2, 3, 4, 6, 8)) + ONE[FIRST_DRAGON + 1]
REVERSIBLE = (
    _in_suit(_DOTS, (1, 2, 3, 4, 5, 8, 9))
    + _in_suit(_BAMBOO, (2, 4, 5, 6, 8, 9))
    + ONE[FIRST_DRAGON]
)
KNITTED_STRAIGHTS = tuple(
    _in_suit(first, (1, 4, 7)) + _in_suit(second, (2, 5, 8)) + _in_suit(third, (3, 6, 9))
    for first, second, third in permutations(range(3))
)
CHOW = ONE[0] + ONE[1] + ONE[2]
"""Times `ONE[kind]`, it is the chow that starts at that kind."""


def kinds_held(counts: Counts) -> Counts:
    """The group of the kinds that `counts` has any of."""
    return (counts | counts >> 1 | counts >> 2) & EVERY_KIND


def is_within(group: Counts, other: Counts) -> bool:
    return group & other == group
