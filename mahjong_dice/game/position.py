"""Where every tile is during a hand, and whose decision it is. Seats go by their `turn`."""

from bisect import insort
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

from mahjong_dice.dice.winds import WINDS, Wind
from mahjong_dice.game.actions import Action, ActionKind, Meld
from mahjong_dice.game.kinds import ONE, Counts
from mahjong_dice.game.match import Ending
from mahjong_dice.game.riichi_table import RiichiTable
from mahjong_dice.game.tradition import Carried, Pattern, Tradition
from mahjong_dice.game.wall import TileIds, Wall, build, without
from mahjong_dice.rules.schema import Rules


class Setting(NamedTuple):
    """What everybody knows from the start of a hand."""

    rules: Rules
    tradition: Tradition
    players: tuple[Wind, ...]
    prevailing: Wind
    broken_wall: Wind
    seat_winds: tuple[Wind, ...]
    """The wind that each seat scores as."""
    bonus_tiles: frozenset[int]
    dora_indicator: int | None
    carried: Carried = Carried()
    scores: tuple[int, ...] = (0, 0, 0, 0)
    """The match's score of each seat, from East."""
    deals_left: int | None = None
    """The deals that the match has still to complete, with this one. None outside a match."""


class Held(NamedTuple):
    """What a seat knows of its own hand."""

    tiles: TileIds
    """The concealed tiles, in ascending order."""
    counts: Counts
    melds: tuple[Meld, ...] = ()


class Shown(NamedTuple):
    """What everybody sees of a seat."""

    melds: tuple[Meld, ...]
    flowers: TileIds
    discards: TileIds
    """In order, without those that were claimed."""


class Offer(NamedTuple):
    """A tile that the other seats may claim."""

    tile: int
    seat: Wind
    is_added_to_kong: bool = False


class Automatic(StrEnum):
    """What happens at the table without anybody choosing it."""

    DRAW = "draw"
    FLOWER = "flower"
    REPLACE = "replace"
    DORA = "dora"
    """A further indicator is turned up, for a kong."""


class Move(NamedTuple):
    """Something that happened. A set's move has all its tiles."""

    seat: Wind
    kind: ActionKind | Automatic
    tiles: TileIds


class Win(NamedTuple):
    seat: Wind
    discarder: Wind | None
    """None if it was self-drawn."""
    total: int
    patterns: tuple[Pattern, ...]
    tile: int
    tiles: TileIds
    """The concealed tiles, without the winning one."""
    melds: tuple[Meld, ...]
    flowers: TileIds
    limit: str = ""
    fu: int = 0
    working: str = ""
    """How the total becomes points, where the patterns alone do not show it."""
    ura_indicators: TileIds = ()
    liable: Wind | None = None

    @property
    def is_by_flowers(self) -> bool:
        """Whether flowers alone won it. The last of them is then the winning `tile`."""
        return self.tile in self.flowers


class HandResult(NamedTuple):
    changes: Mapping[Wind, int]
    wins: tuple[Win, ...]
    """Empty for a drawn hand. Of several, the nearest after the discarder is first."""
    ready: tuple[Wind, ...] = ()
    """When the wall ran out, the seats that lacked only one tile."""
    aborted: str = ""
    """Why the hand was given up early, if it was."""
    counters: int = 0
    sticks: int = 0
    """Riichi's counters and sticks, as they lie on the table for the next hand."""
    nagashi: tuple[Wind, ...] = ()
    """When the wall ran out, the seats that were paid a nagashi mangan."""

    @property
    def ending(self) -> Ending:
        """What the match needs to know of this result."""
        return Ending(
            winners=tuple(win.seat for win in self.wins),
            discarder=self.wins[0].discarder if self.wins else None,
            ready=self.ready,
            aborted=bool(self.aborted),
            changes=tuple(self.changes[seat] for seat in WINDS[: len(self.changes)]),
            sticks=self.sticks,
            nagashi=self.nagashi,
        )


class Claim(NamedTuple):
    seat: int
    action: Action


Waiting = tuple[tuple[int, tuple[Action, ...]], ...]
"""Seats that can claim, each with its choices."""


class Asking(NamedTuple):
    """The round of claims on an offer."""

    offer: Offer
    waiting: Waiting
    """The seats still to be asked after the present one."""
    claims: tuple[Claim, ...] = ()


class Position(NamedTuple):
    setting: Setting
    held: tuple[Held, ...]
    shown: tuple[Shown, ...]
    seen: Counts
    """The ordinary tiles that lie face up."""
    wall: Wall
    turn: int
    choices: tuple[Action, ...]
    moves: tuple[Move, ...]
    """What the last action led to."""
    riichi: RiichiTable | None = None
    passed: tuple[Counts, ...] = (0, 0, 0, 0)  # the kinds that a passed win bars each seat from
    drawn: int | None = None
    """The tile that the seat in turn has just taken from the wall."""
    after_kong: bool = False
    after_flower: bool = False
    asking: Asking | None = None
    result: HandResult | None = None


_Item = TypeVar("_Item")


def replaced(items: tuple[_Item, ...], at: int, item: _Item) -> tuple[_Item, ...]:
    changed = list(items)
    changed[at] = item
    return tuple(changed)


def with_tile(held: Held, tile: int) -> Held:
    tiles = list(held.tiles)
    insort(tiles, tile)
    return build(Held, (tuple(tiles), held.counts + ONE[tile // 4], held.melds))


def without_tiles(held: Held, leaving: TileIds) -> Held:
    tiles, counts = list(held.tiles), held.counts
    for tile in leaving:
        tiles.remove(tile)
        counts -= ONE[tile // 4]
    return build(Held, (tuple(tiles), counts, held.melds))


def lay_down(position: Position, seat: int, meld: Meld, own: TileIds) -> Position:
    """`seat` makes `meld` with its `own` tiles. An added kong takes the place of its pung."""
    held, seen = without_tiles(position.held[seat], own), position.seen
    if meld.kind is ActionKind.ADDED_KONG:
        melds = tuple(meld if old.tiles[0] in meld.tiles else old for old in held.melds)
    else:
        melds = (*held.melds, meld)
    if not _is_hidden(position, meld):
        seen += sum(ONE[tile // 4] for tile in own)
    move = Move(position.setting.players[seat], meld.kind, meld.tiles)
    position = _with_melds(position, seat, Held(held.tiles, held.counts, melds))
    return position._replace(seen=seen, moves=(*position.moves, move))


def take_offer(position: Position, offer: Offer) -> Position:
    """The offered tile leaves its owner's discards, or their kong, which is a pung again."""
    owner = offer.seat.turn
    if not offer.is_added_to_kong:
        melds, flowers, discards = position.shown[owner]
        shown = replaced(position.shown, owner, Shown(melds, flowers, discards[:-1]))
        return position._replace(shown=shown)
    held = position.held[owner]
    melds = tuple(
        Meld(ActionKind.PUNG, without(meld.tiles, offer.tile), meld.source)
        if offer.tile in meld.tiles
        else meld
        for meld in held.melds
    )
    return _with_melds(position, owner, Held(held.tiles, held.counts, melds))


def _with_melds(position: Position, seat: int, held: Held) -> Position:
    face_up = tuple(
        Meld(meld.kind, ()) if _is_hidden(position, meld) else meld for meld in held.melds
    )
    _, flowers, discards = position.shown[seat]
    return position._replace(
        held=replaced(position.held, seat, held),
        shown=replaced(position.shown, seat, Shown(face_up, flowers, discards)),
    )


def _is_hidden(position: Position, meld: Meld) -> bool:
    if meld.kind is not ActionKind.CONCEALED_KONG:
        return False
    return not position.setting.tradition.shows_concealed_kongs
