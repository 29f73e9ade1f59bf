"""What a player can choose to do, and the sets that come of it."""

from typing import NamedTuple

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.kinds import KINDS
from mahjong_dice.game.wall import TileIds
from mahjong_dice.spelling import Word


class ActionKind(Word):
    DISCARD = "discard"
    CHOW = "chow"
    PUNG = "pung"
    KONG = "kong"
    CONCEALED_KONG = "concealed_kong"
    ADDED_KONG = "added_kong"
    RIICHI = "riichi"
    WIN = "win"
    PASS = "pass"
    ABORT = "abort"

    @property
    def words(self) -> str:
        return self.replace("_", " ")


DISCARDING = (ActionKind.DISCARD, ActionKind.RIICHI)
"""The actions that put a tile among a seat's discards."""


class Action(NamedTuple):
    kind: ActionKind
    tiles: TileIds = ()
    """The tiles that leave the seat's own hand, in ascending order."""

    def __repr__(self) -> str:
        return f"Action({self.kind.value!r}, {self.tiles})"


WIN, PASS = Action(ActionKind.WIN), Action(ActionKind.PASS)
DISCARDS = tuple(Action(ActionKind.DISCARD, (tile,)) for tile in range(4 * KINDS))
"""The discard of each ordinary tile, by its id."""


class Meld(NamedTuple):
    """A set that has been laid down: a chow, a pung, or any kind of kong."""

    kind: ActionKind
    tiles: TileIds
    """Its tiles in ascending order; none for another seat's concealed kong that lies face down."""
    source: Wind | None = None
    """The seat whose discard was claimed for it."""
