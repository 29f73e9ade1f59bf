"""What a riichi bot reads from its view, beside what every bot does."""

from functools import lru_cache

from mahjong_dice.bots.kind_sets import KindSet
from mahjong_dice.game.actions import Action, ActionKind, Meld
from mahjong_dice.game.kinds import ONE, Counts, counts_of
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


def is_concealed(melds: tuple[Meld, ...]) -> bool:
    return not melds or all(meld.kind is ActionKind.CONCEALED_KONG for meld in melds)


def discardable(view: SeatView, wanted: ActionKind = ActionKind.DISCARD) -> KindSet:
    """The kinds that may be discarded, or with which riichi may be declared."""
    kinds = 0
    for kind, tiles in view.choices:
        if kind is wanted:
            kinds |= ONE[tiles[0] // 4]
    return kinds


def with_riichi(discard: Action) -> Action:
    return Action(ActionKind.RIICHI, discard.tiles)


def after_declaring(view: SeatView) -> Action:
    """The move of a hand in riichi: a kong that leaves its waits alone, or else the drawn tile."""
    return view.choices[0]
