"""The call behind the `odds` command."""

from mahjong_dice.fairness.odds import Odds, exact_odds
from mahjong_dice.rules.call import DiceLike, RulesLike, load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT


def odds(dice: DiceLike = "standard", rules: RulesLike = DEFAULT) -> Odds:
    """The exact chance of each outcome for each seat."""
    rules = load_rules(rules)
    return exact_odds(rules, load_dice(dice, rules))
