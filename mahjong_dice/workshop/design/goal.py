"""What a design must make even, as arrays of seats that the game's counting fills in."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.errors import InputError, quote, suggest
from mahjong_dice.fairness.odds import decided_by_dice
from mahjong_dice.game.counting import (
    TossNumbers,
    count_to_dealer,
    find_break,
    opening_outcomes,
    seats_of,
)
from mahjong_dice.rules.arguments import items_of
from mahjong_dice.rules.choices import Outcome
from mahjong_dice.rules.schema import Rules

Symbol = TypeVar("Symbol")
"""One possible result of a toss, in whatever form a search keeps it."""


class SeatMap(NamedTuple):
    """The seat that each toss gives, or each pair of tosses where both matter."""

    seat: NDArray[np.intp]
    seats: int


def chosen_outcomes(rules: Rules, fair: str | Iterable[str] | None) -> tuple[Outcome, ...]:
    """The outcomes named in `fair`; by default, all that the dice decide."""
    if fair is None:
        return decided_by_dice(rules) or (Outcome.WALL,)
    offered = (Outcome.FIRST_DEALER, *opening_outcomes(rules))
    chosen = set()
    named = fair.split(",") if isinstance(fair, str) else items_of("fair", fair, "outcomes")
    for word in map(str, named):
        try:
            chosen.add(offered[offered.index(Outcome(word))])
        except ValueError:
            raise InputError(
                f"{quote(rules.name)} has no outcome {quote(word)}. {suggest(word, offered)}"
            ) from None
    return tuple(outcome for outcome in offered if outcome in chosen)


def seat_maps(
    rules: Rules,
    outcomes: Sequence[Outcome],
    symbols: Sequence[Symbol],
    read: Callable[[Sequence[Symbol]], tuple[Rules, Sequence[TossNumbers]]],
) -> tuple[list[SeatMap], NDArray[np.intp]]:
    """The distinct maps of `outcomes`, simplest first, and the first stack of every opening.

    Each array has an axis for each toss, and along it a place for each of `symbols`. `read` turns
    the symbols of successive tosses into the rules and numbers that `find_break` takes.
    """
    breaks = [find_break(*read(tosses)) for tosses in product(symbols, repeat=rules.tosses)]

    def shaped(values: Iterable[int], tosses: int) -> NDArray[np.intp]:
        return np.fromiter(values, np.intp).reshape((len(symbols),) * tosses)

    def first_dealer(tosses: Sequence[Symbol]) -> int:
        counted_by, readings = read(tosses)
        return count_to_dealer(counted_by, [reading.total for reading in readings])[-1].seat.turn

    maps: list[SeatMap] = []
    for outcome in outcomes:
        if outcome is not Outcome.FIRST_DEALER:
            seat = shaped((at.seat(outcome).turn for at in breaks), rules.tosses)
        elif tosses := rules.seating.counted_tosses:
            seat = shaped(map(first_dealer, product(symbols, repeat=tosses)), tosses)
        else:
            continue  # even with any dice
        new = SeatMap(_simplest(seat), len(seats_of(rules, outcome)))
        if not any(new.seats == old.seats and np.array_equal(new.seat, old.seat) for old in maps):
            maps.append(new)
    stacks = shaped((at.first_stack for at in breaks), rules.tosses)
    return sorted(maps, key=lambda one: one.seat.ndim), stacks


def _simplest(seat: NDArray[np.intp]) -> NDArray[np.intp]:
    """Drop a toss that makes no difference."""
    for turned in (seat, seat.T) if seat.ndim == 2 else ():
        if (turned == turned[0]).all():
            return np.array(turned[0])
    return seat
