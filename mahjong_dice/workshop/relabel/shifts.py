"""Spare pips: what the lowest total has beyond 1 a die. A die that takes one raises every face.

`groups` are the numbers of dice that are alike, and so cannot be told apart by their order.
"""

from collections.abc import Iterator
from functools import lru_cache

from flint import fmpz_poly


@lru_cache(maxsize=1024)
def count_shifts(groups: tuple[int, ...], spare: int) -> int:
    """Ways to share out the pips: a partition for each group, with at most a part a die."""
    series = _partitions(min(sum(groups), spare), spare)
    ways = fmpz_poly([1])
    for group in groups:
        ways = (ways * series[min(group, spare)]).truncate(spare + 1)
    return int(ways[spare])


@lru_cache(maxsize=1)
def _partitions(most: int, spare: int) -> list[fmpz_poly]:
    """For 0 to `most` dice that are alike, the ways to share out each number of pips."""
    ways = [1] + [0] * spare
    series = [fmpz_poly(ways)]
    for part in range(1, most + 1):
        for pips in range(part, spare + 1):
            ways[pips] += ways[pips - part]
        series.append(fmpz_poly(ways))
    return series


def shifts(groups: tuple[int, ...], spare: int) -> Iterator[tuple[int, ...]]:
    """Each of those ways, as the pips that each die takes."""
    dice = sum(groups)

    def share(
        taken: tuple[int, ...], group: int, end: int, pips: int, most: int
    ) -> Iterator[tuple[int, ...]]:
        if not pips:
            yield taken + (0,) * (dice - len(taken))
            return
        room, last = end - len(taken), group == len(groups) - 1
        if room:
            least = -(-pips // room) if last else 1
            for part in range(min(pips, most), least - 1, -1):
                yield from share((*taken, part), group, end, pips - part, part)
        if not last:
            yield from share(taken + (0,) * room, group + 1, end + groups[group + 1], pips, pips)

    return share((), 0, groups[0], spare, spare)
