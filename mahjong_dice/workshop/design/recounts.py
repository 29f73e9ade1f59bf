"""Seat tables in order of how many totals they change, met in the middle.

Each seat that a total can get has a key, and the keys of a fair table add up to 0. So only the two
halves of the totals are enumerated, and their sums matched: 4^8 tables twice, in place of 4^16.
"""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.workshop.design.ranking import Indices

_BATCH = 1 << 13


def count_tables(totals: int, seats: int, changes: int) -> int:
    size: int = comb(totals, changes) * (seats - 1) ** changes
    return size


class Recounts:
    def __init__(self, original: Indices, keys: NDArray[np.uint64]) -> None:
        """`keys` has a row for each total and a column for each seat. Zeros match every table."""
        self._original, self._keys = original, keys
        self._halves: dict[tuple[int, int], tuple[NDArray[np.int8], NDArray[np.uint64]]] = {}

    def tables(self, changes: int, most_in_a_half: int) -> Iterator[NDArray[np.int8]]:
        """Batches of the matching tables, a row each, that change exactly `changes` totals."""
        for in_first in range(max(0, changes - most_in_a_half), min(changes, most_in_a_half) + 1):
            first, first_keys = self._half(0, in_first)
            second, second_keys = self._half(1, changes - in_first)
            starts = np.searchsorted(second_keys, -first_keys)
            ends = (np.searchsorted(second_keys, -first_keys, "right") - starts).cumsum()
            starts[1:] -= ends[:-1]
            for done in range(0, int(ends[-1]) if len(ends) else 0, _BATCH):
                matches = np.arange(done, min(done + _BATCH, ends[-1]))
                rows = np.searchsorted(ends, matches, "right")
                tables = np.empty((len(rows), len(self._original)), dtype=np.int8)
                tables[:, 0::2], tables[:, 1::2] = first[rows], second[starts[rows] + matches]
                yield tables

    def _half(self, half: int, changes: int) -> tuple[NDArray[np.int8], NDArray[np.uint64]]:
        """Every way to change so many of every second total, in the order of their keys."""
        if (half, changes) not in self._halves:
            original, keys = self._original[half::2], self._keys[half::2]
            seats = keys.shape[1]
            places = list(combinations(range(len(original)), changes))
            moves = list(product(range(1, seats), repeat=changes)) if places else []
            tables = np.tile(original.astype(np.int8), (len(places), len(moves), 1))
            for table, totals in zip(tables, places, strict=True):
                table[:, totals] = (original[list(totals)] + moves) % seats
            tables = tables.reshape(len(places) * len(moves), len(original))
            sums = np.zeros(len(tables), dtype=np.uint64)
            for by_seat, chosen in zip(keys, tables.T, strict=True):
                sums += by_seat[chosen]
            order = np.argsort(sums, kind="stable")
            self._halves[half, changes] = tables[order], sums[order]
        return self._halves[half, changes]
