"""The calls behind the `design` command."""

from collections import deque
from collections.abc import Iterable

from mahjong_dice.errors import InputError, option
from mahjong_dice.rules.arguments import whole_number
from mahjong_dice.rules.call import DiceLike, RulesLike, dice_argument, load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.workshop.design.fair_dice import DiceDesign, DiceSearch
from mahjong_dice.workshop.design.fair_tables import CountingDesign, TableSearch
from mahjong_dice.workshop.design.goal import chosen_outcomes
from mahjong_dice.workshop.design.space import design_space


def design_dice(
    rules: RulesLike = DEFAULT,
    *,
    fair: str | Iterable[str] | None = None,
    dice: DiceLike | None = None,
    keep: DiceLike | None = None,
    sides: int | None = None,
    numbers: str | range | None = None,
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
) -> CountingDesign:
    """The seat tables (total: seat) that make `dice` exactly even, fewest changes first."""
    search = table_search(dice, rules, fair, limit)
    deque(search.steps(), maxlen=0)
    return search.result()


def dice_search(
    rules: RulesLike,
    fair: str | Iterable[str] | None = None,
    dice: DiceLike | None = None,
    keep: DiceLike | None = None,
    sides: int | None = None,
    numbers: str | range | None = None,
    seats: int | None = None,
    limit: int = 10,
    *,
    recount_with: str = "design_counting()",
) -> DiceSearch:
    """The search behind `design_dice`, not yet run.

    Errors point to `recount_with` where changing the counting would serve the user better.
    """
    if seats is not None and fair is not None:
        raise InputError(f"{option('seats')} sets a goal of its own. Leave out {option('fair')}.")
    rules = load_rules(rules)
    start = None if dice is None else load_dice(dice, rules)
    kept = None if keep is None else dice_argument("keep", keep, rules)
    sides = None if sides is None else whole_number("sides", sides)
    seats = None if seats is None else whole_number("seats", seats)
    space = design_space(rules, start, kept, sides, numbers, recount_with)
    outcomes = chosen_outcomes(rules, fair)
    return DiceSearch(rules, space, outcomes, seats, whole_number("limit", limit))


def table_search(
    dice: DiceLike, rules: RulesLike, fair: str | Iterable[str] | None = None, limit: int = 10
) -> TableSearch:
    """The search behind `design_counting`, not yet run."""
    rules, limit = load_rules(rules), whole_number("limit", limit)
    return TableSearch(rules, load_dice(dice, rules), chosen_outcomes(rules, fair), limit)
