"""What a tradition adds to the table, in words: dora, waits, marks on a seat, and payments."""

from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import listing
from mahjong_dice.game.kinds import KINDS, ONE, count, counts_in_play, counts_of, kind_of
from mahjong_dice.game.match import STICK
from mahjong_dice.game.position import HandResult, replaced
from mahjong_dice.game.view import SeatView
from mahjong_dice.game.wall import TileIds, without
from mahjong_dice.render.words import counted
from mahjong_dice.rules.choices import BreakEffect
from mahjong_dice.table.playing.tile_names import tiles_words
from mahjong_dice.traditions.riichi.payments import PAID_AT_A_DRAW
from mahjong_dice.traditions.riichi.shapes import dora_after


def dora_tiles(indicators: TileIds) -> list[int]:
    """A tile of each kind that the indicators make dora; never a red five."""
    return [4 * dora_after(kind_of(tile)) + 1 for tile in indicators]


def seat_marks(view: SeatView, seat: Wind) -> list[str]:
    """What sets a seat apart in this hand: 'riichi', 'double', 'as West'."""
    setting, marks = view.setting, []
    if view.riichi and view.riichi.declarations[seat.turn]:
        marks.append("riichi")
    if setting.rules.break_decides is BreakEffect.WAREME and seat is setting.broken_wall:
        marks.append("×2")
    if setting.rules.break_decides is BreakEffect.SCORING_WINDS:
        marks.append(f"as {setting.seat_winds[seat.turn].title()}")
    return marks


def on_the_table(view: SeatView) -> list[str]:
    """Riichi's counters and sticks: ['2 counters', '1 stick']."""
    if view.riichi is None or view.result:
        return []
    _, counters, sticks = view.setting.carried
    lying = {"counter": counters, "stick": sticks + view.riichi.sticks}
    return [counted(number, thing) for thing, number in lying.items() if number]


def draw_notes(view: SeatView, result: HandResult) -> list[str]:
    """Why points change hands although nobody won. Empty if none can."""
    if view.riichi is None:
        return []
    players, notes = view.setting.players, []
    if result.nagashi:
        who = listing(seat.title() for seat in result.nagashi)
        notes.append(f"A mangan to {who}, for discarding only 1s, 9s and honours.")
    elif len(result.ready) == len(players):
        notes.append("All are ready, so nobody pays.")
    elif result.ready:
        ready = listing(seat.title() for seat in result.ready)
        each = " each" if len(result.ready) > 1 else ""
        gain = PAID_AT_A_DRAW // len(result.ready)
        notes.append(f"Ready, for {gain:,}{each} from the rest: {ready}.")
    elif not result.aborted:
        notes.append("Nobody is ready, so nobody pays.")
    if staked := [seat.title() for seat in players if view.riichi.stake(seat.turn)]:
        notes.append(f"{listing(staked)} staked {STICK:,}, for the next winner.")
    return notes


def waited_tiles(view: SeatView) -> list[int]:
    """A tile of each kind that a seat between its turns waits for. A fifth copy is no wait."""
    if len(view.tiles) % 3 != 1:
        return []
    owned = view.counts + counts_of(kind_of(tile) for meld in view.melds for tile in meld.tiles)
    outside = counts_in_play(view.setting.rules) - owned
    is_complete = view.setting.tradition.is_complete
    kinds = (kind for kind in range(KINDS) if count(outside, kind))
    return [4 * k + 1 for k in kinds if is_complete(view.counts + ONE[k], len(view.melds))]


def why_furiten(view: SeatView) -> str:
    """Why a seat between its turns may not win on a discard. Empty if it may."""
    if view.riichi is None:
        return ""
    seat, waited = view.seat.turn, waited_tiles(view)
    if thrown := [tile for tile in waited if ONE[kind_of(tile)] & view.riichi.thrown[seat]]:
        return f"you discarded {tiles_words(thrown[:1], ())}, which you wait for"
    if not any(ONE[kind_of(tile)] & view.riichi.barred[seat] for tile in waited):
        return ""
    since = "your riichi" if view.riichi.declarations[seat] else "your last turn"
    return f"you let a winning tile pass since {since}"


def after_discarding(view: SeatView, tile: int) -> SeatView:
    """Enough of the next view to tell what the seat would wait for, and what would hinder it."""
    seat, one, table = view.seat.turn, ONE[kind_of(tile)], view.riichi
    if table:
        thrown = table.thrown[seat] | one
        barred = table.barred[seat] | one if table.declarations[seat] else thrown
        table = table._replace(
            thrown=replaced(table.thrown, seat, thrown), barred=replaced(table.barred, seat, barred)
        )
    shown = view.shown[seat]._replace(discards=(*view.shown[seat].discards, tile))
    return view._replace(
        tiles=without(view.tiles, tile),
        counts=view.counts - one,
        drawn=None,
        after_kong=False,
        shown=replaced(view.shown, seat, shown),
        riichi=table,
    )
