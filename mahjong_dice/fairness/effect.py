"""What imperfect dice do to the seats, beside the dice that they were meant to be."""

from collections.abc import Iterable
from dataclasses import dataclass

from mahjong_dice.dice.die import DiceSet, Die
from mahjong_dice.errors import InputError
from mahjong_dice.fairness.odds import Odds, exact_odds
from mahjong_dice.rules.schema import Rules


@dataclass(frozen=True)
class SeatEffect:
    names: tuple[str, ...]
    """One for each die of the toss."""
    actual: Odds | None
    ideal: Odds | None
    problem: str = ""
    """Why there are no odds."""


def seat_effect(rules: Rules, toss: Iterable[tuple[str, Die, Die]]) -> SeatEffect:
    """`toss` gives each die's name, the die as it is, and the die as it should be."""
    names, actual, ideal = zip(*toss, strict=True)
    try:
        return SeatEffect(
            names, exact_odds(rules, DiceSet(actual)), exact_odds(rules, DiceSet(ideal))
        )
    except InputError as error:
        return SeatEffect(names, None, None, str(error))
