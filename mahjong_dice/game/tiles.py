"""Tiles by id: four ids for each of the 34 ordinary kinds, flowers from 136, others from 144.

The others are the faces, the animals and the jokers, and then any flowers beyond the eighth.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from mahjong_dice.dice.winds import WINDS
from mahjong_dice.errors import InputError, listing
from mahjong_dice.rules.blocks import DRAGON_COLOURS, SUIT_LETTERS, Tiles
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
_USUAL_FLOWERS = 8
_FLOWER_FAMILIES = ("flower", "season", "king", "queen")
_BONUS_LETTERS = {Suit.FLOWERS: "F", Suit.FACES: "H", Suit.ANIMALS: "A"}
_HONOUR_LABELS = {Suit.WINDS: ("Ea", "So", "We", "No"), Suit.DRAGONS: ("Wh", "Gr", "Rd")}


class Tile(NamedTuple):
    suit: Suit
    rank: int
    """From 1. Winds run East, South, West, North, and dragons white, green, red."""

    @property
    def is_king_or_queen(self) -> bool:
        return self.suit is Suit.FLOWERS and self.rank > _USUAL_FLOWERS

    @property
    def label(self) -> str:
        """The tile in two characters, since Unicode's tile glyphs overlap in common terminals."""
        if self.suit in SUIT_LETTERS:
            return f"{self.rank}{SUIT_LETTERS[self.suit]}"
        if self.is_king_or_queen:
            return self.name[0].upper() + self.name[-1]
        if self.suit in _HONOUR_LABELS:
            return _HONOUR_LABELS[self.suit][self.rank - 1]
        if self.suit in _BONUS_LETTERS:
            return f"{_BONUS_LETTERS[self.suit]}{self.rank}"
        return "Jk"

    @property
    def name(self) -> str:
        """The tile as it is spoken: '5 dots', 'East wind', 'red dragon', 'flower 2'."""
        if self.suit in SUIT_LETTERS:
            return f"{self.rank} {self.suit}"
        if self.suit is Suit.WINDS:
            return f"{WINDS[self.rank - 1].title()} wind"
        if self.suit is Suit.DRAGONS:
            return f"{DRAGON_COLOURS[self.rank - 1]} dragon"
        if self.suit is Suit.FLOWERS:
            family, number = divmod(self.rank - 1, 4)
            return f"{_FLOWER_FAMILIES[family]} {number + 1}"
        return f"{self.suit.removesuffix('s')} {self.rank}"


@cache
def tile_set(tiles: Tiles) -> Mapping[int, Tile]:
    """Every tile in play, by id in ascending order."""
    by_id: dict[int, Tile] = {}
    further: list[Tile] = []
    for suit, ranks in tiles.ranks().items():
        for rank in ranks:
            tile = Tile(suit, rank)
            if suit not in _FIRST_IDS or tile.is_king_or_queen:
                further.append(tile)
                continue
            first = _FIRST_IDS[suit] + (rank - 1) * suit.copies
            by_id.update(dict.fromkeys(range(first, first + tiles.copies(suit, rank)), tile))
    further.sort(key=lambda tile: tile.is_king_or_queen)
    by_id.update(enumerate(further, _FIRST_FURTHER_ID))
    return MappingProxyType(by_id)


def flower_ranks(tiles: Tiles, aside: Iterable[int]) -> tuple[int, ...]:
    """Give the ranks of the flowers among the ids `aside`: 1 to 4, and 5 to 8 for seasons."""
    by_id = tile_set(tiles)
    return tuple(by_id[tile].rank for tile in aside if by_id[tile].suit is Suit.FLOWERS)


def shuffled_wall(tiles: Tiles, random: Random) -> tuple[int, ...]:
    wall = list(tile_set(tiles))
    random.shuffle(wall)
    return tuple(wall)


def check_wall(tiles: Tiles, wall: Sequence[int]) -> None:
    """Refuse a wall that does not hold each of the rule's tiles exactly once."""
    wanted, found = tile_set(tiles), Counter(wall)
    if len(wall) == len(wanted) and found.keys() == wanted.keys():
        return
    faults = {
        "missing": [tile for tile in wanted if tile not in found],
        "there more than once": [tile for tile in wanted if found[tile] > 1],
        "not in this rule's set": [tile for tile in found if tile not in wanted],
    }
    named = [f"{_some(ids)} {fault}" for fault, ids in faults.items() if ids]
    raise InputError(
        f"The wall must hold each of the rule's {len(wanted)} tiles once, but {'; '.join(named)}."
    )


def _some(ids: list[int]) -> str:
    if len(ids) == 1:
        return f"tile {ids[0]} is"
    return f"tiles {listing(ids if len(ids) <= 6 else [*ids[:5], f'{len(ids) - 5} more'])} are"
