"""Polynomials, roots of unity and transforms in plain ASCII."""

import cmath
from collections.abc import Mapping
from fractions import Fraction
from math import lcm

from mahjong_dice.workshop.explain.fourier import Amplitude

_LONGEST_EXACT = 24
_QUARTER_TURNS = ("1", "i", "-1", "-i")


def polynomial_words(ways: Mapping[int, int]) -> str:
    """The generating polynomial of these ways: '(x + 2x^3)/3'."""
    terms = " + ".join(_term(count, power) for power, count in ways.items())
    total = sum(ways.values())
    return terms if total == 1 else f"({terms})/{total}"


def root_words(frequency: int, seats: int) -> str:
    """The root of unity of a frequency: 1, i, -1, -i, or else a power of w."""
    quarters, left = divmod(4 * frequency, seats)
    if not left:
        return _QUARTER_TURNS[quarters]
    return "w" if frequency == 1 else f"w^{frequency}"


def amplitude_words(value: Amplitude) -> str:
    """Exact where that is short enough to read. Nothing but an exact zero prints as 0."""
    if value.exact and len(exact := gaussian_words(*value.exact)) <= _LONGEST_EXACT:
        return exact
    if value.size < 0.01:
        return f"~{value.size:.1e} in size"
    near = cmath.rect(float(value.size), value.angle)
    return f"~{near.real:z.3f}{near.imag:+z.3f}i"


def gaussian_words(real: Fraction, imaginary: Fraction) -> str:
    """'-1/3', 'i/18' or '(-1+i)/6'."""
    if not imaginary:
        return str(real)
    below = lcm(real.denominator, imaginary.denominator)
    times = int(imaginary * below)
    above = {1: "+i", -1: "-i"}.get(times, f"{times:+}i")
    above = f"({real * below}{above})" if real else above.removeprefix("+")
    return above if below == 1 else f"{above}/{below}"


def _term(coefficient: int, power: int) -> str:
    variable = {0: "", 1: "x"}.get(power, f"x^{power}")
    return variable if coefficient == 1 and variable else f"{coefficient}{variable}"
