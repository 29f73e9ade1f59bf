"""The basic bot's plans: shapes that are worth 8 fan however the rest of the hand turns out."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from mahjong_dice.bots.distance import ANY_SETS, Uses
from mahjong_dice.bots.kind_sets import (
    CHOWS,
    EVERY_KIND,
    PUNGS,
    KindSet,
    held_once,
    held_thrice,
    held_twice,
    members,
)
from mahjong_dice.bots.seat import set_of
from mahjong_dice.bots.suits import Use
from mahjong_dice.game.actions import Meld
from mahjong_dice.game.kinds import ONE, SUIT_BITS, SUITS, Counts
from mahjong_dice.traditions.chinese import fans


def _chow(suit: int, lowest: int) -> Counts:
    return CHOWS[7 * suit + lowest - 1]


def _backbones() -> Iterator[tuple[fans.Fan, list[Counts]]]:
    for suit in range(3):
        yield fans.PURE_STRAIGHT, [_chow(suit, lowest) for lowest in (1, 4, 7)]
        for step in (1, 2):
            for first in range(1, 8 - 2 * step):
                yield fans.PURE_SHIFTED_CHOWS, [_chow(suit, first + n * step) for n in range(3)]
    for lowest in range(1, 8):
        yield fans.MIXED_TRIPLE_CHOW, [_chow(suit, lowest) for suit in range(3)]
    for suits in permutations(range(3)):
        yield fans.MIXED_STRAIGHT, [_chow(suits[n], 1 + 3 * n) for n in range(3)]
        for first in range(1, 6):
            yield fans.MIXED_SHIFTED_CHOWS, [_chow(suits[n], first + n) for n in range(3)]


CHOW_BACKBONES = tuple(_backbones())


Layers = int
"""Counts in unary: a kind's three bits are its first, second and third tile. So the tiles that one
group has and another lacks are `one & ~other`, and `bit_count` counts them."""

Tally = int
"""A byte for each of `CHOW_BACKBONES`, so that one addition adds up for all of them."""

_ONLY_CHOWS: Uses = (Use.CHOWS, Use.CHOWS, Use.CHOWS, Use.NOTHING)


class FanPlan(NamedTuple):
    fixed: Layers
    """The tiles of the sets that it prescribes, other than those already melded."""
    free_sets: int
    """The sets that it leaves open, beside the pair."""
    uses: Uses
    """What the open sets may be, suit by suit."""


class Options(NamedTuple):
    """What a hand's melds leave open."""

    melded: tuple[Counts, ...]
    melded_pungs: KindSet
    chow_plans: tuple[FanPlan | None, ...]
    """One for each of `CHOW_BACKBONES`, or None where the melds rule it out."""
    still_open: Tally
    """A byte of 255 for each plan that is not None, to mask a tally with."""
    head_start: Tally
    """The tiles of each backbone that are melded."""


def layers_of(counts: Counts) -> Layers:
    return held_once(counts) | held_twice(counts) << 1 | held_thrice(counts) << 2


def counts_in(layers: Layers) -> Counts:
    return (layers & EVERY_KIND) + (layers >> 1 & EVERY_KIND) + (layers >> 2 & EVERY_KIND)


_CHARACTERS, _DOTS, _BAMBOO = (7 * suit for suit in SUITS)  # masks of their counts
_BACKBONES = [layers_of(sum(chows)) for _, chows in CHOW_BACKBONES]
_UNMELDED = [
    # Mixed Shifted Chows is 6, and All Chows makes it 8.
    FanPlan(layers, 1, ANY_SETS if fan.value >= 8 else _ONLY_CHOWS)
    for layers, (fan, _) in zip(_BACKBONES, CHOW_BACKBONES, strict=True)
]


def progress(counts: Counts, options: Options) -> bytes:
    """How many of each backbone's nine tiles the hand has; 0 for one that is ruled out.

    A tile held beside a melded copy may count twice, which is near enough for choosing among them.
    """
    tally = (
        options.head_start
        + _suit_progress(counts & _CHARACTERS)
        + _suit_progress(counts & _DOTS)
        + _suit_progress(counts & _BAMBOO)
    )
    return (tally & options.still_open).to_bytes(len(_BACKBONES))


@lru_cache(maxsize=1 << 15)
def _suit_progress(suit: Counts) -> Tally:
    return sum([_kind_progress(suit & 7 * ONE[kind]) for kind in members(held_once(suit))])


@cache
def _kind_progress(tiles: Counts) -> Tally:
    held = layers_of(tiles)
    return int.from_bytes([(backbone & held).bit_count() for backbone in _BACKBONES])


@lru_cache(maxsize=16)
def options_after(melds: tuple[Meld, ...]) -> Options:
    return _options(tuple(map(set_of, melds)))


@lru_cache(maxsize=1 << 12)
def _options(melded: tuple[Counts, ...]) -> Options:
    if melded:
        earlier, newest = _options(melded[:-1]).chow_plans, melded[-1]
        plans = [
            plan
            and _after_meld(plan, newest, is_fixed=newest in chows and newest not in melded[:-1])
            for plan, (_, chows) in zip(earlier, CHOW_BACKBONES, strict=True)
        ]
    else:
        plans = list(_UNMELDED)
    return Options(
        melded,
        melded_pungs=sum(held_twice(tiles) for tiles in melded),
        chow_plans=tuple(plans),
        still_open=int.from_bytes([255 if plan else 0 for plan in plans]),
        head_start=int.from_bytes([9 - plan.fixed.bit_count() if plan else 0 for plan in plans]),
    )


@lru_cache(maxsize=1 << 12)
def pung_plan(honour: int, uses: Uses, melded: tuple[Counts, ...]) -> FanPlan | None:
    """The plan for a pung of `honour` with sets of these `uses`. None if the melds rule it out.

    Half Flush and All Pungs are 6 fan, and a pung of dragons or of a scoring wind makes them 8.
    """
    plan: FanPlan | None = FanPlan(layers_of(PUNGS[honour]), 3, uses)
    for tiles in melded:
        plan = plan and _after_meld(plan, tiles, is_fixed=tiles == PUNGS[honour])
    return plan


def _after_meld(plan: FanPlan, tiles: Counts, *, is_fixed: bool) -> FanPlan | None:
    fixed, free_sets, uses = plan
    if is_fixed:
        return FanPlan(layers_of(counts_in(fixed) - tiles), free_sets, uses)
    if free_sets and _is_allowed(tiles, uses):
        return FanPlan(fixed, free_sets - 1, uses)
    return None


def _is_allowed(tiles: Counts, uses: Uses) -> bool:
    use = uses[(tiles.bit_length() - 1) // SUIT_BITS]
    if use is Use.NOTHING:
        return False
    if held_twice(tiles):
        return use is not Use.CHOWS
    return use is not Use.PUNGS
