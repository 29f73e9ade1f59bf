"""The basic bot: it follows the nearest plan, and claims only what brings that plan nearer."""

from mahjong_dice.bots.chinese.plans import Layers, Plan, counts_in, layers_of, plans_after
from mahjong_dice.bots.chinese.shapes import seven_pairs
from mahjong_dice.bots.distance import Reach, reach
from mahjong_dice.bots.kind_sets import EVERY_KIND, KindSet, held_once, held_twice, members
from mahjong_dice.bots.loose import loosest
from mahjong_dice.bots.seat import after_melding, discard, is_kong, melding_choices
from mahjong_dice.game.actions import PASS, Action, Meld
from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND, ONE, Counts
from mahjong_dice.game.play.view import SeatView

_ALL_TILES = 4 * EVERY_KIND
_DRAGONS: KindSet = sum(ONE[FIRST_DRAGON:])
_PLANS_TRIED = 4
_NO_PLAN = 20


def decide(view: SeatView, seed: int) -> Action:
    now, favoured = _nearest_plan(view, view.counts, view.melds)
    if view.offer and not now.useful & ONE[view.offer.tile // 4]:
        return PASS
    for action in melding_choices(view):
        counts, melds, _ = after_melding(view, action)
        missing = _nearest_plan(view, counts, melds)[0].missing
        if missing < now.missing or (missing == now.missing < _NO_PLAN and is_kong(action)):
            return action
    if view.offer:
        return PASS
    kinds = loosest(now.spare or held_once(view.counts), view.counts, favoured)
    return discard(view, kinds, seed)


def _nearest_plan(view: SeatView, counts: Counts, melds: tuple[Meld, ...]) -> tuple[Reach, KindSet]:
    """The reach of the nearest plan, and the kinds that the other likely plans would keep."""
    held = layers_of(counts)
    # Tiles that this claim would take from the hand are not yet among those seen, nor to be had.
    gone = view.seen_counts + view.counts - counts
    to_be_had = _ALL_TILES - gone
    live = held_once(to_be_had - counts)
    fewest, useful, spare, favoured = _NO_PLAN, 0, 0, 0
    if not melds:
        pairs = seven_pairs(counts)
        if pairs.missing <= 3 and (pairs.useful & live).bit_count() >= pairs.missing:
            fewest, useful, spare = pairs
    for lacking, (fixed, free_sets, uses) in _likely_plans(view, melds, counts, held, to_be_had):
        favoured |= fixed
        if lacking > fewest:
            continue
        rest = reach(counts - counts_in(fixed & held), free_sets, uses)
        missing = lacking + rest.missing
        if rest.missing and not rest.useful & live:  # the hand must first change its wait
            missing += 1
            rest = rest._replace(spare=held_once(counts - counts_in(fixed & held)))
        if missing < fewest:
            fewest, useful, spare = missing, rest.useful | held_once(fixed & ~held), rest.spare
        elif missing == fewest:  # keep to both plans for as long as a tile is spare in both
            useful |= rest.useful | held_once(fixed & ~held)
            spare = spare & rest.spare or spare
    if fewest == _NO_PLAN:
        spare = reach(counts, 4 - len(melds)).spare
    return Reach(fewest, useful, spare), favoured


def _likely_plans(
    view: SeatView, melds: tuple[Meld, ...], counts: Counts, held: Layers, to_be_had: Counts
) -> list[tuple[int, Plan]]:
    """Those that can still be made and are worth a closer look, with the fixed tiles they lack."""
    plans = plans_after(melds)
    absent, dead = ~held, ~layers_of(to_be_had)
    likely = [
        ((plan[0] & absent).bit_count(), plan) for plan in plans.of_chows if not plan[0] & dead
    ]
    likely.sort()
    del likely[_PLANS_TRIED:]

    setting = view.setting
    winds = ONE[FIRST_WIND + setting.seat_winds[view.seat.turn].turn]
    winds |= ONE[FIRST_WIND + setting.prevailing.turn]
    for meld in melds:
        counts += 2 * ONE[meld.tiles[0] // 4] if meld.tiles[0] >= 4 * FIRST_WIND else 0
    for kind in members(held_twice(counts) & (_DRAGONS | winds)):
        for plan in plans.with_pung[kind]:
            if not plan.fixed & dead:
                likely.append(((plan.fixed & absent).bit_count(), plan))
    return likely
