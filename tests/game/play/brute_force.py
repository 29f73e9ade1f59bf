"""The legal actions, found by trying every group of tiles. It shares no code with the engine."""

from collections import Counter
from itertools import combinations, permutations

ORPHANS = {0, 8, 9, 17, 18, 26, *range(27, 34)}
KNITTED = [
    {9 * suit + rank for suit, start in enumerate(starts) for rank in range(start, 9, 3)}
    for starts in permutations(range(3))
]


def kinds_of(tiles):
    return sorted(tile // 4 for tile in tiles)


def is_chow(kinds):
    low = kinds[0]
    return low < 27 and low % 9 < 7 and kinds == [low, low + 1, low + 2]


def is_sets_and_pair(kinds, pair=True):
    if not kinds:
        return not pair
    low = kinds[0]
    for group in ([low] * 2, [low] * 3, [low, low + 1, low + 2]):
        allowed = pair if len(group) == 2 else group[1] == low or is_chow(group)
        if allowed and all(kinds.count(kind) >= group.count(kind) for kind in group):
            rest = list(kinds)
            for kind in group:
                rest.remove(kind)
            if is_sets_and_pair(rest, pair and len(group) == 3):
                return True
    return False


def is_complete(tiles, chinese):
    kinds = kinds_of(tiles)
    if is_sets_and_pair(kinds):
        return True
    if not chinese:
        return False
    held = set(kinds)
    if len(kinds) == 14:
        if held == ORPHANS or all(kinds.count(kind) % 2 == 0 for kind in held):
            return True
        if len(held) == 14 and any(held <= knit | set(range(27, 34)) for knit in KNITTED):
            return True
    rests = (Counter(kinds) - Counter(knit) for knit in KNITTED if knit <= held)
    return any(is_sets_and_pair(sorted(rest.elements())) for rest in rests)


def in_own_turn(view, has_drawn, chinese):
    """With no minimum, as in `claims`."""
    found = {("discard", (tile,)) for tile in view.tiles}
    if has_drawn and is_complete(view.tiles, chinese):
        found.add(("win", ()))
    if has_drawn and view.tiles_left:
        for tile in view.tiles:
            same = tuple(other for other in view.tiles if other // 4 == tile // 4)
            if len(same) == 4:
                found.add(("concealed_kong", same))
            if any(kinds_of(meld.tiles) == [tile // 4] * 3 for meld in view.melds):
                found.add(("added_kong", (tile,)))
    return found


def claims(view, tile, *, is_next, is_discard, chinese):
    found = {("win", ())} if is_complete([*view.tiles, tile], chinese) else set()
    if is_discard and view.tiles_left:
        near = [held for held in view.tiles if abs(held // 4 - tile // 4) <= 2]
        for own in (*combinations(near, 2), *combinations(near, 3)):
            kinds = kinds_of([*own, tile])
            if len(set(kinds)) == 1:
                found.add(("pung" if len(own) == 2 else "kong", own))
            elif is_next and is_chow(kinds):
                found.add(("chow", own))
    return found | {("pass", ())} if found else set()
