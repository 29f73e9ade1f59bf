"""Fans for pungs and kongs. A kong is also a pung."""

from functools import lru_cache

from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND
from mahjong_dice.game.scoring.chinese import fans
from mahjong_dice.game.scoring.chinese.fans import Fan
from mahjong_dice.game.scoring.chinese.links import BySteps, linked_fans
from mahjong_dice.game.scoring.chinese.readings import Kinds

_IN_ONE_SUIT: BySteps = {
    (1, 1, 1): fans.FOUR_PURE_SHIFTED_PUNGS,
    (1, 1): fans.PURE_SHIFTED_PUNGS,
}
_EACH_IN_ITS_OWN_SUIT: BySteps = {
    (0, 0): fans.TRIPLE_PUNG,
    (1, 1): fans.MIXED_SHIFTED_PUNGS,
    (0,): fans.DOUBLE_PUNG,
}
_BY_CONCEALED_PUNGS = {
    2: fans.TWO_CONCEALED_PUNGS,
    3: fans.THREE_CONCEALED_PUNGS,
    4: fans.FOUR_CONCEALED_PUNGS,
}
_BY_CONCEALED_AND_MELDED_KONGS = {
    (0, 1): fans.MELDED_KONG,
    (1, 0): fans.CONCEALED_KONG,
    (0, 2): fans.TWO_MELDED_KONGS,
    (1, 1): fans.CONCEALED_AND_MELDED_KONG,
    (2, 0): fans.TWO_CONCEALED_KONGS,
}


def pung_fans(pungs: Kinds, pair: int, seat_wind: int, prevailing: int) -> list[Fan]:
    """`pungs` are in ascending order. The winds are kinds."""
    found = list(_suit_fans(tuple(kind for kind in pungs if kind < FIRST_WIND)))
    if pungs[-1] >= FIRST_WIND:
        winds = [kind for kind in pungs if FIRST_WIND <= kind < FIRST_DRAGON]
        dragons = [kind for kind in pungs if kind >= FIRST_DRAGON]
        found += _wind_fans(winds, pair, seat_wind, prevailing)
        found += _dragon_fans(len(dragons), pair)
    return found


def concealed_pung_fans(concealed: int) -> list[Fan]:
    return [_BY_CONCEALED_PUNGS[concealed]] if concealed >= 2 else []


def kong_fans(concealed: int, melded: int) -> list[Fan]:
    kongs = concealed + melded
    if kongs == 4:
        return [fans.FOUR_KONGS]
    if kongs == 3:
        return [fans.THREE_KONGS]
    return [_BY_CONCEALED_AND_MELDED_KONGS[concealed, melded]] if kongs else []


@lru_cache(maxsize=1 << 14)
def _suit_fans(pungs: Kinds) -> tuple[Fan, ...]:
    terminals = [fans.OUTSIDE_PUNG for kind in pungs if kind % 9 in (0, 8)]
    return (*linked_fans(pungs, _IN_ONE_SUIT, _EACH_IN_ITS_OWN_SUIT), *terminals)


def _wind_fans(winds: list[int], pair: int, seat_wind: int, prevailing: int) -> list[Fan]:
    found = []
    if len(winds) == 4:
        found.append(fans.BIG_FOUR_WINDS)
    elif len(winds) == 3:
        has_fourth = FIRST_WIND <= pair < FIRST_DRAGON
        found.append(fans.LITTLE_FOUR_WINDS if has_fourth else fans.BIG_THREE_WINDS)
    else:
        # Only a wind that scores in no other way.
        found += [fans.OUTSIDE_PUNG for kind in winds if kind not in (seat_wind, prevailing)]
    if prevailing in winds:
        found.append(fans.PREVALENT_WIND)
    if seat_wind in winds:
        found.append(fans.SEAT_WIND)
    return found


def _dragon_fans(dragons: int, pair: int) -> list[Fan]:
    if dragons == 3:
        return [fans.BIG_THREE_DRAGONS]
    if dragons == 2:
        return [fans.LITTLE_THREE_DRAGONS if pair >= FIRST_DRAGON else fans.TWO_DRAGONS_PUNGS]
    return [fans.DRAGON_PUNG] if dragons else []
