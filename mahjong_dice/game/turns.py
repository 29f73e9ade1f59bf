"""From one decision to the next: draws, flowers, the round of claims, and the end of the hand."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, product
from operator import itemgetter

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import DISCARDS, PASS, WIN, Action, ActionKind, Meld
from mahjong_dice.game.kinds import KINDS, ONE, chow_partners, count, counts_in_play, kind_of
from mahjong_dice.game.position import (
    Asking,
    Automatic,
    Claim,
    HandResult,
    Held,
    Move,
    Offer,
    Position,
    Shown,
    Waiting,
    Win,
    lay_down,
    replaced,
    take_offer,
    with_tile,
    without_tiles,
)
from mahjong_dice.game.tradition import WinningHand, changes_of_win, working_of_win
from mahjong_dice.game.view import view_of
from mahjong_dice.game.wall import Wall, build, of_kind

_CHOW_PARTNERS = [chow_partners(kind) for kind in range(KINDS)]
# Masks of the three bits in which a kind is counted.
_ANY = [7 * one for one in ONE]
_TWO_OR_THREE = [2 * one for one in ONE]
_FOUR_OF_ANY_KIND = 4 * sum(ONE)

_Custom = Callable[[Position, int, Offer, Action], bool]  # whether a seat may make that claim


def discards(held: Held) -> tuple[Action, ...]:
    # A seat that must discard holds at least two tiles, so this gives a tuple.
    actions: tuple[Action, ...] = itemgetter(*held.tiles)(DISCARDS)
    return actions


def claims_on(position: Position, offer: Offer, is_allowed: _Custom | None = None) -> Waiting:
    """The seats that can claim `offer`, from the next one on, each with its claims and a pass.

    Most tiles are of no use to most seats, and the packed counts tell that quickly.
    """
    kind, seats, waiting = offer.tile // 4, len(position.held), []
    one, possible_waits = ONE[kind], position.setting.tradition.possible_waits
    # The last discard, and a tile added to a kong, can be claimed only to win.
    sets_allowed = position.wall.live and not offer.is_added_to_kong
    for distance in range(1, seats):
        seat = (position.turn + distance) % seats
        held, counts, found = position.held[seat], position.held[seat].counts, []
        if one & possible_waits(counts) and _can_win(position, seat, offer):
            found.append(WIN)
        if sets_allowed:
            if counts & _TWO_OR_THREE[kind]:
                found += _kong_and_pungs(held, kind)
            if distance == 1:
                for low, high in _CHOW_PARTNERS[kind]:
                    if counts & _ANY[low] and counts & _ANY[high]:
                        pairs = product(of_kind(held.tiles, low), of_kind(held.tiles, high))
                        found += [Action(ActionKind.CHOW, pair) for pair in pairs]
        if found and is_allowed:
            found = [claim for claim in found if is_allowed(position, seat, offer, claim)]
        if found:
            waiting.append((seat, (*found, PASS)))
    return tuple(waiting)


def _can_win(position: Position, seat: int, offer: Offer | None) -> bool:
    hand = view_of(position, seat).winning_hand(offer)
    return hand is not None and position.setting.tradition.is_enough(hand)


def _own_kongs(held: Held) -> list[Action]:
    kongs = []
    if held.counts & _FOUR_OF_ANY_KIND:
        fours = (kind for kind in range(KINDS) if count(held.counts, kind) == 4)
        kongs += [Action(ActionKind.CONCEALED_KONG, of_kind(held.tiles, kind)) for kind in fours]
    for meld in held.melds:
        kind = meld.tiles[0] // 4
        if held.counts & _ANY[kind] and meld.kind is ActionKind.PUNG:
            kongs.append(Action(ActionKind.ADDED_KONG, of_kind(held.tiles, kind)))
    return kongs


def _kong_and_pungs(held: Held, kind: int) -> list[Action]:
    same = of_kind(held.tiles, kind)
    pungs = [Action(ActionKind.PUNG, pair) for pair in combinations(same, 2)]
    return [Action(ActionKind.KONG, same), *pungs] if len(same) == 3 else pungs


def winning_hand(position: Position, seat: int, offer: Offer | None) -> WinningHand:
    hand = view_of(position, seat).winning_hand(offer)
    assert hand is not None
    return hand


def paid_win(
    position: Position, hand: WinningHand, offer: Offer | None
) -> tuple[Win, dict[Wind, int]]:
    """The win, and what it changes each seat's score by."""
    setting, seat = position.setting, hand.seat.turn
    tile = offer.tile if offer else position.drawn
    assert tile is not None
    value = setting.tradition.value(hand)
    win = Win(
        hand.seat,
        hand.discarder,
        value.total,
        value.patterns,
        tile,
        tuple(held for held in position.held[seat].tiles if held != tile),
        hand.melds,
        position.shown[seat].flowers,
        value.limit,
        value.fu,
        working_of_win(setting.tradition, hand, value, setting.broken_wall),
    )
    return win, changes_of_win(setting.tradition, hand, value, setting.broken_wall)


def won(position: Position, offer: Offer | None, result: HandResult) -> Position:
    """The first winner takes the offered tile."""
    if offer:
        seat = result.wins[0].seat.turn
        position = take_offer(position, offer)
        position = position._replace(
            held=replaced(position.held, seat, with_tile(position.held[seat], offer.tile)),
            seen=position.seen - ONE[kind_of(offer.tile)],
        )
    moves = tuple(Move(win.seat, ActionKind.WIN, (win.tile,)) for win in result.wins)
    return ended(position._replace(moves=moves), result)


def ended(position: Position, result: HandResult) -> Position:
    return position._replace(
        choices=(), drawn=None, after_kong=False, after_flower=False, asking=None, result=result
    )


def is_ready(position: Position, seat: int) -> bool:
    """Whether one more tile would complete the seat's hand."""
    tradition, (_, counts, melds) = position.setting.tradition, position.held[seat]
    in_play = counts_in_play(position.setting.rules)
    left = (one for kind, one in enumerate(ONE) if count(counts, kind) < count(in_play, kind))
    waits = tradition.possible_waits(counts)
    return any(tradition.is_complete(counts + one, len(melds)) for one in left if one & waits)


_STRENGTH = {ActionKind.WIN: 3, ActionKind.KONG: 2, ActionKind.PUNG: 2, ActionKind.CHOW: 1}
_NOTHING_DRAWN = (None, False, False, None, None)  # the fields of a position from `drawn` on


@dataclass(frozen=True)
class Turns:
    """The turn that all traditions share. One that adds to it overrides the public steps."""

    stops_at_offers: bool = False
    """Whether play stops where a tile is offered, before anybody's right to claim it is known."""

    def begin(self, position: Position) -> Position:
        return position._replace(choices=self.choices_after_drawing(position))

    def after(self, position: Position, action: Action) -> Position:
        """The position once the seat in turn has made `action`, which is one of its choices."""
        if position.asking:
            return self._answered(position._replace(moves=()), position.asking, action)
        if action.kind is ActionKind.DISCARD:
            return self.discarded(position, action)
        position = position._replace(moves=())
        if action.kind is ActionKind.WIN:
            return self.won(position, [position.turn], None)
        if action.kind is ActionKind.CONCEALED_KONG:
            kong = Meld(action.kind, action.tiles)
            return self.kong_concealed(lay_down(position, position.turn, kong, action.tiles))
        return self._added_to_pung(position, action.tiles[0])

    # What is legal

    def choices_after_drawing(self, position: Position) -> tuple[Action, ...]:
        """A win, kongs and discards. After a chow or a pung there are only discards."""
        held = position.held[position.turn]
        choices = discards(held)
        if position.wall.live and (held.melds or held.counts & _FOUR_OF_ANY_KIND):
            choices = (*_own_kongs(held), *choices)  # only while the wall has a replacement
        drawn = 0 if position.drawn is None else ONE[position.drawn // 4]
        if drawn & position.setting.tradition.possible_waits(held.counts - drawn):
            if _can_win(position, position.turn, None):
                choices = (WIN, *choices)
        return choices

    def choices_after_claiming(self, position: Position, offer: Offer) -> tuple[Action, ...]:
        return discards(position.held[position.turn])

    def claims_on(self, position: Position, offer: Offer) -> Waiting:
        return claims_on(position, offer)

    # What happens

    def discarded(self, position: Position, action: Action) -> Position:
        turn, (tile,) = position.turn, action.tiles
        seat, own = position.setting.players[turn], position.shown[turn]
        own = build(Shown, (own.melds, own.flowers, own.discards + action.tiles))
        fields = (
            position.setting,
            replaced(position.held, turn, without_tiles(position.held[turn], action.tiles)),
            replaced(position.shown, turn, own),
            position.seen + ONE[tile // 4],
            position.wall,
            turn,
            (),
            (build(Move, (seat, action.kind, action.tiles)),),
            position.riichi,
            position.passed,
        )
        position = build(Position, fields + _NOTHING_DRAWN)
        return self._offered(position, build(Offer, (tile, seat, False)))

    def unclaimed(self, position: Position, offer: Offer) -> Position:
        if offer.is_added_to_kong:
            return self.kong_made(position, offer.seat.turn)
        return self.drew(position, (offer.seat.turn + 1) % len(position.held))

    def set_claimed(self, position: Position, offer: Offer, claim: Claim) -> Position:
        seat, (kind, own) = claim
        meld = Meld(kind, tuple(sorted((*own, offer.tile))), offer.seat)
        position = lay_down(take_offer(position, offer), seat, meld, own)
        if kind is ActionKind.KONG:
            return self.kong_made(position, seat)
        position = position._replace(turn=seat, asking=None)
        return position._replace(choices=self.choices_after_claiming(position, offer))

    def kong_concealed(self, position: Position) -> Position:
        return self.kong_made(position, position.turn)

    def kong_made(self, position: Position, seat: int) -> Position:
        """A kong stands, since nobody has robbed it."""
        return self.drew(position, seat, after_kong=True)

    def drew(self, position: Position, turn: int, *, after_kong: bool = False) -> Position:
        """The seat takes a tile, and replaces any flowers, unless there is nothing to take."""
        setting, wall, shown = position.setting, position.wall, position.shown
        seat, moves, after_flower = setting.players[turn], position.moves, False
        while wall.live:
            if after_kong or after_flower:
                tile, wall = self.replacement(wall)
                moves += (Move(seat, Automatic.REPLACE, (tile,)),)
            else:
                (tile,), wall = wall.front()
                moves += (build(Move, (seat, Automatic.DRAW, (tile,))),)
            if tile not in setting.bonus_tiles:
                held = replaced(position.held, turn, with_tile(position.held[turn], tile))
                placed = (setting, held, shown, position.seen, wall, turn)
                drawn = (moves, position.riichi, position.passed, tile, after_kong, after_flower)
                rest = (*drawn, None, None)  # nobody is being asked, and there is no result
                legal = self.choices_after_drawing(build(Position, (*placed, (), *rest)))
                return build(Position, (*placed, legal, *rest))
            flowers = (*shown[turn].flowers, tile)
            shown = replaced(shown, turn, shown[turn]._replace(flowers=flowers))
            moves += (Move(seat, Automatic.FLOWER, (tile,)),)
            after_kong, after_flower = False, True
        return self.wall_ran_out(position._replace(wall=wall, shown=shown, moves=moves))

    def replacement(self, wall: Wall) -> tuple[int, Wall]:
        return wall.replacement()

    def won(self, position: Position, seats: list[int], offer: Offer | None) -> Position:
        """`seats` have claimed a win, in turn from the discarder. The nearest takes it."""
        hand = winning_hand(position, seats[0], offer)
        win, changes = paid_win(position, hand, offer)
        return won(position, offer, HandResult(changes, (win,)))

    def wall_ran_out(self, position: Position) -> Position:
        players = position.setting.players
        ready = tuple(seat for seat in players if is_ready(position, seat.turn))
        return ended(position, HandResult(dict.fromkeys(players, 0), (), ready))

    def ask(
        self, position: Position, offer: Offer, waiting: Waiting, made: tuple[Claim, ...] = ()
    ) -> Position:
        """Put the offer to the first of the seats that are `waiting`."""
        seat, claims = waiting[0]
        return position._replace(turn=seat, choices=claims, asking=Asking(offer, waiting[1:], made))

    def _added_to_pung(self, position: Position, tile: int) -> Position:
        turn = position.turn
        (pung,) = (
            meld
            for meld in position.held[turn].melds
            if meld.kind is ActionKind.PUNG and kind_of(meld.tiles[0]) == kind_of(tile)
        )
        kong = Meld(ActionKind.ADDED_KONG, tuple(sorted((*pung.tiles, tile))), pung.source)
        position = lay_down(position, turn, kong, (tile,))
        position = position._replace(drawn=None, after_kong=False, after_flower=False)
        offer = Offer(tile, position.setting.players[turn], is_added_to_kong=True)
        return self._offered(position, offer)

    def _offered(self, position: Position, offer: Offer) -> Position:
        if self.stops_at_offers:
            return position._replace(choices=())
        if waiting := self.claims_on(position, offer):
            return self.ask(position, offer, waiting)
        return self.unclaimed(position, offer)

    def _answered(self, position: Position, asking: Asking, action: Action) -> Position:
        offer, waiting, made = asking
        if action.kind is not ActionKind.PASS:
            made += (Claim(position.turn, action),)
        if waiting:
            return self.ask(position, offer, waiting, made)
        if not made:
            return self.unclaimed(position, offer)
        strongest = max(made, key=lambda claim: _STRENGTH[claim.action.kind])
        if strongest.action.kind is not ActionKind.WIN:
            return self.set_claimed(position, offer, strongest)
        winners = [seat for seat, claimed in made if claimed.kind is ActionKind.WIN]
        return self.won(position, winners, offer)
