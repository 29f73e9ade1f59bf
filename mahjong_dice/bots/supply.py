"""How readily the unseen tiles of each kind will come, from the wall and from other seats.

A kind that others have discarded, or whose neighbours they have, is less likely to be in their
hands. So more of it lies in the wall, and they let it go when they draw it.
"""

from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.danger import NEAR, RANK_SIGNS, SAME_SUIT, rounds_played
from mahjong_dice.bots.seat import dora_of, unseen
from mahjong_dice.bots.sets import Floats, as_array
from mahjong_dice.bots.tuning import tuning_for
from mahjong_dice.game.kinds import FIRST_WIND, KINDS
from mahjong_dice.game.view import SeatView


class Supply(NamedTuple):
    """A factor for each kind, where an average unseen tile is 1."""

    drawn: Floats
    thrown: Floats


def supply_of(view: SeatView) -> Supply:
    weights, signs = tuning_for(view.setting.rules.scoring).weights, signs_of_supply(view)
    left = as_array(unseen(view))
    chances = 1 / (1 + np.exp(-np.array([weights.drawn, weights.thrown]) @ signs.T))
    return Supply(*(chances * max(1, left.sum()) / (chances @ left + 1e-9)[:, None]))


def signs_of_supply(view: SeatView) -> Floats:
    """A row of signs for each kind."""
    discarded, melded = np.zeros((2, KINDS))
    for turn, shown in enumerate(view.shown):
        if turn != view.seat.turn:
            discarded[[tile // 4 for tile in shown.discards]] += 1
            melded[[meld.tiles[0] // 4 for meld in shown.melds if meld.tiles]] += 1
    dora = as_array(dora_of(view)) > 0
    left, time = as_array(unseen(view)), np.full(KINDS, np.log1p(rounds_played(view)))
    is_honour, is_discarded = RANK_SIGNS[1], discarded > 0
    of_suit = (discarded @ SAME_SUIT - discarded[:FIRST_WIND].sum() / 3) * ~is_honour
    by_kind = (discarded, is_discarded, is_discarded * is_honour, left, left * is_honour, dora)
    by_neighbours = (discarded @ NEAR, of_suit, melded @ SAME_SUIT)
    by_time = (time, time * is_honour, time * RANK_SIGNS[2], time * is_discarded)
    return np.array([*RANK_SIGNS, *by_kind, *by_neighbours, *by_time], float).T
