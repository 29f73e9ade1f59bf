"""A quick guess at which tiles a hand would miss least."""

from mahjong_dice.bots.kind_sets import KindSet, held_once, members
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, ONE, Counts


def _at_distance(kind: int, steps: int) -> KindSet:
    if kind >= FIRST_WIND:
        return 0
    ranks = (kind % 9 - steps, kind % 9 + steps)
    return sum(ONE[kind - kind % 9 + rank] for rank in ranks if 0 <= rank < 9)


_NEXT_TO = [_at_distance(kind, 1) for kind in range(KINDS)]
_NEXT_BUT_ONE = [_at_distance(kind, 2) for kind in range(KINDS)]
_CHOWS_THROUGH = [1, 2, 3, 3, 3, 3, 3, 2, 1] * 3 + [0] * 7


def loosest(candidates: KindSet, counts: Counts, favoured: KindSet = 0) -> list[int]:
    """The candidates with least company in `counts`. Honours and terminals go before the middle."""
    if candidates.bit_count() == 1:
        return members(candidates)
    held = held_once(counts)
    least, found = 100, []
    for kind in members(candidates):
        company = _CHOWS_THROUGH[kind]
        if held & _NEXT_TO[kind]:
            company += 4
        if held & _NEXT_BUT_ONE[kind]:
            company += 2
        if counts >> 3 * kind & 7 > 1:
            company += 5
        if favoured & ONE[kind]:
            company += 4
        if company < least:
            least, found = company, [kind]
        elif company == least:
            found.append(kind)
    return found
