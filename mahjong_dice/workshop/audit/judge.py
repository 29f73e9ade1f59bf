"""Real dice judged by their throws, and what such dice would do to the seats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet, Die
from mahjong_dice.errors import InputError
from mahjong_dice.fairness.effect import SeatEffect, seat_effect
from mahjong_dice.fairness.fit import chi_square, fit_p_value, holm, within
from mahjong_dice.fairness.verdict import ALPHA, Finding, Verdict, projected, settle
from mahjong_dice.rules.schema import Rules
from mahjong_dice.workshop.audit.repeats import Repeats, count_repeats


@dataclass(frozen=True, eq=False)
class Sample:
    """The throws of one die, and the die that it is meant to be."""

    name: str
    die: Die
    counts: tuple[int, ...]
    """One for each face of `die.ways`."""
    order: NDArray[np.int64] | None = None
    """The throws in turn, as places in `counts`; None where only a tally was kept."""
    copies: int = 1
    """How many dice are pooled, because the log does not tell them apart."""

    @property
    def throws(self) -> int:
        return sum(self.counts)

    @property
    def shares(self) -> list[float]:
        return [float(self.die.chance(face)) for face in self.die.ways]

    @property
    def measured(self) -> Die:
        """The die weighted as it fell."""
        name = self.name[: limits.NAME_LENGTH].strip()
        return Die(self.die.ways, self.counts, name, self.die.colour)


@dataclass(frozen=True)
class DieAudit:
    sample: Sample
    chi_square: float
    p_value: float
    adjusted_p_value: float
    repeats: Repeats | None
    adjusted_repeats_p_value: float | None
    verdict: Verdict


@dataclass(frozen=True)
class Audit:
    dice: tuple[DieAudit, ...]
    sets: Sequence[Sequence[Sample]]
    rules: Rules
    seats: tuple[SeatEffect, ...]
    seed: int

    def measured_dice(self) -> DiceSet:
        """Every audited die once, weighted as it fell."""
        if len(self.sets) > 1:
            raise InputError("The record holds several sets of dice. Pick one to save with --die.")
        return DiceSet(sample.measured for sample in _each_die(self.sets[0]))


def judge(samples: Sequence[Sample], tolerance: float, seed: int) -> tuple[DieAudit, ...]:
    """One correction covers both tests of every die."""
    fits = [fit_p_value(sample.counts, seed, sample.shares) for sample in samples]
    repeats = [None if s.order is None else count_repeats(s.order, seed) for s in samples]
    adjusted = holm([*fits, *(found.p_value for found in repeats if found)])
    of_repeats, audits = iter(adjusted[len(fits) :]), []
    for sample, fit, of_fit, found in zip(samples, fits, adjusted, repeats, strict=False):
        again = next(of_repeats) if found else None
        rejected = of_fit <= ALPHA or (again is not None and again <= ALPHA)
        verdict = Verdict(Finding.BIASED, tolerance) if rejected else _cleared(sample, tolerance)
        statistic = chi_square(sample.counts, sample.shares)
        audits.append(DieAudit(sample, statistic, fit, of_fit, found, again, verdict))
    return tuple(audits)


def seat_effects(
    sets: Sequence[Sequence[Sample]], rules: Rules, *, together: bool
) -> tuple[SeatEffect, ...]:
    """Dice known to be tossed `together`, or as many as the rule tosses, make one toss.

    Otherwise each die is tossed with copies of itself.
    """
    tosses = chain.from_iterable(_tosses(samples, rules, together) for samples in sets)
    return tuple(seat_effect(rules, ((s.name, s.measured, s.die) for s in toss)) for toss in tosses)


def _cleared(sample: Sample, tolerance: float) -> Verdict:
    """Fair or undecided. Further throws are reckoned to fall as a true die's would."""
    shares = sample.shares

    def finding_after(more: int) -> Finding:
        (grown,) = projected([sample.counts], [shares], more)
        return Finding.FAIR if within(grown, tolerance, shares) else Finding.UNDECIDED

    return settle(finding_after, tolerance)


def _each_die(samples: Sequence[Sample]) -> tuple[Sample, ...]:
    return tuple(sample for sample in samples for _ in range(sample.copies))


def _tosses(
    samples: Sequence[Sample], rules: Rules, together: bool
) -> Iterator[tuple[Sample, ...]]:
    if together or len(_each_die(samples)) == len(rules.own_dice):
        yield _each_die(samples)
    else:
        yield from ((sample,) * len(rules.own_dice) for sample in samples)
