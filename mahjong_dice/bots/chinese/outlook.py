"""A hand as the strong bot weighs it: as it is, or as it would be after a move."""

from typing import NamedTuple

from mahjong_dice.bots.kind_sets import copies
from mahjong_dice.bots.seat import Holding, draws_left, unseen
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import FIRST_WIND, Counts
from mahjong_dice.game.play.view import SeatView

HORIZON = 1.5
"""The draws that a plan may count on. Few, as targets overlap and another seat may win first."""


class Outlook(NamedTuple):
    counts: Counts
    melds: tuple[Meld, ...]
    unseen: Counts
    tile_chance: float
    """The chance of drawing one particular unseen tile in time."""
    winds: tuple[int, int]
    """The kinds of the seat's wind and of the prevailing wind."""
    minimum: int

    @property
    def is_concealed(self) -> bool:
        return all(meld.kind is ActionKind.CONCEALED_KONG for meld in self.melds)


def outlook_of(view: SeatView, holding: Holding) -> Outlook:
    setting, hidden = view.setting, unseen(view)
    draws = min(HORIZON, (draws_left(view) + 1) / 3)
    return Outlook(
        holding.counts,
        holding.melds,
        hidden,
        draws / copies(hidden),
        (
            FIRST_WIND + setting.seat_winds[view.seat.turn].turn,
            FIRST_WIND + setting.prevailing.turn,
        ),
        setting.rules.scoring.minimum,
    )
