"""Riichi's plans, and the han of thousands of hands at once. The rarest yaku are left out."""

from collections.abc import Iterator
from math import log2

import numpy as np

from mahjong_dice.bots.danger import has_declared
from mahjong_dice.bots.kind_sets import ORPHANS, copies, held_once, members
from mahjong_dice.bots.planner import (
    ANY_GROUP,
    CLAIMED,
    CONCEALED,
    DECLARED,
    DRAWN,
    OPEN,
    TOTALS_SHAPE,
    Plan,
    Planner,
    Stock,
    by_pung,
    flush_plans,
    orphans_near,
    pairs_held,
    seven_pairs_near,
    trait_plans,
)
from mahjong_dice.bots.riichi.routes import table_of, three_chows_near
from mahjong_dice.bots.seat import dora_of, set_of, tiles_kept, value_honours
from mahjong_dice.bots.sets import (
    DRAGON_TILES,
    FIRST_PAIR,
    FIRST_PUNG,
    GROUP_TILES,
    GROUPS,
    HAS,
    NO_HONOURS,
    NUMBER_OF,
    SUITS_USED,
    Floats,
    Ints,
    Small,
    Trait,
    Wait,
    as_array,
    shared_traits,
    traits_of_pairs,
)
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import Meld
from mahjong_dice.game.kinds import ONE, SUITS, count
from mahjong_dice.game.tradition import Value
from mahjong_dice.game.view import SeatView
from mahjong_dice.traditions.riichi.choices import can_pay_for_riichi
from mahjong_dice.traditions.riichi.names import DORA
from mahjong_dice.traditions.riichi.shapes import is_concealed

_FLUSH = (SUITS_USED == 1) * np.where(NO_HONOURS, 5, 2) + 13 * (SUITS_USED == 0)
_OUTSIDE = HAS[Trait.OUTSIDE] * np.where(NO_HONOURS | HAS[Trait.PUNGS], 2, 1)
_OPEN_HAN = _FLUSH + _OUTSIDE + 2 * HAS[Trait.PUNGS]
"""By a hand's traits, without All Simples."""
_CONCEALED_HAN = (
    _OPEN_HAN + (_FLUSH > 0) + (HAS[Trait.OUTSIDE] & ~HAS[Trait.PUNGS]) + HAS[Trait.SIMPLES]
)
_CHOW_BITS = np.array([1 << number if number < FIRST_PUNG else 0 for number in range(len(GROUPS))])
_STRAIGHT = 0b1001001  # the bits of 123, 456 and 789
_FORTY_FU = 0.35  # as much as so many han, beside 30 fu
_NOT_AIMED_AT = {name for name, _ in DORA.values()} | {
    "Riichi",
    "Double Riichi",
    "Fully Concealed Hand",
}


class RiichiPlanner(Planner):
    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        turn, scoring = view.seat.turn, view.setting.rules.scoring
        self.minimum = max(1, scoring.minimum)
        self.may_declare = has_declared(view, view.seat) or can_pay_for_riichi(view.setting, turn)
        self.three_dragons = 13
        self._honours = value_honours(view, turn)
        self._pung_han = by_pung(self._honours)
        self._dora = as_array(dora_of(view)).astype(float)
        self._open_simples = scoring.open_all_simples
        self.leaning = 0.6 * (GROUP_TILES @ self._dora + self._pung_han)
        self.leaning[FIRST_PAIR:] += 0.3 * as_array(self._honours)

    def plans(self, stock: Stock) -> Iterator[Plan]:
        counts, sets = stock.holding.counts, stock.holding.sets
        if has_declared(self.view, self.view.seat):
            return
        has_yaku = self._pung_han[stock.melded].sum() >= self.minimum
        needs_yaku = not (stock.is_concealed or has_yaku)
        yield Plan(ANY_GROUP, 40 if needs_yaku else 170, claims=not stock.is_concealed)
        yield from flush_plans(stock, 4 if stock.is_concealed else 5, 40)
        if pairs_held(stock) >= 4:
            yield from trait_plans(stock, Trait.PUNGS, 20)
        if copies(counts, ORPHANS) <= (4 if needs_yaku else 3):
            yield from trait_plans(stock, Trait.SIMPLES, 70)
        if needs_yaku or copies(counts, ORPHANS) >= 7:
            yield from trait_plans(stock, Trait.OUTSIDE, 20)
        for kind in members(held_once(self._honours) & held_once(counts)) if sets else ():
            if not has_yaku and count(counts, kind) in ((1, 2, 3) if needs_yaku else (2,)):
                yield Plan(ANY_GROUP, 70, core=(FIRST_PUNG + kind,))
        for chows in three_chows_near(stock.holding):
            yield Plan(ANY_GROUP, 15, core=tuple(NUMBER_OF[chow] for chow in chows))

    def totals(self, stock: Stock, groups: Ints, concealed_pungs: Ints) -> Floats:
        traits, sets, pair = shared_traits(groups), groups[:-1], groups[-1] - FIRST_PAIR
        chows = np.bitwise_or.reduce(_CHOW_BITS[sets], axis=0)
        three = (chows & chows >> 7 & chows >> 14) > 0
        for suit in range(len(SUITS)):
            three |= chows >> 7 * suit & _STRAIGHT == _STRAIGHT
        repeated = (sets < FIRST_PUNG).sum(axis=0) - np.bitwise_count(chows)
        dragons = DRAGON_TILES[groups].sum(axis=0)
        han = self._pung_han[sets].sum(axis=0) + three + 2 * (concealed_pungs >= 3)
        han += 2 * (dragons == 8) + 10 * (dragons == 9) + 9 * (concealed_pungs == 4)

        totals = np.empty((*TOTALS_SHAPE, len(han)))
        totals[OPEN] = han + _OPEN_HAN[traits] + self._open_simples * HAS[Trait.SIMPLES][traits]
        concealed = han + _CONCEALED_HAN[traits] + three + np.array([0, 1, 3, 3])[repeated]
        totals[CONCEALED, CLAIMED], totals[CONCEALED, DRAWN] = (
            concealed + _FORTY_FU,
            concealed + 1.1,
        )
        is_pinfu = HAS[Trait.CHOWS][traits] & (as_array(self._honours)[pair] == 0)
        two_sided = [Wait.UPPER_END, Wait.LOWER_END]
        totals[CONCEALED, CLAIMED, two_sided] += is_pinfu * (1 - _FORTY_FU)
        totals[CONCEALED, DRAWN, two_sided] += is_pinfu * 0.4  # at 20 fu
        totals[DECLARED] = totals[CONCEALED] + 1
        return totals

    def special_hands(self, stock: Stock) -> Iterator[tuple[Small, Floats]]:
        if has_declared(self.view, self.view.seat):
            return
        pairs = seven_pairs_near(stock, must_differ=True)
        traits = traits_of_pairs(pairs)
        han = 1.8 + _FLUSH[traits] + (_FLUSH[traits] > 0) + HAS[Trait.SIMPLES][traits]  # at 25 fu
        by_way = np.array([[-99, -99], [0, 1], [1, 2]])[..., None, None]
        yield pairs, han + by_way
        yield orphans_near(stock), 13.0 + np.minimum(by_way, 0)

    def extras(self, stock: Stock, tiles: Small) -> Floats:
        reds = self.view.red_fives & tiles_kept(self.view, stock.holding)
        laid = [tile for meld in stock.holding.melds for tile in meld.tiles]
        held = [tile // 4 for tile in reds if tile not in laid]
        in_melds = sum(self._dora[tile // 4] + (tile in reds) for tile in laid)
        kongs = [meld for meld in stock.holding.melds if len(meld.tiles) == 4]
        fu = sum(_fu_of(kong) for kong in kongs)
        in_melds += log2(1 + fu / 30)
        return np.asarray(tiles @ self._dora + (tiles[:, held] > 0).sum(axis=1) + in_melds)

    def total_of(self, value: Value) -> float:
        if value.limit or value.total > 4:
            return max(5, value.total)
        return min(value.total + log2(value.fu / 30), 4.5)

    def likely_total(self, seat: Wind) -> float:
        table, melds = table_of(self.view), self.view.shown[seat.turn].melds
        laid = [tile for meld in melds for tile in meld.tiles]
        shown = sum(self._dora[tile // 4] + (tile in table.red_fives) for tile in laid)
        hidden = 0.3 * len(table.indicators) + 0.1 * len(table.red_fives)
        if is_concealed(melds):  # it is in riichi, or may well be when it is ready
            return float(2.25 + 0.4 * has_declared(self.view, seat) + 2 * hidden + shown)
        pungs = by_pung(value_honours(self.view, seat.turn))[
            [NUMBER_OF[set_of(one)] for one in melds]
        ]
        return float(max(1, pungs.sum()) + 0.8 + hidden + shown)

    def name(self, value: Value) -> str:
        yaku = [one.name for one in value.patterns if one.name not in _NOT_AIMED_AT]
        if yaku and yaku[0] != "Pinfu":
            return yaku[0]
        return (
            "riichi"
            if any(one.name.endswith("Riichi") for one in value.patterns)
            else "".join(yaku[:1])
        )


def _fu_of(kong: Meld) -> int:
    fu = 16 if ONE[kong.tiles[0] // 4] & ORPHANS else 8
    return fu if kong.source else 2 * fu
