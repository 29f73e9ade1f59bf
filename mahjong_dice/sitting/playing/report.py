"""A hand in play, its result and the standings, as text that reads well aloud."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from mahjong_dice.errors import listing
from mahjong_dice.fairness.odds import exact_odds
from mahjong_dice.fairness.report.odds import exact_sentence
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import tile_of
from mahjong_dice.game.play.position import HandResult
from mahjong_dice.game.play.view import SeatView
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, paragraphs
from mahjong_dice.render.words import counted
from mahjong_dice.sitting.playing.hint import Hint
from mahjong_dice.sitting.playing.narration import player_title, tiles_words
from mahjong_dice.sitting.playing.standings import standings
from mahjong_dice.sitting.playing.view import PlayView
from mahjong_dice.sitting.state import State


def hand_line(view: SeatView) -> str:
    sets = f" Sets: {_melds_words(view.melds)}." if view.melds else ""
    return f"{tiles_words(view.tiles)}.{sets}"


def table_lines(state: State, play: PlayView) -> Iterator[str]:
    """All that lies face up."""
    own = play.own
    yield f"{own.setting.prevailing.title()} round, {counted(own.tiles_left, 'tile')} to draw."
    for seat, player, shown in zip(state.rules.players, state.lineup, own.shown, strict=True):
        discards = ", ".join(tiles_words([tile]) for tile in shown.discards)
        yield (
            f"{seat.title()}, {player_title(state, player)}: "
            f"{counted(state.score(player), 'point')}, {counted(len(shown.flowers), 'flower')}. "
            f"Sets: {_melds_words(shown.melds) or 'none'}. Discards: {discards or 'none'}."
        )


def hint_line(hint: Hint) -> str:
    helpful = ", ".join(f"{tile_of(kind).name} ({left} unseen)" for kind, left in hint.helpful)
    return " ".join(["Hint:", *hint.sentences]) + (f" These help: {helpful}." if helpful else "")


def result_lines(state: State, result: HandResult) -> Iterator[str]:
    """Each winning hand laid open, what it scores for, and the payments."""
    for win in result.wins:
        sets = f" Sets: {_melds_words(win.melds)}." if win.melds else ""
        yield f"The hand: {tiles_words(win.tiles)}, and {tiles_words([win.tile])}.{sets}"
        for pattern in win.patterns:
            yield f"  {pattern.title}, {pattern.value}: {pattern.meaning}"
    for seat, player in zip(state.rules.players, state.lineup, strict=True):
        who = f"{seat.title()}, {player_title(state, player)}"
        yield f"{who}: {result.changes[seat]:+}, now {state.score(player)}."


def standings_report(state: State) -> RenderableType:
    table = grid("", "Player", "Points", "Wins", "Dealt in", "Own wall", "Expected", left=2)
    for row in standings(state):
        counts = (row.wins, row.deal_ins, row.walls)
        add_row(
            table,
            f"{row.place}.",
            player_title(state, row.player),
            f"{row.points:+}",
            *map(str, counts),
            f"{float(row.expected_walls):.1f}",
            style="bold" if row.place == 1 else "",
        )
    walls = [hand.wall for hand in state.played]
    chosen = [f"{wall.title()} {walls.count(wall)}" for wall in state.rules.layout.walls]
    return paragraphs(
        heading(f"Standings after {counted(len(state.played), 'hand')}"),
        lines(table, note("Own wall: how often the dice chose it, beside what their odds give.")),
        lines(
            f"Walls chosen, by seat: {listing(chosen)}.",
            f"The exact odds say: {exact_sentence(exact_odds(state.rules, state.dice))}",
        ),
    )


def standings_json(state: State) -> list[dict[str, Any]]:
    return [
        row._asdict()
        | {"player": state.name(row.player), "expected_walls": str(row.expected_walls)}
        for row in standings(state)
    ]


def _melds_words(melds: tuple[Meld, ...]) -> str:
    words = []
    for meld in melds:
        named = meld.tiles if meld.kind is ActionKind.CHOW else meld.tiles[:1]
        words.append(f"{meld.kind.words} of {tiles_words(named)}" if named else meld.kind.words)
    return "; ".join(words)
