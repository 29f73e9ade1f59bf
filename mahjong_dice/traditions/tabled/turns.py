"""The common turn, with a club's customs: liability, wins by flowers, and barred tiles."""

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game import turns as ending
from mahjong_dice.game.actions import WIN, Action, ActionKind
from mahjong_dice.game.kinds import EVERY_KIND, ONE, kind_of
from mahjong_dice.game.position import (
    Automatic,
    HandResult,
    Move,
    Offer,
    Position,
    Waiting,
    Win,
    replaced,
)
from mahjong_dice.game.tiles import flower_ranks
from mahjong_dice.game.tradition import Value, WinningHand, changes_of_win, working_of_win
from mahjong_dice.game.turns import Turns, claims_on
from mahjong_dice.game.view import SeatView, view_of
from mahjong_dice.rules.customs import AfterPassing, FlowerWin
from mahjong_dice.traditions.tabled.scorer import FEWEST_FLOWERS, Tabled


class TabledTurns(Turns):
    def after(self, position: Position, action: Action) -> Position:
        if position.asking and WIN in position.choices and action != WIN:
            position = _let_pass(position, position.asking.offer)
        return super().after(position, action)

    def choices_after_drawing(self, position: Position) -> tuple[Action, ...]:
        common = super().choices_after_drawing(position)
        if len(position.shown[position.turn].flowers) < FEWEST_FLOWERS or WIN in common:
            return common
        return (WIN, *common) if win_by_flowers(view_of(position, position.turn)) else common

    def choices_after_claiming(self, position: Position, offer: Offer) -> tuple[Action, ...]:
        meld = position.held[position.turn].melds[-1]
        barred = _tradition(position).barred_discards(meld.tiles, offer.tile)
        common = super().choices_after_claiming(position, offer)
        return tuple(action for action in common if not ONE[kind_of(action.tiles[0])] & barred)

    def claims_on(self, position: Position, offer: Offer) -> Waiting:
        return claims_on(position, offer, _may_claim)

    def discarded(self, position: Position, action: Action) -> Position:
        if position.passed[position.turn]:
            position = position._replace(passed=replaced(position.passed, position.turn, 0))
        return super().discarded(position, action)

    def drew(self, position: Position, turn: int, *, after_kong: bool = False) -> Position:
        position = super().drew(position, turn, after_kong=after_kong)
        if robbed := _with_eighth_robbed(position):
            return robbed
        if position.result and position.moves and position.moves[-1].kind is Automatic.FLOWER:
            # No replacement was left, so there is no turn in which to declare the flowers.
            return _won_by_flowers(position, turn) or position
        return position

    def won(self, position: Position, seats: list[int], offer: Offer | None) -> Position:
        if offer is None and win_by_flowers(view_of(position, position.turn)):
            return _won_by_flowers(position, position.turn) or position
        hand = ending.winning_hand(position, seats[0], offer)
        deciding = _tradition(position).deciding_set(hand)
        liable = deciding.source if deciding else None
        if hand.discarder not in (None, liable):
            liable = None  # whoever else discards into such a hand has only themselves to blame
        hand = hand._replace(riichi=hand.riichi._replace(liable=liable))
        win, changes = ending.paid_win(position, hand, offer)
        return ending.won(position, offer, HandResult(changes, (win._replace(liable=liable),)))


def _tradition(position: Position) -> Tabled:
    assert isinstance(position.setting.tradition, Tabled)
    return position.setting.tradition


def _let_pass(position: Position, offer: Offer) -> Position:
    """The position once the seat in turn has declined to win on `offer`."""
    rule, seat = position.setting.rules.scoring.barred_after_passing, position.turn
    if rule is AfterPassing.NOTHING:
        return position
    barred = EVERY_KIND if rule is AfterPassing.ANY_TILE else ONE[kind_of(offer.tile)]
    return position._replace(passed=replaced(position.passed, seat, position.passed[seat] | barred))


def _may_claim(position: Position, seat: int, offer: Offer, claim: Action) -> bool:
    if claim == WIN:
        return not position.passed[seat] & ONE[kind_of(offer.tile)]
    if claim.kind not in (ActionKind.CHOW, ActionKind.PUNG):
        return True
    # A claim must leave some tile that may be discarded.
    barred = _tradition(position).barred_discards((*claim.tiles, offer.tile), offer.tile)
    kept = (tile for tile in position.held[seat].tiles if tile not in claim.tiles)
    return any(not ONE[kind_of(tile)] & barred for tile in kept)


def _flower_hand(view: SeatView, robbed: Wind | None = None) -> WinningHand:
    """All that counts in a win by the seat's flowers. Its other tiles do not."""
    setting, turn = view.setting, view.seat.turn
    flowers = flower_ranks(setting.rules.tiles, view.shown[turn].flowers)
    winds = view.seat, setting.seat_winds[turn], setting.prevailing
    return WinningHand(0, 0, (), *winds, robbed, flowers, carried=setting.carried)


def win_by_flowers(view: SeatView) -> Value | None:
    """The win that a seat may declare by its flowers now, unless its tiles win with more.

    The chance comes with a flower's replacement, or with the first draw for dealt flowers.
    """
    tradition, (melds, _, discards) = view.setting.tradition, view.shown[view.seat.turn]
    if not isinstance(tradition, Tabled) or view.drawn is None:
        return None
    if not view.after_flower and (melds or discards):
        return None
    by_flowers = tradition.flower_win(_flower_hand(view))
    if by_flowers is None:
        return None
    by_tiles = view.value_if_won()
    return (
        None if by_tiles and by_tiles.enough and by_tiles.total > by_flowers.total else by_flowers
    )


def _with_eighth_robbed(position: Position) -> Position | None:
    """The end of the hand, if one seat has seven flowers and may take another's eighth."""
    if FlowerWin.ROBBING not in _tradition(position).flower_wins:
        return None
    held = [len(shown.flowers) for shown in position.shown]
    if FEWEST_FLOWERS not in held or 1 not in held:
        return None
    robber, robbed = held.index(FEWEST_FLOWERS), held.index(1)
    if robber == position.turn and WIN in position.choices:
        if view_of(position, robber).winning_hand():
            return None  # its replacement has completed the hand, which everybody would pay for
    taking, giving = position.shown[robber], position.shown[robbed]
    shown = replaced(position.shown, robbed, giving._replace(flowers=()))
    shown = replaced(shown, robber, taking._replace(flowers=taking.flowers + giving.flowers))
    return _won_by_flowers(position._replace(shown=shown), robber, position.setting.players[robbed])


def _won_by_flowers(position: Position, seat: int, robbed: Wind | None = None) -> Position | None:
    """The end of the hand, with the seat's last flower as the winning tile. None if too few."""
    tradition, wall = _tradition(position), position.setting.broken_wall
    hand, flowers = _flower_hand(view_of(position, seat), robbed), position.shown[seat].flowers
    value = tradition.flower_win(hand)
    if value is None:
        return None
    win = Win(
        hand.seat,
        robbed,
        value.total,
        value.patterns,
        flowers[-1],
        position.held[seat].tiles,
        position.held[seat].melds,
        flowers,
        value.limit,
        working=working_of_win(tradition, hand, value, wall),
    )
    moves = (*position.moves, Move(win.seat, ActionKind.WIN, (win.tile,)))
    result = HandResult(changes_of_win(tradition, hand, value, wall), (win,))
    return ending.ended(position._replace(moves=moves), result)
