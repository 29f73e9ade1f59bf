"""The race to a win: what hands are worth, worked backwards from the wall's last tile.

A hand between its turns is a *node*. In each round it may win, another seat may win, it may draw or
claim a tile that leads to a better node, or it may fold. Its outlook is one complex number, the
points plus i times the chance of winning. NumPy orders those by their real part, so one search for
the most points also carries the chance that goes with them. A second such number carries the part
of the points that comes from winning.
"""

from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.planner import CLAIMED, DRAWN
from mahjong_dice.bots.rivals import Rivals
from mahjong_dice.bots.seat import Holding
from mahjong_dice.bots.sets import Flags, Floats, Ints

POINTS, WIN = range(2)
"""The first rows of the race's outlooks. The third is the chance of a win times its prize."""

_SUREST = 0.9  # the most that any wait wins on the discards of one round


class Nodes(NamedTuple):
    """A *width* is the unseen tiles that help, weighted by how often each comes in a round."""

    widths: Floats
    """Those of a win, in a row for `CLAIMED` and a row for `DRAWN`."""
    prizes: Floats
    """Those widths, each times what its win is worth."""
    is_ready: Flags
    is_declared: Flags


class Steps(NamedTuple):
    """The ways from node to node. Those that take the same tile lie together, as one *chance*."""

    children: Ints
    discards: Ints
    """The kind that each step discards. `KINDS` stands for a usual discard."""
    starts: Ints
    """Where each chance's steps start."""
    parents: Ints
    widths: Floats


class Graph(NamedTuple):
    nodes: Nodes
    steps: Steps


def race(
    rivals: Rivals, nodes: Nodes, steps: Steps, holding: Holding, *, turns_first: int
) -> tuple[Floats, float]:
    """Each node's outlook, and the worth of folding. `turns_first` other seats play before it."""
    view = rivals.view
    others = len(view.shown) - 1
    draws, turns_last = divmod(view.tiles_left + others - turns_first, others + 1)
    unready, if_ready = rivals.at_a_draw
    if_ready = np.where(nodes.is_declared, rivals.declared_at_a_draw, if_ready)
    # Each of the two numbers has a row for play without a new threat, and one with. So a hand can
    # plan to fold.
    outlook = np.tile(np.where(nodes.is_ready, if_ready, unready).astype(complex), (2, 1, 1))
    folded, folding_costs = unready.astype(float), rivals.folding_costs(holding)
    widths, stick = nodes.widths[:, None], rivals.payoffs.stick
    # In riichi a new threat has put down a stick, which goes to the winner.
    prizes = nodes.prizes[:, None] + widths * [[0], [stick if view.riichi else 0]]
    winnings = prizes - widths * nodes.is_declared * stick
    wins = np.stack([prizes + 1j * widths, prizes + 1j * winnings], axis=1)
    locked = np.where(nodes.is_declared, -np.inf, 0)
    care = rivals.exposure(nodes.widths.sum(axis=0) > 0)
    sticks = nodes.is_declared[steps.children] * stick
    changed, first_chances = np.unique(steps.parents, return_index=True)
    for now in range(draws, -1, -1):
        unseen = max(rivals.unseen - now, 24)
        calm = np.where(nodes.is_declared, rivals.calm[now], 1)
        if now < draws:  # the seat's own turn, which ends the round
            onward = outlook.take(steps.children, axis=2) - sticks
            onward -= rivals.step_costs[now].take(steps.discards, axis=1)
            gains = np.maximum.reduceat(onward, steps.starts, axis=2)
            gains -= outlook.take(steps.parents, axis=2)
            gains *= (gains.real > 0) * np.minimum(1, steps.widths / unseen)
            outlook[..., changed] += np.add.reduceat(gains, first_chances, axis=2)
            exposure = np.where(nodes.is_declared, calm, care)
            outlook -= (outlook * rivals.risk[now] + rivals.risk_cost[now]) * exposure
            folded -= folding_costs[now]
            outlook = np.maximum(outlook, folded + locked)
            outlook += (wins[DRAWN] - nodes.widths[DRAWN] * outlook) / unseen
        turns = turns_first if now == 0 else turns_last if now == draws else others
        share = min(turns, view.tiles_left) / others
        for rows in (outlook, folded):
            rows[..., 0, :] += share * rivals.alarm[now] * (rows[..., 1, :] - rows[..., 0, :])
        hazard, ending = share * rivals.hazard[now], share * rivals.ending[now]
        outlook += (ending - hazard * outlook) * calm
        folded += ending - hazard * folded
        offered = share * (1 - hazard / 2) / unseen
        offered = offered * np.where(nodes.is_declared, 1, rivals.openness[now])
        offered = np.minimum(offered, _SUREST / (nodes.widths[CLAIMED] + 1e-9))
        outlook += (wins[CLAIMED] - nodes.widths[CLAIMED] * outlook) * offered
    return np.array([outlook[0, 0].real, *outlook[:, 0].imag]), float(folded[0, 0])
