"""Which of the sitting's steps are on screen, and the frames still to be shown."""

from collections import deque
from dataclasses import replace

from mahjong_dice.game.steps import Broken, Step
from mahjong_dice.sitting.events import Bulk, Drew, Event, Tossed, Undone
from mahjong_dice.sitting.narration import narrator, scene_sentence
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.tui.view import View, frames

_MOST_FRAMES = 600


class Director:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.waiting: deque[View] = deque(maxlen=_MOST_FRAMES)
        self.restage()

    def restage(self) -> None:
        """Show the sitting as it stands, with no animation."""
        self._shown = 0
        self.wall = self.sitting.wall
        self.view = self._settled = View(scene_sentence(self.sitting.state))
        self.waiting.clear()
        self.show_steps(through_deal=True)
        self.skip()

    def follow(self, event: Event, sentence: str) -> None:
        """Take in an event. A toss or a draw waits to be shown step by step."""
        if not isinstance(event, Tossed | Drew | Bulk):
            self.restage()
        if isinstance(event, Undone):
            sentence += f" {self.view.caption}"
        if sentence:
            self.say(sentence)

    def show_step(self) -> None:
        """Queue the next step that is not on screen yet, if there is one."""
        for step in self.sitting.steps()[self._shown : self._shown + 1]:
            self._queue(step)

    def show_steps(self, *, through_deal: bool) -> None:
        """Queue the steps so far: all of them, or as far as the break."""
        for step in self.sitting.steps()[self._shown :]:
            self._queue(step)
            if isinstance(step, Broken) and not through_deal:
                return

    @property
    def is_behind(self) -> bool:
        return self._shown < len(self.sitting.steps())

    def tick(self) -> bool:
        """Show the next frame. False if it only holds the last one a little longer."""
        before, self.view = self.view, self.waiting.popleft()
        return self.view is not before

    def skip(self) -> None:
        self.waiting.clear()
        self.view = self._settled

    def say(self, caption: str) -> None:
        self._settled = replace(self._settled, caption=caption)
        self.skip()

    def _queue(self, step: Step) -> None:
        state = self.sitting.state
        start = replace(self._settled, caption=narrator(state).tell(step))
        self.waiting.extend(frames(start, step, state))
        self._settled = self.waiting[-1]
        self._shown += 1
