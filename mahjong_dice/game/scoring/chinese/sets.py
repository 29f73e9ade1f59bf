"""Fans for something that holds of every set, and of the pair."""

from mahjong_dice.game.kinds import FIRST_WIND, ONE, Counts
from mahjong_dice.game.scoring.chinese import fans, groups
from mahjong_dice.game.scoring.chinese.fans import Fan
from mahjong_dice.game.scoring.chinese.groups import is_within, numbers
from mahjong_dice.game.scoring.chinese.readings import Kinds

# Where each fan lets a chow start, and what it lets a pung or the pair be.
_ALLOWED: dict[Fan, tuple[Counts, Counts]] = {
    fans.ALL_EVEN_PUNGS: (0, numbers(2, 4, 6, 8)),
    fans.ALL_FIVE: (numbers(3, 4, 5), numbers(5)),
    fans.ALL_PUNGS: (0, groups.EVERY_KIND),
    fans.OUTSIDE_HAND: (numbers(1, 7), groups.ORPHANS),
}


def every_set_fans(chows: Kinds, pungs: Kinds, pair: int, knitted: Counts) -> list[Fan]:
    found = []
    if not pungs and pair < FIRST_WIND:
        found.append(fans.ALL_CHOWS)  # a knitted straight passes for three chows here
    if knitted:
        return [*found, fans.KNITTED_STRAIGHT]
    starts, alike = 0, ONE[pair]
    for kind in chows:
        starts |= ONE[kind]
    for kind in pungs:
        alike |= ONE[kind]
    for fan, (allowed_starts, allowed_alike) in _ALLOWED.items():
        if is_within(alike, allowed_alike) and is_within(starts, allowed_starts):
            found.append(fan)
    return found
