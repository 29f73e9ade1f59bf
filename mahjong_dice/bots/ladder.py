"""Hands that are too far from a win to search.

The *ladder* is a usual hand at each distance, from ready upwards. It runs in the same race as the
hands that are searched, and a distant hand is placed between its rungs by its targets.
"""

import numpy as np

from mahjong_dice.bots.danger import rounds_played
from mahjong_dice.bots.planner import DECLARED, Stock
from mahjong_dice.bots.race import POINTS, WIN, Graph, Nodes, Steps
from mahjong_dice.bots.rivals import Rivals
from mahjong_dice.bots.sets import Flags, Floats
from mahjong_dice.bots.targets import USUAL_WAIT, Targets, mean_prizes
from mahjong_dice.game.kinds import KINDS

_WIDTHS = np.array([5.5, 14, 27, 45, 62, 72, 78, 80, 80])
"""The usual width of a hand's next step, on each rung."""
_RUNGS = np.arange(len(_WIDTHS))
RUNGS = len(_WIDTHS)
_LOWEST = 0.8  # none of these hands is ready, though a wide one is better than usual
_FITTED_UP_TO = 2.3
_GOING_ON = 1.5  # the chance that a hand comes to discard its spare tiles, beside that of its win
_STICKS_LOST = 0.7  # for each hand that wins in riichi


class Ladder:
    """Judges a holding as each discard would leave it, given a column of the targets `kept`."""

    def __init__(self, rivals: Rivals, stock: Stock, targets: Targets, kept: Flags) -> None:
        self._rivals, self._stock, self._targets = rivals, stock, targets
        payoffs, tuning = rivals.payoffs, rivals.planner.tuning
        chances = targets.chance[:, None] * kept
        self._chances = chances
        self._plain = self._heights(chances)
        # One prize serves all the discards, and a dearer target counts as a likelier one. So no
        # hand gains by giving up a cheap way to win. From afar, a great prize is mostly a dream.
        anyhow = np.asarray(kept.any(axis=1, keepdims=True))
        most = payoffs.usual * max(2, 8 - 2.5 * self._plain.min())
        prize = min(float(mean_prizes(targets, anyhow)[0]), most + payoffs.spared) + 1e-9
        self._by_prize = self._heights(chances * (targets.prize[:, None] / prize) ** 2)

        declaring = chances[targets.way == DECLARED].sum() / (chances.sum() + 1e-99)
        added = tuning.ripening * payoffs.usual - payoffs.spared
        prize += added - _STICKS_LOST * declaring * payoffs.stick
        self._prizes = mean_prizes(targets, kept) + added
        widths = np.outer([USUAL_WAIT * tuning.offers, 1], (_RUNGS == 0) * _WIDTHS[0])
        lower = _RUNGS[:-1]
        self.graph = Graph(
            Nodes(widths, widths * prize, _RUNGS == 0, _RUNGS < 0),
            Steps(lower, np.full(len(lower), KINDS), lower, lower + 1, _WIDTHS[1:]),
        )

    def outlooks(self, raced: Floats, folded: float) -> Floats:
        """Each hand's outlook, from those that the race gives the rungs."""
        rivals, chances = self._rivals, self._chances
        heights = np.arange(RUNGS + 1)
        points = np.interp(self._by_prize, heights, np.append(raced[POINTS], folded))
        wins = np.interp(self._plain, heights, np.append(raced[WIN], 0))
        # A hand that plays on must part with its other spare tiles later, when they are riskier.
        spare = np.maximum(self._stock.held, self._targets.tiles) - self._targets.tiles
        later = _mean(spare @ rivals.later_cost, chances)
        if self._stock.holding.must_discard:
            later -= rivals.later_cost[self._stock.held > 0]
        points -= later * np.minimum(1, _GOING_ON * wins)
        wins *= points > folded
        return np.array([np.maximum(points, folded), wins, wins * self._prizes])

    def _heights(self, chances: Floats) -> Floats:
        """How far up each hand is. Their sum flatters targets that all need the same few tiles."""
        targets, held, tuning = self._targets, self._stock.held, self._rivals.planner.tuning
        total = chances.sum(axis=0) + 1e-99
        lacking = (np.maximum(targets.tiles, held) - held).astype(float)
        narrowness = ((np.einsum("tk,td->kd", lacking, chances) / total) ** 2).sum(axis=0)
        by_claims = _mean(np.log(targets.chance / targets.shape_chance + 1e-99), chances)
        signs = np.array([np.ones(len(total)), np.log(total), narrowness, by_claims])
        heights = np.maximum(_LOWEST, tuning.weights.height @ signs)
        heights -= (1 - tuning.beyond) * np.maximum(0, heights - _FITTED_UP_TO)
        so_far = (1, rounds_played(self._rivals.view), len(self._stock.melded))
        return np.asarray(heights * np.dot(tuning.lateness, so_far))


def _mean(values: Floats, chances: Floats) -> Floats:
    return np.asarray(np.einsum("t,td->d", values, chances) / (chances.sum(axis=0) + 1e-99))
