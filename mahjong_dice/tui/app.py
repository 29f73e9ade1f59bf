"""The application: its theme, its help, its command palette and its ASCII mode."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.app import App, SystemCommand
from textual.binding import ActiveBinding, Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from mahjong_dice.render.glyphs import to_ascii
from mahjong_dice.sitting.events import Event
from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.tui.help import HelpScreen
from mahjong_dice.tui.play import PlayScreen
from mahjong_dice.tui.replay import ReplayScreen


class _AsciiFilter(LineFilter):
    """Catches every screen's borders, scroll bars and plots in one place."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class _StyleEverything(LineFilter):
    """textual-plot leaves blanks without a style, on which Textual's NO_COLOR filter fails."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style or Style.null(), control) for text, style, control in segments]


class TableApp(App[None]):
    TITLE = "mahjong-dice"
    CSS_PATH = "table.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "toggle_dark", "Light or dark", False, tooltip="Switch light and dark"),
        Binding(
            "question_mark", "help", "Help", tooltip="Show the keys, and how to read the table"
        ),
        Binding("q", "quit", "Quit", tooltip="Leave the table; --resume carries on"),
    ]

    def __init__(
        self,
        sitting: Sitting,
        source: Recorder | Iterator[Event],
        *,
        ascii_only: bool = False,
        animation: bool = True,
    ) -> None:
        """With a recorder the sitting is played; with a record's events it is replayed."""
        self._ascii = [_AsciiFilter()] if ascii_only else []
        super().__init__()
        self.sitting, self._source = sitting, source
        self._look = {"plain": ascii_only, "animation": animation}

    def get_default_screen(self) -> Screen[None]:
        if isinstance(self._source, Recorder):
            return PlayScreen(self.sitting, self._source, **self._look)
        return ReplayScreen(self.sitting, self._source, **self._look)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*[_StyleEverything()] * self.no_color, *super().get_line_filters(), *self._ascii]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for active in _described(screen):
            binding = active.binding
            run = partial(self.run_action, binding.action, active.node)
            about = f"{binding.tooltip} ({self.get_key_display(binding)})"
            yield SystemCommand(binding.description, about, run)
        yield from (c for c in super().get_system_commands(screen) if c.title == "Theme")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Textual's palette fails where it has no room for a list.
        return action != "command_palette" or (self.size.width >= 30 and self.size.height >= 12)

    def action_help(self) -> None:
        keys = [
            (self.get_key_display(a.binding), a.binding.tooltip) for a in _described(self.screen)
        ]
        keys.append(("ctrl+p", "Find any action in the command palette"))
        self.push_screen(HelpScreen(keys, self.sitting.state.rules))


def _described(screen: Screen[Any]) -> list[ActiveBinding]:
    """The product's own keys, one for each action: those that have a tooltip."""
    by_action: dict[str, ActiveBinding] = {}
    for key, active in screen.active_bindings.items():
        if active.binding.tooltip and not key.startswith("ctrl+"):
            by_action.setdefault(active.binding.action, active)
    return list(by_action.values())
