"""What a riichi bot reads from its view, beside what every bot does."""

from functools import lru_cache

from mahjong_dice.game.kinds import Counts, counts_of
from mahjong_dice.game.riichi_table import RiichiTable
from mahjong_dice.game.view import SeatView
from mahjong_dice.game.wall import TileIds
from mahjong_dice.traditions.riichi.shapes import dora_after


def table_of(view: SeatView) -> RiichiTable:
    assert view.riichi is not None
    return view.riichi


@lru_cache(maxsize=64)
def dora_of(indicators: TileIds) -> Counts:
    """The han that a tile of each kind adds as dora, given the indicators."""
    return counts_of(dora_after(tile // 4) for tile in indicators)
