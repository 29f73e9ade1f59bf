"""How bots play Chinese Official."""

from mahjong_dice.bots.chinese.shapes import any_shape
from mahjong_dice.bots.distance import Reach
from mahjong_dice.bots.simple import SimpleStyle
from mahjong_dice.game.kinds import Counts


class ChineseStyle(SimpleStyle):
    def reach(self, counts: Counts, sets: int) -> Reach:
        return any_shape(counts, sets)
