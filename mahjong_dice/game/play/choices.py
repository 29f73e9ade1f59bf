"""The legal actions: in a seat's own turn, and on another seat's tile."""

from functools import cache
from itertools import combinations, product

from mahjong_dice.game.actions import PASS, WIN, Action, ActionKind
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, ONE, count
from mahjong_dice.game.play.position import Held, Offer, Position
from mahjong_dice.game.play.view import view_of
from mahjong_dice.game.wall import TileIds

_DISCARDS = [Action(ActionKind.DISCARD, (tile,)) for tile in range(4 * KINDS)]
_FOUR_OF_ANY_KIND = 4 * sum(ONE)


def discards(held: Held) -> tuple[Action, ...]:
    return tuple([_DISCARDS[tile] for tile in held.tiles])


def choices_after_drawing(position: Position) -> tuple[Action, ...]:
    """A win, kongs and discards. After a chow or a pung there are only discards."""
    held, special = position.held[position.turn], []
    if position.setting.tradition.is_complete(held.counts, len(held.melds)):
        if _can_win(position, position.turn, None):
            special.append(WIN)
    if position.wall.live:  # a kong needs a replacement
        special += _own_kongs(held)
    return (*special, *discards(held))


def claims(position: Position, seat: int, offer: Offer, *, is_next: bool) -> tuple[Action, ...]:
    """What `seat` can claim `offer` for, and a pass; nothing at all if there is no claim."""
    held, kind, found = position.held[seat], offer.tile // 4, []
    if position.setting.tradition.is_complete(held.counts + ONE[kind], len(held.melds)):
        if _can_win(position, seat, offer):
            found.append(WIN)
    # The last discard, and a tile added to a kong, can be claimed only to win.
    if position.wall.live and not offer.is_added_to_kong:
        if count(held.counts, kind) >= 2:
            same = _of_kind(held, kind)
            if len(same) == 3:
                found.append(Action(ActionKind.KONG, same))
            found += [Action(ActionKind.PUNG, pair) for pair in combinations(same, 2)]
        if is_next:
            found += _chows(held, kind)
    return (*found, PASS) if found else ()


def _can_win(position: Position, seat: int, offer: Offer | None) -> bool:
    value = view_of(position, seat).value_if_won(offer)
    return value is not None and value.enough


def _own_kongs(held: Held) -> list[Action]:
    kongs = []
    if held.counts & _FOUR_OF_ANY_KIND:
        fours = (kind for kind in range(KINDS) if count(held.counts, kind) == 4)
        kongs += [Action(ActionKind.CONCEALED_KONG, _of_kind(held, kind)) for kind in fours]
    for meld in held.melds:
        if meld.kind is ActionKind.PUNG and count(held.counts, meld.tiles[0] // 4):
            kongs.append(Action(ActionKind.ADDED_KONG, _of_kind(held, meld.tiles[0] // 4)))
    return kongs


def _chows(held: Held, kind: int) -> list[Action]:
    return [
        Action(ActionKind.CHOW, pair)
        for low, high in _chow_partners(kind)
        if count(held.counts, low) and count(held.counts, high)
        for pair in product(_of_kind(held, low), _of_kind(held, high))
    ]


@cache
def _chow_partners(kind: int) -> list[tuple[int, int]]:
    if kind >= FIRST_WIND:
        return []
    suit = range(kind - kind % 9, kind - kind % 9 + 9)
    pairs = ((kind - 2, kind - 1), (kind - 1, kind + 1), (kind + 1, kind + 2))
    return [(low, high) for low, high in pairs if low in suit and high in suit]


def _of_kind(held: Held, kind: int) -> TileIds:
    return tuple([tile for tile in held.tiles if tile // 4 == kind])
