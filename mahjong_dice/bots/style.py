"""How bots play one tradition. A new tradition adds a `Style`, and a line to `styles.py`."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from mahjong_dice.bots.distance import Reach
from mahjong_dice.bots.kind_sets import KindSet
from mahjong_dice.game.actions import Action
from mahjong_dice.game.kinds import Counts
from mahjong_dice.game.play.view import SeatView

FOLDING = "folding"


class Decision(NamedTuple):
    """A move of the strong bot, and why it is made."""

    action: Action
    plan: str = ""
    plan_missing: int | None = None
    wanted: KindSet = 0
    """The kinds that the plan is missing."""


class Style(ABC):
    """Bots always take a win, so the views given to `basic` and `strong` offer none."""

    @abstractmethod
    def reach(self, counts: Counts, sets: int) -> Reach:
        """How near concealed tiles are to any of the tradition's shapes."""

    @abstractmethod
    def basic(self, view: SeatView, seed: int) -> Action: ...

    @abstractmethod
    def strong(self, view: SeatView, seed: int) -> Decision: ...
