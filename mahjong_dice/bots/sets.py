"""Sets and pairs by number, with tables that let NumPy handle thousands of hands at once.

A *group* is a chow, a pung, a knitted three or a pair. It goes by its place in `GROUPS`.
"""

from enum import IntEnum, IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.bots.kind_sets import CHOWS, PUNGS
from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND, KINDS, ONE, Counts, kinds_in

Small = NDArray[np.uint8]
Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

KNITS = tuple(
    ONE[low] + ONE[low + 3] + ONE[low + 6] for low in range(FIRST_WIND) if low % 9 < 3
)  # 147, 258 and 369 of each suit
GROUPS = CHOWS + PUNGS + KNITS + tuple(2 * one for one in ONE)
NUMBER_OF = {tiles: number for number, tiles in enumerate(GROUPS)}
FIRST_PUNG = len(CHOWS)
FIRST_KNIT = FIRST_PUNG + len(PUNGS)
FIRST_PAIR = FIRST_KNIT + len(KNITS)


def as_array(counts: Counts) -> Small:
    """The tiles of each kind as an array. They are the octal digits of `counts`, from the right."""
    return np.frombuffer(f"{counts:0{KINDS}o}"[::-1].encode(), np.uint8) - ord("0")


GROUP_TILES = np.array([as_array(tiles) for tiles in GROUPS])
"""How many tiles of each kind a group has."""
GROUP_KINDS = np.array([(kinds_in(tiles) * 2)[:3] for tiles in GROUPS])
"""The kinds of a group's three tiles. A pair's third is padding."""
DRAGON_TILES = GROUP_TILES[:, FIRST_DRAGON:].sum(axis=1)
IS_PUNG = np.array([tiles in PUNGS for tiles in GROUPS], np.uint8)

KIND_CODES = np.random.default_rng(0).integers(1 << 56, size=KINDS)
GROUP_CODES = np.random.default_rng(1).integers(1 << 56, size=len(GROUPS))
"""Arbitrary large numbers, whose sum tells one collection of tiles, or of groups, from another."""


class Wait(IntEnum):
    """How a hand waits for its last tile."""

    UPPER_END = 0
    LOWER_END = 1
    """With the one above, a two-sided wait."""
    NARROW = 2
    """For the middle of a chow, for the 3 of 123 or the 7 of 789, or for the pair."""
    PUNG = 3


def _waits(number: int) -> list[Wait]:
    if number >= FIRST_PUNG:
        return [Wait.PUNG if IS_PUNG[number] else Wait.NARROW] * 3
    lowest = Wait.NARROW if number % 7 == 6 else Wait.LOWER_END
    return [lowest, Wait.NARROW, Wait.NARROW if number % 7 == 0 else Wait.UPPER_END]


GROUP_WAITS = np.array([_waits(number) for number in range(len(GROUPS))])
"""The wait for each of a group's tiles, if that one comes last."""


class Trait(IntFlag):
    """What all the groups of a hand may have in common."""

    NO_CHARACTERS = auto()
    NO_DOTS = auto()
    NO_BAMBOO = auto()
    NO_WINDS = auto()
    NO_DRAGONS = auto()
    SIMPLES = auto()
    OUTSIDE = auto()
    UPPER_FOUR = auto()
    LOWER_FOUR = auto()
    FIVE = auto()
    REVERSIBLE = auto()
    CHOWS = auto()
    PUNGS = auto()


_REVERSIBLE = {9, 10, 11, 12, 13, 16, 17, 19, 21, 22, 23, 25, 26, 31}


def _traits(tiles: Counts) -> int:
    kinds = set(kinds_in(tiles))
    first, is_pair = min(kinds), len(kinds_in(tiles)) == 2
    is_suited = first < FIRST_WIND
    numbers = {kind % 9 + 1 for kind in kinds} if is_suited else set()
    is_outside = not is_suited or bool(numbers & {1, 9})
    holds = {
        Trait.NO_CHARACTERS: first // 9 != 0,
        Trait.NO_DOTS: first // 9 != 1,
        Trait.NO_BAMBOO: first // 9 != 2,
        Trait.NO_WINDS: not FIRST_WIND <= first < FIRST_DRAGON,
        Trait.NO_DRAGONS: first < FIRST_DRAGON,
        Trait.SIMPLES: not is_outside,
        Trait.OUTSIDE: is_outside,
        Trait.UPPER_FOUR: is_suited and min(numbers) >= 6,
        Trait.LOWER_FOUR: is_suited and max(numbers) <= 4,
        Trait.FIVE: 5 in numbers,
        Trait.REVERSIBLE: kinds <= _REVERSIBLE,
        Trait.CHOWS: is_pair or len(kinds) == 3,
        Trait.PUNGS: len(kinds) == 1,
    }
    return sum(trait for trait in holds if holds[trait])


GROUP_TRAITS = np.array([_traits(tiles) for tiles in GROUPS], np.uint16)

# Tables with an entry for every combination of traits. The traditions build their values on them.
HAS = {trait: np.arange(1 << len(Trait)) & trait.value != 0 for trait in Trait}
SUITS_USED = 3 - HAS[Trait.NO_CHARACTERS] - HAS[Trait.NO_DOTS] - HAS[Trait.NO_BAMBOO]
NO_HONOURS = HAS[Trait.NO_WINDS] & HAS[Trait.NO_DRAGONS]


def shared_traits(groups: Ints) -> NDArray[np.uint16]:
    """The traits of each hand. `groups` has a row for each group, and a column for each hand."""
    return np.asarray(np.bitwise_and.reduce(GROUP_TRAITS[groups], axis=0))


def traits_of_pairs(tiles: Small) -> NDArray[np.uint16]:
    """The traits of hands of seven pairs. `tiles` has a row for each hand."""
    traits = np.bitwise_and.reduce(np.where(tiles, GROUP_TRAITS[FIRST_PAIR:], 0xFFFF), axis=1)
    return np.asarray(traits & (0xFFFF - Trait.PUNGS.value))


def groups_with(traits: Trait) -> Flags:
    return np.asarray(GROUP_TRAITS & traits.value == traits.value)
