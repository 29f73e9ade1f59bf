"""Lengths and shares as people type them."""

import re

from mahjong_dice import limits
from mahjong_dice.errors import InputError, quote
from mahjong_dice.spelling import fold

_NUMBER = r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]{1,3})?"


def parse_number(value: float | str, what: str, unit: str = "mm") -> float:
    """A decimal comma and the unit are fine."""
    typed = fold(str(value)).strip().removesuffix(unit).strip()
    if not re.fullmatch(_NUMBER, typed):
        raise InputError(f"The {what} {quote(value)} is not a number. Write it like 14.1.")
    return float(typed.replace(",", "."))


def parse_length(value: float | str, what: str = "length") -> float:
    length = parse_number(value, what)
    if not 1 / limits.LENGTH_MM <= length <= limits.LENGTH_MM:
        raise InputError(
            f"The {what} must be positive, from {1 / limits.LENGTH_MM} to {limits.LENGTH_MM:,} mm, "
            f"not {quote(value)}."
        )
    return length


def parse_percent(text: str, what: str) -> float:
    """A share, which needs its % sign: 0.97 could be a factor or a percentage."""
    if not text.strip().endswith("%"):
        raise InputError(f"Give the {what} with a percent sign, like 3%, not {quote(text)}.")
    return parse_number(text, what, "%") / 100
