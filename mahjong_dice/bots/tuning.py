"""The figures by which the evaluator's guesses differ from one tradition to another.

They were counted in play between strong bots, or set so that the forecasts came true.
"""

from typing import NamedTuple

from mahjong_dice.bots.weights import DRAWN, HEIGHT, READY, THROWN, WAITS
from mahjong_dice.rules.scoring import Scorer, ScoringRule


class Weights(NamedTuple):
    """A tradition's column of each table in `weights.py`."""

    ready: tuple[float, ...]
    waits: tuple[float, ...]
    drawn: tuple[float, ...]
    thrown: tuple[float, ...]
    height: tuple[float, ...]


class Tuning(NamedTuple):
    weights: Weights
    usual_total: float
    growth: float
    """The chance that another seat gets ready in a round, once the hand is under way."""
    under_way: float
    """The rounds that a hand takes to get under way."""
    own_draws: float
    """The chance that a ready seat wins in a round by its own draw."""
    drawn_extra: float
    """What that adds to its total."""
    off_others: float
    """The chance that it wins on the discard of a third seat, at a calm table."""
    offers: float
    """The discards of a winning tile that can be expected there, for each that is drawn."""
    wariness: float
    """How fast those two fall with the number of seats that look ready."""
    lateness: tuple[float, float, float]
    """A factor on heights at the deal, and what each round and each set laid down adds to it."""
    comes_true: float = 1
    """The real odds of a win, beside those that the race gives. It changes no move."""
    ripening: float = 0
    """What a distant hand gains on its way, beyond its targets, as a share of a usual win."""
    showing: float = 0.3
    """The share of the seats that get ready which plainly show it."""
    beyond: float = 0.65
    """What heights are scaled by for distant hands, of whose targets fewer are found."""
    rigid: float = 0.85
    """What a special shape keeps of its chance for each missing tile beyond two."""


def _column(number: int) -> Weights:
    tables = (READY, WAITS, DRAWN, THROWN, HEIGHT)
    return Weights._make(tuple(row[number] for row in table.values()) for table in tables)


_TUNINGS = {
    Scorer.CHINESE_OFFICIAL: Tuning(
        _column(0),
        usual_total=13,
        growth=0.09,
        under_way=10.5,
        own_draws=0.047,
        drawn_extra=1.5,
        off_others=0.1,
        offers=2.95,
        wariness=0.3,
        lateness=(0.77, 0.037, 0),
        comes_true=1.1,
    ),
    Scorer.RIICHI: Tuning(
        _column(1),
        usual_total=3.3,
        growth=0.075,
        under_way=8,
        own_draws=0.05,
        drawn_extra=0.4,
        off_others=0.065,
        offers=2.6,
        wariness=0.25,
        lateness=(0.92, 0.036, 0),
        comes_true=0.92,
        ripening=0.06,
        showing=0.7,
        rigid=0.6,
    ),
    Scorer.HONG_KONG: Tuning(
        _column(2),
        usual_total=5,
        growth=0.035,
        under_way=13,
        own_draws=0.105,
        drawn_extra=0.2,
        off_others=0.092,
        offers=2.2,
        wariness=0.25,
        lateness=(1.04, 0.03, 0),
        ripening=0.08,
        beyond=0.9,
    ),
    Scorer.TAIWANESE: Tuning(
        _column(3),
        usual_total=2,
        growth=0.11,
        under_way=8,
        own_draws=0.053,
        drawn_extra=1,
        off_others=0.145,
        offers=3.25,
        wariness=0.55,
        lateness=(0.66, 0.065, 0.08),
    ),
}


def tuning_for(scoring: ScoringRule) -> Tuning:
    """A club's minimum sets the pace of its play, more than its tradition does."""
    if scoring.scorer is Scorer.RIICHI:
        return _TUNINGS[Scorer.RIICHI]
    if scoring.scorer is Scorer.SIMPLE:
        return _TUNINGS[Scorer.TAIWANESE]._replace(usual_total=1)
    if scoring.minimum <= 2:  # it is mostly a race
        return _TUNINGS[Scorer.TAIWANESE]._replace(usual_total=scoring.minimum + 2)
    if scoring.scorer is Scorer.CHINESE_OFFICIAL:
        return _TUNINGS[Scorer.CHINESE_OFFICIAL]
    return _TUNINGS[Scorer.HONG_KONG]
