"""The 34 kinds of ordinary tile: in their short notation, and counted in one integer.

A tile's kind is its id // 4: characters are 0 to 8, dots 9 to 17, bamboo 18 to 26, winds 27 to 30
and dragons 31 to 33. Each kind has three bits of a `Counts`, so adding a tile is adding `ONE[kind]`
and a suit's counts are a key that tables can be looked up by. A *group*, such as `ORPHANS`, is
the `Counts` with one tile of each of its kinds, so `&` and `|` work on groups as on sets.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from mahjong_dice.game.tiles import Tile, tile_set
from mahjong_dice.rules.blocks import Tiles
from mahjong_dice.rules.schema import Rules
from mahjong_dice.typed_tiles import read_tiles

Counts = int

KINDS = 34
FIRST_WIND, FIRST_DRAGON = 27, 31
ONE: tuple[Counts, ...] = tuple(1 << 3 * kind for kind in range(KINDS))
SUIT_BITS = 27
SUIT_MASK = (1 << SUIT_BITS) - 1
CHOW: Counts = ONE[0] + ONE[1] + ONE[2]
"""Times `ONE[kind]`, it is the chow that starts at that kind."""

EVERY_KIND: Counts = sum(ONE)
SUITS: tuple[Counts, ...] = tuple(sum(ONE[first : first + 9]) for first in (0, 9, 18))
WIND_KINDS: Counts = sum(ONE[FIRST_WIND:FIRST_DRAGON])
DRAGONS: Counts = sum(ONE[FIRST_DRAGON:])
HONOURS: Counts = WIND_KINDS + DRAGONS
TERMINALS: Counts = sum(ONE[first] + ONE[first + 8] for first in (0, 9, 18))
ORPHANS: Counts = TERMINALS + HONOURS

_SUIT_LETTERS = "mpsz"


def kind_of(tile: int) -> int:
    return tile // 4


def tile_of(kind: int) -> Tile:
    return tile_set(Tiles())[4 * kind]


def counts_of(kinds: Iterable[int]) -> Counts:
    return sum([ONE[kind] for kind in kinds])


@lru_cache(maxsize=16)
def counts_in_play(rules: Rules) -> Counts:
    """Count the tiles that a hand can hold: not those taken out, nor replaced honours."""
    kept = (
        id_
        for id_, tile in tile_set(rules.tiles).items()
        if not tile.suit.is_bonus and tile.suit not in rules.deal.replaced_suits
    )
    return counts_of(map(kind_of, kept))


def count(counts: Counts, kind: int) -> int:
    return counts >> 3 * kind & 7


def copies(counts: Counts, kinds: Counts = EVERY_KIND) -> int:
    """How many of the tiles in `counts` are of that group's kinds."""
    ones, twos, fours = counts & kinds, counts >> 1 & kinds, counts >> 2 & kinds
    return ones.bit_count() + 2 * twos.bit_count() + 4 * fours.bit_count()


def kinds_held(counts: Counts) -> Counts:
    """The group of the kinds that `counts` has any of."""
    return (counts | counts >> 1 | counts >> 2) & EVERY_KIND


def held_twice(counts: Counts) -> Counts:
    """The group of the kinds that `counts` has two or more of."""
    return (counts >> 1 | counts >> 2) & EVERY_KIND


def is_within(group: Counts, other: Counts) -> bool:
    """Whether every kind of `group` is also in `other`."""
    return group & other == group


def kinds_in(counts: Counts) -> list[int]:
    """List the kind of each tile in `counts`, in ascending order."""
    return [kind for kind in range(KINDS) for _ in range(counts >> 3 * kind & 7)]


def by_suit(counts: Counts) -> tuple[Counts, Counts, Counts, Counts]:
    """Split `counts` into characters, dots, bamboo and honours, each counted from kind 0."""
    return (
        counts & SUIT_MASK,
        counts >> SUIT_BITS & SUIT_MASK,
        counts >> 2 * SUIT_BITS & SUIT_MASK,
        counts >> 3 * SUIT_BITS,
    )


def chow_partners(kind: int) -> list[tuple[int, int]]:
    """The pairs of kinds that make a chow with `kind`."""
    if kind >= FIRST_WIND:
        return []
    suit = range(kind - kind % 9, kind - kind % 9 + 9)
    pairs = ((kind - 2, kind - 1), (kind - 1, kind + 1), (kind + 1, kind + 2))
    return [(low, high) for low, high in pairs if low in suit and high in suit]


def parse_kinds(text: str) -> list[int]:
    """Read tiles such as 123m456p11z into their kinds, in order. A red five is a five."""
    return [tile.kind for tile in read_tiles(text)]


def red_five_suits(text: str) -> list[str]:
    """The suit of each red five among typed tiles."""
    return [_SUIT_LETTERS[tile.kind // 9] for tile in read_tiles(text) if tile.is_red]


def format_kinds(kinds: Iterable[int]) -> str:
    """Write tiles in ascending order, in the notation that `parse_kinds` reads."""
    return "".join(
        "".join(str(kind % 9 + 1) for kind in of_suit) + _SUIT_LETTERS[suit]
        for suit, of_suit in groupby(sorted(kinds), key=lambda kind: kind // 9)
    )


def named(kind: int) -> str:
    """Name a kind for a message, as in '5z (white dragon)'."""
    return f"{format_kinds([kind])} ({tile_of(kind).name})"
