"""Fans that link two, three or four sets, with each set counted only once."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from mahjong_dice.game.scoring.chinese import fans
from mahjong_dice.game.scoring.chinese.fans import Fan
from mahjong_dice.game.scoring.chinese.readings import Kinds

BySteps = dict[tuple[int, ...], Fan]
"""Fans by the steps from each set's number to the next: 123, 345 and 567 are (2, 2)."""


def linked_fans(sets: Kinds, in_one_suit: BySteps, in_own_suits: BySteps) -> tuple[Fan, ...]:
    """The fans among chows, or among pungs of the suits, taking the most valuable first.

    Sets that fans have already linked, directly or through another set, score nothing more with
    each other. So 123m 123m 123p is two fans, not three.
    """
    links = sorted(_links(sets, in_one_suit, in_own_suits), key=lambda link: fans.PLACE[link[0]])
    linked_with = [{place} for place in range(len(sets))]
    found = []
    for fan, places in links:
        if any(second in linked_with[first] for first, second in combinations(places, 2)):
            continue
        found.append(fan)
        joined = {other for place in places for other in linked_with[place]}
        for place in joined:
            linked_with[place] = joined
    return tuple(found)


def _links(
    sets: Kinds, in_one_suit: BySteps, in_own_suits: BySteps
) -> Iterator[tuple[Fan, tuple[int, ...]]]:
    """Every fan that some of the sets make, with their places in `sets`."""
    for size in range(2, len(sets) + 1):
        for places in combinations(range(len(sets)), size):
            suits = len({sets[place] // 9 for place in places})
            if suits not in (1, size):
                continue
            ranks = sorted(sets[place] % 9 for place in places)
            steps = tuple(high - low for low, high in pairwise(ranks))
            if fan := (in_one_suit if suits == 1 else in_own_suits).get(steps):
                yield fan, places
