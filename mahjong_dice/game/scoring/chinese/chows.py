"""Fans for how a hand's chows stand to each other. A chow goes by its lowest kind."""

from functools import lru_cache

from mahjong_dice.game.scoring.chinese import fans
from mahjong_dice.game.scoring.chinese.fans import Fan
from mahjong_dice.game.scoring.chinese.links import BySteps, linked_fans
from mahjong_dice.game.scoring.chinese.readings import Kinds

_IN_ONE_SUIT: BySteps = {
    (0, 0, 0): fans.QUADRUPLE_CHOW,
    (1, 1, 1): fans.FOUR_PURE_SHIFTED_CHOWS,
    (2, 2, 2): fans.FOUR_PURE_SHIFTED_CHOWS,
    (0, 0): fans.PURE_TRIPLE_CHOW,
    (1, 1): fans.PURE_SHIFTED_CHOWS,
    (2, 2): fans.PURE_SHIFTED_CHOWS,
    (3, 3): fans.PURE_STRAIGHT,
    (0,): fans.PURE_DOUBLE_CHOW,
    (3,): fans.SHORT_STRAIGHT,
    (6,): fans.TWO_TERMINAL_CHOWS,
}
_EACH_IN_ITS_OWN_SUIT: BySteps = {
    (0, 0): fans.MIXED_TRIPLE_CHOW,
    (1, 1): fans.MIXED_SHIFTED_CHOWS,
    (3, 3): fans.MIXED_STRAIGHT,
    (0,): fans.MIXED_DOUBLE_CHOW,
}


def chow_fans(chows: Kinds, pair: int) -> tuple[Fan, ...]:
    """`chows` are in ascending order."""
    if len(chows) == 4 and pair % 9 == 4 and (fan := _terminal_chows(chows, pair)):
        return (fan,)
    return _related(chows)


def _terminal_chows(chows: Kinds, five: int) -> Fan | None:
    own = five - 4
    if chows == (own, own, own + 6, own + 6):
        return fans.PURE_TERMINAL_CHOWS
    if chows == tuple(one + step for one in (0, 9, 18) if one != own for step in (0, 6)):
        return fans.THREE_SUITED_TERMINAL_CHOWS
    return None


@lru_cache(maxsize=1 << 14)
def _related(chows: Kinds) -> tuple[Fan, ...]:
    return linked_fans(chows, _IN_ONE_SUIT, _EACH_IN_ITS_OWN_SUIT)
