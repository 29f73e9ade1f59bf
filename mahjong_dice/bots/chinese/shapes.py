"""How far a hand is from any shape that wins under Chinese Official, whatever it is worth."""

from mahjong_dice.bots.distance import Reach, nearest, reach, seven_pairs, thirteen_orphans
from mahjong_dice.bots.kind_sets import HONOURS, KindSet, held_once
from mahjong_dice.game.kinds import Counts
from mahjong_dice.traditions.chinese.readings import KNITTED_STRAIGHTS as KNITTED


def any_shape(counts: Counts, sets: int) -> Reach:
    """How near concealed tiles are to `sets` sets and a pair, or to a special shape."""
    ways = [reach(counts, sets)]
    if sets == 4:
        ways += [seven_pairs(counts), thirteen_orphans(counts)]
        ways += [honours_and_knitted(counts, knitted) for knitted in KNITTED]
    if sets >= 3:
        held = held_once(counts)
        for knitted in KNITTED:
            if (knitted & ~held).bit_count() <= ways[0].missing:  # or else it cannot be nearest
                ways.append(knitted_straight(counts, sets, knitted))
    return nearest(ways)


def honours_and_knitted(counts: Counts, knitted: KindSet) -> Reach:
    """How near the tiles are to 14 single tiles from among the honours and the `knitted` nine."""
    wanted = knitted + HONOURS
    held = held_once(counts) & wanted
    missing = 14 - held.bit_count()
    return Reach(missing, wanted - held if missing else 0, held_once(counts - held))


def knitted_straight(counts: Counts, sets: int, knitted: KindSet) -> Reach:
    """How near the tiles are to a hand in which the `knitted` nine stand for three of the sets."""
    held = held_once(counts) & knitted
    rest = reach(counts - held, sets - 3)
    return Reach(9 - held.bit_count() + rest.missing, rest.useful | knitted - held, rest.spare)
