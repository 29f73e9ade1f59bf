"""Checkpoints of a tally, evenly spaced on a log axis so that their number stays small."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mahjong_dice.rules.choices import Outcome

_PER_DECADE = 10
_MARKS = sorted({round(10 ** (step / _PER_DECADE)) for step in range(18 * _PER_DECADE)})
_MARK_SET = frozenset(_MARKS)


class Checkpoint(NamedTuple):
    hands: int
    counts: Mapping[Outcome, tuple[int, ...]]

    def gaps(self, outcome: Outcome) -> list[float]:
        """Each seat's gap from an even share."""
        counts = self.counts[outcome]
        return [count / max(sum(counts), 1) - 1 / len(counts) for count in counts]


def is_checkpoint(hands: int) -> bool:
    return hands in _MARK_SET


def segments(done: int, more: int) -> Iterator[int]:
    """Cut `more` hands, which follow `done` others, at each checkpoint."""
    end = done + more
    while done < end:
        stop = min(_MARKS[bisect_right(_MARKS, done)], end)
        yield stop - done
        done = stop
