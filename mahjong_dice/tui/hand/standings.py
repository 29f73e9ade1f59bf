"""The standings of a match, beside what the dice did."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from mahjong_dice.sitting.playing.report import standings_report
from mahjong_dice.sitting.state import State
from mahjong_dice.tui.dialogs import CANCEL, Dialog, dialog_box


class StandingsDialog(Dialog[bool]):
    """Gives True if the user wants another match, which `again` offers."""

    BINDINGS: ClassVar[list[BindingType]] = [CANCEL, Binding("enter", "go_on", "Go on")]

    def __init__(self, state: State, *, again: bool = False) -> None:
        super().__init__()
        self._state, self._again = state, again

    def compose(self) -> ComposeResult:
        title = "The match is over" if self._state.match_is_over else "The match so far"
        keys = "enter: another match   esc: back to the table" if self._again else "esc: close"
        with dialog_box(title, keys):
            yield Static(standings_report(self._state))

    def action_go_on(self) -> None:
        self.dismiss(self._again)
