"""Which other seats are ready, and what they may be waiting for, from what lies on the table.

Both are logistic models. The signs are the same in every tradition, and their weights in
`weights.py` are fitted to each tradition's play.
"""

from enum import StrEnum
from math import log1p
from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.kind_sets import copies
from mahjong_dice.bots.seat import suits_of_sets, unseen
from mahjong_dice.bots.sets import Floats, as_array
from mahjong_dice.bots.tuning import tuning_for
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import ActionKind
from mahjong_dice.game.kinds import (
    FIRST_DRAGON,
    FIRST_WIND,
    KINDS,
    chow_partners,
    count,
    counts_in_play,
)
from mahjong_dice.game.view import SeatView
from mahjong_dice.rules.playing import hand_size

PROBABLY = 0.4
"""The chance of being ready from which a seat is called a threat."""
# Too rare to fit, and so guessed: that a seat with every set down can win on a discard, and that
# a ready seat with two pungs of dragons waits for the third.
_WITH_EVERY_SET, _THIRD_DRAGON = 0.8, 0.25


class Reason(StrEnum):
    """Why a tile is safer than others against one seat."""

    OWN_DISCARD = "own discard"
    """The seat has discarded it, or in riichi has let it pass."""
    SUJI = "suji"
    WALL = "behind a wall"
    HONOUR = "honour"
    NONE = "none"


class Threat(NamedTuple):
    seat: Wind
    ready: float
    """The chance that the seat is ready to win on a discard."""
    has_declared: bool


class Safety(NamedTuple):
    seat: Wind
    deal_in: float
    """The chance that this seat wins on the tile."""
    reason: Reason
    seen: int
    """How many tiles of the kind lie face up or are in the viewer's own hand."""


def threats(view: SeatView) -> tuple[Threat, ...]:
    """The other seats that are probably ready, in the order of their turns from East."""
    others = zip(_others(view), chances_of_ready(view).tolist(), strict=True)
    return tuple(
        Threat(seat, ready, has_declared(view, seat)) for seat, ready in others if ready >= PROBABLY
    )


def safety(view: SeatView, kind: int) -> tuple[Safety, ...]:
    """For each of the `threats`, the chance that a discard of `kind` deals in, and why no more."""
    waits = dict(zip(_others(view), chances_of_waits(view)[:, kind].tolist(), strict=True))
    seen = 4 - count(unseen(view), kind)
    return tuple(
        Safety(seat, ready * waits[seat], _reason(view, seat, kind), seen)
        for seat, ready, _ in threats(view)
    )


def chances_of_ready(view: SeatView) -> Floats:
    """For each other seat, the chance that it could win on some discard."""
    weights = tuning_for(view.setting.rules.scoring).weights.ready
    chances = _logistic(signs_of_ready(view) @ weights)
    for row, seat in enumerate(_others(view)):
        if has_declared(view, seat):
            chances[row] = 1
        elif len(view.shown[seat.turn].melds) == hand_size(view.setting.rules) // 3:
            chances[row] = max(chances[row], _WITH_EVERY_SET)
    return chances


def chances_of_waits(view: SeatView) -> Floats:
    """For each other seat and each kind, the chance that the seat wins on it, if it is ready."""
    weights = tuning_for(view.setting.rules.scoring).weights.waits
    chances = _logistic(signs_of_waits(view) @ weights)
    may_be_held = np.minimum(as_array(unseen(view)), 2) / 2
    chances = np.maximum(chances, _THIRD_DRAGON * may_be_held * third_dragons(view))
    if view.riichi:
        chances *= 1 - _thrown(view)
    return chances


def third_dragons(view: SeatView) -> Floats:
    """For each other seat, a 1 for the last dragon if it has laid down the other two."""
    lacking = np.zeros((len(view.shown) - 1, KINDS))
    lacking[:, FIRST_DRAGON:] = 1
    for row, seat in enumerate(_others(view)):
        melds = view.shown[seat.turn].melds
        lacking[row, [meld.tiles[0] // 4 for meld in melds if meld.tiles]] = 0
    return np.asarray(lacking * (lacking.sum(axis=1, keepdims=True) == 1))


def has_declared(view: SeatView, seat: Wind) -> bool:
    return view.riichi is not None and view.riichi.declarations[seat.turn] is not None


def rounds_played(view: SeatView) -> float:
    """It goes by the tiles on the table, or by the wall where a typed hand leaves those out."""
    rules, seats = view.setting.rules, len(view.shown)
    wall = copies(counts_in_play(rules)) - rules.dead_wall.tiles - seats * hand_size(rules) - 1
    on_the_table = sum(len(shown.discards) + len(shown.melds) for shown in view.shown)
    return max(on_the_table, wall - view.tiles_left) / seats


def signs_of_ready(view: SeatView) -> Floats:
    """A row of signs for each other seat."""
    rounds, rows = rounds_played(view), []
    riichis = any(has_declared(view, seat) for seat in view.setting.players)
    for seat in _others(view):
        melds, _, discards = view.shown[seat.turn]
        middles = [tile // 4 < FIRST_WIND and 2 <= tile // 4 % 9 <= 6 for tile in discards]
        sets, time = len(melds), log1p(rounds)
        suits = set(suits_of_sets(melds))
        is_plain = len(suits) > 1 and any(meld.kind is ActionKind.CHOW for meld in melds)
        by_sets = [sets, sets > 0, sets > 2, sets * time, is_plain]
        by_discards = [log1p(sum(middles)), sum(middles[-3:]), riichis]
        rows.append([1, time, rounds / 10, *by_sets, *by_discards])
    return np.array(rows, float)


_RANK = np.array([*range(1, 10)] * 3 + [0] * 7)
_SUIT = np.arange(KINDS) // 9
_IS_HONOUR = _RANK == 0
_APART = np.abs(np.arange(KINDS)[:, None] - np.arange(KINDS))
SAME_SUIT = (_SUIT[:, None] == _SUIT) & ~_IS_HONOUR
NEAR = (SAME_SUIT & (_APART <= 2) & (_APART > 0)).astype(float)
RANK_SIGNS = (np.ones(KINDS), _IS_HONOUR, np.isin(_RANK, (1, 9)), np.isin(_RANK, (2, 8)))


def signs_of_waits(view: SeatView) -> Floats:
    """The signs for each other seat and each kind, along the last axis."""
    left, thrown = as_array(unseen(view)).astype(float), _thrown(view)
    above, below = np.roll(left, -1), np.roll(left, 1)
    two_above, two_below = above * np.roll(left, -2), below * np.roll(left, 2)
    # The ways to hold two tiles that wait for this one. A wait at both ends is ruled out, or less
    # likely, if the seat has thrown the tile at the other end.
    two_sided = two_above * ((_RANK >= 1) & (_RANK <= 6)) * (1 - np.roll(thrown, -3, axis=1))
    two_sided += two_below * (_RANK >= 4) * (1 - np.roll(thrown, 3, axis=1))
    one_sided = above * below * ((_RANK >= 2) & (_RANK <= 8))
    one_sided += two_above * (_RANK == 7) + two_below * (_RANK == 3)
    alike = left + left * (left - 1)
    ways = (two_sided + 0.3 * one_sided + 0.35 * alike) * (1 - 0.9 * thrown)

    just_passed, lately = np.zeros((2, KINDS))
    for shown in view.shown:
        just_passed[[tile // 4 for tile in shown.discards[-1:]]] = 1
        lately[[tile // 4 for tile in shown.discards[-3:]]] = 1
    early, off_suit, in_suit, pungs, declared = np.zeros((5, *thrown.shape))
    for row, seat in enumerate(_others(view)):
        melds, _, discards = view.shown[seat.turn]
        early[row, [tile // 4 for tile in discards[:6]]] = 1
        suits = set(suits_of_sets(melds))
        if len(suits) == 1:
            in_suit[row] = (min(suits) == _SUIT) * len(melds)
            off_suit[row] = (len(melds) - in_suit[row]) * ~_IS_HONOUR
        if all(meld.kind is not ActionKind.CHOW for meld in melds):
            pungs[row] = len(melds)
        declared[row] = has_declared(view, seat)
    of_suit = thrown @ SAME_SUIT - thrown[:, :FIRST_WIND].sum(axis=1, keepdims=True) / 3
    signs = (
        *RANK_SIGNS,
        np.log(ways / (ways.sum(axis=1, keepdims=True) + 1) + 1e-4),
        np.log1p(two_sided),
        np.log1p(alike),
        np.log1p(alike) * _IS_HONOUR,
        np.log1p(alike) * pungs,
        pungs,
        thrown,
        just_passed,
        lately,
        early @ NEAR,
        thrown @ NEAR,
        of_suit * ~_IS_HONOUR,
        off_suit,
        in_suit,
        declared,
    )
    stacked = np.empty((*thrown.shape, len(signs)))
    for place, sign in enumerate(signs):
        stacked[..., place] = sign
    return stacked


def _others(view: SeatView) -> list[Wind]:
    return [seat for seat in view.setting.players if seat is not view.seat]


def _thrown(view: SeatView) -> Floats:
    """For each other seat, a 1 for each kind that it has discarded, or is furiten on."""
    thrown = np.zeros((len(view.shown) - 1, KINDS))
    for row, seat in enumerate(_others(view)):
        if view.riichi:
            thrown[row] = as_array(view.riichi.barred[seat.turn])
        else:
            thrown[row, [tile // 4 for tile in view.shown[seat.turn].discards]] = 1
    return thrown


def _reason(view: SeatView, seat: Wind, kind: int) -> Reason:
    thrown, hidden = _thrown(view)[_others(view).index(seat)], unseen(view)
    if thrown[kind]:
        return Reason.OWN_DISCARD
    if kind >= FIRST_WIND:
        return Reason.HONOUR
    # Each two-sided wait on this tile: the two tiles held, and the tile at its other end.
    sides = [
        (low, high, low - 1 if high < kind else high + 1)
        for low, high in chow_partners(kind)
        if high == low + 1 and low % 9 > 0 and high % 9 < 8
    ]
    is_suji = [bool(view.riichi and thrown[other_end]) for _, _, other_end in sides]
    is_walled = [not count(hidden, low) * count(hidden, high) for low, high, _ in sides]
    if all(is_suji):
        return Reason.SUJI
    if all(suji or walled for suji, walled in zip(is_suji, is_walled, strict=True)):
        return Reason.WALL
    return Reason.NONE


def _logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
