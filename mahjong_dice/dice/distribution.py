"""Exact distributions, as counts of equally likely ways."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import prod

from mahjong_dice import limits
from mahjong_dice.dice.die import Die, face_number
from mahjong_dice.errors import InputError

Ways = Mapping[int, int]
"""Value: ways it comes up."""
_FEW_TOTALS = 50  # up to here, plain loops take less time than loading FLINT


def number_ways(die: Die) -> Ways:
    return {face_number(face): ways for face, ways in die.ways.items()}


def total_ways(dice: Iterable[Die], modulus: int | None = None) -> dict[int, int]:
    """Ways to each total, or to each remainder of the total.

    With a modulus no step holds more than `modulus` counts, which keeps 1000d6 quick.
    """
    return _sum(((number_ways(die), count) for die, count in Counter(dice).items()), modulus)


def total_and_extreme_ways(
    dice: Iterable[Die], modulus: int | None, *, largest: bool
) -> dict[tuple[int, int], int]:
    """Ways to each pair of a total and the smallest, or largest, face in the toss."""
    kinds = [(number_ways(die), count) for die, count in Counter(dice).items()]
    extremes = sorted({face for ways, _ in kinds for face in ways}, reverse=not largest)
    additions = sum(count.bit_length() + count.bit_count() - 1 for _, count in kinds)
    each = sum(len(ways) for ways, _ in kinds) + additions * (modulus or 0) ** 2
    _check_steps(len(extremes) * each)
    # For the largest face: the tosses with no face above 4, less those with none above 3, are
    # those whose largest is 4. So allow one more face at a time, and take the differences.
    admitted: list[dict[int, int]] = [{} for _ in kinds]
    before: Ways = {}
    joint = {}
    for extreme in extremes:
        for (ways, _), faces in zip(kinds, admitted, strict=True):
            if extreme in ways:
                faces[extreme] = ways[extreme]
        if not all(admitted):
            continue
        now = _sum(zip(admitted, (count for _, count in kinds), strict=True), modulus)
        for total, count in now.items():
            if added := count - before.get(total, 0):
                joint[total, extreme] = added
        before = now
    return joint


def total_outside(dice: Iterable[Die], totals: Iterable[int]) -> int | None:
    """A total that the dice can throw and that is not among `totals`, if there is one."""
    allowed = set(totals)
    reachable = {0}
    for die in dice:
        faces = sorted(number_ways(die))
        # Of more totals than are allowed, one must lie outside, so only that many are followed.
        faces = faces[: 1 if len(reachable) > len(allowed) else len(allowed) + 1]
        reachable = {total + face for total in reachable for face in faces}
        reachable = set(sorted(reachable)[: len(allowed) + 1])
    return min(reachable - allowed, default=None)


def all_alike(dice: Iterable[Die]) -> Fraction:
    """The chance that all the dice show the same face: doubles, for a pair."""
    kinds = Counter(dice)
    shared = set.intersection(*(set(die.ways) for die in kinds))
    alike = sum(prod(die.ways[face] ** count for die, count in kinds.items()) for face in shared)
    return Fraction(alike, prod(sum(die.ways.values()) ** count for die, count in kinds.items()))


def _sum(kinds: Iterable[tuple[Ways, int]], modulus: int | None) -> dict[int, int]:
    """The ways to each total of `count` dice of each kind, by repeated doubling."""
    result = {0: 1}
    for ways, count in kinds:
        die = power = _add({0: 1}, ways, modulus)
        for bit in f"{count:b}"[1:]:
            power = _add(power, power, modulus)
            if bit == "1":
                power = _add(power, die, modulus)
        result = _add(result, power, modulus)
    return dict(sorted(result.items()))


def _add(left: Ways, right: Ways, modulus: int | None) -> dict[int, int]:
    if modulus and min(len(left), len(right), modulus) > _FEW_TOTALS:
        return _add_as_polynomials(left, right, modulus)
    _check_steps(len(left) * len(right))
    result: dict[int, int] = defaultdict(int)
    for one, one_ways in left.items():
        for other, other_ways in right.items():
            result[(one + other) % modulus if modulus else one + other] += one_ways * other_ways
    return result


def _add_as_polynomials(left: Ways, right: Ways, modulus: int) -> dict[int, int]:
    """Uneven walls repeat only after about 1,000 totals, too many to multiply pair by pair."""
    from flint import fmpz_poly

    one, other = (_add({0: 1}, ways, modulus) for ways in (left, right))
    product = fmpz_poly([one.get(total, 0) for total in range(modulus)]) * fmpz_poly(
        [other.get(total, 0) for total in range(modulus)]
    )
    wrapped = (int(product[total] + product[total + modulus]) for total in range(modulus))
    return {total: ways for total, ways in enumerate(wrapped) if ways}


def _check_steps(steps: int) -> None:
    if steps > limits.ODDS_STEPS:
        raise InputError(
            f"These dice have too many different faces: their odds take {steps:,} steps, "
            f"and the limit is {limits.ODDS_STEPS:,}. Use fewer or smaller dice."
        )
