"""The winning hands that lie near a hand, each with its chance and its prize.

A *target's* chance is the product of the weights of its missing tiles. It is raised where they can
be claimed, and lowered where the target meets the minimum only if it is won in a certain way.
Targets overlap, so their chances add up to a measure of promise, and not to a probability.
"""

from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.payoffs import Payoffs
from mahjong_dice.bots.planner import (
    CLAIMED,
    CONCEALED,
    DECLARED,
    DRAWN,
    OPEN,
    ROW_STARTS,
    TOTALS_SHAPE,
    Planner,
    Stock,
)
from mahjong_dice.bots.sets import (
    FIRST_PAIR,
    GROUP_KINDS,
    GROUP_TILES,
    GROUP_WAITS,
    IS_PUNG,
    KIND_CODES,
    Flags,
    Floats,
    Ints,
    Small,
    Wait,
)
from mahjong_dice.game.kinds import KINDS

USUAL_WAIT = 0.8
"""How readily the tiles that hands wait for are discarded, beside an average tile."""
OFFERS_IN_RIICHI = 1.0
"""The discards of a winning tile that a riichi can expect, for each that it draws."""


class Targets(NamedTuple):
    """Winning hands, heaviest first. The last axis of `totals` is the first of the others."""

    tiles: Small
    """The concealed tiles of each kind."""
    kinds: Ints
    """The same tiles one by one, three to a group."""
    groups: Ints
    """The group that each of those is in."""
    lacks: Flags
    """Whether each of those is missing."""
    missing: Ints
    totals: Floats
    """What it scores, by `TOTALS_SHAPE`, or -1 where it would be short of the minimum."""
    way: Ints
    """How it is best played out: `OPEN`, `CONCEALED` or `DECLARED`."""
    shape_chance: Floats
    """The chance of its tiles, whether or not it could win with them."""
    chance: Floats
    prize: Floats
    """What its win is worth, with the loss that the win spares the seat."""
    concealed: Floats
    """Its chance and its prize, in two rows, if a concealed hand stays so."""

    def in_riichi(self) -> "Targets":
        """The same targets, all played out without a claim."""
        chance, prize = self.concealed
        return self._replace(chance=chance, prize=prize, way=np.full_like(self.way, DECLARED))


def targets_near(planner: Planner, stock: Stock, payoffs: Payoffs) -> Targets:
    tiles, kinds, groups, counted, gain = map(
        np.concatenate, zip(*_found(planner, stock), strict=True)
    )
    counted = np.moveaxis(counted, 0, -1)
    lacks = _lacking(stock, kinds)
    missing = lacks.sum(axis=1)
    shape_chance = np.exp(stock.log_chance.take(tiles + ROW_STARTS).sum(axis=1))
    # Hands of sets have more ways to mend than the search finds. Other shapes have none.
    is_special = groups[:, 0] >= FIRST_PAIR
    shape_chance *= planner.tuning.rigid ** (is_special * np.maximum(missing - 2, 0))
    is_enough = counted >= planner.minimum
    totals = np.where(is_enough, counted + planner.extras(stock, tiles), -1)

    # Any of the missing tiles may come last, and the wait for it may decide whether the hand wins.
    waits = np.where(lacks, waits_of(groups), -1)
    by_wait = np.array([(waits == wait).sum(axis=1) for wait in Wait]) / np.maximum(missing, 1)
    tuning, ways = planner.tuning, [OPEN]
    if stock.is_concealed:
        ways.append(DECLARED if planner.may_declare else CONCEALED)
    chances, prizes = [], []
    for way in ways:
        offers = USUAL_WAIT * (OFFERS_IN_RIICHI if way == DECLARED else tuning.offers)
        shares = is_enough[way] * planner.lasting(totals[way]) * by_wait
        share = shares.sum(axis=1)
        mean_total = (shares * totals[way]).sum(axis=1) / (share + 1e-12)
        claimed, drawn = offers * share[CLAIMED], share[DRAWN]
        paid = claimed * payoffs.of_win(mean_total[CLAIMED], way, CLAIMED)
        paid += drawn * payoffs.of_win(mean_total[DRAWN], way, DRAWN)
        prizes.append(paid / (claimed + drawn + 1e-12) + payoffs.spared)
        chance = (claimed + drawn) / (1 + USUAL_WAIT * tuning.offers)
        if way == OPEN:  # the last tile can be claimed in any case, and so gains nothing
            chance *= gain ** (1 - 1 / np.maximum(missing, 1))
        chances.append(shape_chance * chance)
    weights = np.array(chances) * np.array(prizes) ** 2
    best, each = weights.argmax(axis=0), np.arange(len(tiles))

    # The same tiles may have been found twice, or be read in two ways. The heavier one stays.
    order = np.argsort(-weights[best, each], kind="stable")
    order = order[(missing[order] > 0) & (shape_chance[order] > 1e-40)]
    order = order[np.sort(np.unique(KIND_CODES[kinds[order]].sum(axis=1), return_index=True)[1])]
    return Targets(
        tiles[order],
        kinds[order],
        groups[order],
        lacks[order],
        missing[order],
        totals[..., order],
        np.array(ways)[best[order]],
        shape_chance[order],
        np.array(chances)[best[order], order],
        np.array(prizes)[best[order], order],
        np.array([chances[-1][order], prizes[-1][order]]),
    )


def mean_prizes(targets: Targets, kept: Flags) -> Floats:
    """The likely prize for each column of targets `kept`. A player leans to the dearer ones."""
    squares = np.einsum("t,tk->k", targets.chance * targets.prize**2, kept)
    return np.asarray(np.sqrt(squares / (np.einsum("t,tk->k", targets.chance, kept) + 1e-99)))


def waits_of(groups: Ints) -> Ints:
    """The wait for each tile of each target, should that one come last."""
    return GROUP_WAITS[groups, np.arange(groups.shape[1]) % 3]


def _found(planner: Planner, stock: Stock) -> list[tuple[Small, Ints, Ints, Floats, Floats]]:
    """For each shape of hand: tiles, kinds, groups, totals, and the gain from claims."""
    free, size = planner.hands(stock), 3 * stock.holding.sets + 2
    number, is_unfinished = free.shape[1], stock.is_unfinished[free]
    melded = np.repeat(np.array(stock.melded, np.intp)[:, None], number, axis=1)
    pungs = (IS_PUNG[free] & ~is_unfinished).sum(axis=0, dtype=np.intp) + stock.concealed_kongs
    found = [
        (
            GROUP_TILES.take(free, axis=0).sum(axis=0, dtype=np.uint8),
            GROUP_KINDS.take(free.T, axis=0).reshape(number, size + 1)[:, :size],
            np.repeat(free.T, 3, axis=1)[:, :size],
            _in_full(planner.totals(stock, np.vstack([melded, free]), pungs), number),
            stock.claim_gain[free].prod(axis=0),
        )
    ]
    for tiles, totals in () if stock.melded else planner.special_hands(stock):
        if number := len(tiles):
            kinds = np.repeat(np.tile(np.arange(KINDS), number), tiles.ravel()).reshape(-1, size)
            # Like the tiles of a pair, they are narrow waits and cannot be claimed for a set.
            found.append(
                (tiles, kinds, FIRST_PAIR + kinds, _in_full(totals, number), np.ones(number))
            )
    return found


def _in_full(totals: Floats, number: int) -> Floats:
    return np.moveaxis(np.broadcast_to(totals, (*TOTALS_SHAPE, number)), -1, 0)


def _lacking(stock: Stock, kinds: Ints) -> Flags:
    """Which tiles of each hand are missing. Of those of one kind, the first are the ones held."""
    left = np.tile(stock.held.astype(np.int8), len(kinds))
    places = kinds.T + KINDS * np.arange(len(kinds))
    lacks = np.empty(places.shape, bool)
    for column, place in enumerate(places):
        held = left.take(place)
        lacks[column] = held <= 0
        left[place] = held - 1
    return lacks.T
