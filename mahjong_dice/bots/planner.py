"""What a tradition tells the evaluator: which winning hands to look for, and what they score."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.kind_sets import (
    EVERY_KIND,
    HONOURS,
    ORPHANS,
    copies,
    held_once,
    held_twice,
    members,
)
from mahjong_dice.bots.seat import Holding, set_of, unseen
from mahjong_dice.bots.sets import (
    FIRST_KNIT,
    FIRST_PAIR,
    FIRST_PUNG,
    GROUP_CODES,
    GROUP_KINDS,
    GROUP_TILES,
    GROUPS,
    NUMBER_OF,
    Flags,
    Floats,
    Ints,
    Small,
    Trait,
    as_array,
    groups_with,
)
from mahjong_dice.bots.supply import Supply, supply_of
from mahjong_dice.bots.tuning import tuning_for
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import ActionKind
from mahjong_dice.game.kinds import KINDS, SUITS, Counts
from mahjong_dice.game.tradition import Value
from mahjong_dice.game.view import SeatView

OPEN, CONCEALED, DECLARED = range(3)
"""The ways to play a hand out: with claims, without, and in riichi."""
CLAIMED, DRAWN = range(2)
"""The ways to get the winning tile."""
TOTALS_SHAPE = (3, 2, 4)
"""A hand has a total for each way to play it, each way to get its last tile, and each `Wait`."""

TILE_CHANCE = 0.014
"""The weight of a missing tile, for each unseen copy. It is that of about a draw and a half."""
NEVER = -200.0
"""The logarithm of the weight of what cannot be had."""
MOST_USED = 16  # of one kind, by sets and a pair that cannot all be had
ROW_STARTS = np.arange(KINDS) * MOST_USED
_WAYS = np.array([[comb(left, needed) for needed in range(MOST_USED)] for left in range(5)])

_CLAIM_GAIN = np.zeros(len(GROUPS))
_CLAIM_GAIN[:FIRST_PUNG], _CLAIM_GAIN[FIRST_PUNG:FIRST_KNIT] = 1.6, 3.6  # found by trial in play

ANY_GROUP = np.ones(len(GROUPS), bool)
_NO_SUIT = (Trait.NO_CHARACTERS, Trait.NO_DOTS, Trait.NO_BAMBOO)
_HALF_FLUSHES = [groups_with(_NO_SUIT[suit - 1] | _NO_SUIT[suit - 2]) for suit in range(3)]


class Stock:
    """A holding as arrays, with the chance of bringing each kind up to any number of tiles."""

    def __init__(self, holding: Holding, hidden: Small, supply: Supply) -> None:
        self.holding, self.held, self.hidden = holding, as_array(holding.counts), hidden
        self.melded = [NUMBER_OF[set_of(meld)] for meld in holding.melds]
        self.concealed_kongs = sum(meld.kind is ActionKind.CONCEALED_KONG for meld in holding.melds)
        self.is_concealed = self.concealed_kongs == len(holding.melds)
        missing = np.maximum(np.arange(MOST_USED) - self.held[:, None], 0)
        chance = _WAYS[hidden[:, None], missing] * (TILE_CHANCE * supply.drawn[:, None]) ** missing
        self.log_chance: Floats = np.log(chance + np.exp(NEVER)).ravel()
        """That of holding n tiles of a kind is at `ROW_STARTS[kind] + n`."""
        lacking = self.held < GROUP_TILES
        self.is_unfinished: Flags = np.asarray(lacking.any(axis=1))
        claimed = (
            lacking @ (supply.thrown / supply.drawn) ** 0.7 / np.maximum(lacking.sum(axis=1), 1)
        )
        self.claim_gain: Floats = 1 + _CLAIM_GAIN * claimed
        """How much likelier each group is for the chance to claim its last tile."""


class Plan(NamedTuple):
    """Where to look for winning hands of sets and a pair."""

    allowed: Flags
    """The groups that they may use."""
    breadth: int
    """How many part-built hands to keep as each set is added."""
    core: tuple[int, ...] = ()
    """The sets that they must have."""
    claims: bool = True


class Planner:
    """One seat's plans and their worth. As it stands it suits a rule where any hand wins a point.

    A *total* is in the tradition's own unit: fan, han, faan or tai.
    """

    def __init__(self, view: SeatView) -> None:
        self.view, self.hidden = view, as_array(unseen(view))
        self.tuning = tuning_for(view.setting.rules.scoring)
        self.supply = supply_of(view)
        self.minimum = 0
        self.may_declare = False
        self.three_dragons = 0
        """The total of a hand with pungs of all three dragons."""
        self.leaning: Floats = np.zeros(len(GROUPS))
        """What each group adds to a hand's worth, as a logarithm. It steers the search."""

    def plans(self, stock: Stock) -> Iterator[Plan]:
        yield Plan(ANY_GROUP, 150)

    def hands(self, stock: Stock) -> Ints:
        """Likely winning hands. Each is a column of the sets not yet laid down, then the pair."""
        found = [_likeliest(stock, plan, self.leaning) for plan in self.plans(stock)]
        return np.hstack([np.zeros((stock.holding.sets + 1, 0), np.intp), *found])

    def totals(self, stock: Stock, groups: Ints, concealed_pungs: Ints) -> Floats:
        """What hands count towards the minimum, in an array that broadcasts to `TOTALS_SHAPE`.

        `groups` has a column for each hand, with the sets laid down first and the pair last.
        """
        return np.ones(groups.shape[1])

    def special_hands(self, stock: Stock) -> Iterator[tuple[Small, Floats]]:
        """Nearby hands of other shapes than sets and a pair: rows of tiles, and their totals."""
        return iter(())

    def extras(self, stock: Stock, tiles: Small) -> Floats | float:
        """What hands with these rows of concealed tiles score beyond the minimum."""
        return 0

    def lasting(self, totals: Floats) -> Floats | float:
        """The share of their wins that hands keep, since a total may still fall."""
        return 1

    def total_of(self, value: Value) -> float:
        """The total that pays as much as a hand which the scorer has valued."""
        return value.total

    def likely_total(self, seat: Wind) -> float:
        """The total of another seat's hand, should it win."""
        return 1

    def liability(self, seat: Wind, kind: int) -> tuple[float, float]:
        """The chance that a discard makes its seat pay for a self-drawn win, and that total."""
        return 0, 0

    def name(self, value: Value) -> str:
        """What a player would call the plan for a hand of this value."""
        return ""


def flush_plans(stock: Stock, most_strays: int, breadth: int) -> Iterator[Plan]:
    """A plan for one suit with honours, for each suit outside which the hand has few tiles."""
    for suit, allowed in zip(SUITS, _HALF_FLUSHES, strict=True):
        strays = copies(stock.holding.counts, EVERY_KIND - suit - HONOURS)
        if strays <= most_strays and allowed[stock.melded].all():
            yield Plan(allowed, breadth)


def trait_plans(stock: Stock, traits: Trait, breadth: int) -> Iterator[Plan]:
    """The plan for a hand with these traits, unless the sets laid down rule it out."""
    allowed = groups_with(traits)
    if allowed[stock.melded].all():
        yield Plan(allowed, breadth)


def pairs_held(stock: Stock) -> int:
    return held_twice(stock.holding.counts).bit_count() + len(stock.melded)


def seven_pairs_near(stock: Stock, *, must_differ: bool) -> Small:
    """The hands of seven pairs that come of pairing single tiles, if few are needed."""
    pairs = np.minimum(stock.held // 2, 1 if must_differ else 2)
    singles = np.flatnonzero(stock.held == 1 if must_differ else stock.held % 2).tolist()
    lacking = 7 - int(pairs.sum())
    if not 0 <= lacking <= 4:
        return np.zeros((0, KINDS), np.uint8)
    rows = 2 * (pairs + choices(singles, lacking))
    if 1 <= lacking <= 2:  # a wait can be changed for any other
        fresh = 2 * np.eye(KINDS, dtype=np.uint8)[stock.held == 0]
        changed = 2 * (pairs + choices(singles, lacking - 1))[:, None] + fresh
        rows = np.vstack([rows, changed.reshape(-1, KINDS)])
    return np.asarray(rows, np.uint8)


def orphans_near(stock: Stock) -> Small:
    if (held_once(stock.holding.counts) & ORPHANS).bit_count() < 8:
        return np.zeros((0, KINDS), np.uint8)
    return as_array(ORPHANS) + choices(members(ORPHANS), 1)


def choices(kinds: list[int], size: int) -> Small:
    """A row for each way to choose `size` of the kinds, with ones in their columns."""
    patterns = _patterns(len(kinds), size)
    rows = np.zeros((len(patterns), KINDS), np.uint8)
    rows[:, kinds] = patterns
    return rows


@cache
def _patterns(among: int, size: int) -> Small:
    ways = [
        [place in chosen for place in range(among)] for chosen in combinations(range(among), size)
    ]
    return np.array(ways, np.uint8).reshape(len(ways), among)


def by_pung(worth: Counts) -> Floats:
    """A value for each group, from the value of each kind's pung."""
    values = np.zeros(len(GROUPS))
    values[FIRST_PUNG:FIRST_KNIT] = as_array(worth)
    return values


_LOW, _MIDDLE, _HIGH = GROUP_KINDS[:FIRST_PUNG].T
_HANDS_A_FRAME = 4


def _likeliest(stock: Stock, plan: Plan, leaning: Floats) -> Ints:
    """A plan's likeliest hands, built a set at a time. It is a beam search."""
    bias = np.where(plan.allowed, leaning, NEVER)
    claim_gain = np.log(stock.claim_gain[:FIRST_KNIT]) * (0.7 if plan.claims else 0)
    sets = np.array(plan.core, np.intp)[:, None]
    places = GROUP_TILES[sets].sum(axis=0, dtype=np.intp) + ROW_STARTS
    score = stock.log_chance.take(places).sum(axis=1)
    for size in range(len(plan.core) + 1, stock.holding.sets + 1):
        now = stock.log_chance.take(places)
        one = stock.log_chance.take(places + 1) - now
        chows = one[:, _LOW] + one[:, _MIDDLE] + one[:, _HIGH]
        added = np.hstack([chows, stock.log_chance.take(places + 3) - now])
        added += claim_gain + bias[:FIRST_KNIT] + score[:, None]
        # The same sets come in several orders, so more are taken than will be kept.
        row, new = np.divmod(best_of(added.ravel(), plan.breadth * size), FIRST_KNIT)
        _, distinct = np.unique(
            GROUP_CODES[sets].sum(axis=0)[row] + GROUP_CODES[new], return_index=True
        )
        distinct = distinct[best_of(added[row[distinct], new[distinct]], plan.breadth)]
        row, new = row[distinct], new[distinct]
        sets, score = np.vstack([sets[:, row], new]), added[row, new]
        places = places[row] + GROUP_TILES[new]
    pairs = stock.log_chance.take(places + 2) - stock.log_chance.take(places)
    return with_pairs(sets, pairs + bias[FIRST_PAIR:] + score[:, None], plan.breadth)


def with_pairs(sets: Ints, score: Floats, breadth: int) -> Ints:
    """The best hands, given a `score` for each column of `sets` with each pair."""
    column, pair = np.divmod(best_of(score.ravel(), _HANDS_A_FRAME * breadth), KINDS)
    return np.vstack([sets[:, column], FIRST_PAIR + pair])


def best_of(scores: Floats, number: int) -> Ints:
    """Where the highest scores are. Ties all stay, so that no suit is favoured over another."""
    bar = NEVER / 2
    if len(scores) > number:
        bar = max(bar, np.partition(scores, -number)[-number] - 1e-9)
    return np.flatnonzero(scores > bar)
