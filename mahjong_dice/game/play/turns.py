"""From one decision to the next: draws, flowers, the round of claims, and the end of the hand."""

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import Action, ActionKind, Meld
from mahjong_dice.game.counting import scoring_winds
from mahjong_dice.game.deal import replaced_ids
from mahjong_dice.game.kinds import ONE, counts_of, kind_of
from mahjong_dice.game.opening import Opening
from mahjong_dice.game.play.choices import choices_after_drawing, claims_on, discards
from mahjong_dice.game.play.moving import lay_down, replaced, take_offer, with_tile, without_tiles
from mahjong_dice.game.play.position import (
    Asking,
    Automatic,
    Claim,
    HandResult,
    Held,
    Move,
    Offer,
    Position,
    Setting,
    Shown,
    Waiting,
    Win,
)
from mahjong_dice.game.play.view import view_of
from mahjong_dice.game.scoring.traditions import score_changes, tradition_of

_STRENGTH = {ActionKind.WIN: 3, ActionKind.KONG: 2, ActionKind.PUNG: 2, ActionKind.CHOW: 1}


def first_position(opening: Opening, prevailing: Wind) -> Position:
    """The dealer is to play, and the last ordinary tile that they took counts as drawn."""
    rules, deal, bonus = opening.rules, opening.deal, replaced_ids(opening.rules)
    winds, indicator = scoring_winds(rules, opening.wall), deal.dora_indicator
    setting = Setting(
        rules,
        tradition_of(rules),
        rules.players,
        prevailing,
        opening.wall,
        tuple(winds.get(seat, seat) for seat in rules.players),
        bonus,
        indicator,
    )
    dealers_takes = (take for take in deal.takes + deal.replacements if take.seat is Wind.EAST)
    taken = [tile for take in dealers_takes for tile in take.tiles if tile not in bonus]
    position = Position(
        setting,
        held=tuple(Held(tiles, counts_of(map(kind_of, tiles))) for tiles in deal.hands.values()),
        shown=tuple(Shown((), flowers, ()) for flowers in deal.flowers.values()),
        seen=0 if indicator is None or indicator in bonus else ONE[kind_of(indicator)],
        wall=deal.remaining,
        turn=0,
        choices=(),
        moves=(),
        drawn=taken[-1],
    )
    return position._replace(choices=choices_after_drawing(position))


def after(position: Position, action: Action) -> Position:
    """The position once the seat in turn has made `action`, which must be one of its choices."""
    if position.asking:
        return _answered(position._replace(moves=()), position.asking, action)
    if action.kind is ActionKind.DISCARD:
        return _discarded(position, action.tiles[0])
    position = position._replace(moves=())
    if action.kind is ActionKind.WIN:
        return _won(position, position.turn, None)
    if action.kind is ActionKind.CONCEALED_KONG:
        position = lay_down(position, position.turn, Meld(action.kind, action.tiles), action.tiles)
        return _drew(position, position.turn, after_kong=True)
    return _added_to_pung(position, action.tiles[0])


def _discarded(position: Position, tile: int) -> Position:
    turn = position.turn
    seat, (melds, flowers, earlier) = position.setting.players[turn], position.shown[turn]
    position = Position(
        position.setting,
        replaced(position.held, turn, without_tiles(position.held[turn], (tile,))),
        replaced(position.shown, turn, Shown(melds, flowers, (*earlier, tile))),
        position.seen + ONE[tile // 4],
        position.wall,
        turn,
        (),
        (Move(seat, ActionKind.DISCARD, (tile,)),),
    )
    return _offered(position, Offer(tile, seat))


def _added_to_pung(position: Position, tile: int) -> Position:
    turn = position.turn
    (pung,) = (
        meld
        for meld in position.held[turn].melds
        if meld.kind is ActionKind.PUNG and kind_of(meld.tiles[0]) == kind_of(tile)
    )
    kong = Meld(ActionKind.ADDED_KONG, tuple(sorted((*pung.tiles, tile))), pung.source)
    position = lay_down(position, turn, kong, (tile,))._replace(drawn=None, after_kong=False)
    return _offered(position, Offer(tile, position.setting.players[turn], is_added_to_kong=True))


def _offered(position: Position, offer: Offer) -> Position:
    if waiting := claims_on(position, offer):
        return _ask_next(position, offer, waiting, ())
    return _unclaimed(position, offer)


def _answered(position: Position, asking: Asking, action: Action) -> Position:
    offer, waiting, made = asking
    if action.kind is not ActionKind.PASS:
        made += (Claim(position.turn, action),)
    if waiting:
        return _ask_next(position, offer, waiting, made)
    if made:
        # Seats are asked in turn, and `max` keeps the first of equals: the nearest winner.
        return _claimed(position, offer, max(made, key=lambda claim: _STRENGTH[claim.action.kind]))
    return _unclaimed(position, offer)


def _ask_next(
    position: Position, offer: Offer, waiting: Waiting, made: tuple[Claim, ...]
) -> Position:
    seat, choices = waiting[0]
    return position._replace(turn=seat, choices=choices, asking=Asking(offer, waiting[1:], made))


def _unclaimed(position: Position, offer: Offer) -> Position:
    if offer.is_added_to_kong:
        return _drew(position, offer.seat.turn, after_kong=True)
    return _drew(position, (offer.seat.turn + 1) % len(position.held))


def _claimed(position: Position, offer: Offer, claim: Claim) -> Position:
    seat, (kind, own) = claim
    if kind is ActionKind.WIN:
        return _won(position, seat, offer)
    meld = Meld(kind, tuple(sorted((*own, offer.tile))), offer.seat)
    position = lay_down(take_offer(position, offer), seat, meld, own)
    if kind is ActionKind.KONG:
        return _drew(position, seat, after_kong=True)
    return position._replace(turn=seat, choices=discards(position.held[seat]), asking=None)


def _drew(position: Position, turn: int, *, after_kong: bool = False) -> Position:
    """The seat takes a tile, and replaces any flowers. With nothing to take, the hand is drawn."""
    setting, wall, shown, moves = position.setting, position.wall, position.shown, position.moves
    seat, replacing = setting.players[turn], after_kong
    while wall.live:
        if replacing:
            tile, wall = wall.replacement()
        else:
            (tile,), wall = wall.front()
        moves += (Move(seat, Automatic.REPLACE if replacing else Automatic.DRAW, (tile,)),)
        if tile not in setting.bonus_tiles:
            held = replaced(position.held, turn, with_tile(position.held[turn], tile))
            placed = (setting, held, shown, position.seen, wall, turn)
            choices = choices_after_drawing(Position(*placed, (), moves, tile, after_kong))
            return Position(*placed, choices, moves, tile, after_kong)
        shown = replaced(shown, turn, shown[turn]._replace(flowers=(*shown[turn].flowers, tile)))
        moves += (Move(seat, Automatic.FLOWER, (tile,)),)
        replacing, after_kong = True, False  # a flower's replacement is no kong's
    result = HandResult(dict.fromkeys(setting.players, 0), ())
    return _ended(position._replace(wall=wall, shown=shown, moves=moves), result)


def _won(position: Position, turn: int, offer: Offer | None) -> Position:
    setting, view = position.setting, view_of(position, turn)
    hand, tile = view.winning_hand(offer), offer.tile if offer else view.drawn
    assert hand is not None
    assert tile is not None
    value = setting.tradition.value(hand)
    payments = setting.tradition.payments(hand, value)
    win = Win(
        hand.seat,
        hand.discarder,
        value.total,
        value.patterns,
        tile,
        tuple(held for held in view.tiles if held != tile),
        view.melds,
        view.shown[turn].flowers,
    )
    if offer:
        position = take_offer(position, offer)
        position = position._replace(
            held=replaced(position.held, turn, with_tile(position.held[turn], tile)),
            seen=position.seen - ONE[kind_of(tile)],
        )
    position = position._replace(moves=(Move(hand.seat, ActionKind.WIN, (tile,)),))
    changes = score_changes(setting.rules, payments, setting.broken_wall)
    return _ended(position, HandResult(changes, (win,)))


def _ended(position: Position, result: HandResult) -> Position:
    return position._replace(choices=(), drawn=None, after_kong=False, asking=None, result=result)
