"""The shapes that win, and each way to arrange a hand's concealed tiles in sets."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mahjong_dice.game.kinds import FIRST_WIND, ONE, SUIT_BITS, Counts, by_suit, count
from mahjong_dice.game.scoring.chinese.groups import (
    CHOW,
    EVERY_KIND,
    HONOURS,
    KNITTED_STRAIGHTS,
    ORPHANS,
    SUITS,
    is_within,
    kinds_held,
)
from mahjong_dice.game.shapes import is_sets_and_pair

Kinds = tuple[int, ...]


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


def is_seven_pairs(tiles: Counts) -> bool:
    """Whether 14 tiles hold an even number of every kind. Four alike are two pairs."""
    return not tiles & EVERY_KIND


def is_honours_and_knitted(tiles: Counts) -> bool:
    """Whether 14 tiles are all different, and are honours or parts of one knitted straight."""
    return any(is_within(tiles, straight + HONOURS) for straight in KNITTED_STRAIGHTS)


def knitted_straight_in(held: Counts) -> Counts:
    """The knitted straight among these kinds, or 0. Two would take 15 tiles."""
    ranks = (held | held >> SUIT_BITS | held >> 2 * SUIT_BITS) & SUITS[0]
    if ranks != SUITS[0]:  # most hands lack some number, which is quicker to see
        return 0
    for straight in KNITTED_STRAIGHTS:
        if held & straight == straight:
            return straight
    return 0


def readings(concealed: Counts) -> Iterator[Reading]:
    straight = knitted_straight_in(kinds_held(concealed))
    if straight and is_sets_and_pair(concealed - straight):
        yield from _as_sets(concealed - straight, straight)
    else:
        yield from _as_sets(concealed, 0)


def _as_sets(tiles: Counts, knitted: Counts) -> Iterator[Reading]:
    suits = [_splits(suit, 9 * place) for place, suit in enumerate(by_suit(tiles)) if suit]
    for parts in product(*suits):
        chows: Kinds = ()
        pungs: Kinds = ()
        pairs: Kinds = ()
        for part in parts:
            chows += part.chows
            pungs += part.pungs
            pairs += part.pairs
        if len(pairs) == 1:
            yield Reading(chows, pungs, pairs[0], knitted)


class _Split(NamedTuple):
    chows: Kinds = ()
    pungs: Kinds = ()
    pairs: Kinds = ()


@lru_cache(maxsize=1 << 15)
def _splits(suit: Counts, kind: int) -> tuple[_Split, ...]:
    """Each way to use up one suit's tiles, counted from `kind`, in sets and at most one pair."""
    if not suit:
        return (_Split(),)
    lowest = count(suit, 0)
    if not lowest:
        return _splits(suit >> 3, kind + 1)
    found = set()
    if lowest >= 3:
        for rest in _splits(suit - 3, kind):
            found.add(rest._replace(pungs=(kind, *rest.pungs)))
    if lowest >= 2:
        for rest in _splits(suit - 2, kind):
            if not rest.pairs:
                found.add(rest._replace(pairs=(kind,)))
    if kind < FIRST_WIND and count(suit, 1) and count(suit, 2):
        for rest in _splits(suit - CHOW, kind):
            found.add(rest._replace(chows=(kind, *rest.chows)))
    return tuple(sorted(found))


def has_other_wait(concealed: Counts, melds: int, winning: int) -> bool:
    """Whether another kind would also have made these tiles sets and a pair, or seven pairs.

    The shape decides, even if the hand itself holds all four of that kind.
    """
    unpaired = concealed & EVERY_KIND
    if not melds and unpaired.bit_count() == 1 and unpaired != ONE[winning]:
        return True
    held = kinds_held(concealed)
    # A winning tile matches one that is held, or lies next to one.
    near = (held | held << 3 | held >> 3) - ONE[winning]
    return any(is_sets_and_pair(concealed + one) for one in ONE if one & near)
