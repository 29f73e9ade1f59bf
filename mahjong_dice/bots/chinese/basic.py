"""The basic bot: it follows the nearest plan, and claims only what brings that plan nearer."""

from mahjong_dice.bots.chinese import plans
from mahjong_dice.bots.chinese.plans import FanPlan, Layers, Options, counts_in, layers_of
from mahjong_dice.bots.distance import ALL_PUNGS, HALF_FLUSHES, reach, seven_pairs
from mahjong_dice.bots.kind_sets import (
    EVERY_KIND,
    HONOURS,
    KindSet,
    copies,
    held_once,
    held_twice,
    members,
)
from mahjong_dice.bots.seat import (
    after_melding,
    discard,
    is_kong,
    loosest,
    melding_choices,
    value_honours,
)
from mahjong_dice.game.actions import PASS, Action, Meld
from mahjong_dice.game.kinds import ONE, Counts
from mahjong_dice.game.view import SeatView

_ALL_TILES = 4 * EVERY_KIND
_CHOW_PLANS_TRIED = 3
_NO_PLAN = 20


def decide(view: SeatView, seed: int) -> Action:
    # A tile on offer lies face up, but is not yet gone.
    offered = ONE[view.offer.tile // 4] if view.offer else 0
    now, useful, spare, favoured = _nearest_plan(
        view, view.counts, view.melds, view.seen_counts - offered
    )
    if offered and not useful & offered:
        return PASS
    for action in melding_choices(view):
        missing = _nearest_plan(view, *after_melding(view, action))[0]
        if missing < now or (missing == now < _NO_PLAN and is_kong(action)):
            return action
    if view.offer:
        return PASS
    kinds = loosest(spare or held_once(view.counts), view.counts, favoured)
    return discard(view, kinds, seed)


def _nearest_plan(
    view: SeatView, counts: Counts, melds: tuple[Meld, ...], seen: Counts
) -> tuple[int, KindSet, KindSet, KindSet]:
    """The three parts of the nearest plan's reach, and the kinds that any likely plan keeps."""
    options, held = plans.options_after(melds), layers_of(counts)
    dead = ~layers_of(_ALL_TILES - seen)  # the tiles that the hand can never hold
    live = held_once(_ALL_TILES - seen - counts)  # the kinds that may still come
    fewest, useful, spare, favoured = _NO_PLAN, 0, 0, 0
    pairs = held_twice(counts)
    if not melds and pairs.bit_count() >= 4:
        paired = seven_pairs(counts)
        if (paired.useful & live).bit_count() >= paired.missing:
            fewest, useful, spare = paired

    likely = _chow_plans(counts, options, dead)
    if honours := (pairs | options.melded_pungs) & HONOURS:
        if scoring := honours & held_once(value_honours(view, view.seat.turn)):
            likely += _pung_plans(counts, options, dead, scoring)
    for fixed, free_sets, uses in likely:
        favoured |= fixed
        lacking = fixed & ~held
        missing = lacking.bit_count()
        if missing >= fewest:
            continue
        others = counts - counts_in(fixed & held)
        others_missing, others_useful, others_spare = reach(others, free_sets, uses)
        missing += others_missing
        if others_missing and not others_useful & live:  # it must first change its wait
            missing, others_useful, others_spare = missing + 1, 0, held_once(others)
        if missing < fewest:
            fewest, useful, spare = missing, others_useful | held_once(lacking), others_spare
        elif missing == fewest:  # keep to both plans for as long as a tile is spare in both
            useful |= others_useful | held_once(lacking)
            spare = spare & others_spare or spare
    if fewest == _NO_PLAN:
        spare = reach(counts, copies(counts) // 3).spare
    return fewest, useful, spare, favoured


def _chow_plans(counts: Counts, options: Options, dead: Layers) -> list[FanPlan]:
    """The few plans of chows that are furthest along and need no tile that is gone."""
    progress, found = plans.progress(counts, options), []
    for tiles in range(9 + 3 * len(options.melded), 0, -1):
        place = progress.find(tiles) if tiles in progress else -1
        while place >= 0:
            plan = options.chow_plans[place]
            if plan and not plan.fixed & dead:
                found.append(plan)
                if len(found) == _CHOW_PLANS_TRIED:
                    return found
            place = progress.find(tiles, place + 1)
    return found


def _pung_plans(counts: Counts, options: Options, dead: Layers, honours: KindSet) -> list[FanPlan]:
    """The Half Flush and All Pungs plans that the hand leans to, on a pung of the `honours`."""
    leanings = [uses for others, uses in HALF_FLUSHES.items() if copies(counts, others) <= 4]
    if (held_twice(counts) | options.melded_pungs).bit_count() >= 4:
        leanings.append(ALL_PUNGS)
    found = [
        plans.pung_plan(honour, uses, options.melded)
        for uses in leanings
        for honour in members(honours)
    ]
    return [plan for plan in found if plan and not plan.fixed & dead]
