"""Which fans are not counted beside which, mostly because the greater one implies the lesser."""

from mahjong_dice.game.scoring.chinese import fans as f
from mahjong_dice.game.scoring.chinese.fans import Fan

_ALWAYS_CONCEALED = (f.CONCEALED_HAND, f.FULLY_CONCEALED_HAND)
_ONLY_OUTSIDE_PUNGS = (f.ALL_PUNGS, f.OUTSIDE_HAND, f.OUTSIDE_PUNG)

# Fans among sets that share a set are settled in `links`, and those for honours in `pungs`.
EXCLUDES: dict[Fan, tuple[Fan, ...]] = {
    f.BIG_FOUR_WINDS: (f.ALL_PUNGS, f.PREVALENT_WIND, f.SEAT_WIND),
    f.ALL_GREEN: (f.HALF_FLUSH,),
    f.NINE_GATES: (f.FULL_FLUSH, f.NO_HONORS, *_ALWAYS_CONCEALED),
    f.FOUR_KONGS: (f.ALL_PUNGS, f.SINGLE_WAIT),
    f.SEVEN_SHIFTED_PAIRS: (f.FULL_FLUSH, f.NO_HONORS, *_ALWAYS_CONCEALED),
    f.THIRTEEN_ORPHANS: (f.ALL_TERMINALS_AND_HONORS, f.ALL_TYPES, *_ALWAYS_CONCEALED),
    f.ALL_TERMINALS: (f.ALL_TERMINALS_AND_HONORS, f.DOUBLE_PUNG, f.NO_HONORS, *_ONLY_OUTSIDE_PUNGS),
    f.LITTLE_FOUR_WINDS: (f.OUTSIDE_PUNG,),
    f.ALL_HONORS: (f.ALL_TERMINALS_AND_HONORS, *_ONLY_OUTSIDE_PUNGS),
    f.FOUR_CONCEALED_PUNGS: (f.ALL_PUNGS, *_ALWAYS_CONCEALED),
    f.PURE_TERMINAL_CHOWS: (f.FULL_FLUSH, f.ALL_CHOWS, f.NO_HONORS),
    f.QUADRUPLE_CHOW: (f.TILE_HOG,),
    f.FOUR_PURE_SHIFTED_PUNGS: (f.ALL_PUNGS,),
    f.ALL_TERMINALS_AND_HONORS: _ONLY_OUTSIDE_PUNGS,
    f.SEVEN_PAIRS: _ALWAYS_CONCEALED,
    f.GREATER_KNITTED: (f.ALL_TYPES, *_ALWAYS_CONCEALED),
    f.ALL_EVEN_PUNGS: (f.ALL_PUNGS, f.ALL_SIMPLES, f.NO_HONORS),
    f.FULL_FLUSH: (f.NO_HONORS,),
    f.UPPER_TILES: (f.UPPER_FOUR, f.NO_HONORS),
    f.MIDDLE_TILES: (f.ALL_SIMPLES, f.NO_HONORS),
    f.LOWER_TILES: (f.LOWER_FOUR, f.NO_HONORS),
    f.THREE_SUITED_TERMINAL_CHOWS: (f.ALL_CHOWS, f.NO_HONORS),
    f.ALL_FIVE: (f.ALL_SIMPLES, f.NO_HONORS),
    f.LESSER_KNITTED: (f.ALL_TYPES, *_ALWAYS_CONCEALED),
    f.UPPER_FOUR: (f.NO_HONORS,),
    f.LOWER_FOUR: (f.NO_HONORS,),
    f.REVERSIBLE_TILES: (f.ONE_VOIDED_SUIT,),
    f.LAST_TILE_DRAW: (f.SELF_DRAWN,),
    f.REPLACEMENT_TILE: (f.SELF_DRAWN,),
    f.ROBBING_THE_KONG: (f.LAST_TILE,),
    f.MELDED_HAND: (f.SINGLE_WAIT,),
    f.TWO_CONCEALED_KONGS: (f.TWO_CONCEALED_PUNGS,),
    f.FULLY_CONCEALED_HAND: (f.SELF_DRAWN,),
    f.ALL_CHOWS: (f.NO_HONORS,),
    f.ALL_SIMPLES: (f.NO_HONORS,),
}


def counted(found: list[Fan]) -> list[Fan]:
    """The fans that count, the greatest first. One that is excluded excludes nothing itself."""
    kept = []
    excluded: tuple[Fan, ...] = ()
    for fan in sorted(found, key=f.PLACE.__getitem__):
        if fan not in excluded:
            kept.append(fan)
            excluded += EXCLUDES.get(fan, ())
    if kept and kept[0] is f.NINE_GATES:
        kept.remove(f.OUTSIDE_PUNG)  # it always has one, and a second still counts
    return kept
