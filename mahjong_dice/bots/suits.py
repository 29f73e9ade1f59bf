"""How near one suit's tiles are to each number of sets, with a pair and without.

A *quota* is what one suit is asked to supply, written as `2 * sets + pairs`. Its *goals* are all
the groups of tiles that fill it: 123, 234, ..., 111, ..., 999 for one set. The suit is as far from
the quota as from the goal with which it shares most tiles.

There are thousands of goals, so they are compared all at once. A group of goals is an integer with
one bit for each, and `holding[rank][n]` is the group with at least n tiles of that rank.
"""

from enum import StrEnum
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from mahjong_dice.bots.kind_sets import CHOWS, EVERY_KIND, PUNGS, copies, held_once, members
from mahjong_dice.game.kinds import ONE, Counts

IMPOSSIBLE = 50
"""The tiles missing from a quota that has no goal."""
_SIZES = [3 * (quota // 2) + 2 * (quota % 2) for quota in range(12)]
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
    """One suit's tiles, and how many are `missing` from each quota up to `sets` sets and a pair.

    `suit[quotas]`, with a bit for each quota, is worked out when first asked for. It is the ranks
    that their nearest goals lack, plus twice the ranks that they leave over.
    """

    __slots__ = ("missing", "tiles", "use")

    def __init__(self, tiles: Counts, use: Use, sets: int) -> None:
        size, last, missing, is_all_used = copies(tiles), 2 * sets + 1, [], [False, False]
        nearest = _nearest(tiles, use, min(last, _SMALL_QUOTAS))
        for quota in range(last + 1):
            pairs = quota % 2
            # Once a goal holds every tile, so does a larger one, which is slower to search.
            if quota >= len(nearest) and not is_all_used[pairs]:
                nearest = _nearest(tiles, use, quota)
            shared = size if is_all_used[pairs] else nearest[quota][0]
            is_all_used[pairs] = shared == size
            missing.append(_SIZES[quota] - shared if _goals(use, quota) else IMPOSSIBLE)
        self.tiles, self.use, self.missing = tiles, use, bytes(missing)

    def __missing__(self, quotas: int) -> int:
        quota, found = quotas.bit_length() - 1, 0
        if smaller := quotas - (1 << quota):
            return self.setdefault(quotas, self[smaller] | self[1 << quota])
        last = max(quota, min(len(self.missing) - 1, _SMALL_QUOTAS))
        goals = _nearest(self.tiles, self.use, last)[quota][1]
        for rank, holding in enumerate(_holding(self.use, last)):
            number = self.tiles >> 3 * rank & 7
            if goals & holding[number + 1]:
                found += ONE[rank]
            if number and goals & holding[number] != goals:
                found += 2 * ONE[rank]
        return self.setdefault(quotas, found)


suit_of = lru_cache(maxsize=1 << 16)(Suit)


@lru_cache(maxsize=64)
def _nearest(tiles: Counts, use: Use, last: int) -> list[tuple[int, int]]:
    """For each quota up to `last`, the most tiles that a goal shares, and the goals that do."""
    ranks, found = _holding(use, last), []
    sharing = [ranks[0][0]]  # sharing[n] is the goals that have at least n of the tiles so far
    for rank in members(held_once(tiles)):
        for with_tile in ranks[rank][1 : 1 + (tiles >> 3 * rank & 7)]:
            one_more = sharing[-1] & with_tile
            for shared in range(len(sharing) - 1, 0, -1):
                sharing[shared] |= sharing[shared - 1] & with_tile
            if one_more:
                sharing.append(one_more)
    for goals in _groups(use, last):
        shared = len(sharing) - 1
        while shared and not sharing[shared] & goals:
            shared -= 1
        found.append((shared, sharing[shared] & goals))
    return found


@cache
def _groups(use: Use, last: int) -> list[int]:
    """The group of each quota's goals. Those of the smallest quota have the lowest bits."""
    ends = accumulate((len(_goals(use, quota)) for quota in range(last + 1)), initial=0)
    return [(1 << end) - (1 << start) for start, end in pairwise(ends)]


@cache
def _holding(use: Use, last: int) -> list[list[int]]:
    """For each rank and number n, the goals up to quota `last` with at least n of that rank."""
    # Octal has a digit a rank, so every ninth digit of all the goals is one rank's counts.
    goals = [goal for quota in range(last, -1, -1) for goal in _goals(use, quota)]
    digits = "".join([f"{goal:09o}" for goal in goals])
    at_least = [str.maketrans("01234", "0" * n + "1" * (5 - n)) for n in range(6)]
    return [
        [int(digits[8 - rank :: 9].translate(table), 2) for table in at_least] for rank in range(9)
    ]


@cache
def _goals(use: Use, quota: int) -> tuple[Counts, ...]:
    if quota == 0:
        return (0,)
    if quota == 1:
        return tuple(2 * ONE[rank] for rank in _PAIR_RANKS.get(use, range(9)))
    larger = {goal + added for goal in _goals(use, quota - 2) for added in _SETS[use]}
    # No kind has a fifth tile. In binary, 5, 6 and 7 are a 4 with a lower bit.
    return tuple(goal for goal in larger if not goal >> 2 & (goal | goal >> 1) & EVERY_KIND)
