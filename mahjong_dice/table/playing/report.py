"""A hand in play and its result, as text that reads well aloud."""

from collections.abc import Iterator

from mahjong_dice.errors import listing
from mahjong_dice.game.kinds import tile_of
from mahjong_dice.game.position import HandResult
from mahjong_dice.game.view import SeatView
from mahjong_dice.render.words import counted
from mahjong_dice.rules.choices import BreakEffect
from mahjong_dice.table.playing import notes
from mahjong_dice.table.playing.hint import Hint
from mahjong_dice.table.playing.notes import after_discarding, dora_tiles
from mahjong_dice.table.playing.tile_names import Red, melds_words, tile_words, tiles_words
from mahjong_dice.table.playing.waits import waits_by_hindrance
from mahjong_dice.table.view import Discard, PlayView, View
from mahjong_dice.table.words import player_title

_NEXT_BEST = 3


def hand_line(view: SeatView) -> str:
    sets = f" Sets: {melds_words(view.melds, view.red_fives)}." if view.melds else ""
    return f"{tiles_words(view.tiles, view.red_fives)}.{sets}"


def waiting_line(own: SeatView) -> str:
    """What the hand waits for without a tile just drawn. Empty if not ready."""
    if own.drawn is not None:
        own = after_discarding(own, own.drawn)
    groups = waits_by_hindrance(own).items()
    told = [tiles_words(tiles, ()) + (f" ({why})" if why else "") for why, tiles in groups]
    return f"You wait for {listing(told)}." if told else ""


def stakes_line(own: SeatView) -> str:
    """What this hand's scoring hangs on: its dora, counters and sticks, and the broken wall."""
    parts, setting = [], own.setting
    if own.riichi:
        parts.append(f"Dora: {tiles_words(dora_tiles(own.indicators), ())}.")
    if lying := notes.on_the_table(own):
        parts.append(f"On the table: {listing(lying)}.")
    if setting.rules.break_decides is BreakEffect.WAREME:
        parts.append(f"{setting.broken_wall.title()} wins and pays double.")
    if setting.rules.break_decides is BreakEffect.SCORING_WINDS:
        parts.append(f"{own.seat.title()} scores as {setting.seat_winds[own.seat.turn].title()}.")
    return " ".join(parts)


def table_lines(view: View, play: PlayView) -> Iterator[str]:
    """All that lies face up."""
    own, red = play.own, play.own.red_fives
    left = counted(own.tiles_left, "tile")
    yield f"{own.setting.prevailing.title()} round, {left} to draw. {stakes_line(own)}".strip()
    for seat, player, shown in zip(
        view.scene.rules.players, view.scene.lineup, own.shown, strict=True
    ):
        facts = [counted(own.scores[seat], "point"), *notes.seat_marks(own, seat)]
        if own.setting.bonus_tiles:
            facts.append(counted(len(shown.flowers), "flower"))
        discards = ", ".join(_discard_words(discard, red) for discard in play.rivers[seat])
        yield (
            f"{seat.title()}, {player_title(view, player)}: {', '.join(facts)}. "
            f"Sets: {melds_words(shown.melds, red) or 'none'}. Discards: {discards or 'none'}."
        )


def _discard_words(discard: Discard, red: Red) -> str:
    remarks = ["riichi"] if discard.is_riichi else []
    if discard.claimed_by:
        remarks.append(f"claimed by {discard.claimed_by.title()}")
    words = tile_words(discard.tile, red)
    return f"{words} ({', '.join(remarks)})" if remarks else words


def result_lines(view: View, own: SeatView, result: HandResult) -> Iterator[str]:
    """Each winning hand laid open, what it scores for, and the payments."""
    red = own.red_fives
    for win in result.wins:
        whose = f"{win.seat.title()}'s" if len(result.wins) > 1 else "The"
        sets = f" Sets: {melds_words(win.melds, red)}." if win.melds else ""
        last = "" if win.is_by_flowers else f", and {tile_words(win.tile, red)}"
        yield f"{whose} hand: {tiles_words(win.tiles, red)}{last}.{sets}"
        if win.ura_indicators:
            yield f"Ura dora: {tiles_words(dora_tiles(win.ura_indicators), ())}."
        for pattern in win.patterns:
            yield f"  {pattern.title}, {pattern.value}: {pattern.meaning}"
        if win.working:
            yield win.working
    if not result.wins:
        yield from notes.draw_notes(own, result)
    for seat, player in zip(view.scene.rules.players, view.scene.lineup, strict=True):
        who = f"{seat.title()}, {player_title(view, player)}"
        yield f"{who}: {result.changes[seat]:+}, now {own.scores[seat]}."


def hint_lines(hint: Hint) -> Iterator[str]:
    """The best choice and the next few. Against a threat every discard is told, with its risk."""
    best, *others = hint.options
    helpful = ", ".join(f"{tile_of(kind).name} ({left} unseen)" for kind, left in best.helpful)
    yield f"Hint: {best.words}" + (f" These help: {helpful}." if helpful else "")
    for option in others[:_NEXT_BEST]:
        yield f"Next: {option.words}"
    for option in others[_NEXT_BEST:]:
        if option.danger:
            yield f"Next: {option.name}. {option.danger}"
