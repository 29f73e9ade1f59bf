"""The four winds."""

from functools import cached_property
from typing import Self

from mahjong_dice.spelling import Word, fold


class Wind(Word):
    """A seat, the dealer being East; also a face of a wind die.

    >>> print(md.Wind("north").after(1, 4))
    east
    """

    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    NORTH = "north"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = fold(str(value)).strip()
        return next((wind for wind in cls if typed in (wind, wind[0])), None)

    @cached_property
    def turn(self) -> int:
        """How many turns after East this seat plays."""
        return WINDS.index(self)

    def after(self, turns: int, seats: int) -> "Wind":
        """The seat that plays `turns` turns after this one, at a table of `seats`."""
        return WINDS[(self.turn + turns) % seats]


WINDS = tuple(Wind)
