"""The basic bot's plans: shapes that are worth 8 fan however the rest of the hand turns out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mahjong_dice.bots.chinese.backbones import CHOW_BACKBONES
from mahjong_dice.bots.distance import ANY_SETS, Uses
from mahjong_dice.bots.kind_sets import (
    EVERY_KIND,
    PUNGS,
    held_once,
    held_thrice,
    held_twice,
)
from mahjong_dice.bots.seat import set_of
from mahjong_dice.bots.suits import Use
from mahjong_dice.game.actions import Meld
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, SUIT_BITS, Counts

Layers = int
"""Counts in unary: a kind's three bits are its first, second and third tile. So the tiles that one
group has and another lacks are `one & ~other`, and `bit_count` counts them."""

_ONLY_CHOWS: Uses = (Use.CHOWS, Use.CHOWS, Use.CHOWS, Use.NOTHING)
_ONLY_PUNGS: Uses = (Use.PUNGS, Use.PUNGS, Use.PUNGS, Use.HONOUR_PUNGS)
_ONE_SUIT: tuple[Uses, ...] = (
    (Use.SETS, Use.NOTHING, Use.NOTHING, Use.HONOUR_PUNGS),
    (Use.NOTHING, Use.SETS, Use.NOTHING, Use.HONOUR_PUNGS),
    (Use.NOTHING, Use.NOTHING, Use.SETS, Use.HONOUR_PUNGS),
)


class Plan(NamedTuple):
    fixed: Layers
    """The tiles of the sets that it prescribes, other than those already melded."""
    free_sets: int
    """The sets that it leaves open, beside the pair."""
    uses: Uses
    """What those may be."""


class Plans(NamedTuple):
    of_chows: tuple[Plan, ...]
    with_pung: dict[int, tuple[Plan, ...]]
    """By the kind of the honour pung that they count on."""


def layers_of(counts: Counts) -> Layers:
    return held_once(counts) | held_twice(counts) << 1 | held_thrice(counts) << 2


def counts_in(layers: Layers) -> Counts:
    return (layers & EVERY_KIND) + (layers >> 1 & EVERY_KIND) + (layers >> 2 & EVERY_KIND)


def plans_after(melds: tuple[Meld, ...]) -> Plans:
    return _plans(tuple([set_of(meld) for meld in melds]))


@lru_cache(maxsize=1 << 12)
def _plans(melded: tuple[Counts, ...]) -> Plans:
    of_chows: list[Plan] = []
    for fan, chows in CHOW_BACKBONES:
        # Mixed Shifted Chows is 6, and All Chows makes it 8.
        of_chows += _fitted(chows, ANY_SETS if fan.value >= 8 else _ONLY_CHOWS, melded)
    # Half Flush and All Pungs are 6, and a pung of dragons or of a scoring wind makes them 8.
    with_pung = {
        kind: tuple(
            plan
            for uses in (*_ONE_SUIT, _ONLY_PUNGS)
            for plan in _fitted([PUNGS[kind]], uses, melded)
        )
        for kind in range(FIRST_WIND, KINDS)
    }
    return Plans(tuple(of_chows), with_pung)


def _fitted(sets: list[Counts], uses: Uses, melded: tuple[Counts, ...]) -> Iterator[Plan]:
    """What is left of a plan beside the melded sets, unless they rule it out."""
    sets, free_sets = list(sets), 4 - len(sets)
    for tiles in melded:
        if tiles in sets:
            sets.remove(tiles)
        elif free_sets and _is_allowed(tiles, uses):
            free_sets -= 1
        else:
            return
    yield Plan(layers_of(sum(sets)), free_sets, uses)


def _is_allowed(tiles: Counts, uses: Uses) -> bool:
    use = uses[(tiles.bit_length() - 1) // SUIT_BITS]
    if use is Use.NOTHING:
        return False
    if held_twice(tiles):
        return use is not Use.CHOWS
    return use is not Use.PUNGS
