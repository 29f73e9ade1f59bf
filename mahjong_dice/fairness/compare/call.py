"""The call behind the `compare` command."""

import os
from collections import deque
from collections.abc import Iterable

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet
from mahjong_dice.errors import InputError, quote, suggest
from mahjong_dice.fairness.call import odds
from mahjong_dice.fairness.compare.method import Method, parse_hands
from mahjong_dice.fairness.compare.runs import Comparison, compare_in_steps
from mahjong_dice.fairness.odds import Odds
from mahjong_dice.rules.call import DiceLike, RulesLike, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.rules.schema import Rules
from mahjong_dice.seeds import seed_or_new


def compare(
    dice: DiceLike | Iterable[DiceLike],
    rules: RulesLike | Iterable[RulesLike] = DEFAULT,
    *,
    hands: int | str = 1_000_000,
    method: str = "auto",
    seed: int | None = None,
    jobs: int | None = None,
) -> Comparison:
    """Run each set of dice under each rule. One seed gives one result for any number of jobs."""

    if method not in list(Method):
        raise InputError(f"There is no method {quote(method)}. {suggest(method, Method)}")
    steps = compare_in_steps(
        all_odds(dice, rules), parse_hands(str(hands)), Method(method), seed_or_new(seed), jobs
    )
    return deque(steps, maxlen=1)[0]


def all_odds(
    dice: DiceLike | Iterable[DiceLike], rules: RulesLike | Iterable[RulesLike]
) -> list[Odds]:
    """The odds of every set under every rule, rule by rule."""
    sets = [dice] if isinstance(dice, DiceSet | str | os.PathLike) else list(dice)
    names = [rules] if isinstance(rules, Rules | str | os.PathLike) else list(rules)
    if not 1 <= len(sets) * len(names) <= limits.COMPARED:
        raise InputError(f"Compare 1 to {limits.COMPARED} pairings of dice and rules.")
    return [odds(one, loaded) for loaded in map(load_rules, names) for one in sets]
