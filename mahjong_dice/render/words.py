"""Numbers as people read them. Exact values become decimals here and nowhere earlier."""

from fractions import Fraction

_LONGEST_FRACTION = 13


def percent(share: Fraction | float, places: int = 2) -> str:
    return f"{float(share * 100):.{places}f}%"


def points(gap: Fraction | float) -> str:
    """The size of a gap in percentage points, never rounded away to nothing."""
    size = abs(Fraction(gap)) * 100
    if size == 0:
        return "0"
    if size < 1e-6:
        return "under 0.000001"
    return f"{float(size):.2f}" if size >= 0.01 else f"{float(size):.6f}".rstrip("0")


def short_fraction(chance: Fraction, room: int = _LONGEST_FRACTION) -> str:
    """The fraction, or nothing where it would be too long to read."""
    return str(chance) if chance.denominator < 10**room and len(str(chance)) <= room else ""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def short_count(number: int) -> str:
    """A count in at most six characters."""
    if number < 100_000:
        return f"{number:,}"
    power = min((len(str(number)) - 1) // 3, 5)
    value = number / 1000**power
    return f"{value:.{1 if value >= 100 else 2}f}{' kMGTP'[power]}"


def round_count(number: float) -> str:
    """A round count for an axis: 100, 1k, 10M."""
    power = min((len(str(round(number))) - 1) // 3, 5)
    return f"{number / 1000**power:g}{' kMGTP'[power]}".strip()


def clipped(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 3]}..."
