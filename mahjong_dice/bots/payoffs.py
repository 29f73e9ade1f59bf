"""What each way of ending a hand is worth to one seat: in points, or with its place as well."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from mahjong_dice.bots.planner import CLAIMED, DECLARED, DRAWN, Planner
from mahjong_dice.bots.sets import Floats
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.match import STICK
from mahjong_dice.game.position import Setting
from mahjong_dice.game.tradition import Carried, Tradition, WinningHand, changes_of_win
from mahjong_dice.traditions.riichi.payments import paid_at_a_draw

_TOTALS = np.array([*range(14), 16, 24, 32, 48, 64, 88])
"""The totals that payments are listed for. Those between are interpolated."""
_BLURRING = np.array(
    [
        np.mean(
            [np.interp(_TOTALS * scale, _TOTALS, row) for scale in (0.55, 0.8, 1.1, 1.55)], axis=0
        )
        for row in np.eye(len(_TOTALS))
    ]
)
"""Turns what each total is worth into what it is worth as a guess."""
_LUCK = (0.57, 0.3, 0.09, 0.04)
"""The chances that ippatsu and ura dora add 0, 1, 2 and 3 han to a riichi."""
_SPARED = 0.15  # what a win saves in later risks, as a share of a usual win
_LAST_DEALS = 2


def plays_for_place(setting: Setting) -> bool:
    """Whether the match is in its last deals, with prizes for places and a place to defend."""
    if setting.deals_left is None or setting.deals_left > _LAST_DEALS:
        return False
    rule = setting.rules.match
    return bool(rule.uma or rule.table_points) and len(set(setting.scores)) > 1


class Payoffs:
    """Seats go by their turn. Wareme is left out, so that it changes no move."""

    def __init__(self, planner: Planner, *, for_place: bool) -> None:
        view = self._view = planner.view
        setting, self._own, self._for_place = view.setting, view.seat.turn, for_place
        seats = len(setting.players)
        sticks = setting.carried.sticks + (view.riichi.sticks if view.riichi else 0)
        changes = _changes(setting.tradition, setting.carried._replace(sticks=sticks))
        self.others = [turn for turn in range(seats) if turn != self._own]
        self.usual = float(np.interp(planner.tuning.usual_total, _TOTALS, changes[1, 2, :, 1]))
        self._worth = self.of_changes(changes)
        """By winner, payer and total. A self-drawn win has the winner as its payer."""
        if for_place:  # a place may hang on a total that is higher or lower than the likely one
            points = changes[self.others, ..., self._own]
            self._worth[self.others] = points + (self._worth[self.others] - points) @ _BLURRING

        own = self._worth[self._own]
        self._wins = {CLAIMED: own[self.others].mean(axis=0), DRAWN: own[self._own]}
        self.stick = -float(self.of_changes(-STICK * np.eye(seats)[self._own]))
        self.totals = [planner.likely_total(setting.players[turn]) for turn in self.others]
        tuning, seats_and_totals = planner.tuning, zip(self.others, self.totals, strict=True)
        self.standing_by = np.transpose(
            [self._standing_by(turn, total, tuning.drawn_extra) for turn, total in seats_and_totals]
        )
        """What it is worth when each other seat wins on a third's discard, and by its own draw."""
        self.spared = max(0, -float(self.standing_by.mean())) + _SPARED * self.usual

    def of_changes(self, changes: Floats) -> Floats:
        """The worth of changes of score, which have a last axis of seats."""
        if not self._for_place:
            return changes[..., self._own]
        return (
            changes[..., self._own]
            + self._prize(changes)
            - self._prize(np.zeros(changes.shape[-1]))
        )

    def of_win(self, totals: Floats, way: int, how: int) -> Floats:
        wins = self._wins[how]
        if way == DECLARED:
            wins = sum(
                (
                    chance * np.interp(_TOTALS + han, _TOTALS, wins)
                    for han, chance in enumerate(_LUCK)
                ),
                np.zeros(len(wins)),
            )
        return np.asarray(np.interp(totals, _TOTALS, wins))

    def of_dealing_in(self, winner: int, totals: Floats) -> Floats:
        return np.asarray(np.interp(totals, _TOTALS, self._worth[winner, self._own]))

    def of_being_liable(self, winner: int, total: float) -> float:
        """What it adds to a self-drawn win's cost to pay for all the others as well."""
        share = float(np.interp(total, _TOTALS, self._worth[winner, winner]))
        return share * (len(self.others) - 1)

    def of_a_draw(self, ready: Floats) -> tuple[float, float]:
        """The worth of the wall's running out, if the hand is not ready and if it is."""
        if not self._view.riichi:
            return 0, 0
        cases, changes = _draws(self._view.setting.players, self._own)
        weights = np.where(cases, ready, 1 - ready).prod(axis=1)
        unready, if_ready = self.of_changes(changes) @ weights
        return unready, if_ready

    def _standing_by(self, winner: int, total: float, drawn_extra: float) -> tuple[float, float]:
        worth = self._worth[winner]
        third_seats = [turn for turn in self.others if turn != winner]
        claimed = np.interp(total, _TOTALS, worth[third_seats or [winner]].mean(axis=0))
        return float(claimed), float(np.interp(total + drawn_extra, _TOTALS, worth[winner]))

    def _prize(self, changes: Floats) -> Floats:
        """The mean prize for the seat's final place, in points, after these changes of score."""
        setting, rule = self._view.setting, self._view.setting.rules.match
        assert setting.deals_left is not None
        if rule.table_points:  # only the place counts, so it outweighs any usual hand
            prizes = (
                np.array(rule.table_points) * 12 * self.usual / (np.ptp(rule.table_points) or 1)
            )
        else:
            prizes = 1000 * np.array(rule.uma, float)
            prizes[0] += ((rule.returned or rule.start) - rule.start) * len(prizes)
        scores = changes + np.array(list(self._view.scores.values()))
        # Each deal still to come moves a lead by about a usual hand. Totals are guessed, too.
        spread = self.usual * (0.02 + 0.5 * (setting.deals_left - 1)) ** 0.5
        by_rivals_ahead = [np.full(scores.shape[:-1], prize) for prize in prizes]
        for rival in self.others:
            ahead = 0.5 + 0.5 * np.tanh((scores[..., rival] - scores[..., self._own]) / spread)
            by_rivals_ahead = [
                (1 - ahead) * higher + ahead * lower for higher, lower in pairwise(by_rivals_ahead)
            ]
        return by_rivals_ahead[0]


@lru_cache(maxsize=64)
def _changes(tradition: Tradition, carried: Carried) -> Floats:
    """Every seat's change of score, by the winner, the payer and the total."""
    seats, scoring = tradition.rules.players, tradition.rules.scoring
    changes = np.zeros((len(seats), len(seats), len(_TOTALS), len(seats)))
    for winner, payer in product(seats, seats):
        discarder = None if payer is winner else payer
        hand = WinningHand(0, 0, (), winner, winner, Wind.EAST, discarder, carried=carried)
        for place, total in enumerate(_TOTALS.tolist()):
            value = tradition.stated(hand, max(total, scoring.minimum), fu=30)
            paid = changes_of_win(tradition, hand, value, None)
            changes[winner.turn, payer.turn, place] = list(paid.values())
    return changes


@lru_cache(maxsize=16)
def _draws(seats: tuple[Wind, ...], own: int) -> tuple[Floats, Floats]:
    """Each case of which other seats are ready, and its payments if this one is not, and is."""
    others = [seat for seat in seats if seat.turn != own]
    cases = list(product((False, True), repeat=len(others)))
    ready = [
        [seat for seat, is_ready in zip(others, case, strict=True) if is_ready] for case in cases
    ]
    changes = [
        [list(paid_at_a_draw(seats, [*some, *also]).values()) for some in ready]
        for also in ([], [seats[own]])
    ]
    return np.array(cases), np.array(changes, float)
