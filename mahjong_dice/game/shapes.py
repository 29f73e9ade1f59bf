"""Whether and how tiles make sets and a pair, the winning shape that every tradition has."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from mahjong_dice.game.kinds import (
    CHOW,
    EVERY_KIND,
    FIRST_WIND,
    ONE,
    SUIT_BITS,
    SUIT_MASK,
    Counts,
    by_suit,
    copies,
    count,
    held_twice,
    kinds_held,
)

_NO_SHAPE = 2  # more pairs than a hand may have
_CHOW_STARTS = sum(ONE[kind] for kind in range(FIRST_WIND) if kind % 9 < 7)

_Kinds = tuple[int, ...]


def is_sets_and_pair(counts: Counts) -> bool:
    pairs = _pairs(counts >> 3 * SUIT_BITS, False)
    for shift in (0, SUIT_BITS, 2 * SUIT_BITS):
        if pairs > 1:
            return False
        pairs += _pairs(counts >> shift & SUIT_MASK, True)
    return pairs == 1


def loose_kinds(counts: Counts) -> Counts:
    """Give the group of the single tiles that are in no whole chow."""
    held = kinds_held(counts)
    starts = held & held >> 3 & held >> 6 & _CHOW_STARTS
    return held & ~(starts | starts << 3 | starts << 6 | held_twice(counts))


@lru_cache(maxsize=64)  # a hand is asked about at each discard until its next turn
def possible_waits(counts: Counts) -> Counts:
    """Give `completing_kinds` quickly, or every kind if the tiles may be near a special shape."""
    loose = loose_kinds(counts).bit_count()
    if loose > 2:  # too many for sets or pairs, but Thirteen Orphans waits with 11 or more
        return EVERY_KIND if loose >= 11 else 0
    if (counts & EVERY_KIND).bit_count() <= 2:  # nearly every kind is held in pairs
        return EVERY_KIND
    return completing_kinds(counts)


def completing_kinds(counts: Counts) -> Counts:
    """Give the group of the kinds that would make these tiles sets and a pair."""
    pairs = _pairs_by_suit(counts)
    found, in_all = 0, sum(pairs)
    if in_all > _NO_SHAPE + 1:  # one tile mends only one suit
        return 0
    for at, suit in enumerate(by_suit(counts)):
        elsewhere = in_all - pairs[at]
        if elsewhere <= 1:
            found += _completing(suit, at < 3, 1 - elsewhere) << at * SUIT_BITS
    return found


def suits_to_discard_from(counts: Counts) -> Counts:
    """Give the kinds of each suit from which a discard may leave a wait for sets and a pair.

    The discard and the winning tile can each finish only one suit, the honours being one.
    """
    pairs, suits = _pairs_by_suit(counts), by_suit(counts)
    unfinished = [at for at in range(4) if pairs[at] == _NO_SHAPE]
    if len(unfinished) != 2:
        return EVERY_KIND if len(unfinished) < 2 else 0
    found = 0
    for giver, taker in permutations(unfinished):
        if _completing(suits[taker], taker < 3, 0) or _completing(suits[taker], taker < 3, 1):
            found |= EVERY_KIND & SUIT_MASK << giver * SUIT_BITS
    return found


def arrangements(tiles: Counts) -> Iterator[tuple[_Kinds, _Kinds, int]]:
    """Yield each way to read `tiles` as chows, pungs and a pair. A chow goes by its lowest kind."""
    suits = [_splits(suit, 9 * place) for place, suit in enumerate(by_suit(tiles)) if suit]
    for parts in product(*suits):
        chows: _Kinds = ()
        pungs: _Kinds = ()
        pairs: _Kinds = ()
        for part in parts:
            chows += part.chows
            pungs += part.pungs
            pairs += part.pairs
        if len(pairs) == 1:
            yield chows, pungs, pairs[0]


def _pairs_by_suit(counts: Counts) -> tuple[int, ...]:
    characters, dots, bamboo, honours = by_suit(counts)
    return (
        _pairs(characters, True),
        _pairs(dots, True),
        _pairs(bamboo, True),
        _pairs(honours, False),
    )


@lru_cache(maxsize=1 << 15)
def _completing(suit: Counts, chows: bool, pairs: int) -> Counts:
    """Give the group of the ranks that would make one suit's tiles sets and so many `pairs`."""
    if loose_kinds(suit).bit_count() > 2 or (copies(suit) + 1) % 3 != 2 * pairs:
        return 0
    return sum(one for one in ONE[:9] if _pairs(suit + one, chows) == pairs)


@lru_cache(maxsize=1 << 16)
def _pairs(suit: Counts, chows: bool) -> int:
    """How many pairs, 0 or 1, one suit's tiles leave beside their sets; or else `_NO_SHAPE`."""
    if loose_kinds(suit):
        return _NO_SHAPE
    if _is_sets(suit, chows):
        return 0
    pairs = (rank for rank in range(9) if count(suit, rank) >= 2)
    return 1 if any(_is_sets(suit - 2 * ONE[rank], chows) for rank in pairs) else _NO_SHAPE


def _is_sets(suit: Counts, chows: bool) -> bool:
    """Whether one suit's tiles are all sets.

    Three of the lowest rank can always be a pung, so one or two more must start chows.
    """
    while suit:
        starting = count(suit, 0) % 3
        if starting:
            if not chows or count(suit, 1) < starting or count(suit, 2) < starting:
                return False
            suit -= starting * CHOW
        suit >>= 3
    return True


class _Split(NamedTuple):
    chows: _Kinds = ()
    pungs: _Kinds = ()
    pairs: _Kinds = ()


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
