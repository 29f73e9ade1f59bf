"""The evaluator: what every choice of a view is worth. The strong bot makes the first."""

from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.aim import Aim, aim_of
from mahjong_dice.bots.danger import Reason as Reason
from mahjong_dice.bots.danger import Safety as Safety
from mahjong_dice.bots.danger import Threat as Threat
from mahjong_dice.bots.danger import safety as safety
from mahjong_dice.bots.danger import threats as threats
from mahjong_dice.bots.kind_sets import members
from mahjong_dice.bots.payoffs import plays_for_place
from mahjong_dice.bots.seat import check_has_choices
from mahjong_dice.bots.weighing import Prospect, Weigher
from mahjong_dice.game.actions import DISCARDING, WIN, Action, ActionKind
from mahjong_dice.game.view import SeatView

FOLDING = "folding"
_HOPELESS = 0.025  # the chance of winning below which a hand is given up

Helpers = tuple[tuple[int, int], ...]
"""Kinds in ascending order, each with its unseen copies."""


class Evaluation(NamedTuple):
    """One choice, and what it is worth. After a claim, the best discard is taken to follow."""

    action: Action
    points: float
    """What the seat can expect to gain in this hand, in the rule's points."""
    win: float
    """The chance of winning the hand."""
    deal_in: float
    """The chance that another seat wins on this discard."""
    merit: float
    """What the order goes by: `points`, and late in a match the worth of the seat's place."""
    missing: int
    """The tiles that the hand then needs for a complete shape: 1 is ready."""
    useful: Helpers
    """The kinds that lower `missing`."""
    plan: str
    """What the hand plays for, such as "Mixed Straight", or "folding". It may be empty."""
    plan_missing: int | None
    """The tiles needed for a win by that plan, or None if there is none."""
    wanted: Helpers
    """The kinds that bring that plan nearer, or another that is as near."""
    value: float
    """The likely gain if the hand is won."""


def evaluate(view: SeatView) -> tuple[Evaluation, ...]:
    """Price every choice of a view, best first. A win always comes first.

    >>> hand = md.start_hand(md.deal(rules="riichi", seed=41))
    >>> best = md.evaluate(hand.view("east"))[0]
    >>> print(best.action.kind, best.missing, 0 < best.win < 1)
    discard 2 True
    """
    check_has_choices(view)
    weigher = Weigher(view)
    prospects = weigher.moves()
    by_merit = _for_place(view) or prospects
    most = by_merit[WIN].points if WIN in by_merit else np.inf
    found, plans = [], {}
    for action in _in_order(view, by_merit):
        prospect = prospects[action]
        holding, declares = prospect.holding, action.kind is ActionKind.RIICHI
        missing, useful, _ = weigher.style.reach(view, holding)
        if action == WIN:
            missing, useful = 0, 0
        if (holding, declares) not in plans:
            plans[holding, declares] = aim_of(weigher, prospect, declares=declares)
        plan, plan_missing, wanted = Aim("", 0) if action == WIN else plans[holding, declares]
        is_waiting = missing == 1 and (view.riichi or plan_missing == 1)  # a draw pays in riichi
        if prospect.targets and by_merit[action].win < _HOPELESS and not is_waiting:
            plan, plan_missing, wanted = FOLDING, None, 0
        found.append(
            Evaluation(
                action,
                prospect.points - _stake(view),
                min(_corrected(weigher, by_merit[action].win), 1 - prospect.deal_in),
                prospect.deal_in if action.kind in DISCARDING else 0.0,
                min(most, by_merit[action].points) - _stake(view),
                missing,
                _with_copies(weigher, useful),
                plan,
                plan_missing,
                _with_copies(weigher, wanted),
                prospect.prize,
            )
        )
    return tuple(found)


def best_choice(view: SeatView) -> Action:
    """The action that `evaluate` puts first, without the work of explaining it."""
    if len(view.choices) == 1:
        return view.choices[0]
    return _in_order(view, _for_place(view) or Weigher(view).moves())[0]


def worth(view: SeatView) -> float:
    """What a seat can expect to gain by its hand as it stands, even with nothing to decide."""
    if view.result:
        return view.result.changes[view.seat]
    weigher = Weigher(view)
    prospects = weigher.moves() if view.choices else weigher.staying(set())
    return max(prospect.points for prospect in prospects.values()) - _stake(view)


def _for_place(view: SeatView) -> dict[Action, Prospect]:
    return Weigher(view, for_place=True).moves() if plays_for_place(view.setting) else {}


def _in_order(view: SeatView, prospects: dict[Action, Prospect]) -> list[Action]:
    """Best first. Of equal tiles the one just drawn goes, so that the rest stay as they were."""

    def rank(action: Action) -> tuple[bool, float, bool]:
        # Rounded, so that no move hangs on the last bit of a sum.
        return action != WIN, -round(prospects[action].points, 7), view.drawn not in action.tiles

    return sorted(prospects, key=rank)


def _stake(view: SeatView) -> int:
    return view.riichi.stake(view.seat.turn) if view.riichi else 0


def _corrected(weigher: Weigher, win: float) -> float:
    for_it = win * weigher.planner.tuning.comes_true
    return for_it / (for_it + max(0, 1 - win))


def _with_copies(weigher: Weigher, kinds: int) -> Helpers:
    return tuple((kind, int(weigher.planner.hidden[kind])) for kind in members(kinds))
