"""The game at a sitting, and how each event changes it. It knows nothing of statistics."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from random import Random

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet, Toss
from mahjong_dice.dice.throws import match_toss
from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import InputError, listing
from mahjong_dice.game.deal import Deal
from mahjong_dice.game.match import Match, continues_match, needs_result
from mahjong_dice.game.opening import opening_steps
from mahjong_dice.game.seating import Seated, seat_players
from mahjong_dice.game.steps import Dealt, SeatCounted, Step
from mahjong_dice.game.tiles import shuffled_wall
from mahjong_dice.rules.schema import Rules
from mahjong_dice.sitting import events


class Due(Enum):
    """What the table waits for."""

    TOSS = auto()
    WIND_DRAW = auto()
    RESULT = auto()
    """Who won, where the next dealer depends on it."""
    MOVING_ON = auto()


@dataclass(frozen=True)
class State:
    seed: int
    rules: Rules
    dice: DiceSet
    names: tuple[str, ...] = ()
    match: Match | None = None
    """None while the players are being seated."""
    tosses: tuple[Toss, ...] = ()
    """Those of this seating, or of this hand."""
    drawn: tuple[Wind, ...] | None = None
    typed: bool = False
    """Whether any of `tosses` came from real dice."""
    shuffles: int = 0
    """One for each seating or hand begun. With the seed it fixes the wall."""
    random_events: int = 0
    """Tosses, wind draws and additions of hands so far. With the seed it fixes the next."""

    @cached_property
    def wall(self) -> tuple[int, ...]:
        """The tiles as they stand before the break. Records rely on this very shuffle."""
        return shuffled_wall(self.rules.tiles, Random(f"{self.seed}/wall/{self.shuffles}"))

    @cached_property
    def seating(self) -> Seated:
        return seat_players(self.rules, self.tosses, self.drawn)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """All that has happened in this seating, or in the opening of this hand."""
        if self.match is None:
            return self.seating.steps
        return tuple(opening_steps(self.rules, self.tosses, self.wall))

    @property
    def deal(self) -> Deal | None:
        """Where every tile is, once the hand is dealt."""
        return next((step.deal for step in self.steps if isinstance(step, Dealt)), None)

    @property
    def is_dealt(self) -> bool:
        return self.match is not None and len(self.tosses) == self.rules.tosses

    @property
    def match_is_over(self) -> bool:
        return self.match is not None and self.match.is_over(self.rules)

    @property
    def due(self) -> Due:
        if self.match is None:
            if self.seating.thrower:
                return Due.TOSS
            return Due.MOVING_ON if self.seating.winds else Due.WIND_DRAW
        if self.is_dealt:
            return Due.RESULT if needs_result(self.rules) else Due.MOVING_ON
        return Due.MOVING_ON if self.match_is_over else Due.TOSS

    @property
    def thrower(self) -> Wind | None:
        """Whose toss is due."""
        if self.due is not Due.TOSS:
            return None
        if self.match is None:
            return self.seating.thrower
        counts = (step.count.seat for step in self.steps if isinstance(step, SeatCounted))
        return next(counts, Wind.EAST)

    @property
    def lineup(self) -> events.Lineup:
        return self.match.players if self.match else tuple(range(self.rules.seats))

    def name(self, player: int) -> str:
        return self.names[player] if player < len(self.names) else f"Player {player + 1}"

    def name_at(self, seat: Wind) -> str:
        return self.name(self.lineup[seat.turn])


def apply(state: State, event: events.Event) -> State:
    """The state after `event`; an event that cannot happen now is an error."""
    match event:
        case events.Tossed():
            return _tossed(state, event)
        case events.MovedOn():
            return _moved_on(state, event)
        case events.Drew():
            return _drew(state, event)
        case events.HandsAdded():
            return replace(state, random_events=state.random_events + 1)
        case events.SetUp():
            return _set_up(state, event)
        case events.Named():
            return replace(state, names=event.names)
        case events.Restarted():
            return _shuffled(state, None)
    raise InputError("There is nothing to undo.")


def _tossed(state: State, event: events.Tossed) -> State:
    if state.due is not Due.TOSS:
        raise InputError("No toss is due now.")
    if len(state.tosses) >= limits.SEATING_TOSSES:
        raise InputError(
            f"{limits.SEATING_TOSSES:,} tosses have only tied. Use dice whose total varies more."
        )
    return replace(
        state,
        tosses=(*state.tosses, match_toss(state.dice, event.faces)),
        typed=state.typed or event.typed,
        random_events=state.random_events + 1,
    )


def _drew(state: State, event: events.Drew) -> State:
    if state.due is not Due.WIND_DRAW:
        raise InputError("No wind draw is due now.")
    if sorted(event.winds) != sorted(state.rules.players):
        raise InputError(f"Give each of {listing(state.rules.players)} once, one for each player.")
    return replace(state, drawn=event.winds, random_events=state.random_events + 1)


def _moved_on(state: State, event: events.MovedOn) -> State:
    if state.match is None:
        # Moving on from an unfinished seating sits the players as they were named.
        return _shuffled(state, Match.seated(state.seating.winds or state.rules.players))
    if state.match_is_over:
        return _shuffled(state, None)
    if not state.is_dealt:
        raise InputError("The hand has not been opened yet.")
    if event.winner and event.winner not in state.rules.players:
        raise InputError(f"Nobody sits {event.winner.title()}.")
    return _shuffled(state, state.match.after(state.rules, event.winner, event.dealer_ready))


def _set_up(state: State, event: events.SetUp) -> State:
    dice = event.dice_set()
    if event.rules != state.rules:
        goes_on = continues_match(state.rules, event.rules)
        state = _shuffled(state, state.match if goes_on else None)
    elif dice != state.dice and state.due in (Due.TOSS, Due.WIND_DRAW):
        # One opening never mixes two sets of dice.
        state = _shuffled(state, state.match)
    return replace(state, rules=event.rules, dice=dice)


def _shuffled(state: State, match: Match | None) -> State:
    """The start of the next hand of `match` or, with no match, of a seating."""
    return replace(
        state, match=match, tosses=(), drawn=None, typed=False, shuffles=state.shuffles + 1
    )
