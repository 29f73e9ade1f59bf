"""How riichi narrows and widens the common choices."""

from mahjong_dice.game.actions import WIN, Action, ActionKind
from mahjong_dice.game.kinds import (
    FIRST_WIND,
    ONE,
    ORPHANS,
    Counts,
    chow_partners,
    counts_of,
    kind_of,
    kinds_held,
)
from mahjong_dice.game.match import STICK
from mahjong_dice.game.position import Held, Offer, Position, Setting
from mahjong_dice.game.riichi_table import RiichiTable
from mahjong_dice.game.shapes import is_sets_and_pair
from mahjong_dice.game.view import SeatView, view_of
from mahjong_dice.traditions.riichi import shapes

MOST_KONGS = 4
_MOST_BANNED = 7  # after a chow: three more of the claimed kind, and four at its other end
_KONGS = (ActionKind.KONG, ActionKind.CONCEALED_KONG, ActionKind.ADDED_KONG)


def table_of(position: Position) -> RiichiTable:
    assert position.riichi is not None
    return position.riichi


def kongs_by_seat(position: Position) -> list[int]:
    return [sum(meld.kind in _KONGS for meld in held.melds) for held in position.held]


def is_furiten(view: SeatView) -> bool:
    """Whether a seat between its turns may not win on a discard."""
    if view.riichi is None or len(view.tiles) % 3 != 1:
        return False
    return bool(shapes.waits(view.counts, view.melds) & view.riichi.barred[view.seat.turn])


def can_pay_for_riichi(setting: Setting, seat: int) -> bool:
    """Whether the seat has the points for the stick, or the rule lets it owe them."""
    return not setting.rules.scoring.riichi_needs_points or setting.scores[seat] >= STICK


def in_own_turn(position: Position, common: tuple[Action, ...]) -> tuple[Action, ...]:
    """The common choices that riichi allows, and then its own."""
    table, held = table_of(position), position.held[position.turn]
    if _has_all_kongs(position):
        common = tuple(action for action in common if action.kind not in _KONGS)
    if table.declarations[position.turn]:
        with_drawn = [one for one in common if not one.tiles or position.drawn in one.tiles]
        return tuple(one for one in with_drawn if _leaves_hand_as_declared(position, one))
    # A declaration needs a concealed hand, and one more draw to come.
    if len(position.wall.live) >= len(position.held) and shapes.is_concealed(held.melds):
        if can_pay_for_riichi(position.setting, position.turn):
            common += _declarations(held)
    if position.setting.rules.scoring.aborted_hands and _has_nine_orphans(position):
        common += (Action(ActionKind.ABORT),)
    return common


def may_rob_concealed_kong(position: Position, seat: int, offer: Offer, action: Action) -> bool:
    """Only Thirteen Orphans may rob one, and only if the rule allows it."""
    if not position.setting.rules.scoring.orphans_rob_concealed_kong:
        return False
    counts = position.held[seat].counts + ONE[kind_of(offer.tile)]
    return shapes.is_thirteen_orphans(counts) and may_claim(position, seat, offer, action)


def swap_calls(claimed: int, own: list[int]) -> set[int]:
    """The kinds that may not be discarded straight after a claim: those that make the same set.

    After 3 is claimed with 4 and 5, they are 3 and 6.
    """
    low, high = min(own), max(own)
    if high != low + 1 or claimed >= FIRST_WIND:
        return {claimed}
    return {kind for kind in (low - 1, high + 1) if kind // 9 == low // 9}


def four_kongs_abort(position: Position) -> bool:
    """Whether the hand ends with this discard, unless somebody wins on it."""
    if not _has_all_kongs(position) or not position.setting.rules.scoring.aborted_hands:
        return False
    return max(kongs_by_seat(position)) < MOST_KONGS


def _has_all_kongs(position: Position) -> bool:
    # This is asked in every turn, and the indicators are quicker to count than the kongs.
    if len(table_of(position).indicators) < MOST_KONGS:
        return False
    return sum(kongs_by_seat(position)) == MOST_KONGS


def may_claim(position: Position, seat: int, offer: Offer, action: Action) -> bool:
    if action == WIN:
        return not is_furiten(view_of(position, seat))
    if table_of(position).declarations[seat] or four_kongs_abort(position):
        return False
    if action.kind is ActionKind.KONG:
        return not _has_all_kongs(position)
    if len(position.held[seat].tiles) > _MOST_BANNED + 2:
        return True
    banned = swap_calls(kind_of(offer.tile), [kind_of(tile) for tile in action.tiles])
    kept = (tile for tile in position.held[seat].tiles if tile not in action.tiles)
    return any(kind_of(tile) not in banned for tile in kept)


def _declarations(held: Held) -> tuple[Action, ...]:
    """One for each discard that leaves the hand ready."""
    kinds = shapes.discards_to_try(held.counts)
    if not kinds:
        return ()
    return tuple(
        Action(ActionKind.RIICHI, (tile,))
        for tile in held.tiles
        if kinds & ONE[tile // 4] and shapes.waits(held.counts - ONE[tile // 4], held.melds)
    )


def _leaves_hand_as_declared(position: Position, action: Action) -> bool:
    """The drawn tile may win, be discarded, or make a kong of what could only be a pung."""
    if action.kind is ActionKind.DISCARD or action == WIN:
        return True
    held, kind = position.held[position.turn], kind_of(action.tiles[0])
    declared = held.counts - ONE[kind]
    waits = shapes.waits(declared, held.melds)
    return not any(_reads_as_chow(declared + one, kind) for one in ONE if one & waits)


def _reads_as_chow(complete: Counts, kind: int) -> bool:
    """Whether some reading of a complete hand has a tile of `kind` in a chow."""
    held = kinds_held(complete)
    chows = (counts_of((kind, low, high)) for low, high in chow_partners(kind))
    return any(chow & held == chow and is_sets_and_pair(complete - chow) for chow in chows)


def _has_nine_orphans(position: Position) -> bool:
    kinds = kinds_held(position.held[position.turn].counts)
    if (kinds & ORPHANS).bit_count() < 9:
        return False
    return view_of(position, position.turn).is_first_turn
