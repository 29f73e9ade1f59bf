"""Sets of kinds as integers, so that a question about all 34 kinds takes a few operations.

A `KindSet` is a `Counts` that holds one tile of each member: `a | b` is a union, `a & b` an
intersection, and `kinds & ONE[kind]` tests for a member.
"""

from mahjong_dice.game.kinds import EVERY_KIND as EVERY_KIND
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, ONE, Counts, kinds_held
from mahjong_dice.game.kinds import HONOURS as HONOURS
from mahjong_dice.game.kinds import ORPHANS as ORPHANS
from mahjong_dice.game.kinds import copies as copies
from mahjong_dice.game.kinds import held_twice as held_twice

KindSet = int
held_once = kinds_held

CHOWS: tuple[Counts, ...] = tuple(
    ONE[low] + ONE[low + 1] + ONE[low + 2] for low in range(FIRST_WIND) if low % 9 < 7
)
"""The tiles of every chow: seven in each suit, from 123 to 789."""
PUNGS: tuple[Counts, ...] = tuple(3 * ONE[kind] for kind in range(KINDS))


def held_thrice(counts: Counts) -> KindSet:
    """The kinds held at least three times: 011 or 100 in binary."""
    return (counts & counts >> 1 | counts >> 2) & EVERY_KIND


def members(kinds: KindSet) -> list[int]:
    """The kinds in the set, in ascending order."""
    found = []
    while kinds:
        lowest = kinds & -kinds
        found.append(lowest.bit_length() // 3)
        kinds -= lowest
    return found
