"""Whether tiles make sets and a pair, the winning shape that every tradition has."""

from functools import lru_cache

from mahjong_dice.game.kinds import ONE, SUIT_BITS, SUIT_MASK, Counts, count

_CHOW = ONE[0] + ONE[1] + ONE[2]
_NO_SHAPE = 2  # more pairs than a hand may have


def is_sets_and_pair(counts: Counts) -> bool:
    pairs = _pairs(counts >> 3 * SUIT_BITS, False)
    for shift in (0, SUIT_BITS, 2 * SUIT_BITS):
        if pairs > 1:
            return False
        pairs += _pairs(counts >> shift & SUIT_MASK, True)
    return pairs == 1


@lru_cache(maxsize=1 << 16)
def _pairs(suit: Counts, chows: bool) -> int:
    """The pairs, 0 or 1, that one suit's tiles leave when they are made into sets."""
    if _is_sets(suit, chows):
        return 0
    pairs = (rank for rank in range(9) if count(suit, rank) >= 2)
    return 1 if any(_is_sets(suit - 2 * ONE[rank], chows) for rank in pairs) else _NO_SHAPE


def _is_sets(suit: Counts, chows: bool) -> bool:
    """Three of the lowest rank can always be a pung, so one or two more must start chows."""
    while suit:
        starting = count(suit, 0) % 3
        if starting:
            if not chows or count(suit, 1) < starting or count(suit, 2) < starting:
                return False
            suit -= starting * _CHOW
        suit >>= 3
    return True
