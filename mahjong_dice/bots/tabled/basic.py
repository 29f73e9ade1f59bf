"""The basic bot: it follows the nearest plan, and claims only what brings that plan nearer."""

from functools import lru_cache

from mahjong_dice.bots.distance import Reach, reach
from mahjong_dice.bots.kind_sets import HONOURS, ORPHANS, KindSet, held_once, held_twice, members
from mahjong_dice.bots.seat import (
    Holding,
    after_melding,
    discard,
    discardable,
    holding_of,
    is_kong,
    loosest,
    melding_choices,
    unseen,
)
from mahjong_dice.bots.tabled.plans import TabledPlan, plans_for
from mahjong_dice.bots.tabled.standing import Honours, SeatWorth, scoring_honours, standing_of
from mahjong_dice.game.actions import PASS, Action
from mahjong_dice.game.kinds import ONE, Counts
from mahjong_dice.game.view import SeatView

_NO_PLAN = 30
_OUT_OF_REACH = Reach(_NO_PLAN, 0, 0)


def decide(view: SeatView, seed: int) -> Action:
    honours, meldings = scoring_honours(view), melding_choices(view)
    holding = holding_of(view)
    if not meldings and not view.offer and not view.setting.rules.scoring.minimum:
        # Where any hand wins, these are always spare, and counting would only take time.
        if lone := HONOURS & ~honours.kinds & discardable(view) & ~held_twice(view.counts):
            return discard(view, members(lone), seed)
    now = _nearest_plan(view, holding, honours)
    offered = ONE[view.offer.tile // 4] if view.offer else 0
    scores = offered & honours.kinds
    if offered and not scores and not now.useful & offered:
        return PASS
    for action in meldings:
        missing = _nearest_plan(view, after_melding(view, action), honours).missing
        if missing < now.missing:
            return action
        if missing == now.missing < _NO_PLAN and (scores or is_kong(action)):
            return action
    if view.offer:
        return PASS
    allowed = discardable(view)
    spare = now.spare & allowed or allowed
    return discard(view, _least_wanted(spare, view.counts, honours.kinds), seed)


def _least_wanted(spare: KindSet, counts: Counts, scoring: KindSet) -> list[int]:
    """The spare kinds to discard first.

    A lone honour that scores outlasts other honours, 1s and 9s, but not a middle tile.
    """
    kinds = loosest(spare, counts, scoring)
    if ONE[kinds[0]] & ORPHANS or not spare & scoring:
        return kinds
    return loosest(spare, counts, scoring & held_twice(counts))


def _nearest_plan(view: SeatView, holding: Holding, honours: Honours) -> Reach:
    """The reach of the nearest plan, with its handicap added to the missing tiles.

    Tiles of the wrong suit are the first to be spare.
    """
    counts, sets = holding.counts, holding.sets
    if not view.setting.rules.scoring.minimum:
        return reach(counts, sets)
    hidden = unseen(view)
    if view.offer and holding.melds == view.melds:  # it lies face up, but is not yet gone
        hidden += ONE[view.offer.tile // 4]
    pairs = honours.kinds & held_twice(counts)
    likely = honours.likeliest(counts & 7 * pairs, hidden, sets) if pairs else []
    pungs = tuple([honours.worth[kind] for kind in likely])
    plans = _plans_known(standing_of(view, holding.melds), pungs)
    guesses = [plan.shape.fewest_missing(counts, sets) + handicap for plan, handicap in plans]
    nearest, live = _OUT_OF_REACH, held_once(hidden)
    while (guess := min(guesses, default=_NO_PLAN)) < nearest.missing:
        place = guesses.index(guess)
        guesses[place], (plan, handicap) = _NO_PLAN, plans[place]
        missing, useful, spare = plan.reach(counts, sets, likely)
        if missing and not useful & live:  # it must first change its wait
            missing, useful, spare = missing + 1, 0, held_once(counts)
        if missing + handicap < nearest.missing:
            nearest = Reach(missing + handicap, useful, spare & ~plan.shape.kinds or spare)
    if nearest.missing == _NO_PLAN:
        return Reach(_NO_PLAN, 0, reach(counts, sets).spare)
    return nearest


@lru_cache(maxsize=1 << 12)
def _plans_known(standing: SeatWorth, pungs: tuple[int, ...]) -> list[tuple[TabledPlan, int]]:
    """The easiest plans with their handicaps. Only the first with chows in any suit is kept."""
    known: list[TabledPlan] = []
    for plan in sorted(plans_for(standing, pungs), key=_handicap):
        if plan.shape.kinds == ORPHANS or any(other.asks_no_more_than(plan) for other in known):
            continue
        if not (plan.shape.is_mixed and any(other.shape.is_mixed for other in known)):
            known.append(plan)
    return [(plan, _handicap(plan)) for plan in known]


def _handicap(plan: TabledPlan) -> int:
    """The tiles to add to a plan's distance if it may not claim, or may not win on a discard."""
    return plan.stays_concealed + 2 * plan.must_draw
