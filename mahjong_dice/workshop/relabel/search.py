"""Every set of dice with positive faces that throws given totals with given chances."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet, Die, check_dice_count
from mahjong_dice.dice.notation import parse_faces, parse_weight
from mahjong_dice.errors import InputError, quote
from mahjong_dice.spelling import fold
from mahjong_dice.workshop.relabel.factors import Factored, factor_totals
from mahjong_dice.workshop.relabel.sets import Assembler, Grouped, Pattern
from mahjong_dice.workshop.relabel.shares import Share, Shares
from mahjong_dice.workshop.relabel.shifts import count_shifts, shifts

LIMIT = 20


@dataclass(frozen=True)
class Relabelling:
    dice: DiceSet | None
    """The set whose totals were matched; None for a target."""
    sizes: tuple[int, ...]
    totals: Factored
    count: int
    """All the sets found, listed or not."""
    sets: tuple[DiceSet, ...]
    """The given set first, where it is one of them; then those with the lowest numbers."""
    includes_given: bool
    complete: bool

    @property
    def spare_pips(self) -> int:
        """What the lowest total has beyond a 1 on every die."""
        return self.totals.lowest - len(self.sizes)


def relabel(
    dice: DiceSet,
    sizes: str | Sequence[int] | None = None,
    *,
    totals: str | None = None,
    limit: int = LIMIT,
) -> Relabelling:
    """The sets with the totals of `dice`, or with `totals`. `sizes` default to those of `dice`."""
    search = Search(dice, sizes, totals=totals, limit=limit)
    search.run()
    return search.result()


class Search:
    """A search that has a result however early it is stopped."""

    def __init__(
        self,
        dice: DiceSet,
        sizes: str | Sequence[int] | None = None,
        *,
        totals: str | None = None,
        limit: int = LIMIT,
    ) -> None:
        if not 0 <= limit <= limits.LISTED:
            raise InputError(f"The limit runs from 1 to {limits.LISTED:,}; 0 lists all.")
        if any(die.shows_winds for die in dice):
            raise InputError("A wind die has no numbers to relabel. Give the numbered dice alone.")
        own_sizes = tuple(sorted(len(die.faces) for die in dice))
        self._sizes = own_sizes if sizes is None else _parse_sizes(sizes)
        self._dice = dice if totals is None else None
        source = dice if totals is None else [_parse_totals(totals, len(self._sizes))]
        self._totals = factor_totals(source)
        self._spare = self._totals.lowest - len(self._sizes)
        _check_face(self._spare + 1)
        if self._spare * len(self._sizes) > limits.RELABEL_SHIFTS:
            raise InputError(
                f"The lowest total leaves {self._spare:,} pips to share among "
                f"{len(self._sizes):,} dice, which is too many ways to count. Use lower numbers."
            )
        self._includes_given = (
            totals is None
            and self._sizes == own_sizes
            and all(die.numbers[0] > 0 and not die.is_weighted for die in dice)
        )
        self._limit = limit or limits.LISTED
        self._best: list[Grouped] = []
        self._count, self._complete = 0, False

    def run(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Search, telling `progress` the sharings tried and the sharings in all."""
        if self._spare >= 0:
            shares, assembler = (
                Shares(self._totals, self._sizes),
                Assembler(self._totals, self._sizes),
            )
            for number, block in enumerate(shares.blocks()):
                for place, share in enumerate(block):
                    for pattern, used in self._patterns(shares, share):
                        for grouped in assembler.add(pattern, used):
                            if grouped:
                                self._keep(grouped)
                            if assembler.steps > limits.RELABEL_STEPS:
                                return
                    progress(round((number + place / len(block)) * shares.block), shares.count)
                progress((number + 1) * shares.block, shares.count)
        self._complete = True

    def result(self) -> Relabelling:
        given = [self._dice] if self._dice and self._includes_given else []
        known = [Counter(dice) for dice in given]
        found = chain.from_iterable(map(self._shifted, sorted(self._best, key=_rank)))
        others = (dice for dice in found if Counter(dice) not in known)
        sets = tuple(islice(chain(given, others), self._limit))
        count = self._count if self._complete else max(self._count, len(sets))
        return Relabelling(
            self._dice, self._sizes, self._totals, count, sets, bool(given), self._complete
        )

    def _patterns(self, shares: Shares, share: Share) -> Iterator[tuple[Pattern, Share]]:
        # In a pair the rest is the other die.
        for used in (share, shares.rest(share)) if len(self._sizes) == 2 else (share,):
            ways = shares.multiply(used)
            if min(ways) < 0:
                return
            for size in set(self._sizes):
                # A larger die repeats every face, which changes no chance.
                repeats, left_over = divmod(size, sum(ways))
                if not left_over:
                    faces = np.repeat(np.arange(1, len(ways) + 1), np.array(ways) * repeats)
                    yield Pattern(size, len(ways), tuple(faces.tolist())), used

    def _keep(self, grouped: Grouped) -> None:
        _check_face(max(pattern.highest for pattern, _ in grouped) + self._spare)
        self._count += count_shifts(tuple(sorted(count for _, count in grouped)), self._spare)
        self._best.append(tuple(sorted(grouped)))
        if len(self._best) > 2 * self._limit + 1000:
            self._best = sorted(self._best, key=_rank)[: self._limit]

    def _shifted(self, grouped: Grouped) -> Iterator[DiceSet]:
        patterns = [pattern for pattern, count in grouped for _ in range(count)]
        for pips in shifts(tuple(count for _, count in grouped), self._spare):
            yield DiceSet(map(_raised_die, patterns, pips))


@lru_cache(maxsize=4096)
def _raised_die(pattern: Pattern, pips: int) -> Die:
    return Die(face + pips for face in pattern.faces)


def _rank(grouped: Grouped) -> tuple[int, Grouped]:
    return max(pattern.highest for pattern, _ in grouped), grouped


def _check_face(highest: int) -> None:
    if highest > limits.FACE_NUMBER:
        raise InputError(
            f"These totals would put {highest:,} on a face, and the limit is "
            f"{limits.FACE_NUMBER:,}. Use lower numbers."
        )


def _parse_sizes(sizes: str | Sequence[int]) -> tuple[int, ...]:
    text = sizes if isinstance(sizes, str) else ",".join(map(str, sizes))
    words = re.split(r"\s*[,+]\s*|\s+", fold(text).strip())
    numbers = [int(w.lstrip("d")) if re.fullmatch("d?[0-9]{1,9}", w) else 0 for w in words]
    if not all(1 <= number <= limits.FACES for number in numbers):
        raise InputError(
            f"Sizes {quote(text)}: give each die's sides, from 1 to {limits.FACES:,}, like 3,12."
        )
    check_dice_count(len(numbers))
    return tuple(sorted(numbers))


def _parse_totals(text: str, lowest: int) -> Die:
    """A target, as one weighted die. A plain list of ways starts at the total `lowest`."""
    typed = fold(text)
    try:
        if ":" in typed or ".." in typed:
            target = parse_faces(typed)
        else:
            ways = [parse_weight(word) for word in typed.split(",")]
            target = Die(range(lowest, lowest + len(ways)), ways)
        if target.shows_winds:
            raise InputError("A total is a number, not a wind.")
    except InputError as error:
        raise InputError(
            f"Totals {quote(text)}: {error} Give total:ways pairs, like 2:1,3:2,4:1, "
            "or the ways alone, like 1,2,1."
        ) from None
    return target
