"""The tiles still standing after the break, and where the next one comes from."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from mahjong_dice.rules.choices import ReplaceFrom
from mahjong_dice.rules.schema import Rules

TileIds = tuple[int, ...]

build = tuple.__new__
"""`build(Wall, (broken, live, dead))` is `Wall(broken, live, dead)` in half the time.

It is for the tuples that every turn makes. It has no defaults and no checks, so give every field.
"""


class BrokenWall(NamedTuple):
    """What stays the same from the break to the end of the hand."""

    rules: Rules
    backwards: TileIds
    """Every tile from the break backwards, each stack's top tile first."""
    indicator_stack: TileIds


class Wall(NamedTuple):
    """The tiles that still stand. Taking one gives a new wall."""

    broken: BrokenWall
    live: TileIds
    """In the order they will be drawn."""
    dead: TileIds
    """From the break backwards, top tile first."""

    @classmethod
    def broken_at(cls, rules: Rules, standing: Sequence[int], first_stack: int) -> "Wall":
        """Break the `standing` tiles at `first_stack`, and set the dead wall apart."""
        order = (*standing[2 * first_stack :], *standing[: 2 * first_stack])
        stacks = list(zip(order[::2], order[1::2], strict=True))
        backwards = tuple(chain.from_iterable(reversed(stacks)))
        indicator = rules.dead_wall.dora_indicator
        broken = BrokenWall(rules, backwards, stacks[-indicator] if indicator else ())
        dead = backwards[: rules.dead_wall.tiles]
        return cls(broken, tuple([tile for tile in order if tile not in dead]), dead)

    def front(self, size: int = 1) -> tuple[TileIds, "Wall"]:
        """The next tiles, and the wall without them."""
        return self.live[:size], build(Wall, (self.broken, self.live[size:], self.dead))

    def replacement(self) -> tuple[int, "Wall"]:
        """The tile that replaces a flower or makes up for a kong, and the wall without it."""
        rules = self.broken.rules
        if rules.deal.replace_from is ReplaceFrom.FRONT:
            (tile,), wall = self.front()
            return tile, wall
        spare = [tile for tile in self.dead if tile not in self.broken.indicator_stack]
        if rules.deal.replace_from is ReplaceFrom.BACK or not spare:
            return self._back()
        wall, dead = self, without(self.dead, spare[0])
        if rules.dead_wall.refilled:
            refill, wall = self._back()
            dead = (*dead, refill)
        return spare[0], wall._replace(dead=dead)

    def _back(self) -> tuple[int, "Wall"]:
        """The last stack's top tile, or its bottom one if that is all that is left of it."""
        tile = min(self.live[-2:], key=self.broken.backwards.index)
        return tile, Wall(self.broken, without(self.live, tile), self.dead)


def of_kind(ascending: TileIds, kind: int) -> TileIds:
    return ascending[bisect_left(ascending, 4 * kind) : bisect_left(ascending, 4 * kind + 4)]


def without(tiles: TileIds, tile: int) -> TileIds:
    at = tiles.index(tile)
    return tiles[:at] + tiles[at + 1 :]
