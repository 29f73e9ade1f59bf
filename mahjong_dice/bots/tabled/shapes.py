"""What a hand can be made into, and how near it is to each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mahjong_dice.bots.distance import (
    ANY_SETS,
    Reach,
    Uses,
    nearest,
    reach,
    seven_pairs,
    thirteen_orphans,
)
from mahjong_dice.bots.kind_sets import (
    EVERY_KIND,
    HONOURS,
    ORPHANS,
    KindSet,
    copies,
    held_once,
    held_thrice,
    held_twice,
    members,
)
from mahjong_dice.bots.suits import Use
from mahjong_dice.game.kinds import ONE, SUITS, Counts, count
from mahjong_dice.rules.patterns import PatternName as Name


@dataclass(frozen=True, eq=False)
class HandShape:
    patterns: tuple[Name, ...] = ()
    """The patterns that every hand of this shape has."""
    kinds: KindSet = EVERY_KIND
    """The kinds that a hand of this shape may hold."""
    uses: Uses | None = ANY_SETS
    """What each suit may be made into, or None if all the sets are pungs."""
    special: Callable[[Counts], Reach] | None = None
    """The function that gives the reach of a shape that is not sets and a pair."""

    def reach(self, counts: Counts, sets: int) -> Reach:
        if self.special:
            return self.special(counts)
        inside = counts & 7 * self.kinds
        near = reach(inside, sets, self.uses) if self.uses else all_pungs(inside, sets)
        if self.kinds == EVERY_KIND:
            return near
        strays = held_once(counts - inside)
        return Reach(near.missing, near.useful & self.kinds, near.spare | strays)

    def fewest_missing(self, counts: Counts, sets: int) -> int:
        """A lower bound on the tiles missing, which is much quicker to find than the reach."""
        inside = counts & 7 * self.kinds
        if self.special is thirteen_orphans:
            return 13 - held_once(inside).bit_count()
        if self.special:
            return 7 - copies(inside - (inside & EVERY_KIND)) // 2
        if self.uses is None:
            return 2 * sets + 1 - held_twice(inside).bit_count() - held_thrice(inside).bit_count()
        return 3 * sets + 2 - copies(inside)

    def allows(self, melded: KindSet, *, chows: bool, pungs: bool) -> bool:
        """Whether it can be made beside the sets laid down, which hold the `melded` kinds."""
        if melded & ~self.kinds or (melded and self.special):
            return False
        if self.uses is None:
            return not chows
        return not (pungs and Name.ALL_CHOWS in self.patterns)

    @property
    def is_mixed(self) -> bool:
        """Whether it may have chows, and in any suit."""
        return self.kinds | HONOURS == EVERY_KIND and self.has_chows

    @property
    def has_chows(self) -> bool:
        return self.uses is not None and not self.special

    @property
    def has_pungs(self) -> bool:
        return Name.ALL_CHOWS not in self.patterns

    @property
    def takes_honour_pungs(self) -> bool:
        return self.has_pungs and not self.special and bool(self.kinds & HONOURS)


def all_pungs(counts: Counts, sets: int) -> Reach:
    """How near the tiles are to `sets` pungs and a pair.

    Such a hand has a first and a second tile of `sets` + 1 kinds, and a third of `sets`.
    """
    held = (EVERY_KIND, held_once(counts), held_twice(counts), held_thrice(counts))
    missing, useful, spare = 0, 0, counts >> 2 & EVERY_KIND
    for copy, needed in ((1, sets + 1), (2, sets + 1), (3, sets)):
        lacking = needed - held[copy].bit_count()
        if lacking > 0:
            missing, useful = missing + lacking, useful | held[copy - 1] - held[copy]
        elif lacking < 0:
            spare |= held[copy] - held[copy + 1] if copy < 3 else held[copy]
    return Reach(missing, useful, spare)


def eight_pairs(counts: Counts) -> Reach:
    """How near 16 or 17 tiles are to seven pairs and a pung. Four of a kind are two pairs."""
    ways = []
    for pung in members(held_once(counts)):
        held = count(counts, pung)
        rest = _pairs_beside(counts - held * ONE[pung], pung)
        useful = rest.useful | ONE[pung] if held < 3 else rest.useful
        spare = rest.spare | ONE[pung] if held > 3 else rest.spare
        ways.append(Reach(rest.missing + max(0, 3 - held), useful, spare))
    return nearest(ways)


def _pairs_beside(counts: Counts, pung: int) -> Reach:
    """How near any number of tiles are to seven pairs of other kinds than the `pung`."""
    odd = counts & EVERY_KIND
    lacking = 7 - copies(counts - odd) // 2
    if lacking <= 0:
        return Reach(0, 0, held_once(counts) if lacking else odd)
    if odd.bit_count() < lacking:  # some pair must be started from nothing
        with_room = EVERY_KIND - held_thrice(counts) - ONE[pung]
        return Reach(2 * lacking - odd.bit_count(), odd | with_room, 0)
    return Reach(lacking, odd, odd if odd.bit_count() > lacking else 0)


def _sets_and_a_pair() -> Iterator[HandShape]:
    """Every shape of sets and a pair: each choice of suits, with each choice of sets."""
    colours: list[tuple[tuple[Name, ...], KindSet]] = [((), EVERY_KIND)]
    colours += [((Name.HALF_FLUSH,), suit | HONOURS) for suit in SUITS]
    colours += [((Name.FULL_FLUSH,), suit) for suit in SUITS]
    for colour, kinds in colours:
        yield HandShape(colour, kinds, _uses(kinds, Use.SETS, Use.HONOUR_PUNGS))
        yield HandShape((*colour, Name.ALL_PUNGS), kinds, None)
        yield HandShape((*colour, Name.ALL_CHOWS), kinds, _uses(kinds, Use.CHOWS, Use.HONOUR_PAIR))


def without_honours(shape: HandShape) -> HandShape:
    """Narrow a shape of All Chows to those hands whose pair is of a suit."""
    kinds = shape.kinds & ~HONOURS
    return HandShape(shape.patterns, kinds, _uses(kinds, Use.CHOWS, Use.NOTHING))


def _uses(kinds: KindSet, numbers: Use, honours: Use) -> Uses:
    first, second, third = (numbers if suit & kinds else Use.NOTHING for suit in SUITS)
    return first, second, third, honours if kinds & HONOURS else Use.NOTHING


SHAPES = (
    *_sets_and_a_pair(),
    HandShape((Name.SEVEN_PAIRS,), special=seven_pairs),
    HandShape((Name.EIGHT_PAIRS,), special=eight_pairs),
    HandShape((Name.THIRTEEN_ORPHANS,), ORPHANS, special=thirteen_orphans),
)
"""Every shape, in an order where none comes before one that asks less of the hand."""
