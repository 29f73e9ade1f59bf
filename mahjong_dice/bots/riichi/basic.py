"""The basic bot: it races to riichi, claims only with a yaku in sight, and never defends."""

from mahjong_dice.bots.distance import Reach, nearest, reach
from mahjong_dice.bots.kind_sets import (
    HONOURS,
    KindSet,
    copies,
    held_once,
    held_thrice,
    held_twice,
    members,
)
from mahjong_dice.bots.riichi.routes import any_shape, open_routes, table_of
from mahjong_dice.bots.seat import (
    Holding,
    after_melding,
    discard,
    discardable,
    dora_of,
    holding_of,
    is_kong,
    loosest,
    melding_choices,
    sets_to_make,
    unseen,
    value_honours,
)
from mahjong_dice.game.actions import PASS, Action, ActionKind
from mahjong_dice.game.kinds import ONE
from mahjong_dice.game.view import SeatView
from mahjong_dice.traditions.riichi.shapes import is_concealed

_NO_YAKU = 2  # as bad as so many more missing tiles
_DRAWS_TO_REBUILD = 4  # with fewer, any wait is kept, since a draw pays ready hands


def decide(view: SeatView, seed: int) -> Action:
    if view.offer:
        return _claim(view)
    table = table_of(view)
    if table.declarations[view.seat.turn]:
        return view.choices[0]  # a kong that leaves its waits alone, or else the drawn tile
    dora = held_once(dora_of(view))
    if lone := _lone_honours(view) & ~dora:
        return discard(view, members(lone), seed)
    now = _reach(view, holding_of(view))
    if view.choices[0].kind is not ActionKind.DISCARD:  # kongs come first
        for kong in melding_choices(view):
            if _reach(view, after_melding(view, kong)).missing <= now.missing:
                return kong
    allowed = discardable(view)
    spare = now.spare & allowed or allowed
    if now.missing <= 1:
        return _to_be_ready(view, spare, allowed, seed)
    return discard(view, loosest(spare, view.counts, dora), seed)


def _lone_honours(view: SeatView) -> KindSet:
    """The single honours, if the hand has no set laid down and no choice but to discard."""
    if view.melds or len(view.choices) > len(view.tiles):
        return 0
    return held_once(view.counts) & ~held_twice(view.counts) & HONOURS


def _claim(view: SeatView) -> Action:
    assert view.offer is not None
    honours = value_honours(view, view.seat.turn)
    if not view.melds and not held_once(honours) & held_twice(view.counts):
        return PASS  # the usual case, settled quickly
    holding = holding_of(view)
    missing = _reach(view, holding).missing
    is_open = not is_concealed(view.melds)
    if missing == 1 and not is_open:
        return PASS
    for action in melding_choices(view):
        after = after_melding(view, action)
        if is_kong(action) or not (is_open or _han_lacking(view, after) <= 0):
            continue
        if _reach(view, after).missing < missing:
            return action
    return PASS


def _to_be_ready(view: SeatView, spare: KindSet, allowed: KindSet, seed: int) -> Action:
    """Take the widest wait that is not furiten, and declare riichi if that is allowed."""
    widths = _widths(view, spare, missing=1)
    if not widths and view.tiles_left // len(view.shown) >= _DRAWS_TO_REBUILD:
        widths = _widths(view, allowed, missing=2)
    if not widths:
        return discard(view, loosest(spare, view.counts), seed)
    widest = max(widths.values())
    action = discard(view, [kind for kind in widths if widths[kind] == widest], seed)
    riichi = Action(ActionKind.RIICHI, action.tiles)
    return riichi if riichi in view.choices else action


def _widths(view: SeatView, kinds: KindSet, missing: int) -> dict[int, int]:
    """The useful unseen tiles after each discard that leaves so many `missing` and no furiten."""
    hidden, thrown, holding = unseen(view), table_of(view).thrown[view.seat.turn], holding_of(view)
    widths = {}
    for kind in members(kinds):
        after = _reach(view, holding.without(kind))
        is_furiten = missing == 1 and after.useful & (thrown | ONE[kind])
        width = copies(hidden, after.useful & ~thrown)
        if after.missing == missing and width and not is_furiten:
            widths[kind] = width
    return widths


def _han_lacking(view: SeatView, holding: Holding) -> int:
    """How far the finished pungs of honours, laid down or not, fall short of the minimum."""
    pungs = held_thrice(holding.counts)
    for meld in holding.melds:
        pungs |= ONE[meld.tiles[0] // 4]
    han = copies(value_honours(view, view.seat.turn), pungs)
    return max(1, view.setting.rules.scoring.minimum) - han


def _reach(view: SeatView, holding: Holding) -> Reach:
    """How near the hand is to a win with a yaku."""
    counts = holding.counts
    if not holding.melds:
        return any_shape(counts, sets_to_make(view))
    usual, lacking = reach(counts, holding.sets), _han_lacking(view, holding)
    if lacking <= 0 or is_concealed(holding.melds):
        return usual
    ways = [way for han, way in open_routes(view, holding) if han >= lacking]
    return nearest([usual._replace(missing=usual.missing + _NO_YAKU), *ways])
