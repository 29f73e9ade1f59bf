"""Chinese Official scoring.

`readings` finds each way to arrange a hand. `tiles`, `chows`, `pungs` and `winning` each find the
`fans` of one sort, `exclusions` drops those that another implies, and `scorer` takes the best.
"""

from mahjong_dice.game.scoring.chinese.scorer import ChineseOfficial

__all__ = ["ChineseOfficial"]
