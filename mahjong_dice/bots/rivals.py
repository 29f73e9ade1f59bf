"""What the other seats are likely to do, now and in each round to come."""

import numpy as np

from mahjong_dice.bots.danger import (
    chances_of_ready,
    chances_of_waits,
    has_declared,
    rounds_played,
    third_dragons,
)
from mahjong_dice.bots.payoffs import Payoffs
from mahjong_dice.bots.planner import CLAIMED, DECLARED, DRAWN, Planner
from mahjong_dice.bots.seat import Holding, dora_of
from mahjong_dice.bots.sets import Flags, Floats, as_array
from mahjong_dice.bots.targets import OFFERS_IN_RIICHI
from mahjong_dice.bots.tuning import Tuning
from mahjong_dice.game.kinds import kinds_in
from mahjong_dice.game.view import SeatView

_CALM = 0.42  # the share of other seats that still get ready against a riichi
_DAUNTED = 0.68  # the share of ready seats that play on against it, unless they have declared
_PUSHING = 0.65  # the danger of the discards of a waiting hand, beside that of random tiles
_BUILDING = 0.45  # the same for one that cannot win yet, which has more tiles to choose from
_FOLDING = 0.7  # the share of its danger that a tile keeps from one round to the next
_FOLDING_LATER = 0.13  # the share of the danger from later threats that folding does not avoid
_STILL_LIVE = 0.75  # the share of a tile's danger that is left once more tiles have passed
_LATER = 3  # rounds from now, by which a distant hand has parted with its spare tiles


class Rivals:
    def __init__(self, planner: Planner, payoffs: Payoffs) -> None:
        view, tuning = planner.view, planner.tuning
        self.view, self.planner, self.payoffs = view, planner, payoffs
        self.unseen = int(planner.hidden.sum())
        ready, waits = chances_of_ready(view), chances_of_waits(view)
        dora = as_array(dora_of(view)).astype(float)
        totals = np.array(payoffs.totals)[:, None] + dora
        totals = np.maximum(totals, planner.three_dragons * third_dragons(view))
        seats = zip(payoffs.others, totals, strict=True)
        losses = np.array([-payoffs.of_dealing_in(turn, total) for turn, total in seats])
        self.deal_in: Floats = 1 - (1 - ready[:, None] * waits).prod(axis=0)
        self.cost: Floats = ready @ (waits * losses)
        """The mean loss from a discard of each kind, now."""
        for turn in payoffs.others if view.setting.rules.scoring.liable_for else ():
            for kind in {tile // 4 for tile in view.tiles}:
                chance, total = planner.liability(view.setting.players[turn], kind)
                self.cost[kind] -= chance * payoffs.of_being_liable(turn, total)

        # The arrays that follow go by the round from now, and then by whether a new threat shows.
        later, self.alarm = _readiness_to_come(view, tuning, ready)
        before = np.concatenate([[[ready, ready]], later[:-1]])
        self.openness: Floats = np.exp(-tuning.wariness * before.sum(axis=2, keepdims=True))
        """The share of useful discards that still come, as more seats look ready."""
        by_draw, by_claim = tuning.own_draws * before, tuning.off_others * self.openness * before
        self.hazard: Floats = (by_draw + by_claim).sum(axis=2, keepdims=True)
        """The chance that another seat wins, but not on this seat's discard."""
        worth = by_draw * payoffs.standing_by[DRAWN] + by_claim * payoffs.standing_by[CLAIMED]
        self.ending: Floats = worth.sum(axis=2, keepdims=True)
        drawn = (planner.hidden * planner.supply.drawn / max(1, self.unseen))[:, None]
        self.risk: Floats = later @ (waits @ drawn)
        """The chance that a tile which is drawn and discarded deals in."""
        self.risk_cost: Floats = later @ (waits * losses @ drawn)
        self.present_cost = float(self.cost @ drawn[:, 0])
        riichis = sum(has_declared(view, view.setting.players[turn]) for turn in payoffs.others)
        all_ready = later.sum(axis=2, keepdims=True)
        playing_on = _DAUNTED * (ready.sum() - riichis + _CALM * (all_ready - ready.sum()))
        self.calm: Floats = (riichis + playing_on) / all_ready
        """What is left of those against this seat's riichi, which makes the others give up."""
        beyond_usual = _STILL_LIVE * later @ (waits * losses) - _BUILDING * self.risk_cost
        self.step_costs: Floats = np.pad(beyond_usual, ((0, 0), (0, 0), (0, 1)))
        """What it costs to discard each kind, beyond a usual discard."""
        alarmed = 1 - np.prod(1 - self.alarm[:_LATER])
        self.later_cost: Floats = np.array([1 - alarmed, alarmed]) @ beyond_usual[_LATER]
        """The same, a little later."""
        at_the_end = later[-_LATER - 2]
        self.at_a_draw = np.array([payoffs.of_a_draw(row) for row in at_the_end]).T[..., None]
        """If the hand is not ready, and if it is."""
        calmed = ready + _CALM * (at_the_end - ready)
        self.declared_at_a_draw = np.array([payoffs.of_a_draw(row) for row in calmed])[:, 1:]
        self.drawn, self.thrown = planner.supply

    def rates(self, way: int, how: int) -> Floats:
        """How often an unseen winning tile of each kind comes in a round, beside a random draw."""
        if how == DRAWN:
            return self.drawn
        return self.thrown * (OFFERS_IN_RIICHI if way == DECLARED else self.planner.tuning.offers)

    def exposure(self, can_win: Flags) -> Floats:
        """The danger of the discards of hands that play on, beside that of random tiles."""
        return np.where(can_win, _PUSHING, _BUILDING)

    def folding_costs(self, holding: Holding) -> Floats:
        """The mean loss in each round of a hand that throws its safest tiles."""
        safest = np.sort(self.cost[kinds_in(holding.counts)])[holding.must_discard :]
        costs = np.full(len(self.risk_cost), self.present_cost)
        costs[: len(safest)] = np.minimum(safest, self.present_cost)[: len(costs)]
        # Each round shows more tiles to be safe.
        costs *= _FOLDING ** np.arange(1, len(costs) + 1)
        to_come = np.maximum(0, self.risk_cost - self.present_cost)
        return np.asarray(costs[:, None, None] + _FOLDING_LATER * to_come)


def _readiness_to_come(view: SeatView, tuning: Tuning, ready: Floats) -> tuple[Floats, Floats]:
    """The chance that each other seat is ready in each round, without a new threat and with one.

    With it comes the chance in each round that the first such threat shows.
    """
    rounds = rounds_played(view) + np.arange(view.tiles_left // len(view.shown) + _LATER + 2)
    pace = tuning.growth * np.clip(rounds / tuning.under_way, 0.01, 1)[:, None] ** 1.3
    if any(has_declared(view, seat) for seat in view.setting.players if seat is not view.seat):
        pace *= _CALM
    quietly = 1 - (1 - ready) * np.cumprod(1 - (1 - tuning.showing) * pace, axis=0)
    alarm = 1 - (1 - tuning.showing * pace * (1 - quietly)).prod(axis=1)
    # Once one seat has shown a threat, others may follow.
    followers = tuning.showing * pace * (_CALM if view.riichi else 1)
    openly = (1 - quietly) * (1 - np.cumprod(1 - followers, axis=0))
    given_one = openly / (1 - (1 - openly).prod(axis=1, keepdims=True) + 1e-9)
    return np.stack([quietly, quietly + given_one], axis=1), alarm
