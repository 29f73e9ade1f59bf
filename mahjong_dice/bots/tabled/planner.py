"""Hong Kong and Taiwanese plans, valued by the rule's own table. Rare patterns are left out."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from mahjong_dice.bots.kind_sets import held_once, members
from mahjong_dice.bots.planner import (
    ANY_GROUP,
    CLAIMED,
    CONCEALED,
    DRAWN,
    OPEN,
    TOTALS_SHAPE,
    Plan,
    Planner,
    Stock,
    choices,
    flush_plans,
    orphans_near,
    pairs_held,
    seven_pairs_near,
    trait_plans,
)
from mahjong_dice.bots.seat import set_of, suits_of_sets
from mahjong_dice.bots.sets import (
    DRAGON_TILES,
    FIRST_PAIR,
    FIRST_PUNG,
    GROUPS,
    HAS,
    NO_HONOURS,
    SUITS_USED,
    Floats,
    Ints,
    Small,
    Trait,
    Wait,
    groups_with,
    shared_traits,
    traits_of_pairs,
)
from mahjong_dice.bots.tabled.standing import (
    scoring_honours,
    standing_of,
    tradition_in,
    worth_of,
    worth_shown,
)
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import DRAGONS, FIRST_WIND, WIND_KINDS, is_within
from mahjong_dice.game.tradition import Value
from mahjong_dice.game.view import SeatView
from mahjong_dice.rules.patterns import DEALER_PATTERNS, FLOWER_PATTERNS
from mahjong_dice.rules.patterns import PatternName as Name
from mahjong_dice.rules.scoring import Scorer
from mahjong_dice.traditions.tabled import finding
from mahjong_dice.traditions.tabled.liability import deciding_set
from mahjong_dice.traditions.tabled.scorer import Tabled

_BY_TRAITS = {
    Name.HALF_FLUSH: SUITS_USED == 1,
    Name.FULL_FLUSH: (SUITS_USED == 1) & NO_HONOURS,
    Name.ALL_HONOURS: SUITS_USED == 0,
    Name.ALL_PUNGS: HAS[Trait.PUNGS],
    Name.TERMINALS_AND_HONOURS: HAS[Trait.PUNGS] & HAS[Trait.OUTSIDE],
}
_WITHOUT_FLOWERS = 0.6  # the share of its wins left to a hand that one flower would spoil
_HIDDEN_WORTH = 0.5  # what a winner has beyond the faan or tai that show, or beyond the minimum
# Guessed, not fitted: the chances that a seat can claim a deciding pung, and then draws its win.
_HOLDS_LAST_HONOURS, _HOLDS_A_PAIR, _THEN_SELF_DRAWN = 0.3, 0.05, 0.2
_NOT_AIMED_AT = DEALER_PATTERNS | FLOWER_PATTERNS | {Name.ONLY_WAIT, Name.SELF_DRAWN}
_NOT_AIMED_AT |= {Name.CONCEALED_HAND, Name.FULLY_CONCEALED}
_NOT_AIMED_AT |= {Name.ALL_CLAIMED, Name.ALL_CLAIMED_SELF_DRAWN}


class TabledPlanner(Planner):
    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        self._tradition, self._honours = tradition_in(view), scoring_honours(view)
        self._scoring = view.setting.rules.scoring
        self.minimum = self._scoring.minimum
        self.three_dragons = self._worth(Name.BIG_THREE_DRAGONS, *[Name.DRAGON_PUNG] * 3)
        flowers_out = sum(len(shown.flowers) for shown in view.shown)
        self._a_flower_may_spoil = (
            self.minimum > 0
            and self._scoring.flowers_in_minimum
            and not view.shown[view.seat.turn].flowers
            and flowers_out < len(view.setting.bonus_tiles)
        )
        self._pung_worth = np.zeros(len(GROUPS))
        for kind, worth in self._honours.worth.items():
            self._pung_worth[FIRST_PUNG + kind] = worth
        self.leaning = (1.0 if self.minimum else 0.25) * self._pung_worth
        self.leaning[FIRST_PAIR:] = 0.5 * self.leaning[FIRST_PUNG : FIRST_PUNG + 34]

    def plans(self, stock: Stock) -> Iterator[Plan]:
        short_by = standing_of(self.view, stock.holding.melds).short_by
        yield Plan(ANY_GROUP, 170 if short_by <= 1 else 70)
        yield from flush_plans(stock, 7 if short_by else 4, 70 if short_by else 30)
        if self._scoring.scorer is Scorer.HONG_KONG:  # a Full Flush pays for being much further
            no_honours = groups_with(Trait.NO_WINDS | Trait.NO_DRAGONS)
            honours_held = int(stock.held[FIRST_WIND:].sum())
            for plan in flush_plans(stock, 6 - honours_held, 50):
                if no_honours[stock.melded].all():
                    yield plan._replace(allowed=plan.allowed & no_honours)
        if short_by or pairs_held(stock) >= stock.holding.sets + len(stock.melded):
            yield from trait_plans(stock, Trait.PUNGS, 40)
        if short_by:
            for plan in trait_plans(stock, Trait.CHOWS, 70):
                yield plan._replace(claims=short_by <= 2)
            honours = members(self._honours.kinds & held_once(stock.holding.counts))
            for kind in honours if stock.holding.sets else ():
                if stock.held[kind] >= 2 or short_by == 1:
                    yield Plan(ANY_GROUP, 40, core=(FIRST_PUNG + kind,))

    def totals(self, stock: Stock, groups: Ints, concealed_pungs: Ints) -> Floats:
        standing, traits = standing_of(self.view, stock.holding.melds), shared_traits(groups)
        dragons, values = DRAGON_TILES[groups].sum(axis=0), self._tradition.values
        worth = _by_traits(self._tradition)[traits] + self._pung_worth[
            groups[len(stock.melded) :]
        ].sum(axis=0)
        for name, tiles in ((Name.LITTLE_THREE_DRAGONS, 8), (Name.BIG_THREE_DRAGONS, 9)):
            added = self._worth(name, *[Name.DRAGON_PUNG] * (tiles - 6))
            worth += (dragons == tiles) * max(
                0, added - self._worth(Name.DRAGON_PUNG) * (tiles - 6)
            )
        worth += (concealed_pungs >= 3) * values.get(Name.THREE_CONCEALED_PUNGS, 0)
        totals = worth + self._by_the_win(stock, standing.is_concealed)

        only_chows = HAS[Trait.CHOWS][traits]
        if not self._scoring.all_chows_with_honours:
            only_chows &= NO_HONOURS[traits]
        if self._scoring.scorer is Scorer.HONG_KONG:
            totals += only_chows * values.get(Name.ALL_CHOWS, 0)
        elif not self.view.shown[self.view.seat.turn].flowers:
            totals[:, CLAIMED, [Wait.UPPER_END, Wait.LOWER_END]] += only_chows * values.get(
                Name.ALL_CHOWS, 0
            )
        return np.asarray(totals)

    def special_hands(self, stock: Stock) -> Iterator[tuple[Small, Floats]]:
        values, by_the_win = self._tradition.values, self._by_the_win(stock, is_concealed=True)
        by_the_win[OPEN] = -99
        if Name.THIRTEEN_ORPHANS in values:
            yield orphans_near(stock), by_the_win + values[Name.THIRTEEN_ORPHANS]
        if Name.SEVEN_PAIRS in values:
            pairs = seven_pairs_near(stock, must_differ=False)
            flush = _by_traits(self._tradition)[traits_of_pairs(pairs)]
            yield pairs, by_the_win + values[Name.SEVEN_PAIRS] + flush
        lacking = 8 - int((stock.held // 2).sum())
        if Name.EIGHT_PAIRS in values and lacking <= 3:
            pairs = 2 * (
                stock.held // 2 + choices(np.flatnonzero(stock.held % 2).tolist(), lacking)
            )
            row, kind = np.nonzero(pairs == 2)
            tiles = pairs[row] + np.eye(34, dtype=np.uint8)[kind]
            yield tiles, by_the_win + values[Name.EIGHT_PAIRS]

    def extras(self, stock: Stock, tiles: Small) -> float:
        standing = standing_of(self.view, stock.holding.melds)
        return standing.banked - (self.minimum - standing.short_by)

    def lasting(self, totals: Floats) -> Floats | float:
        if not self._a_flower_may_spoil:
            return 1
        is_at_risk = totals - self._worth(Name.NO_FLOWERS) < self.minimum
        return np.where(is_at_risk, _WITHOUT_FLOWERS, 1)

    def total_of(self, value: Value) -> float:
        return value.total - sum(
            one.value for one in value.patterns if one.name.lower() in DEALER_PATTERNS
        )

    def likely_total(self, seat: Wind) -> float:
        shown, melds = worth_shown(self.view, seat), self.view.shown[seat.turn].melds
        face_up = [meld for meld in melds if meld.tiles]
        suits = suits_of_sets(face_up)
        if not face_up:
            shown += self._worth(Name.CONCEALED_HAND)
        elif self.minimum > 2 and len(set(suits)) <= 1:  # it needs a pattern, and may be a flush
            may_be_full = len(melds) > 1 and len(suits) == len(face_up)
            shown += self._worth(Name.HALF_FLUSH) + 2 * may_be_full
        return max(self.minimum, shown) + _HIDDEN_WORTH

    def liability(self, seat: Wind, kind: int) -> tuple[float, float]:
        pung = Meld(ActionKind.PUNG, (4 * kind, 4 * kind + 1, 4 * kind + 2), self.view.seat)
        melds = (*(meld for meld in self.view.shown[seat.turn].melds if meld.tiles), pung)
        kinds = held_once(sum(map(set_of, melds)))
        deciding = deciding_set(self._scoring.liable_for, melds, kinds, self._tradition.sets)
        if self.hidden[kind] < 2 or deciding is not pung:
            return 0, 0
        honours = {Name.BIG_THREE_DRAGONS: DRAGONS, Name.BIG_FOUR_WINDS: WIND_KINDS}
        completed = [name for name, group in honours.items() if is_within(group, kinds)]
        worth = max(worth_shown(self.view, seat), self._worth(*finding.in_tiles(kinds), *completed))
        claimed = _HOLDS_LAST_HONOURS if completed and kind >= FIRST_WIND else _HOLDS_A_PAIR
        return claimed * _THEN_SELF_DRAWN, worth + _HIDDEN_WORTH

    def name(self, value: Value) -> str:
        return next(
            (one.name for one in value.patterns if one.name.lower() not in _NOT_AIMED_AT), ""
        )

    def _worth(self, *patterns: Name) -> int:
        return worth_of(self._tradition, patterns)

    def _by_the_win(self, stock: Stock, is_concealed: bool) -> Floats:
        """What counts for any tiles: the sets laid down, the flowers, and how the hand is won."""
        totals = np.zeros((*TOTALS_SHAPE, 1))
        totals[:, DRAWN] = self._worth(Name.SELF_DRAWN)
        if is_concealed:
            totals[CONCEALED, CLAIMED] = self._worth(Name.CONCEALED_HAND)
            totals[CONCEALED, DRAWN] = self._worth(
                Name.SELF_DRAWN, Name.CONCEALED_HAND, Name.FULLY_CONCEALED
            )
        totals[:, :, Wait.NARROW] += self._worth(Name.ONLY_WAIT)
        return totals + self.minimum - standing_of(self.view, stock.holding.melds).short_by


@lru_cache(maxsize=16)
def _by_traits(tradition: Tabled) -> Floats:
    """The worth of the patterns that follow from a hand's traits, for every set of traits."""
    cases, case_of = np.unique(np.array(list(_BY_TRAITS.values())), axis=1, return_inverse=True)
    found = [
        tuple(name for name, holds in zip(_BY_TRAITS, case, strict=True) if holds)
        for case in cases.T
    ]
    return np.array([worth_of(tradition, patterns) for patterns in found], float)[case_of.ravel()]
