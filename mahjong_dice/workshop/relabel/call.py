"""The call behind the `relabel` command."""

from collections.abc import Iterable

from mahjong_dice.rules.call import DiceLike, RulesLike, load_dice
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.workshop.relabel import search
from mahjong_dice.workshop.relabel.search import LIMIT, Relabelling, TotalsLike


def relabel(
    dice: DiceLike = "standard",
    sizes: str | Iterable[int] | None = None,
    *,
    totals: TotalsLike | None = None,
    limit: int = LIMIT,
    rules: RulesLike = DEFAULT,
) -> Relabelling:
    """Every set with positive faces and the totals of `dice`, or else those in `totals`.

    `totals` is text, a mapping of total to ways, or the ways alone. `rules` only says which
    dice are `standard`.
    """
    return search.relabel(load_dice(dice, rules), sizes, totals=totals, limit=limit)
