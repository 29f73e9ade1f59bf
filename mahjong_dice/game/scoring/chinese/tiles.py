"""Fans that depend only on which tiles a hand holds, however they are arranged."""

from functools import lru_cache

from mahjong_dice.game.kinds import Counts, counts_of
from mahjong_dice.game.scoring.chinese import fans, groups
from mahjong_dice.game.scoring.chinese.fans import Fan
from mahjong_dice.game.scoring.chinese.groups import is_within, kinds_held, numbers
from mahjong_dice.game.scoring.chinese.readings import (
    is_honours_and_knitted,
    is_seven_pairs,
    knitted_straight_in,
)

_MADE_ONLY_OF = {
    fans.ALL_GREEN: groups.GREEN,
    fans.ALL_TERMINALS: groups.TERMINALS,
    fans.ALL_HONORS: groups.HONOURS,
    fans.ALL_TERMINALS_AND_HONORS: groups.ORPHANS,
    fans.UPPER_TILES: numbers(7, 8, 9),
    fans.MIDDLE_TILES: numbers(4, 5, 6),
    fans.LOWER_TILES: numbers(1, 2, 3),
    fans.UPPER_FOUR: numbers(6, 7, 8, 9),
    fans.LOWER_FOUR: numbers(1, 2, 3, 4),
    fans.REVERSIBLE_TILES: groups.REVERSIBLE,
    fans.ALL_SIMPLES: numbers(2, 3, 4, 5, 6, 7, 8),
    fans.NO_HONORS: sum(groups.SUITS),
}
_NINE_GATES = {suit + 2 * (suit & groups.TERMINALS) for suit in groups.SUITS}
_SHIFTED_PAIRS = {2 * counts_of(range(first, first + 7)) for first in range(27) if first % 9 <= 2}


@lru_cache(maxsize=1 << 14)
def kind_fans(held: Counts) -> tuple[Fan, ...]:
    """The fans for the group of kinds that the whole hand holds."""
    found = [fan for fan, group in _MADE_ONLY_OF.items() if held & group == held]
    suits = len([suit for suit in groups.SUITS if held & suit])
    if suits == 1:
        found.append(fans.HALF_FLUSH if held & groups.HONOURS else fans.FULL_FLUSH)
    elif suits == 2:
        found.append(fans.ONE_VOIDED_SUIT)
    elif suits == 3 and held & groups.WINDS and held & groups.DRAGONS:
        found.append(fans.ALL_TYPES)
    return tuple(found)


def tile_hogs(tiles: Counts) -> list[Fan]:
    """One for each kind held four times, in `tiles` that count a kong as three."""
    fours = tiles >> 2 & groups.EVERY_KIND
    return [fans.TILE_HOG for _ in range(fours.bit_count())]


def is_nine_gates(before_winning: Counts) -> bool:
    return before_winning in _NINE_GATES


def setless_fans(tiles: Counts) -> list[Fan]:
    """The fans for 14 concealed tiles that win with no sets. Empty if they do not."""
    if tiles in _SHIFTED_PAIRS:
        return [fans.SEVEN_SHIFTED_PAIRS]
    if is_seven_pairs(tiles):
        return [fans.SEVEN_PAIRS]
    held = kinds_held(tiles)
    if held == groups.ORPHANS:
        return [fans.THIRTEEN_ORPHANS]
    if held != tiles or not is_honours_and_knitted(tiles):
        return []
    if is_within(groups.HONOURS, held):
        return [fans.GREATER_KNITTED]
    if knitted_straight_in(held):
        return [fans.LESSER_KNITTED, fans.KNITTED_STRAIGHT]
    return [fans.LESSER_KNITTED]
