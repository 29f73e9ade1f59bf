"""The screen that shows a sitting. By itself it replays one; playing adds keys to it."""

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Resize
from textual.screen import Screen
from textual.widget import Widget

from mahjong_dice.errors import InputError
from mahjong_dice.fairness.report.odds import table_name
from mahjong_dice.sitting.controller import Controller
from mahjong_dice.sitting.narration import match_position
from mahjong_dice.sitting.state import State
from mahjong_dice.sitting.tally import Tally
from mahjong_dice.sitting.view import View
from mahjong_dice.tui.animation import Animation
from mahjong_dice.tui.board import draw_board
from mahjong_dice.tui.canvas import fit
from mahjong_dice.tui.footer import Keys
from mahjong_dice.tui.hands import draw_hands, draw_recent
from mahjong_dice.tui.panel import Bars, draw_verdicts

if TYPE_CHECKING:
    from mahjong_dice.tui.graph import Graph

_FRAME_SECONDS = 0.06
_PAUSE_FRAMES = 8


class Drawing(Widget):
    """Text drawn afresh for the room that the widget has."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Text], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render(self) -> Text:
        return self._draw(self.size.width, self.size.height)


class TableScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "step", "Step", tooltip="Take the next step"),
        Binding("h,enter", "hand", "Hand", tooltip="Play on to the end of the hand"),
        Binding("a", "auto", "Auto", tooltip="Run on automatically, or stop"),
        Binding("escape", "skip", "Skip", False, tooltip="Skip this animation and stop running on"),
        Binding("s", "animation", "Animation", False, tooltip="Turn animation off or on"),
        Binding("v", "by_player", "By player", False, tooltip="Tally by wind or by player"),
        Binding("g", "graph", "Graph", False, tooltip="Show or hide the convergence plot"),
        Binding("down", "scroll_panel(1)", "Down", False, tooltip="Scroll the fairness panel down"),
        Binding("up", "scroll_panel(-1)", "Up", False, tooltip="Scroll the fairness panel up"),
    ]

    def __init__(self, controller: Controller, *, plain: bool, animated: bool) -> None:
        super().__init__()
        self.controller, self.animation = controller, Animation(controller.view)
        controller.on_view = self.animation.show
        self.plain, self.animated = plain, animated
        self.by_player = self.running_on = False
        self._pause = 0
        self._graph: Graph | None = None
        self._wants_graph: bool | None = None
        self._drawn: View | None = None

    def remark(self) -> str:
        """A few words at the right of the header."""
        return "replay, typed" if self.state.typed else "replay"

    def tell(self, command: Callable[[], object]) -> None:
        """Give the controller a command, and show what comes of it."""
        try:
            command()
        except InputError as error:
            self.running_on = False
            self.notify(str(error), severity="error", markup=False)
        self.redraw()

    def compose(self) -> ComposeResult:
        yield Drawing(self._header, "header")
        with Horizontal(id="body"):
            with Vertical(id="left"):
                yield Drawing(self._board, "board")
                yield Drawing(lambda w, _: draw_hands(self.state, self.animation.frame, w), "hands")
                yield Drawing(lambda w, _: draw_recent(self.view.tallies.recent, w), "recent")
            with Vertical(id="panel"):
                yield Drawing(lambda *_: draw_verdicts(self.tally), "verdicts")
                with VerticalScroll(id="scroll", can_focus=False):
                    yield Drawing(self._bars, "bars")
        yield Drawing(lambda *_: Text(self.animation.frame.caption), "caption")
        yield Keys()

    @property
    def view(self) -> View:
        return self.controller.view

    @property
    def state(self) -> State:
        return self.view.state

    @property
    def tally(self) -> Tally:
        return self.view.tallies.current

    def on_mount(self) -> None:
        self._timer = self.set_interval(_FRAME_SECONDS, self._tick, pause=True)

    def on_resize(self, event: Resize) -> None:
        width, height = event.size
        self.set_class(width >= 100, "wide")
        self.set_class(height >= 30, "tall")
        self.query_one(Keys).fit(width)
        self.call_after_refresh(self.redraw, everything=True)

    def redraw(self, *, everything: bool = False) -> None:
        if not self.animated:
            self.animation.skip()
        if self.animation.waiting or self.running_on:
            self._timer.resume()
        changed, self._drawn = everything or self._drawn is not self.view, self.view
        for drawing in self.query(Drawing):
            if drawing.id not in ("verdicts", "bars"):
                drawing.refresh()
            elif changed:
                drawing.refresh(layout=True)
        if changed:
            self._redraw_graph()

    @property
    def shows_graph(self) -> bool:
        """Unless the user has chosen, it appears once there is room and something to plot."""
        if self._wants_graph is not None:
            return self._wants_graph
        return self.size.height >= 36 and self.tally.hands >= 10

    @work(exclusive=True, group="graph")
    async def _redraw_graph(self) -> None:
        self.set_class(self.shows_graph, "graphed")
        if not self.shows_graph:
            return
        if self._graph is None:
            module = await asyncio.to_thread(import_module, "mahjong_dice.tui.graph")
            self._graph = module.Graph()
            self.query_one("#panel").mount(self._graph)
        self._graph.call_later(self._graph.show_tally, self.tally)

    def action_step(self) -> None:
        self.animation.skip()
        self.tell(self.controller.step)

    def action_hand(self) -> None:
        self.animation.skip()
        self.tell(self.controller.open_hand)

    def action_auto(self) -> None:
        self.running_on = not self.running_on
        self.redraw()

    def action_skip(self) -> None:
        self.running_on = False
        self.animation.skip()
        self.redraw()

    def action_animation(self) -> None:
        self.animated = not self.animated
        self.notify(f"Animation is {'on' if self.animated else 'off'}.", timeout=2)
        self.redraw()

    def action_by_player(self) -> None:
        self.by_player = not self.by_player
        self.redraw(everything=True)

    def action_graph(self) -> None:
        self._wants_graph = not self.shows_graph
        self.redraw(everything=True)

    def action_scroll_panel(self, rows: int) -> None:
        self.query_one("#scroll").scroll_relative(y=rows, animate=False)

    def _tick(self) -> None:
        if self.animation.waiting:
            if self.animation.tick():
                self.redraw()
        elif not self.running_on:
            self._timer.pause()
        elif self._pause:
            self._pause -= 1
        elif self.app.screen is self:
            self.tell(self._run_on)

    def _run_on(self) -> None:
        if self.animated:
            self._pause = _PAUSE_FRAMES
            self.running_on = self.controller.step_by_chance()
        else:
            self.running_on = self.controller.open_hand_by_chance()

    def _header(self, width: int, _: int) -> Text:
        right = "  ".join(
            [match_position(self.state), "AUTO" if self.running_on else self.remark()]
        )
        left = Text(fit(table_name(self.tally.odds), max(width - len(right) - 2, 12)), "bold")
        left.pad_right(max(width - left.cell_len - len(right), 1))
        return left + right

    def _board(self, width: int, height: int) -> Text:
        return draw_board(self.state, self.animation.frame, width, height, plain=self.plain)

    def _bars(self, *_: int) -> Text:
        # Its own width is not known while its height is being measured.
        width = self.query_one("#scroll").scrollable_content_region.width
        bars = Bars(self.state, self.tally, width, by_player=self.by_player).draw(
            airy=self.size.height >= (46 if self.shows_graph else 30)
        )
        bars.no_wrap, bars.overflow = True, "crop"
        return bars
