"""The common turn, with what riichi adds at each of its steps."""

from collections import Counter
from collections.abc import Iterator

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game import turns as ending
from mahjong_dice.game.actions import Action, ActionKind
from mahjong_dice.game.kinds import FIRST_DRAGON, FIRST_WIND, KINDS, ONE, ORPHANS, kind_of
from mahjong_dice.game.position import (
    Automatic,
    Claim,
    HandResult,
    Move,
    Offer,
    Position,
    Waiting,
    Win,
    replaced,
)
from mahjong_dice.game.riichi_table import Declaration, RiichiTable
from mahjong_dice.game.turns import Turns, claims_on
from mahjong_dice.game.view import view_of
from mahjong_dice.game.wall import TileIds, Wall, build
from mahjong_dice.traditions.riichi import choices
from mahjong_dice.traditions.riichi.choices import table_of
from mahjong_dice.traditions.riichi.payments import carried_to_winners, paid_at_a_draw
from mahjong_dice.traditions.riichi.shapes import RED_FIVES, waits

# Why a hand is aborted, as its result says it.
NINE_ORPHANS = "nine different 1s, 9s and honours"
FOUR_WINDS = "the same wind from all four"
FOUR_RIICHI = "four riichi"
FOUR_KONGS = "four kongs"
THREE_WINNERS = "three winners on one tile"


def indicator_stack(position: Position, number: int) -> TileIds:
    """A dora indicator, counted from 0, and the ura indicator under it."""
    broken = position.wall.broken
    at = broken.backwards.index(broken.indicator_stack[0]) + 2 * number
    return broken.backwards[at : at + 2]


def of_wins(position: Position, seats: list[int], offer: Offer | None) -> HandResult:
    wins, changes = [], Counter(stakes(position))
    for win, paid in paid_wins(position, seats, offer):
        wins.append(win)
        changes.update(paid)
    counters = position.setting.carried.counters + 1 if Wind.EAST.turn in seats else 0
    return HandResult(dict(changes), tuple(wins), counters=counters)


def paid_wins(
    position: Position, seats: list[int], offer: Offer | None
) -> Iterator[tuple[Win, dict[Wind, int]]]:
    """Each win, with what it alone changes the scores by."""
    table, setting = table_of(position), position.setting
    ura = tuple(indicator_stack(position, number)[1] for number in range(len(table.indicators)))
    winners = [setting.players[seat] for seat in seats]
    declared = [seat for seat, stake in stakes(position).items() if stake]
    taken = carried_to_winners(setting.rules.scoring, winners, declared, setting.carried)
    for seat, carried in zip(seats, taken, strict=True):
        hand = ending.winning_hand(position, seat, offer)
        shown = ura if hand.riichi.declared else ()
        hand = hand._replace(
            carried=carried,
            riichi=hand.riichi._replace(ura_indicators=tuple(tile // 4 for tile in shown)),
        )
        win, paid = ending.paid_win(position, hand, offer)
        yield win._replace(ura_indicators=shown, liable=hand.riichi.liable), paid


def of_draw(position: Position) -> HandResult:
    players, result = position.setting.players, of_abort(position, "")
    held = dict(zip(players, position.held, strict=True))
    ready = tuple(seat for seat in players if waits(held[seat].counts, held[seat].melds))
    nagashi = tuple(seat for seat in players if _has_nagashi_mangan(position, seat))
    paid = paid_at_a_draw(players, ready, nagashi)
    changes = {seat: result.changes[seat] + paid[seat] for seat in players}
    return result._replace(changes=changes, ready=ready, nagashi=nagashi)


def _has_nagashi_mangan(position: Position, seat: Wind) -> bool:
    """Whether the seat has discarded only 1s, 9s and honours, and nobody has claimed one."""
    thrown = table_of(position).thrown[seat.turn]
    if not position.setting.rules.scoring.nagashi_mangan or not thrown or thrown & ~ORPHANS:
        return False
    return not any(meld.source is seat for held in position.held for meld in held.melds)


def of_abort(position: Position, why: str) -> HandResult:
    """Nobody is paid. The sticks stay on the table, and a counter joins them."""
    carried = position.setting.carried
    sticks = carried.sticks + table_of(position).sticks
    return HandResult(stakes(position), (), (), why, carried.counters + 1, sticks)


def stakes(position: Position) -> dict[Wind, int]:
    """What the sticks of this hand have changed each seat's score by."""
    return {seat: -table_of(position).stake(seat.turn) for seat in position.setting.players}


_WINDS, _DRAGONS = range(FIRST_WIND, FIRST_DRAGON), range(FIRST_DRAGON, KINDS)


class RiichiTurns(Turns):
    def begin(self, position: Position) -> Position:
        red_fives = RED_FIVES if position.setting.rules.scoring.red_fives else frozenset()
        table = RiichiTable(indicator_stack(position, 0)[:1], red_fives)
        return super().begin(position._replace(riichi=table))

    def after(self, position: Position, action: Action) -> Position:
        if action.kind is ActionKind.RIICHI:
            return self.discarded(_declared(position), action)
        if action.kind is ActionKind.ABORT:
            move = Move(position.setting.players[position.turn], action.kind, ())
            return _aborted(position._replace(moves=(move,)), NINE_ORPHANS)
        return super().after(position, action)

    def choices_after_drawing(self, position: Position) -> tuple[Action, ...]:
        return choices.in_own_turn(position, super().choices_after_drawing(position))

    def choices_after_claiming(self, position: Position, offer: Offer) -> tuple[Action, ...]:
        meld = position.held[position.turn].melds[-1]
        own = [kind_of(tile) for tile in meld.tiles if tile != offer.tile]
        banned = choices.swap_calls(kind_of(offer.tile), own)
        common = super().choices_after_claiming(position, offer)
        return tuple(action for action in common if kind_of(action.tiles[0]) not in banned)

    def claims_on(self, position: Position, offer: Offer) -> Waiting:
        return claims_on(position, offer, choices.may_claim)

    def discarded(self, position: Position, action: Action) -> Position:
        """A dora that has waited is turned up now, and counts for a win on this discard."""
        if not position.after_kong:
            return super().discarded(position, action)
        turned_up = _with_dora(position._replace(moves=()), position.turn)
        position = super().discarded(turned_up, action)
        discard, *later = position.moves
        return position._replace(moves=(discard, *turned_up.moves, *later))

    def unclaimed(self, position: Position, offer: Offer) -> Position:
        if _is_in_concealed_kong(position, offer):  # it makes nobody furiten
            return super().unclaimed(_with_dora(position, offer.seat.turn), offer)
        position = position._replace(riichi=_let_pass(table_of(position), offer))
        if position.setting.rules.scoring.aborted_hands and not offer.is_added_to_kong:
            if why := _why_aborted(position):
                return _aborted(position, why)
        return super().unclaimed(position, offer)

    def set_claimed(self, position: Position, offer: Offer, claim: Claim) -> Position:
        table = _without_ippatsu(_let_pass(table_of(position), offer))
        if _completes_honours(position, claim.seat, kind_of(offer.tile)):
            table = table._replace(liable=replaced(table.liable, claim.seat, offer.seat))
        return super().set_claimed(position._replace(riichi=table), offer, claim)

    def kong_concealed(self, position: Position) -> Position:
        tile = position.held[position.turn].melds[-1].tiles[0]
        offer = Offer(tile, position.setting.players[position.turn], is_added_to_kong=True)
        if waiting := claims_on(position, offer, choices.may_rob_concealed_kong):
            return self.ask(position._replace(drawn=None, after_kong=False), offer, waiting)
        return super().kong_concealed(_with_dora(position, position.turn))

    def kong_made(self, position: Position, seat: int) -> Position:
        """A concealed kong has turned up its dora already. An open kong's may have to wait."""
        waiting = 1 if position.setting.rules.scoring.open_kong_dora_waits else 0
        position = position._replace(riichi=_without_ippatsu(table_of(position)))
        return super().kong_made(_with_dora(position, seat, waiting), seat)

    def replacement(self, wall: Wall) -> tuple[int, Wall]:
        """The tile that would have been drawn last takes its place in the dead wall."""
        broken, live, dead = wall
        return dead[0], Wall(broken, live[:-1], (*dead[1:], live[-1]))

    def won(self, position: Position, seats: list[int], offer: Offer | None) -> Position:
        scoring = position.setting.rules.scoring
        if scoring.aborted_hands and len(seats) == 3:
            return _aborted(position, THREE_WINNERS)
        if not scoring.several_winners:
            seats = seats[:1]
        return ending.won(position, offer, of_wins(position, seats, offer))

    def wall_ran_out(self, position: Position) -> Position:
        return ending.ended(position, of_draw(position))


def _with_dora(position: Position, seat: int, waiting: int = 0) -> Position:
    """The position with an indicator face up for each kong, but for the last `waiting` ones."""
    kongs = sum(choices.kongs_by_seat(position))
    for number in range(len(table_of(position).indicators), 1 + kongs - waiting):
        table, indicator = table_of(position), indicator_stack(position, number)[0]
        move = Move(position.setting.players[seat], Automatic.DORA, (indicator,))
        position = position._replace(
            riichi=table._replace(indicators=(*table.indicators, indicator)),
            seen=position.seen + ONE[kind_of(indicator)],
            moves=(*position.moves, move),
        )
    return position


def _declared(position: Position) -> Position:
    table, seat = table_of(position), position.turn
    is_first_turn = view_of(position, seat).is_first_turn
    declaration = Declaration(len(position.shown[seat].discards), double=is_first_turn)
    declarations = replaced(table.declarations, seat, declaration)
    return position._replace(riichi=table._replace(declarations=declarations))


def _let_pass(table: RiichiTable, offer: Offer) -> RiichiTable:
    """The table once nobody has won on the offer."""
    seat, one = offer.seat.turn, ONE[offer.tile // 4]
    barred = [kinds | one for kinds in table.barred]
    if offer.is_added_to_kong:
        return table._replace(barred=tuple(barred))
    thrown = replaced(table.thrown, seat, table.thrown[seat] | one)
    declarations, declaration = table.declarations, table.declarations[seat]
    if declaration is None or not declaration.is_paid:
        barred[seat] = thrown[seat]  # a turn ends a temporary furiten, but not after a riichi
    if declaration:
        # The declaring discard costs the stick, and the next one ends the chance of ippatsu.
        at, double, _, was_paid = declaration
        declaration = Declaration(at, double, ippatsu=not was_paid, is_paid=True)
        declarations = replaced(declarations, seat, declaration)
    fields = table.indicators, table.red_fives, declarations, thrown, tuple(barred), table.liable
    return build(RiichiTable, fields)


def _is_in_concealed_kong(position: Position, offer: Offer) -> bool:
    if not offer.is_added_to_kong:
        return False
    melds = position.held[offer.seat.turn].melds
    return any(offer.tile in meld.tiles and meld.source is None for meld in melds)


def _without_ippatsu(table: RiichiTable) -> RiichiTable:
    declarations = (one._replace(ippatsu=False) if one else None for one in table.declarations)
    return table._replace(declarations=tuple(declarations))


def _completes_honours(position: Position, seat: int, kind: int) -> bool:
    """Whether a set of `kind` is the last of the dragons, or of the winds, that the seat lays."""
    laid = {kind, *(kind_of(meld.tiles[0]) for meld in position.held[seat].melds)}
    return any(kind in honours and laid.issuperset(honours) for honours in (_WINDS, _DRAGONS))


def _why_aborted(position: Position) -> str:
    table = table_of(position)
    if all(table.declarations) and table.sticks == len(position.held):
        return FOUR_RIICHI
    if choices.four_kongs_abort(position):
        return FOUR_KONGS
    for shown in position.shown:
        if shown.melds or len(shown.discards) != 1:
            return ""
    kinds = {kind_of(shown.discards[0]) for shown in position.shown}
    return FOUR_WINDS if len(kinds) == 1 and min(kinds) in _WINDS else ""


def _aborted(position: Position, why: str) -> Position:
    return ending.ended(position, of_abort(position, why))
