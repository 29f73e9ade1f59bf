"""How far tiles are from sets and a pair, and which tiles matter, for any number of sets.

The suits share out the sets and the pair in whichever way leaves fewest tiles missing. Many suits
have the same row of missing tiles, so the sharing is remembered by those rows.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mahjong_dice.bots.kind_sets import EVERY_KIND, ORPHANS, KindSet, held_once, held_twice
from mahjong_dice.bots.suits import IMPOSSIBLE, Use, suit_of
from mahjong_dice.game.kinds import SUIT_BITS, SUIT_MASK, SUITS, Counts
from mahjong_dice.game.wall import build

Uses = tuple[Use, Use, Use, Use]
"""What each suit may be made into: the characters, the dots, the bamboo and the honours."""

ANY_SETS: Uses = (Use.SETS, Use.SETS, Use.SETS, Use.HONOUR_PUNGS)
ALL_PUNGS: Uses = (Use.PUNGS, Use.PUNGS, Use.PUNGS, Use.HONOUR_PUNGS)
HALF_FLUSHES: dict[KindSet, Uses] = {
    SUITS[1] | SUITS[2]: (Use.SETS, Use.NOTHING, Use.NOTHING, Use.HONOUR_PUNGS),
    SUITS[0] | SUITS[2]: (Use.NOTHING, Use.SETS, Use.NOTHING, Use.HONOUR_PUNGS),
    SUITS[0] | SUITS[1]: (Use.NOTHING, Use.NOTHING, Use.SETS, Use.HONOUR_PUNGS),
}
"""Each by the kinds that it may not hold."""


class Reach(NamedTuple):
    """How near a hand is to being complete."""

    missing: int
    """The tiles that it must still get: 1 is ready, and 0 complete. It is the shanten plus one."""
    useful: KindSet
    """The kinds whose draw would leave one tile fewer missing."""
    spare: KindSet
    """The kinds of which one tile can be discarded without leaving more missing."""


def reach(counts: Counts, sets: int, uses: Uses = ANY_SETS) -> Reach:
    """How near `counts`, of any size, is to holding `sets` sets and a pair."""
    one = suit_of(counts & SUIT_MASK, uses[0], sets)
    two = suit_of(counts >> SUIT_BITS & SUIT_MASK, uses[1], sets)
    three = suit_of(counts >> 2 * SUIT_BITS & SUIT_MASK, uses[2], sets)
    four = suit_of(counts >> 3 * SUIT_BITS, uses[3], sets)
    missing, quotas = _share_out(one.missing, two.missing, three.missing, four.missing)
    found = one[quotas[0]] | two[quotas[1]] << SUIT_BITS
    found |= (three[quotas[2]] | four[quotas[3]] << SUIT_BITS) << 2 * SUIT_BITS
    return build(Reach, (missing, found & EVERY_KIND, found >> 1 & EVERY_KIND))


def nearest(reaches: Iterable[Reach]) -> Reach:
    """The reach of a hand that may finish in any of several ways."""
    fewest, useful, spare = IMPOSSIBLE, 0, 0
    for way in reaches:
        if way.missing < fewest:
            fewest, useful, spare = way
        elif way.missing == fewest:
            useful |= way.useful
            spare |= way.spare
    return Reach(fewest, useful, spare)


@lru_cache(maxsize=1 << 15)
def _share_out(*rows: bytes) -> tuple[int, tuple[int, ...]]:
    """The fewest tiles missing, and for each suit the quotas that it has in some best sharing."""
    first, second = _together(rows[0], rows[1]), _together(rows[2], rows[3])
    halves = list(zip(first, reversed(second), strict=True))
    fewest = min([left[0] + right[0] for left, right in halves])
    one = two = three = four = 0
    for left, right in halves:
        if left[0] + right[0] == fewest:
            one, two, three, four = one | left[1], two | left[2], three | right[1], four | right[2]
    return fewest, (one, two, three, four)


@lru_cache(maxsize=1 << 14)
def _together(one: bytes, other: bytes) -> tuple[tuple[int, int, int], ...]:
    """For each quota, the fewest tiles that two suits miss, and a bit for each one's best parts."""
    found = []
    for quota in range(len(one)):
        fewest, own, others = 4 * IMPOSSIBLE + 1, 0, 0
        step = 1 if quota % 2 else 2  # with no pair to share, neither side has one
        for part in range(0, quota + 1, step):
            missing = one[part] + other[quota - part]
            if missing < fewest:
                fewest, own, others = missing, 1 << part, 1 << quota - part
            elif missing == fewest:
                own, others = own | 1 << part, others | 1 << quota - part
        found.append((fewest, own, others))
    return tuple(found)


def seven_pairs(counts: Counts) -> Reach:
    """How near 13 or 14 tiles are to seven pairs. Four of a kind count as two pairs."""
    odd = counts & EVERY_KIND
    pairs = (counts >> 1 & EVERY_KIND).bit_count() + 2 * (counts >> 2 & EVERY_KIND).bit_count()
    missing = 7 - pairs
    return Reach(missing, odd, odd if odd.bit_count() > missing else 0)


def thirteen_orphans(counts: Counts) -> Reach:
    held, pairs = held_once(counts) & ORPHANS, held_twice(counts) & ORPHANS
    extra = counts - held
    if not pairs:
        return Reach(14 - held.bit_count(), ORPHANS, held_once(extra))
    if pairs.bit_count() == 1:
        extra -= pairs
    return Reach(13 - held.bit_count(), ORPHANS - held, held_once(extra))
