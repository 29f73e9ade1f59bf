"""Search for the tables of total to seat that make given dice exactly even."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice, product

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet
from mahjong_dice.dice.notation import format_dice
from mahjong_dice.dice.winds import WINDS, Wind
from mahjong_dice.errors import InputError
from mahjong_dice.game.counting import TossNumbers, count_seats
from mahjong_dice.rules.checks import check_dice
from mahjong_dice.rules.choices import Outcome, Place
from mahjong_dice.rules.schema import Rules
from mahjong_dice.workshop.design.goal import seat_maps
from mahjong_dice.workshop.design.ranking import Entry, Ranking
from mahjong_dice.workshop.design.recounts import Recounts, count_tables
from mahjong_dice.workshop.design.space import Space
from mahjong_dice.workshop.design.tosses import Tosses, check_tosses

STEPS_TO_AN_EXACT_TABLE = 50
"""An exact table turns up in a search's first steps; those after only seek the closest."""
_HASH = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class DesignedTable:
    seats: dict[int, Wind]
    """Total: seat, as seen when East counts."""
    changes: dict[int, Wind]

    @property
    def changed_totals(self) -> int:
        return len(self.changes)


@dataclass(frozen=True)
class TableDesign:
    rules: Rules
    dice: DiceSet
    outcomes: tuple[Outcome, ...]
    gap: Fraction
    best: tuple[DesignedTable, ...]
    """The fair tables or, if `gap` is not 0, the closest."""
    most_changes: int
    """Every table that changes up to this many totals was tried."""
    complete: bool
    """Whether no table that was left untried could rank."""
    impossible: bool
    """Whether it is certain that no table at all is fair."""
    indivisible: tuple[int, int] | None

    def settings(self, table: DesignedTable) -> dict[str, object]:
        """The keys by which a rule that plays `table` differs from the original."""
        dice = {} if self.dice == self.rules.own_dice else {"dice": format_dice(self.dice)}
        return {**dice, "seat_table": {total: str(seat) for total, seat in table.seats.items()}}

    def rules_with(self, table: DesignedTable) -> Rules:
        name = f"{self.rules.name[: limits.NAME_LENGTH - 10]}-recounted"
        return self.rules.model_copy(update={"name": name, **self.settings(table)})


def wall_only(design: TableDesign) -> TableDesign | None:
    """Where no table evens all of `design`'s outcomes, one that evens the wall, if there is one."""
    if not design.gap or design.outcomes == (Outcome.WALL,):
        return None
    search = TableSearch(design.rules, design.dice, (Outcome.WALL,), 1)
    deque(islice(search.steps(), STEPS_TO_AN_EXACT_TABLE), maxlen=0)
    return None if search.result().gap else search.result()


class TableSearch:
    """Run `steps` to the end, or stop early; `result` gives what has been found."""

    def __init__(
        self, rules: Rules, dice: DiceSet, outcomes: Sequence[Outcome], limit: int
    ) -> None:
        check_dice(rules, dice)
        self._rules, self._dice, self._outcomes = rules, dice, tuple(outcomes)
        self._seats = seats = len(rules.layout.walls)
        if seats != rules.seats and (rules.tosses == 2 or rules.seating.counted_tosses):
            raise InputError(
                "One table cannot serve both three players and four walls. "
                "Use a rule with 'seating: draw' and one toss."
            )
        tosses = Tosses(rules, Space(dice.dice, 0, 1, range(0)))
        check_tosses(len(tosses.readings) * seats)
        self._totals = sorted({reading.total for reading in tosses.readings})
        self._total_of = np.array([self._totals.index(r.total) for r in tosses.readings])
        counts = (count_seats(rules, Wind.EAST, total, seats) for total in self._totals)
        self._original = np.array([count.seat.turn for count in counts])
        self._ways = np.array(tosses.kept_ways, dtype=object).repeat(seats)[:, None]
        self._chances = (self._ways / tosses.ways).astype(float)

        # A toss is here a reading with the seat that the table gives its total.
        table: dict[int, Place] = {}
        probe = Rules.model_construct(**{**dict(rules), "seat_table": table})

        def read(symbols: Sequence[tuple[TossNumbers, Place]]) -> tuple[Rules, list[TossNumbers]]:
            table.update({reading.total: place for reading, place in symbols})
            return probe, [reading for reading, _ in symbols]

        symbols = list(product(tosses.readings, map(Place, WINDS[:seats])))
        self._maps = seat_maps(rules, outcomes, symbols, read)[0]
        self._ranking = Ranking(self._maps, tosses.ways, limit)
        self._most_changes, self._complete, self._none_is_fair = -1, False, False

    def steps(self) -> Iterator[tuple[int, int]]:
        """Yields the tables tried, and the most that will be."""
        totals, keys = len(self._totals), self._keys()
        if keys.any():
            # Every fair table is among the matches; halves of up to ten totals are searched whole.
            half = -(-totals // 2)
            reach = self._reach(half, limits.DESIGN_TABLES // 5)
            yield from self._sweep(Recounts(self._original, keys), min(totals, 2 * reach), reach)
            if not self._ranking.gap:
                self._complete = reach == half or self._most_changes <= reach
                self._most_changes = min(self._most_changes, totals if reach == half else reach)
                return
            self._none_is_fair = reach == half and self._most_changes == totals
            self._ranking.forget()
        reach = self._reach(totals, limits.DESIGN_TABLES)
        yield from self._sweep(Recounts(self._original, 0 * keys), reach, reach)
        self._complete = self._most_changes == totals or self._is_settled()
        self._none_is_fair = self._complete or self._none_is_fair

    def result(self) -> TableDesign:
        gap, best = self._ranking.gap, tuple(map(self._designed, self._ranking.entries))
        goal = (self._rules, self._dice, self._outcomes)
        indivisible = self._ranking.indivisible
        impossible = bool(gap and (self._none_is_fair or indivisible))
        return TableDesign(
            *goal, gap, best, self._most_changes, self._complete, impossible, indivisible
        )

    def _keys(self) -> NDArray[np.uint64]:
        """For each total and seat, a hash of what it adds to the outcomes of a single toss."""
        keys = np.zeros((len(self._totals), self._seats), dtype=object)
        for number, one in enumerate(one for one in self._maps if one.seat.ndim == 1):
            codes = np.array(
                [_HASH ** (4 * number + seat + 1) for seat in range(one.seats)], object
            )
            added = (one.seats * codes[one.seat] - codes.sum()) * self._ways[:, 0]
            np.add.at(keys, self._total_of, added.reshape(-1, self._seats))
        return (keys % 2**64).astype(np.uint64)

    def _reach(self, totals: int, budget: int) -> int:
        """The most changes to so many totals whose tables fit in `budget`."""
        sizes = accumulate(count_tables(totals, self._seats, k) for k in range(totals + 1))
        return sum(size <= budget for size in sizes) - 1

    def _sweep(self, recounts: Recounts, most: int, in_a_half: int) -> Iterator[tuple[int, int]]:
        sizes = (count_tables(len(self._totals), self._seats, k) for k in range(most + 1))
        tried, budget = 0, min(sum(sizes), limits.DESIGN_TABLES)
        for changes in range(most + 1):
            for tables in recounts.tables(changes, in_a_half):
                self._search(tables, changes)
                if (tried := tried + len(tables)) > budget:
                    return
                yield tried, budget
            self._most_changes = changes
            if self._is_settled():
                return

    def _is_settled(self) -> bool:
        """Enough fair tables are found, or the counting is fair as it stands."""
        return self._ranking.is_full or (not self._ranking.gap and self._most_changes == 0)

    def _search(self, tables: NDArray[np.int8], changes: int) -> None:
        given = tables.T[self._total_of, None, :] == np.arange(self._seats)[:, None]
        given = given.reshape(-1, len(tables))
        passed, gap = self._ranking.closest(
            given * self._chances, lambda some: given[:, some] * self._ways
        )
        self._ranking.offer(
            gap, np.full(len(passed), changes), lambda at: (changes, *tables[passed[at]].tolist())
        )

    def _designed(self, entry: Entry) -> DesignedTable:
        seats = {total: WINDS[turn] for total, turn in zip(self._totals, entry[1:], strict=True)}
        was = dict(zip(self._totals, self._original.tolist(), strict=True))
        return DesignedTable(seats, {t: seat for t, seat in seats.items() if seat.turn != was[t]})
