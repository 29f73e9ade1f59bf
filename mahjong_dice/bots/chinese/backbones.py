"""The patterns of three chows on which most Chinese Official wins are built."""

from collections.abc import Iterator
from itertools import permutations

from mahjong_dice.bots.kind_sets import CHOWS
from mahjong_dice.game.kinds import Counts
from mahjong_dice.game.scoring.chinese import fans


def _chow(suit: int, lowest: int) -> Counts:
    return CHOWS[7 * suit + lowest - 1]


def _backbones() -> Iterator[tuple[fans.Fan, list[Counts]]]:
    for suit in range(3):
        yield fans.PURE_STRAIGHT, [_chow(suit, lowest) for lowest in (1, 4, 7)]
        for step in (1, 2):
            for first in range(1, 8 - 2 * step):
                yield fans.PURE_SHIFTED_CHOWS, [_chow(suit, first + n * step) for n in range(3)]
    for lowest in range(1, 8):
        yield fans.MIXED_TRIPLE_CHOW, [_chow(suit, lowest) for suit in range(3)]
    for suits in permutations(range(3)):
        yield fans.MIXED_STRAIGHT, [_chow(suits[n], 1 + 3 * n) for n in range(3)]
        for first in range(1, 6):
            yield fans.MIXED_SHIFTED_CHOWS, [_chow(suits[n], first + n) for n in range(3)]


CHOW_BACKBONES = tuple(_backbones())
