"""Whether a die shows its last face again more or less often than its own counts explain."""

from dataclasses import dataclass
from fractions import Fraction
from math import erfc, perm, sqrt

import numpy as np
from numpy.typing import NDArray

_LEAST_VARIANCE, _MOST_SHUFFLED = 25, 2_000  # past either, the normal law stands in
_SHUFFLES, _ROUNDS = 1_000, 10


@dataclass(frozen=True)
class Repeats:
    observed: int
    expected: float
    p_value: float


def count_repeats(order: NDArray[np.int64], seed: int) -> Repeats:
    """Count the throws that equal the one before, and compare with all other orders of them.

    An uneven die repeats more often than a fair one. Reordering its own throws allows for that.
    """
    throws, counts = len(order), np.bincount(order).tolist()
    observed = int(np.count_nonzero(order[1:] == order[:-1]))
    pairs, triples = (sum(perm(count, size) for count in counts) for size in (2, 3))
    mean = Fraction(pairs, throws)
    variance = Fraction(pairs**2 - 2 * pairs - 2 * triples, perm(throws, 2) or 1) + mean - mean**2
    if variance <= 0:
        p_value = 1.0
    elif variance >= _LEAST_VARIANCE or throws > _MOST_SHUFFLED:
        p_value = erfc(max(0, abs(observed - float(mean)) - 0.5) / sqrt(2 * variance))
    else:
        p_value = _shuffled_p_value(order, observed, seed)
    return Repeats(observed, float(mean), p_value)


def _shuffled_p_value(order: NDArray[np.int64], observed: int, seed: int) -> float:
    random, rows = np.random.default_rng(seed), np.tile(order, (_SHUFFLES, 1))
    as_many = as_few = 1
    for _ in range(_ROUNDS):
        random.permuted(rows, axis=1, out=rows)
        repeats = (rows[:, 1:] == rows[:, :-1]).sum(axis=1)
        as_many += int((repeats >= observed).sum())
        as_few += int((repeats <= observed).sum())
    return min(1.0, 2 * min(as_many, as_few) / (_SHUFFLES * _ROUNDS + 1))
