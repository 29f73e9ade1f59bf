"""The call behind the `explain` command."""

from mahjong_dice.rules.arguments import whole_number
from mahjong_dice.rules.call import DiceLike, RulesLike, load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.workshop.explain.explanation import Explanation, explain_dice


def explain(
    dice: DiceLike = "standard", rules: RulesLike = DEFAULT, *, seats: int | None = None
) -> Explanation:
    """Why counting the total of `dice` is fair or not, round `seats` seats or those of `rules`."""
    rules = load_rules(rules)
    seats = None if seats is None else whole_number("seats", seats)
    return explain_dice(rules, load_dice(dice, rules), seats)
