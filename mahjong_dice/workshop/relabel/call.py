"""The call behind the `relabel` command."""

from collections.abc import Sequence

from mahjong_dice.rules.call import DiceLike, load_dice
from mahjong_dice.workshop.relabel import search
from mahjong_dice.workshop.relabel.search import Relabelling


def relabel(
    dice: DiceLike = "2d6",
    sizes: str | Sequence[int] | None = None,
    *,
    totals: str | None = None,
    limit: int = 20,
) -> Relabelling:
    """Every set with positive faces and the totals of `dice`, or else those in `totals`."""

    return search.relabel(load_dice(dice), sizes, totals=totals, limit=limit)
