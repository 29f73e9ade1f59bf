"""Tiles by id: four ids for each of the 34 ordinary kinds, flowers from 136, others from 144."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from mahjong_dice.dice.winds import WINDS
from mahjong_dice.errors import InputError, listing
from mahjong_dice.rules.blocks import Tiles
from mahjong_dice.rules.choices import Suit

_FIRST_IDS = {
    Suit.CHARACTERS: 0,
    Suit.DOTS: 36,
    Suit.BAMBOO: 72,
    Suit.WINDS: 108,
    Suit.DRAGONS: 124,
    Suit.FLOWERS: 136,
}
_FIRST_FURTHER_ID = 144
DRAGON_COLOURS = ("white", "green", "red")
_SUIT_LETTERS = {Suit.CHARACTERS: "m", Suit.DOTS: "p", Suit.BAMBOO: "s"}
_BONUS_LETTERS = {Suit.FLOWERS: "F", Suit.FACES: "H", Suit.ANIMALS: "A"}
_HONOUR_LABELS = {Suit.WINDS: ("Ea", "So", "We", "No"), Suit.DRAGONS: ("Wh", "Gr", "Rd")}


class Tile(NamedTuple):
    suit: Suit
    rank: int
    """From 1. Winds run East, South, West, North, and dragons white, green, red."""

    @property
    def label(self) -> str:
        """Two characters, since Unicode's tile glyphs overlap in common terminals."""
        if self.suit in _SUIT_LETTERS:
            return f"{self.rank}{_SUIT_LETTERS[self.suit]}"
        if self.suit in _HONOUR_LABELS:
            return _HONOUR_LABELS[self.suit][self.rank - 1]
        if self.suit in _BONUS_LETTERS:
            return f"{_BONUS_LETTERS[self.suit]}{self.rank}"
        return "Jk"

    @property
    def name(self) -> str:
        """As it is spoken: '5 dots', 'East wind', 'red dragon', 'flower 2'."""
        if self.suit in _SUIT_LETTERS:
            return f"{self.rank} {self.suit}"
        if self.suit is Suit.WINDS:
            return f"{WINDS[self.rank - 1].title()} wind"
        if self.suit is Suit.DRAGONS:
            return f"{DRAGON_COLOURS[self.rank - 1]} dragon"
        if self.suit is Suit.FLOWERS and self.rank > 4:
            return f"season {self.rank - 4}"
        return f"{self.suit.removesuffix('s')} {self.rank}"


@cache
def tile_set(tiles: Tiles) -> Mapping[int, Tile]:
    """Every tile in play, by id in ascending order."""
    by_id: dict[int, Tile] = {}
    further: list[Tile] = []
    for suit, ranks in tiles.ranks().items():
        for rank in ranks:
            if suit not in _FIRST_IDS:
                further.append(Tile(suit, rank))
                continue
            first = _FIRST_IDS[suit] + (rank - 1) * suit.copies
            by_id.update(dict.fromkeys(range(first, first + suit.copies), Tile(suit, rank)))
    by_id.update(enumerate(further, _FIRST_FURTHER_ID))
    return MappingProxyType(by_id)


def shuffled_wall(tiles: Tiles, random: Random) -> tuple[int, ...]:
    wall = list(tile_set(tiles))
    random.shuffle(wall)
    return tuple(wall)


def check_wall(tiles: Tiles, wall: Sequence[int]) -> None:
    """Refuse a wall that does not hold each of the rule's tiles exactly once."""
    wanted, found = tile_set(tiles), Counter(wall)
    faults = {
        "missing": [tile for tile in wanted if tile not in found],
        "there more than once": [tile for tile in wanted if found[tile] > 1],
        "not in this rule's set": [tile for tile in found if tile not in wanted],
    }
    named = [f"{_some(ids)} {fault}" for fault, ids in faults.items() if ids]
    if named:
        raise InputError(
            f"The wall must hold each of the rule's {len(wanted)} tiles once, "
            f"but {'; '.join(named)}."
        )


def _some(ids: list[int]) -> str:
    if len(ids) == 1:
        return f"tile {ids[0]} is"
    return f"tiles {listing(ids if len(ids) <= 6 else [*ids[:5], f'{len(ids) - 5} more'])} are"
