"""A recorded sitting, step by step: the record supplies each event."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType

from mahjong_dice.errors import InputError
from mahjong_dice.sitting.events import Event
from mahjong_dice.sitting.report import event_sentence
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.tui.stage import STAGE_KEYS, Stage


class ReplayScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = STAGE_KEYS

    def __init__(
        self, sitting: Sitting, script: Iterator[Event], *, plain: bool, animation: bool
    ) -> None:
        super().__init__(sitting, plain=plain, animation=animation)
        self._script = script

    def supply(self) -> bool:
        before = self.state
        try:
            event = next(self._script)
            self.sitting.do(event)
        except (StopIteration, InputError) as stop:
            self.director.say(str(stop) or "The record ends here.")
            return False
        self.director.follow(event, event_sentence(event, before, self.state))
        return True

    def remark(self) -> str:
        return "replay, typed" if self.state.typed else "replay"
