"""The exact search near a win: every draw, claim and discard between a hand and its targets."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.danger import has_declared
from mahjong_dice.bots.kind_sets import held_once, members
from mahjong_dice.bots.planner import (
    CLAIMED,
    CONCEALED,
    DECLARED,
    DRAWN,
    OPEN,
    Stock,
    best_of,
)
from mahjong_dice.bots.race import Graph, Nodes, Steps
from mahjong_dice.bots.rivals import Rivals
from mahjong_dice.bots.seat import unseen
from mahjong_dice.bots.sets import (
    FIRST_PUNG,
    IS_PUNG,
    KIND_CODES,
    Flags,
    Ints,
    Wait,
    as_array,
)
from mahjong_dice.bots.styles import style_for
from mahjong_dice.bots.targets import Targets, waits_of
from mahjong_dice.bots.waits import as_declared, value_of_wait
from mahjong_dice.game.kinds import KINDS, ONE

DEPTH = 3
"""The search follows targets that lack at most this many tiles."""
_TARGETS_SEARCHED = 220
_WAITING_TO_DRAW = 20  # tiles left, from which a hand claims just to be ready when they run out


class _Paths(NamedTuple):
    """Every order in which a target's missing tiles can come and the spare ones go."""

    got: Ints
    """A column for each stage on the way, with a 1 for each missing tile that has come."""
    gone: Ints
    """The same for each spare tile that has gone."""
    steps: Ints
    """Rows for the stage before, the tile that comes, the tile that goes and the stage after."""
    wins: Ints
    """Rows for a ready stage, and the tile that it waits for."""


@cache
def _paths(missing: int, spare: int) -> _Paths:
    stages = [
        (frozenset(got), frozenset(gone))
        for number in range(missing)
        for got in combinations(range(missing), number)
        for gone in combinations(range(spare), number + spare - missing + 1)
    ]
    steps, wins = [], []
    for before, (got, gone) in enumerate(stages):
        for comes in set(range(missing)) - got:
            if len(got) == missing - 1:
                wins.append((before, comes))
                continue
            for goes in set(range(spare)) - gone:
                steps.append((before, comes, goes, stages.index((got | {comes}, gone | {goes}))))
    return _Paths(
        np.array([[tile in got for got, _ in stages] for tile in range(missing)], np.intp),
        np.array([[tile in gone for _, gone in stages] for tile in range(spare)], np.intp).reshape(
            spare, len(stages)
        ),
        np.array(steps, np.intp).reshape(-1, 4).T,
        np.array(wins, np.intp).T,
    )


class Search:
    """The real hands between a holding and its nearest targets.

    A hand is known by its *code*: the sum of `KIND_CODES` for the tiles that it has gained, less
    that for those it has lost. It has a node for each way to play it out.
    """

    def __init__(
        self, rivals: Rivals, stock: Stock, targets: Targets, discards: Sequence[int | None]
    ) -> None:
        self._rivals, self._stock, self._targets = rivals, stock, targets
        planner, view = rivals.planner, rivals.view
        roots = np.array([_code_after(kind) for kind in discards])
        self._thrown = as_array(view.riichi.thrown[view.seat.turn] if view.riichi else 0) > 0
        weight = (targets.chance + 0.03 * targets.shape_chance) * targets.prize
        near = np.flatnonzero(targets.missing <= DEPTH)
        near = near[best_of(np.log(weight[near] + 1e-30), _TARGETS_SEARCHED)]
        by_missing = [near[targets.missing[near] == missing] for missing in range(1, DEPTH + 1)]
        found = [self._follow(rows) for rows in by_missing if len(rows)]
        steps = np.hstack([np.zeros((6, 0), np.intp), *(steps for steps, _ in found)])
        wins = np.hstack([np.zeros((6, 0), np.intp), *(wins for _, wins in found)])

        # Every hand on the way is a root, or else some step leads to it.
        self._codes = np.unique(np.concatenate([roots, steps[0], steps[1], wins[0]]))
        steps[:2], wins[0] = self._codes.searchsorted(steps[:2]), self._codes.searchsorted(wins[0])
        self._ways = [OPEN]
        if stock.is_concealed:
            self._ways += [CONCEALED, DECLARED] if planner.may_declare else [CONCEALED]
        nodes = self._nodes(wins)
        self.graph = Graph(nodes, self._steps(steps, nodes.is_ready))

    @property
    def may_declare(self) -> bool:
        """Whether a hand that is between its turns could declare riichi on the next."""
        view = self._rivals.view
        return DECLARED in self._ways and view.tiles_left > 3 and not has_declared(view, view.seat)

    def root(self, discard: int | None, *, declares: bool) -> int:
        """The node of the hand after a discard, if any. The real scorer values its waits."""
        way = DECLARED if declares else CONCEALED if self._stock.is_concealed else OPEN
        node = int(self._codes.searchsorted(_code_after(discard))) + way * len(self._codes)
        rivals, nodes, holding = self._rivals, self.graph.nodes, self._stock.holding
        view, payoffs = rivals.view, rivals.payoffs
        if discard is not None:
            holding = holding.without(discard)
        missing, waits, _ = style_for(view.setting.rules.scoring.scorer).reach(view, holding)
        if missing != 1:
            return node
        is_furiten, stick = False, 0.0
        if view.riichi:
            barred = view.riichi.barred if has_declared(view, view.seat) else view.riichi.thrown
            just_thrown = 0 if discard is None else ONE[discard]
            is_furiten = bool(waits & (barred[view.seat.turn] | just_thrown))
            if declares and not has_declared(view, view.seat):
                view, stick = as_declared(view), payoffs.stick
        nodes.is_ready[node], nodes.widths[:, node], nodes.prizes[:, node] = True, 0, 0
        for kind in members(waits & held_once(unseen(view))):
            for how in (DRAWN,) if is_furiten else (CLAIMED, DRAWN):
                width = self._stock.hidden[kind] * rivals.rates(way, how)[kind]
                value = value_of_wait(view, holding, kind, drawn=how == DRAWN)
                if value.enough:
                    total = np.array(rivals.planner.total_of(value))
                    width *= rivals.planner.lasting(total)
                    nodes.widths[how, node] += width
                    nodes.prizes[how, node] += width * (payoffs.of_win(total, way, how) + stick)
        return node

    def _follow(self, rows: Ints) -> tuple[Ints, Ints]:
        """The steps and the wins on the way to some targets, which all lack as many tiles."""
        targets, number = self._targets, len(rows)
        lacks, groups = targets.lacks[rows], targets.groups[rows]
        needed = targets.kinds[rows][lacks].reshape(number, -1)
        extra = np.maximum(self._stock.held.astype(np.intp) - targets.tiles[rows], 0)
        spare = np.repeat(np.tile(np.arange(KINDS), number), extra.ravel()).reshape(number, -1)
        paths = _paths(needed.shape[1], spare.shape[1])
        codes = KIND_CODES[needed] @ paths.got - KIND_CODES[spare] @ paths.gone
        left = self._stock.hidden[needed][..., None] - _alike(needed) @ paths.got
        # A tile can be claimed once it is the only one that its set lacks.
        is_last = _alike(np.nonzero(lacks)[1].reshape(number, -1) // 3) @ (1 - paths.got) == 1
        group = groups[lacks].reshape(number, -1)
        claim = (
            is_last
            * np.where(group < FIRST_PUNG, _CHOW, np.where(IS_PUNG[group], _PUNG, 0))[..., None]
        )
        may_open = (targets.totals[OPEN][..., rows] >= 0).any(axis=(0, 1))
        if self._rivals.view.riichi and self._rivals.view.tiles_left < _WAITING_TO_DRAW:
            may_open[:] = True

        before, comes, goes, after = paths.steps
        steps = (
            codes[:, before],
            codes[:, after],
            needed[:, comes],
            spare[:, goes],
            left[:, comes, before],
            np.where(may_open[:, None], claim[:, comes, before], -1),
        )
        ready, last = paths.wins
        wait, kind = waits_of(groups)[lacks].reshape(number, -1)[:, last], needed[:, last]
        other_end = kind + 3 * (wait == Wait.LOWER_END) - 3 * (wait == Wait.UPPER_END)
        is_furiten = self._thrown[kind] | self._thrown[other_end]
        if self._rivals.view.riichi:
            is_furiten |= (other_end[..., None] == spare[:, None]).any(axis=2)
        target = np.broadcast_to(rows[:, None], kind.shape)
        wins = (codes[:, ready], kind, left[:, last, ready], wait, target, is_furiten)
        return np.array(steps).reshape(6, -1), np.array(wins).reshape(6, -1)

    def _nodes(self, wins: Ints) -> Nodes:
        rivals, size = self._rivals, len(self._codes)
        distinct = np.unique(wins[0] * KINDS + wins[1], return_index=True)[1]
        node, kind, left, wait, target, is_furiten = wins[:, distinct]
        may_claim = np.bincount(node, is_furiten, size)[node] == 0
        widths, prizes = np.zeros((2, 2, len(self._ways), size))
        for way in self._ways:
            for how in (CLAIMED, DRAWN):
                totals = self._targets.totals[way, how, wait, target]
                width = left * rivals.rates(way, how)[kind]
                width *= (totals >= 0) * rivals.planner.lasting(totals)
                if how == CLAIMED:
                    width *= may_claim
                prize = rivals.payoffs.of_win(totals, way, how)
                prize += (way == DECLARED) * rivals.payoffs.stick
                widths[how, way] = np.bincount(node, width, size)
                prizes[how, way] = np.bincount(node, width * prize, size)
        is_ready = np.tile(np.bincount(node, minlength=size) > 0, len(self._ways))
        is_declared = np.repeat(np.array(self._ways) == DECLARED, size)
        return Nodes(widths.reshape(2, -1), prizes.reshape(2, -1), is_ready, is_declared)

    def _steps(self, steps: Ints, is_ready: Flags) -> Steps:
        rivals, size = self._rivals, len(self._codes)
        parent, child, kind, _, _, claim = steps
        every, is_open = np.ones(len(parent), bool), claim >= 0
        # From which way to which, by a claim or by a draw, and the steps that it applies to.
        moves = [(OPEN, OPEN, False, is_open if self._stock.is_concealed else every)]
        moves.append((OPEN, OPEN, True, claim > 0))
        if CONCEALED in self._ways:
            moves += [(CONCEALED, CONCEALED, False, every), (CONCEALED, OPEN, True, claim > 0)]
        if DECLARED in self._ways:
            moves.append((CONCEALED, DECLARED, False, is_ready[child]))
        keys, rows = [], []
        for start, end, is_claim, applies in moves:
            chance = ((parent + start * size) * KINDS + kind) * 3 + is_claim * claim
            keys.append((chance * 3 * size + child + end * size)[applies])
            rows.append(np.flatnonzero(applies))
        key, first = np.unique(np.concatenate(keys), return_index=True)
        _, _, kind, discard, left, _ = steps[:, np.concatenate(rows)[first]]
        chance, children = np.divmod(key, 3 * size)
        starts = np.flatnonzero(np.diff(chance, prepend=-1))
        source, kind = chance[starts] % 3, kind[starts]
        seats = np.array([0, 1, len(rivals.view.shown) - 1])[source]  # that may discard the tile
        claims = seats * rivals.openness[0, 0] * rivals.thrown[kind]
        widths = left[starts] * np.where(source == 0, rivals.drawn[kind], claims)
        return Steps(children, discard, starts, chance[starts] // (3 * KINDS), widths)


_CHOW, _PUNG = 1, 2  # how a tile is claimed; 0 is that it is drawn


def _code_after(discard: int | None) -> int:
    return 0 if discard is None else -int(KIND_CODES[discard])


def _alike(values: Ints) -> Ints:
    """For each row, which of its values equal which."""
    return np.asarray((values[:, :, None] == values[:, None, :]).astype(np.intp))
