"""A match's places and results, over a graph of its scores from hand to hand."""

from itertools import pairwise
from pathlib import Path
from typing import ClassVar, cast

from rich.align import Align
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from mahjong_dice.render.words import counted
from mahjong_dice.table.playing.words import name_at
from mahjong_dice.table.report import standings_table, walls_chosen
from mahjong_dice.table.standings import counted_lines, match_standings, score_history
from mahjong_dice.table.view import View
from mahjong_dice.table.words import score_words
from mahjong_dice.tui.canvas import CHALK, GOLD, SHADOW, Canvas, Pixel, fit
from mahjong_dice.tui.dialogs import CANCEL, Closable
from mahjong_dice.tui.inputs import REPEAT_SECONDS, OrderedApp
from mahjong_dice.tui.sitting_screen import Drawing, ReviewAsked

_INKS = (GOLD, "#7cc4ff", "#ff9d8c", "#d9b3ff")
_PLACES = ("first", "second", "third", "fourth")
_AXIS, _NAMES = 8, 14  # the columns to the left and to the right of the graph
_TALLEST = 28


class StandingsScreen(Closable[bool]):
    """With `again` it offers another match, and closes with True for one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        CANCEL,
        Binding("enter", "go_on", "Go on"),
        Binding("v", "review", "Review"),
    ]

    def __init__(self, view: View, record: Path | None, *, again: bool = False) -> None:
        """With a `record` it offers a review of the hands that were played out."""
        super().__init__()
        self._view, self._again = view, again
        self._record = record if any(line.was_played_out for line in view.scene.lines) else None

    def compose(self) -> ComposeResult:
        view, scene = self._view, self._view.scene
        self._shown_at = cast(OrderedApp, self.app).now()
        yield Static(Text(_title(view)), id="title")
        table = standings_table(view, match_standings(scene), scored=True, has_walls=True)
        yield Static(Align.center(table))
        yield Drawing(lambda *size: draw_scores(view, *size), "scores")
        yield Static(walls_chosen(scene, [line.wall for line in counted_lines(scene) if line.wall]))
        keys = "enter: another match   esc: the dice table   q: leave"
        review = "v: review your play   " if self._record else ""
        yield Static(review + (keys if self._again else "esc: close"), id="keys")

    def action_review(self) -> None:
        if self._record:
            match = len(self._view.scene.earlier_sheets) + 1
            self.app.post_message(ReviewAsked(self._record, match))

    def action_go_on(self) -> None:
        if not (
            self._again and cast(OrderedApp, self.app).is_stray(self._shown_at, REPEAT_SECONDS)
        ):
            self.dismiss(self._again)


def _title(view: View) -> str:
    scene, match = view.scene, view.scene.sheet.match
    hands = counted(len(counted_lines(scene)), "hand")
    if not match.is_over:
        return f"The match so far, after {hands}"
    if not view.is_you(view.player):
        return f"The match is over, after {hands}"
    place = match.places[view.player]
    equal = "equal " if match.places.count(place) > 1 else ""
    return f"The match is over: you finish {equal}{_PLACES[place - 1]}, after {hands}"


def draw_scores(view: View, width: int, height: int) -> Text:
    """A line for each player. It ends in their place and their name."""
    scene, canvas, match = view.scene, Canvas(width, height), view.scene.sheet.match
    history = score_history(scene)
    low, high = min(map(min, history)), max(map(max, history))
    columns, rows = width - _AXIS - _NAMES, min(height - 2, _TALLEST)
    if len(history) < 2 or columns < 2 or rows < len(match.places):
        return canvas.text()
    top = (height - rows) // 2

    def pixel_row(score: float) -> int:
        """Each row of the terminal has two pixels."""
        share = (high - score) / (high - low) if high > low else 0.5
        return 2 * top + round(share * (2 * rows - 1))

    start = scene.rules.match.start
    canvas.put(_AXIS, pixel_row(start) // 2, "·" * columns, f"dim {CHALK}")
    for score in (start, low, high):
        canvas.put(0, pixel_row(score) // 2, score_words(score, scene.rules).rjust(_AXIS - 1))
    xs = [_AXIS + hand * (columns - 1) // (len(history) - 1) for hand in range(len(history))]
    players = sorted(range(len(match.places)), key=lambda player: match.places[player])
    pixels: dict[tuple[int, int], Pixel] = {}
    for player in reversed(players):
        points = [(x, pixel_row(scores[player])) for x, scores in zip(xs, history, strict=True)]
        for (x, y), (next_x, next_y) in pairwise(points):
            steps = max(next_x - x, abs(next_y - y), 1)
            for step in range(steps + 1):
                across, down = (next_x - x) * step / steps, (next_y - y) * step / steps
                pixels[x + round(across), y + round(down)] = Pixel(_INKS[player])
    canvas.paint(pixels)
    row = top - 1
    for number, player in enumerate(players):
        lowest = top + rows - (len(players) - number)  # so that the names below it fit
        row = min(max(pixel_row(history[-1][player]) // 2, row + 1), lowest)
        name = f"{match.places[player]}. {name_at(view, scene.seat_of(player))}"
        canvas.put(_AXIS + columns + 1, row, fit(name, _NAMES - 1), f"bold {_INKS[player]}")
    canvas.fill(_AXIS, top, columns, rows, SHADOW)
    return canvas.text()
