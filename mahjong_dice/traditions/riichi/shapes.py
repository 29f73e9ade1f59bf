"""Riichi's three winning shapes, and the tiles that a hand waits for."""

from functools import lru_cache

from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import (
    EVERY_KIND,
    FIRST_DRAGON,
    FIRST_WIND,
    ONE,
    ORPHANS,
    Counts,
    counts_of,
    held_twice,
    kinds_held,
)
from mahjong_dice.game.shapes import (
    completing_kinds,
    is_sets_and_pair,
    loose_kinds,
    possible_waits,
    suits_to_discard_from,
)

RED_FIVES = frozenset({16, 52, 88})
"""Their ids, where the rule has them: the first five of each suit."""
_NOT_ORPHANS = 7 * (EVERY_KIND - ORPHANS)  # a mask of their counts


def is_complete(concealed: Counts, melds: int) -> bool:
    if is_sets_and_pair(concealed):
        return True
    if melds:
        return False
    return concealed == 2 * kinds_held(concealed) or is_thirteen_orphans(concealed)


def is_concealed(melds: tuple[Meld, ...]) -> bool:
    return not melds or all(meld.kind is ActionKind.CONCEALED_KONG for meld in melds)


def is_thirteen_orphans(concealed: Counts) -> bool:
    return not concealed & _NOT_ORPHANS and kinds_held(concealed) == ORPHANS


@lru_cache(maxsize=1 << 10)
def waits(concealed: Counts, melds: tuple[Meld, ...]) -> Counts:
    """One of each kind that would complete the hand. A fifth copy is no wait."""
    found = possible_waits(concealed)
    if found == EVERY_KIND:  # the quick answer, near a special shape; any other is exact
        found = completing_kinds(concealed) | (0 if melds else _special_waits(concealed))
    if not found:
        return 0
    owned = concealed + counts_of(tile // 4 for meld in melds for tile in meld.tiles)
    return found & ~(owned >> 2)


def discards_to_try(concealed: Counts) -> Counts:
    """Quickly give a group that has every kind whose discard leaves the hand ready."""
    loose = loose_kinds(concealed)
    if loose.bit_count() >= 10 or held_twice(concealed).bit_count() >= 6:
        return EVERY_KIND  # it may be near thirteen orphans, or seven pairs
    if loose.bit_count() > 3:  # a ready hand has at most two
        return 0
    kinds = suits_to_discard_from(concealed)
    return kinds & loose if loose.bit_count() == 3 else kinds


def dora_after(indicator: int) -> int:
    """The kind that an indicator's kind makes dora: the next in its suit, round and round."""
    if indicator < FIRST_WIND:
        first, size = indicator - indicator % 9, 9
    elif indicator < FIRST_DRAGON:
        first, size = FIRST_WIND, 4
    else:
        first, size = FIRST_DRAGON, 3
    return first + (indicator - first + 1) % size


def _special_waits(concealed: Counts) -> Counts:
    """Those of thirteen tiles for seven different pairs, or for thirteen orphans."""
    kinds = kinds_held(concealed)
    if kinds.bit_count() == 7 and (2 * kinds - concealed) in ONE:
        return 2 * kinds - concealed
    if concealed & _NOT_ORPHANS or kinds.bit_count() < 12:
        return 0
    return ORPHANS - kinds or ORPHANS
