"""The calls behind the `design` command."""

from collections import deque
from collections.abc import Iterable

from mahjong_dice.errors import InputError
from mahjong_dice.rules.call import DiceLike, RulesLike, load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.workshop.design.fair_dice import DiceDesign, DiceSearch
from mahjong_dice.workshop.design.fair_tables import TableDesign, TableSearch
from mahjong_dice.workshop.design.goal import chosen_outcomes
from mahjong_dice.workshop.design.space import design_space


def design_dice(
    rules: RulesLike = DEFAULT,
    *,
    fair: str | Iterable[str] | None = None,
    dice: DiceLike | None = None,
    keep: DiceLike | None = None,
    sides: int | None = None,
    numbers: str | None = None,
    seats: int | None = None,
    limit: int = 10,
) -> DiceDesign:
    """The dice that make the `fair` outcomes exactly even, best first."""
    search = dice_search(rules, fair, dice, keep, sides, numbers, seats, limit)
    deque(search.steps(), maxlen=0)
    return search.result()


def design_counting(
    dice: DiceLike = "standard",
    rules: RulesLike = DEFAULT,
    *,
    fair: str | Iterable[str] | None = None,
    limit: int = 10,
) -> TableDesign:
    """The tables of total to seat that make `dice` exactly even, fewest changes first."""
    search = table_search(dice, rules, fair, limit)
    deque(search.steps(), maxlen=0)
    return search.result()


def dice_search(
    rules: RulesLike,
    fair: str | Iterable[str] | None = None,
    dice: DiceLike | None = None,
    keep: DiceLike | None = None,
    sides: int | None = None,
    numbers: str | None = None,
    seats: int | None = None,
    limit: int = 10,
) -> DiceSearch:

    if seats is not None and fair is not None:
        raise InputError("--seats sets a goal of its own. Leave out --fair.")
    rules = load_rules(rules)
    start, kept = (None if one is None else load_dice(one, rules) for one in (dice, keep))
    space = design_space(rules, start, kept, sides, numbers)
    return DiceSearch(rules, space, chosen_outcomes(rules, fair), seats, limit)


def table_search(
    dice: DiceLike, rules: RulesLike, fair: str | Iterable[str] | None = None, limit: int = 10
) -> TableSearch:

    rules = load_rules(rules)
    return TableSearch(rules, load_dice(dice, rules), chosen_outcomes(rules, fair), limit)
