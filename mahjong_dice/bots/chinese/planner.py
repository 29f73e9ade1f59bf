"""Chinese Official's plans come from a table of every four sets that could meet the minimum."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.bots.chinese.estimates import TRAIT_FAN, fan_of_sets
from mahjong_dice.bots.kind_sets import HONOURS, held_once, members
from mahjong_dice.bots.planner import (
    CLAIMED,
    CONCEALED,
    DRAWN,
    OPEN,
    ROW_STARTS,
    TOTALS_SHAPE,
    Planner,
    Stock,
    best_of,
    choices,
    orphans_near,
    seven_pairs_near,
    with_pairs,
)
from mahjong_dice.bots.sets import (
    FIRST_KNIT,
    FIRST_PAIR,
    FIRST_PUNG,
    GROUP_TILES,
    GROUP_TRAITS,
    GROUPS,
    IS_PUNG,
    Floats,
    Ints,
    Small,
    Wait,
    as_array,
    shared_traits,
)
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import ActionKind
from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND, KINDS
from mahjong_dice.game.tradition import Value
from mahjong_dice.game.view import SeatView
from mahjong_dice.traditions.chinese import fans
from mahjong_dice.traditions.chinese.readings import KNITTED_STRAIGHTS as KNITTED

_WITH_BEST_PAIR = TRAIT_FAN[np.arange(len(TRAIT_FAN))[:, None] & GROUP_TRAITS[FIRST_PAIR:]].max(
    axis=1
)
_KNITTED_STRAIGHTS = FIRST_KNIT + np.array(
    [(0, 4, 8), (0, 5, 7), (1, 3, 8), (1, 5, 6), (2, 3, 7), (2, 4, 6)], np.uint8
)


class Frames(NamedTuple):
    """A table of frames, with a column for each. A frame is the four sets of a winning hand."""

    sets: Small
    """The frame's sets by number, in a row for each that is not yet melded."""
    tiles: Small
    """How many tiles of each kind those sets use, in a row for each kind."""
    fan: Small
    traits: NDArray[np.uint16]
    grade: Small
    """2 if the best pair meets the minimum, 1 if it leaves at most two fan short, and else 0."""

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
    fan, traits = fan_of_sets(sets), np.bitwise_and.reduce(GROUP_TRAITS[sets], axis=0)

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
        tiles += GROUP_TILES.take(row, axis=0)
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


_FRAMES_SIFTED, _FRAMES_WEIGHED, _BREADTH = 600, 160, 200
"""At least this many frames get a rough weight, and the best are weighed with every pair."""
# The rough weight knows only the grade of a frame, and whether it leaves a pair in the hand.
_GRADE_SHARE, _HELD_PAIR_GAIN = np.log([0.1, 0.35, 1]), np.log(3)
# The share of its wins that a hand keeps when it is 0, 1, 2, ... fan short.
_OPEN_SHARE = np.log([1, 0.5, 0.1, 0.01, 0.005, 0.001])
_CONCEALED_SHARE = np.log([1, 0.7, 0.5, 0.25, 0.1, 0.01])
_CONCEALED_PUNGS_FAN = np.array([0, 0, 2, 16, 64])
_KONG_FAN = {ActionKind.KONG: 1, ActionKind.ADDED_KONG: 1, ActionKind.CONCEALED_KONG: 2}
_CHICKEN_HAND = 8
_NOT_AIMED_AT = {fans.FLOWER_TILES.name, fans.FULLY_CONCEALED_HAND.name}


class ChinesePlanner(Planner):
    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        setting = view.setting
        self.minimum = setting.rules.scoring.minimum
        self.three_dragons = fans.BIG_THREE_DRAGONS.value
        winds = (setting.seat_winds[view.seat.turn], setting.prevailing)
        own, prevailing = (FIRST_PUNG + FIRST_WIND + wind.turn for wind in winds)
        self._wind_fan = np.zeros(len(GROUPS), np.intp)
        self._wind_fan[[own, prevailing]] = 3 if own == prevailing else 1  # on top of 1 for any

    def hands(self, stock: Stock) -> Ints:
        frames = frames_with(tuple(stock.melded), self.minimum)
        near = frames.nearest(stock.held, _FRAMES_SIFTED)
        sets = frames.sets.take(near, axis=1).astype(np.intp)
        tiles = GROUP_TILES.take(sets, axis=0).sum(axis=0, dtype=np.uint8)
        score = stock.log_chance.take(tiles + ROW_STARTS).sum(axis=1)
        score += 0.8 * np.log(stock.claim_gain).take(sets).sum(axis=0)
        pairs = np.flatnonzero(stock.held >= 2)
        has_pair = (tiles[:, pairs] + 2 <= stock.held[pairs]).any(axis=1)
        best = best_of(
            score + _GRADE_SHARE[frames.grade[near]] + has_pair * _HELD_PAIR_GAIN, _FRAMES_WEIGHED
        )

        near, sets, places = near[best], sets[:, best], tiles[best] + ROW_STARTS
        fan = (
            frames.fan[near] + self._wind_fan[sets].sum(axis=0) + self._wind_fan[stock.melded].sum()
        )
        fan = fan[:, None] + TRAIT_FAN.take(frames.traits[near, None] & GROUP_TRAITS[FIRST_PAIR:])
        shares = _CONCEALED_SHARE if stock.is_concealed else _OPEN_SHARE
        with_pair = stock.log_chance.take(places + 2) - stock.log_chance.take(places)
        with_pair += shares.take(np.where(fan, self.minimum - fan, 1), mode="clip")
        return with_pairs(sets, with_pair + score[best, None], _BREADTH)

    def totals(self, stock: Stock, groups: Ints, concealed_pungs: Ints) -> Floats:
        sets = groups[:-1]
        fan = fan_of_sets(sets.astype(np.uint8)) + self._wind_fan[sets].sum(axis=0)
        fan += TRAIT_FAN[shared_traits(groups)] + _CONCEALED_PUNGS_FAN[concealed_pungs]
        fan += 2 * (GROUP_TILES.take(groups, axis=0).sum(axis=0, dtype=np.uint8) == 4).sum(
            axis=1
        )  # Tile Hog
        fan += sum(_KONG_FAN.get(meld.kind, 0) for meld in stock.holding.melds)
        by_the_win = np.zeros((*TOTALS_SHAPE, 1))
        by_the_win[OPEN, DRAWN], by_the_win[CONCEALED, CLAIMED], by_the_win[CONCEALED, DRAWN] = (
            1,
            2,
            4,
        )
        by_the_win[:, :, Wait.NARROW] += 1
        if len(stock.melded) == 4 and not stock.concealed_kongs:
            by_the_win[:, CLAIMED] = fans.MELDED_HAND.value
        totals = fan + by_the_win
        return np.where(totals, totals, _CHICKEN_HAND)

    def special_hands(self, stock: Stock) -> Iterator[tuple[Small, Floats]]:
        by_the_win = np.array([[-99, -99], [0, 4], [0, 4]], float)[..., None, None]
        yield seven_pairs_near(stock, must_differ=False), by_the_win + fans.SEVEN_PAIRS.value
        yield orphans_near(stock), by_the_win + fans.THIRTEEN_ORPHANS.value
        for knitted in KNITTED:
            kinds = knitted + HONOURS
            if (held_once(stock.holding.counts) & kinds).bit_count() >= 8:
                tiles = as_array(kinds) - choices(members(kinds), 2)
                is_greater = (
                    tiles[:, FIRST_WIND:].all(axis=1) | tiles[:, :FIRST_WIND].sum(axis=1) // 9
                )
                yield tiles, by_the_win + fans.LESSER_KNITTED.value * (1.0 + is_greater)

    def extras(self, stock: Stock, tiles: Small) -> float:
        return len(self.view.shown[self.view.seat.turn].flowers)

    def likely_total(self, seat: Wind) -> float:
        return self.minimum + 4 + len(self.view.shown[seat.turn].flowers)

    def name(self, value: Value) -> str:
        aimed_at = [one for one in value.patterns if one.name not in _NOT_AIMED_AT]
        greatest = max(aimed_at, key=lambda pattern: pattern.value, default=None)
        return greatest.name if greatest and greatest.value > 1 else ""
