"""What a long run is asked for: how many hands, and by which method."""

import re
from fractions import Fraction

from mahjong_dice import limits
from mahjong_dice.errors import InputError, quote
from mahjong_dice.spelling import Word

_AUTO_THROWS = 10**9
_SCALES = {"": 0, "k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "g": 9, "billion": 9}
_SCALES |= {"t": 12, "trillion": 12}


class Method(Word):
    AUTO = "auto"
    THROWS = "throws"
    COUNTS = "counts"

    def resolve(self, hands: int) -> "Method":
        """The method that runs `hands` hands."""
        if not 1 <= hands <= limits.HANDS:
            raise InputError(f"A run has 1 to {limits.HANDS:,} hands.")
        if self is Method.THROWS and hands > limits.THROWN_HANDS:
            raise InputError(
                f"The method 'throws' draws at most {limits.THROWN_HANDS:,} hands. Use 'counts'."
            )
        if self is Method.AUTO:
            return Method.THROWS if hands <= _AUTO_THROWS else Method.COUNTS
        return self


def parse_hands(text: str) -> int:
    """A number of hands as people write it: 5000, 1,000,000, 10M, 1e9 or 10^9."""
    typed = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,3}([,_' ][0-9]{3})+|[0-9]{1,3}(\.[0-9]{3}){2,}", typed):
        typed = re.sub(r"\D", "", typed)
    elif re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", typed):
        raise InputError(f"{quote(text)} hands is ambiguous. Write the number without a dot.")
    typed = re.sub(r"^10(\^|\*\*)", "1e", typed)
    match = re.fullmatch(r"([0-9]{1,40}(?:\.[0-9]{1,20})?(?:e\+?[0-9]{1,3})?) ?([a-z]*)", typed)
    if match and match[2] in _SCALES:
        hands = Fraction(match[1]) * 10 ** _SCALES[match[2]]
        if hands.denominator == 1:
            return int(hands)
    raise InputError(
        f"{quote(text)} is no whole number of hands. Write it like 5000, 1,000,000, 10M or 1e9."
    )
