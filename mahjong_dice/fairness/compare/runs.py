"""Long runs: several tables side by side, in blocks that any number of threads can share."""

import os
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import TypeVar

import numpy as np

from mahjong_dice import limits
from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import InputError
from mahjong_dice.fairness.compare.method import Method
from mahjong_dice.fairness.compare.sampler import Counts, draw_counts, draw_each
from mahjong_dice.fairness.history import Checkpoint, segments
from mahjong_dice.fairness.odds import Odds
from mahjong_dice.game.counting import opening_outcomes
from mahjong_dice.rules.choices import Outcome

_BLOCK = 1 << 25
_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Run:
    """What one set of dice threw under one rule. Each hand also stands for one seating."""

    odds: Odds
    by_break: tuple[int, ...]
    """In the order of `odds.breaks`."""
    first_dealers: tuple[int, ...]
    history: tuple[Checkpoint, ...] = ()

    @property
    def hands(self) -> int:
        return sum(self.first_dealers)

    @cached_property
    def counts(self) -> Mapping[Outcome, Mapping[Wind, int]]:
        counts = {outcome: dict.fromkeys(by, 0) for outcome, by in self.odds.outcomes.items()}
        counts[Outcome.FIRST_DEALER].update(
            zip(self.odds.rules.players, self.first_dealers, strict=True)
        )
        for outcome in opening_outcomes(self.odds.rules):
            for at, count in zip(self.odds.breaks, self.by_break, strict=True):
                counts[outcome][at.seat(outcome)] += count
        return counts

    @property
    def break_counts(self) -> Counter[int]:
        """How often each first stack came up."""
        counts: Counter[int] = Counter()
        for at, count in zip(self.odds.breaks, self.by_break, strict=True):
            counts[at.first_stack] += count
        return +counts


@dataclass(frozen=True)
class Comparison:
    runs: tuple[Run, ...]
    hands: int
    """Hands asked for; a partial comparison has run fewer."""
    method: Method
    seed: int

    @property
    def partial(self) -> bool:
        return any(run.hands < self.hands for run in self.runs)


def compare_in_steps(
    tables: Sequence[Odds], hands: int, method: Method, seed: int, jobs: int | None = None
) -> Generator[Comparison, None, None]:
    """The comparison before any hand and after each block. Stop early and the last one stands."""
    method = method.resolve(hands)
    if jobs is not None and not 1 <= jobs <= limits.JOBS:
        raise InputError(f"Use 1 to {limits.JOBS} jobs, not {jobs}.")
    weights = [_weights(odds) for odds in tables]
    draw = draw_each if method is Method.THROWS else draw_counts

    def run_block(task: tuple[int, int, int, bool]) -> tuple[int, Counts, Counts, bool]:
        table, block, size, at_checkpoint = task
        # A block's stream depends on its place alone, so threads cannot change the result.
        bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(table, block)))
        breaks, dealers = weights[table]
        return table, draw(breaks, size, bits), draw_counts(dealers, size, bits), at_checkpoint

    blocks = enumerate(_blocks(hands, _BLOCK if method is Method.THROWS else hands))
    tasks = ((table, block, *part) for block, part in blocks for table in range(len(tables)))
    runs = [Run(odds, (0,) * len(odds.breaks), (0,) * odds.rules.seats) for odds in tables]
    yield Comparison(tuple(runs), hands, method, seed)
    with closing(_in_order(run_block, tasks, jobs or _cores())) as results:
        for table, breaks, dealers, at_checkpoint in results:
            runs[table] = _extended(runs[table], breaks, dealers, at_checkpoint)
            if table == len(tables) - 1:
                yield Comparison(tuple(runs), hands, method, seed)


def _weights(odds: Odds) -> tuple[list[int], list[int]]:
    """Of the breaks, and of the first dealers."""
    dealers = odds.outcomes[Outcome.FIRST_DEALER].values()
    scale = lcm(*(chance.denominator for chance in dealers))
    return list(odds.breaks.values()), [int(chance * scale) for chance in dealers]


def _blocks(hands: int, largest: int) -> Iterator[tuple[int, bool]]:
    """Block sizes, and whether each ends on a checkpoint."""
    for size in segments(0, hands):
        for done in range(0, size, largest):
            yield min(largest, size - done), done + largest >= size


def _extended(run: Run, breaks: Counts, dealers: Counts, at_checkpoint: bool) -> Run:
    by_break = tuple((breaks + run.by_break).tolist())
    first_dealers = tuple((dealers + run.first_dealers).tolist())
    longer = Run(run.odds, by_break, first_dealers, run.history)
    if not at_checkpoint:
        return longer
    counts = {outcome: tuple(by.values()) for outcome, by in longer.counts.items()}
    return Run(run.odds, by_break, first_dealers, (*run.history, Checkpoint(longer.hands, counts)))


def _in_order(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], threads: int
) -> Generator[_Result, None, None]:
    """`map` on threads, which NumPy lets run at once; few tasks wait, so memory stays flat."""
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[_Result]] = deque()
    try:
        for task in tasks:
            waiting.append(pool.submit(work, task))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
