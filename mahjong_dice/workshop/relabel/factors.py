"""Totals as a polynomial, in irreducible factors: a die is the sum of x^face over its faces."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import gcd, prod

from flint import fmpz_poly

from mahjong_dice import limits
from mahjong_dice.dice.die import Die
from mahjong_dice.dice.distribution import number_ways
from mahjong_dice.errors import InputError

Coefficients = tuple[int, ...]
"""A polynomial, from its constant term up."""


@dataclass(frozen=True)
class Factor:
    coefficients: Coefficients
    power: int

    @property
    def sides(self) -> int:
        """The value at 1, which multiplies the sides of the die that takes this factor."""
        return sum(self.coefficients)


@dataclass(frozen=True)
class Factored:
    """x^lowest times the factors. The constant is left out, since it changes no chance."""

    lowest: int
    factors: tuple[Factor, ...]

    @property
    def ways(self) -> int:
        """The fewest equally likely ways that give these chances."""
        return prod(factor.sides**factor.power for factor in self.factors)


def factor_totals(dice: Iterable[Die]) -> Factored:
    """Factor die by die, so that 1000d6 costs no more than one d6."""
    lowest = 0
    powers: Counter[Coefficients] = Counter()
    for die, count in Counter(dice).items():
        ways = number_ways(die)
        low, high, common = min(ways), max(ways), gcd(*ways.values())
        if high - low > limits.RELABEL_SPAN:
            raise InputError(
                f"The numbers {low:,} and {high:,} are too far apart to factor: the limit is "
                f"{limits.RELABEL_SPAN:,}. Use numbers that lie closer together."
            )
        lowest += low * count
        polynomial = fmpz_poly([ways.get(face, 0) // common for face in range(low, high + 1)])
        for factor, power in _irreducible(polynomial):
            powers[coefficients_of(factor)] += power * count
    ordered = sorted(powers, key=lambda factor: (len(factor), factor))
    return Factored(lowest, tuple(Factor(factor, powers[factor]) for factor in ordered))


def _irreducible(polynomial: fmpz_poly) -> Iterator[tuple[fmpz_poly, int]]:
    # Evenly numbered dice are made of cyclotomic factors, the general method's slowest case.
    for order in range(2, 2 * len(polynomial)):
        if polynomial.degree() == 0:
            return
        cyclotomic = fmpz_poly.cyclotomic(order)
        if not polynomial % cyclotomic:
            polynomial //= cyclotomic
            yield cyclotomic, 1
    yield from polynomial.factor()[1]


def coefficients_of(polynomial: fmpz_poly) -> Coefficients:
    return tuple(map(int, polynomial.coeffs()))
