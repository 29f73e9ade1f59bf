"""How near one suit's tiles are to each number of sets, with a pair and without.

A *quota* is what one suit is asked to supply, written as `2 * sets + pairs`. Its *goals* are all
the groups of tiles that fill it: 123, 234, ..., 111, ..., 999 for one set. The suit is as far from
the quota as from the goal with which it shares most tiles.

There are thousands of goals, so they are compared all at once. A group of goals is an integer with
one bit for each, and `holding[rank][n]` is the group with at least n tiles of that rank.
"""

from enum import StrEnum
from functools import cache, lru_cache

from mahjong_dice.bots.kind_sets import CHOWS, EVERY_KIND, PUNGS, copies
from mahjong_dice.game.kinds import ONE, Counts

IMPOSSIBLE = 50
"""The tiles missing from a quota that has no goal."""
_SMALL_QUOTAS = 7  # up to three sets and a pair, the goals are few enough to search in one go


class Use(StrEnum):
    """What a suit's tiles may be made into. All but `NOTHING` allow the pair."""

    SETS = "sets"
    CHOWS = "chows"
    PUNGS = "pungs"
    SIMPLES = "simples"
    HONOUR_PUNGS = "honour pungs"
    HONOUR_PAIR = "honour pair"
    NOTHING = "nothing"


_SETS = {
    Use.SETS: CHOWS[:7] + PUNGS[:9],
    Use.CHOWS: CHOWS[:7],
    Use.PUNGS: PUNGS[:9],
    Use.SIMPLES: CHOWS[1:6] + PUNGS[1:8],
    Use.HONOUR_PUNGS: PUNGS[:7],
    Use.HONOUR_PAIR: (),
    Use.NOTHING: (),
}
_PAIR_RANKS = {
    Use.SIMPLES: range(1, 8),
    Use.HONOUR_PUNGS: range(7),
    Use.HONOUR_PAIR: range(7),
    Use.NOTHING: range(0),
}


class Suit(dict[int, int]):
    """One suit's tiles, and how near they are to every quota up to `sets` sets and a pair.

    `suit[quota]` is worked out when first asked for. It is the ranks that the quota's nearest goals
    lack, plus twice those that they leave over, so that one `|` joins both with another quota's.
    """

    __slots__ = ("missing", "tiles", "use")

    def __init__(self, tiles: Counts, use: Use, sets: int) -> None:
        size, missing, is_all_used = copies(tiles), [], [False, False]
        for quota in range(2 * sets + 2):
            pairs = quota % 2
            if not _goals(use, quota):
                missing.append(IMPOSSIBLE)
                continue
            # Once a goal holds every tile, so does a larger one, which is slower to search.
            shared = size if is_all_used[pairs] else _nearest(tiles, use, quota)[0]
            is_all_used[pairs] = shared == size
            missing.append(3 * (quota // 2) + 2 * pairs - shared)
        self.tiles, self.use, self.missing = tiles, use, bytes(missing)

    def __missing__(self, quota: int) -> int:
        tiles, nearest, found = self.tiles, _nearest(self.tiles, self.use, quota)[1], 0
        for one, holding in zip(ONE, _holding(self.use, quota), strict=False):
            number = tiles & 7
            tiles >>= 3
            if nearest & holding[number + 1]:
                found += one
            if number and nearest & holding[number] != nearest:
                found += 2 * one
        self[quota] = found
        return found


suit_of = lru_cache(maxsize=1 << 16)(Suit)


def _nearest(tiles: Counts, use: Use, quota: int) -> tuple[int, int]:
    """The most tiles that any of a quota's goals shares, and the group of the goals that do."""
    sharing = _sharing(tiles, use, quota if quota > _SMALL_QUOTAS else _SMALL_QUOTAS)
    goals, shared = _group_of(use, quota), len(sharing) - 1
    while shared and not sharing[shared] & goals:
        shared -= 1
    return shared, sharing[shared] & goals


@lru_cache(maxsize=64)
def _sharing(tiles: Counts, use: Use, quota: int) -> list[int]:
    """For each n, the group of the goals up to this quota's that have at least n of the tiles."""
    ranks = _holding(use, quota)
    sharing = [ranks[0][0]]
    for holding in ranks:
        for with_tile in holding[1 : 1 + (tiles & 7)]:
            one_more = sharing[-1] & with_tile
            for shared in range(len(sharing) - 1, 0, -1):
                sharing[shared] |= sharing[shared - 1] & with_tile
            if one_more:
                sharing.append(one_more)
        tiles >>= 3
    return sharing


@cache
def _group_of(use: Use, quota: int) -> int:
    """The group of a quota's own goals. Their bits lie above those of all smaller quotas."""
    smaller = sum(len(_goals(use, below)) for below in range(quota))
    return (1 << len(_goals(use, quota))) - 1 << smaller


@cache
def _holding(use: Use, quota: int) -> list[list[int]]:
    """For each rank and number n, the goals up to this quota's with at least n of that rank."""
    # Octal has a digit a rank, so every ninth digit of all the goals is one rank's counts.
    digits = _in_octal(use, quota)
    at_least = [str.maketrans("01234", "0" * n + "1" * (5 - n)) for n in range(6)]
    return [
        [int(digits[8 - rank :: 9].translate(table), 2) for table in at_least] for rank in range(9)
    ]


@cache
def _in_octal(use: Use, quota: int) -> str:
    own = "".join([f"{goal:09o}" for goal in _goals(use, quota)])
    return own + _in_octal(use, quota - 1) if quota else own


@cache
def _goals(use: Use, quota: int) -> tuple[Counts, ...]:
    if quota == 0:
        return (0,)
    if quota == 1:
        return tuple(2 * ONE[rank] for rank in _PAIR_RANKS.get(use, range(9)))
    larger = {goal + added for goal in _goals(use, quota - 2) for added in _SETS[use]}
    # No kind has a fifth tile. In binary, 5, 6 and 7 are a 4 with a lower bit.
    return tuple(goal for goal in larger if not goal >> 2 & (goal | goal >> 1) & EVERY_KIND)
