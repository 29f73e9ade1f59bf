"""What the numbers alone show about a column, whatever its heading."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations, combinations_with_replacement, permutations, product

import numpy as np
from scipy.special import bdtrc, gammaln

from mahjong_dice.workshop.audit.account import Mask, Numbers

LUCK = 0.001
"""A pattern is taken to be no luck if dice make it less often than this, in all its `tries`."""
_FORMULAS = {"sum": np.add, "product": np.multiply, "maximum": np.maximum, "minimum": np.minimum}
_OUTER_COLUMNS, _NEIGHBOURS = 10, 6
_MOSTLY = 0.8  # people slip


def _holds(
    rule: Callable[..., Mask], one: Numbers, other: Numbers, share: float = 1, tries: float = 1
) -> bool:
    """Whether `share` of the rows keep the rule, as rows paired at random hardly would."""
    hits, step = np.count_nonzero(rule(one, other)), len(one) // 300 + 1
    if hits < max(2, share * len(one)):
        return False
    paired = rule(one[::step, None], other[::step])
    chance = max(0.1, (paired.sum() - paired.trace()) / (paired.size - len(paired)))
    return bool(tries * bdtrc(hits - 1, len(one), chance) < LUCK)


def is_sorted(numbers: Numbers, tries: int = 1) -> bool:
    steps = np.diff(numbers)
    if (steps > 0).any() == (steps < 0).any():
        return False
    runs = np.unique_counts(numbers).counts
    luck = np.exp(gammaln(runs + 1).sum() - gammaln(len(numbers) + 1))
    return bool(tries * luck < LUCK)


def numbers_rows(numbers: Numbers, tries: int = 1) -> bool:
    """Whether the column counts: up or down, with gaps or repeats, or starting again."""

    def counts_on(last: Numbers, this: Numbers) -> Mask:
        return np.asarray((this == last + 1) | ((this < last) & (this == numbers.min(initial=1))))

    last, this = numbers[:-1], numbers[1:]
    # Dice repeat or count on so often that this pattern may have no slips.
    or_repeats = _holds(lambda a, b: counts_on(a, b) | (a == b), last, this, 1, 5 * tries)
    return or_repeats or _holds(counts_on, last, this, _MOSTLY, tries) or is_sorted(numbers, tries)


def worked_out(values: Numbers) -> dict[int, str]:
    """The columns that are a sum, product, maximum, minimum or running total of others."""
    width, signed, found = values.shape[1], values.min(axis=0) < 0, dict[int, str]()
    outer = [at for at in range(width) if min(at, width - at) <= _OUTER_COLUMNS]
    tries = len(outer) ** 2 / 2
    for (name, formula), at in product(_FORMULAS.items(), outer):
        # A die is no sum of another die and their difference, which can be negative.
        others = np.flatnonzero((values != values[:, [at]]).any(axis=0) & (signed <= signed[at]))
        near = others[np.argsort(abs(others - at))[:_NEIGHBOURS]]
        before = [other for other in others if other < at and other not in found]
        groups = [*combinations_with_replacement(near, 2), *combinations(near, 3)]
        groups += [tuple(run) for run in (before, before[1:], others[others > at]) if len(run) > 3]
        rows = np.flatnonzero(values[:, at])  # empty cells are 0, and would all agree
        for some in groups:
            # Only a total after its dice may have slips: a die is often the higher of two.
            share = _MOSTLY if name == "sum" and at > max(some) else 0.97
            result = formula.reduce(values[:, some], axis=1)
            if _holds(np.equal, values[rows, at], result[rows], share, tries):
                found.setdefault(at, f"{name} of other columns")
    # Dice so seldom add up to another die that three rows show it.
    for first in (0, 1) if len(values) > 2 and width < 7 else ():
        if width - first > 2 and (values[:, first:-1].sum(axis=1) == values[:, -1]).all():
            found[width - 1] = "sum of other columns"
    for at, other in permutations(outer, 2):
        totals, steps = values[np.flatnonzero(values[:, at])[:, None], [at, other]].T
        if _holds(np.equal, np.diff(totals, prepend=0), steps, _MOSTLY, tries):
            found[at] = "running total"
    return found


def is_summary(counts: Numbers, throws: Numbers) -> bool:
    """Whether `counts` hold the tally of a column of `throws`, or of its last two together."""
    tallies = (np.unique_counts(one[one != 0]).counts for one in (*throws.T[:30], throws[:, -2:]))
    given = Counter(counts[counts != 0])
    return any(2 < len(one) > given.total() - 4 and Counter(one) <= given for one in tallies)


def follows_from(target: Numbers, others: Numbers) -> bool:
    """Whether rows that agree in `others` agree in `target` too, as a toss and its seat do."""
    order = np.lexsort(others.T)
    alike = (np.diff(others[order], axis=0) == 0).all(axis=1)
    return _holds(np.equal, target[order][:-1][alike], target[order][1:][alike])


def groups_differ(groups: Numbers, faces: Numbers) -> bool:
    """Whether the faces fall so differently from group to group that they are not one die's."""
    if len(faces) < 3 * len(np.unique(groups)) * len(np.unique(faces)):
        return False
    from scipy.stats.contingency import chi2_contingency, crosstab

    return bool(chi2_contingency(crosstab(groups, faces).count).pvalue < LUCK / 10)
