"""What every bot reads from its view, and how it turns a kind back into one of the choices."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mahjong_dice.bots.kind_sets import PUNGS, KindSet, copies, held_once, members
from mahjong_dice.errors import InputError
from mahjong_dice.game.actions import DISCARDS, Action, ActionKind, Meld
from mahjong_dice.game.kinds import (
    DRAGONS,
    FIRST_WIND,
    KINDS,
    ONE,
    Counts,
    count,
    counts_in_play,
    counts_of,
)
from mahjong_dice.game.view import SeatView
from mahjong_dice.game.wall import build, of_kind
from mahjong_dice.rules.arguments import wrong_type
from mahjong_dice.traditions.riichi.shapes import dora_after

_DISCARD, _RIICHI = ActionKind.DISCARD, ActionKind.RIICHI


class Holding(NamedTuple):
    """A seat's hand as it is, or as a move would leave it."""

    counts: Counts
    melds: tuple[Meld, ...]
    seen: Counts
    """All the tiles that would then lie face up."""

    @property
    def sets(self) -> int:
        """Those that the concealed tiles must supply, beside the pair."""
        return copies(self.counts) // 3

    @property
    def must_discard(self) -> bool:
        return copies(self.counts) % 3 == 2

    def without(self, discarded: int) -> "Holding":
        return Holding(self.counts - ONE[discarded], self.melds, self.seen + ONE[discarded])


def holding_of(view: SeatView) -> Holding:
    return build(Holding, (view.counts, view.melds, view.seen_counts))


def value_honours(view: SeatView, turn: int) -> Counts:
    """The dragons and that seat's two scoring winds. A double wind is there twice."""
    own, prevailing = view.setting.seat_winds[turn], view.setting.prevailing
    return DRAGONS + ONE[FIRST_WIND + own.turn] + ONE[FIRST_WIND + prevailing.turn]


def tiles_kept(view: SeatView, holding: Holding) -> set[int]:
    """The holding's tiles, laid down or not. The first copies of a kind stay, as red fives do."""
    kept = {tile for meld in holding.melds for tile in meld.tiles}
    left = holding.counts
    for tile in view.tiles:
        if tile not in kept and count(left, tile // 4):
            kept.add(tile)
            left -= ONE[tile // 4]
    return kept


def sets_to_make(view: SeatView) -> int:
    """The sets that the concealed tiles must supply, beside the pair."""
    return len(view.tiles) // 3


def unseen(view: SeatView) -> Counts:
    """The tiles that, for all this seat knows, may still come."""
    left = counts_in_play(view.setting.rules) - view.seen_counts - view.counts
    for meld, shown in zip(view.melds, view.shown[view.seat.turn].melds, strict=True):
        if not shown.tiles:  # a kong that lies face down
            left -= 4 * ONE[meld.tiles[0] // 4]
    return left


def dora_of(view: SeatView) -> Counts:
    """The han that a tile of each kind adds as dora. Only riichi has any."""
    if not view.riichi:
        return 0
    return sum([ONE[dora_after(tile // 4)] for tile in view.riichi.indicators])


def discardable(view: SeatView) -> KindSet:
    """The kinds that the seat may discard. Straight after a claim, some may be barred."""
    if view.drawn is None and len(view.choices) < len(view.tiles):
        return sum({ONE[action.tiles[0] // 4] for action in view.choices})
    return held_once(view.counts)


@lru_cache(maxsize=1 << 12)
def set_of(meld: Meld) -> Counts:
    """The three tiles that a meld stands for in the hand's shape: a kong is a pung."""
    if meld.kind is ActionKind.CHOW:
        return counts_of(tile // 4 for tile in meld.tiles)
    return PUNGS[meld.tiles[0] // 4]


def suits_of_sets(melds: Sequence[Meld]) -> list[int]:
    """The suit, from 0 to 2, of each set that lies face up and is not of honours."""
    kinds = (meld.tiles[0] // 4 for meld in melds if meld.tiles)
    return [kind // 9 for kind in kinds if kind < FIRST_WIND]


def melding_choices(view: SeatView) -> list[Action]:
    """The chows, pungs and kongs on offer, one of each that differ in more than a tile's copy."""
    if not view.offer and len(view.choices) == len(view.tiles):  # a discard of each, and no more
        return []
    distinct: dict[tuple[ActionKind, int, int], Action] = {}
    for action in view.choices:
        if action.kind is not _DISCARD and action.kind is not _RIICHI and (tiles := action.tiles):
            distinct.setdefault((action.kind, tiles[0] // 4, tiles[-1] // 4), action)
    return list(distinct.values())


def after_melding(view: SeatView, action: Action) -> Holding:
    """The hand after a chow, a pung or a kong."""
    (kind, tiles), melds = action, view.melds
    leaving = counts_of(tile // 4 for tile in tiles)
    if kind is ActionKind.CONCEALED_KONG:
        shown = leaving if view.setting.tradition.shows_concealed_kongs else 0
        return Holding(view.counts - leaving, (*melds, Meld(kind, tiles)), view.seen_counts + shown)
    if view.offer:
        melds += (Meld(kind, tuple(sorted((*tiles, view.offer.tile))), view.offer.seat),)
    else:
        (pung,) = (meld for meld in melds if set_of(meld) == PUNGS[tiles[0] // 4])
        kong = Meld(kind, tuple(sorted(pung.tiles + tiles)), pung.source)
        melds = tuple(kong if meld is pung else meld for meld in melds)
    return Holding(view.counts - leaving, melds, view.seen_counts + leaving)


def is_kong(action: Action) -> bool:
    """A kong is followed by a draw; a chow or a pung by a discard."""
    return action.kind is not ActionKind.CHOW and action.kind is not ActionKind.PUNG


def discard(view: SeatView, equals: Sequence[int], seed: int) -> Action:
    """A discard of one of the `equals`. The seed and the view say which, so nothing is stored."""
    scrambled = (seed + view.counts + view.tiles_left) * 0x9E3779B97F4A7C15 % (2**61 - 1)
    kind = equals[scrambled % len(equals)]
    tiles = of_kind(view.tiles, kind)
    if view.riichi and len(tiles) > 1 and tiles[0] in view.riichi.red_fives:
        tiles = tiles[1:]  # a red five is the first of its kind, and the last to go
    # Where the tile just drawn will do, it goes, and the rest of the hand stays as it was.
    return DISCARDS[view.drawn if view.drawn in tiles else tiles[0]]


def _at_distance(kind: int, steps: int) -> KindSet:
    others = (kind - steps, kind + steps)
    return sum(ONE[other] for other in others if other // 9 == kind // 9 < 3)


_NEXT_TO = [_at_distance(kind, 1) for kind in range(KINDS)]
_NEXT_BUT_ONE = [_at_distance(kind, 2) for kind in range(KINDS)]
_CHOWS_THROUGH = [1, 2, 3, 3, 3, 3, 3, 2, 1] * 3 + [0] * 7


def loosest(candidates: KindSet, counts: Counts, favoured: KindSet = 0) -> list[int]:
    """The candidates with least company in `counts`. Honours and terminals go before the middle."""
    if candidates.bit_count() == 1:
        return members(candidates)
    held = held_once(counts)
    least, found = 100, []
    for kind in members(candidates):
        company = _CHOWS_THROUGH[kind]
        if held & _NEXT_TO[kind]:
            company += 4
        if held & _NEXT_BUT_ONE[kind]:
            company += 2
        if counts >> 3 * kind & 7 > 1:
            company += 5
        if favoured & ONE[kind]:
            company += 4
        if company < least:
            least, found = company, [kind]
        elif company == least:
            found.append(kind)
    return found


def check_has_choices(view: SeatView) -> None:
    if not isinstance(view, SeatView):
        raise wrong_type("view", "what hand.view(hand.turn) gives", view)
    if not view.choices:
        if view.result:
            raise InputError("The hand is over.")
        raise InputError(f"{view.seat.title()} has nothing to decide. Use hand.view(hand.turn).")
