"""Every *frame* that could be worth the minimum: four sets, which any pair makes into a hand."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.bots.chinese.estimates import (
    FIRST_KNIT,
    FIRST_PUNG,
    IS_PUNG,
    PAIR_TRAITS,
    SET_TILES,
    SET_TRAITS,
    TRAIT_FAN,
    Small,
    fan_of_sets,
)
from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND, KINDS

_WITH_BEST_PAIR = TRAIT_FAN[np.arange(len(TRAIT_FAN))[:, None] & PAIR_TRAITS].max(axis=1)
_KNITTED_STRAIGHTS = FIRST_KNIT + np.array(
    [(0, 4, 8), (0, 5, 7), (1, 3, 8), (1, 5, 6), (2, 3, 7), (2, 4, 6)], np.uint8
)


class Frames(NamedTuple):
    """Each array has a column a frame."""

    sets: Small
    """A row for each set that is not yet melded."""
    tiles: Small
    """A row a kind: how many those sets use."""
    fan: Small
    traits: NDArray[np.uint16]
    grade: Small
    """2 if some pair makes it enough, 1 if that leaves it two fan short or less, and else 0."""

    def nearest(self, held: Small, at_least: int) -> NDArray[np.intp]:
        """The columns most worth a closer look. Holding a tile counts as much as two grades."""
        shared = np.zeros(len(self.grade), np.uint8)
        for kind in np.flatnonzero(held):
            for copy in range(held[kind]):
                shared += (self.tiles[kind] > copy).view(np.uint8)
        promise = shared + shared + self.grade
        bar = int(promise.max(initial=0))
        while bar > 0 and np.count_nonzero(promise >= bar) < at_least:
            bar -= 1
        return np.flatnonzero(promise >= bar)


def frames_with(melded: tuple[int, ...], minimum: int) -> Frames:
    """The frames that include the `melded` sets."""
    if len(melded) <= 1:
        return _large_table(melded, minimum)
    return _small_table(tuple(sorted(melded)), minimum)


def _build(melded: tuple[int, ...], minimum: int) -> Frames:
    free = _ways_to_choose(4 - len(melded))
    fixed = np.repeat(np.array(melded, np.uint8)[:, None], free.shape[1], axis=1)
    sets = np.vstack([fixed, free])
    fan, traits = fan_of_sets(sets), np.bitwise_and.reduce(SET_TRAITS[sets], axis=0)

    has_wind = ((sets >= FIRST_PUNG + FIRST_WIND) & (sets < FIRST_PUNG + FIRST_DRAGON)).any(axis=0)
    short_by = minimum - (fan + _WITH_BEST_PAIR[traits] + has_wind).astype(np.int16)
    if not melded:  # staying concealed adds up to 4, but seldom with many pungs
        kept = short_by <= np.where(IS_PUNG[sets].sum(axis=0, dtype=np.uint8) <= 1, 4, 2)
    elif len(melded) == 1:
        kept = short_by <= 3
    else:
        kept = np.ones(len(fan), bool)
    free, short_by = free[:, kept], short_by[kept]

    tiles = np.zeros((free.shape[1], KINDS), np.uint8)
    for row in free:
        tiles += SET_TILES.take(row, axis=0)
    grade = (short_by <= 0).astype(np.uint8) + (short_by <= 2)
    return Frames(free, np.ascontiguousarray(tiles.T), fan[kept], traits[kept], grade)


# Apart, so that the many small tables do not push out the few that are slow to build.
_large_table = lru_cache(maxsize=64)(_build)
_small_table = lru_cache(maxsize=256)(_build)


@lru_cache(maxsize=5)
def _ways_to_choose(size: int) -> Small:
    """A column for each choice of so many sets. A chow can come twice, but not a pung."""
    ways = _ascending(size)
    if size < 3:
        return ways
    others = _ascending(size - 3)
    knitted = [
        np.vstack([np.repeat(straight[:, None], others.shape[1], axis=1), others])
        for straight in _KNITTED_STRAIGHTS
    ]
    return np.hstack([ways, *knitted])


def _ascending(size: int) -> Small:
    if size == 0:
        return np.zeros((0, 1), np.uint8)
    if size == 1:
        return np.arange(FIRST_KNIT, dtype=np.uint8)[None, :]
    shorter, blocks = _ascending(size - 1), []
    for first in range(FIRST_KNIT):
        rest = shorter[:, np.searchsorted(shorter[0], first + IS_PUNG[first]) :]
        blocks.append(np.vstack([np.full(rest.shape[1], first, np.uint8), rest]))
    return np.hstack(blocks)
