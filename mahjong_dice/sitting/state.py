"""The state of a sitting, and how each event changes it. Nothing here is random."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet, Toss
from mahjong_dice.dice.throws import match_toss
from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import InputError, listing
from mahjong_dice.fairness.odds import exact_odds
from mahjong_dice.game.counting import Break, find_break, opening_outcomes, read_toss, seats_of
from mahjong_dice.game.match import Match, continues_match
from mahjong_dice.game.seating import Seated, seat_players
from mahjong_dice.rules.schema import Rules
from mahjong_dice.sitting import events
from mahjong_dice.sitting.tally import SeatCounts, Tally

_RECENT = 16


class Need(Enum):
    """What the table waits for."""

    TOSS = auto()
    DRAW = auto()
    NEXT = auto()


class Played(NamedTuple):
    tosses: tuple[Toss, ...]
    wall: Wind
    typed: bool


class State(NamedTuple):
    rules: Rules
    dice: DiceSet
    tally: Tally
    shelved: Mapping[tuple[Rules, DiceSet], Tally]
    """The tallies of other rules and dice, kept for when they come back."""
    names: tuple[str, ...] = ()
    match: Match | None = None
    """None while the players are being seated."""
    tosses: tuple[Toss, ...] = ()
    drawn: tuple[Wind, ...] | None = None
    typed: bool = False
    recent: tuple[Played, ...] = ()
    scene: int = 0
    """Counts seatings and hands; with the seed it fixes the shuffle."""
    draws: int = 0
    """Counts tosses, draws and bulks; with the seed it fixes the next one."""

    @classmethod
    def first(cls, setup: events.SetUp) -> "State":
        dice = setup.dice_set()
        return cls(setup.rules, dice, Tally.empty(exact_odds(setup.rules, dice)), {})

    @property
    def seating(self) -> Seated:
        return seat_players(self.rules, self.tosses, self.drawn)

    @property
    def match_is_over(self) -> bool:
        return self.match is not None and self.match.is_over(self.rules)

    @property
    def need(self) -> Need:
        if self.match is None:
            seated = self.seating
            return Need.TOSS if seated.thrower else Need.NEXT if seated.winds else Need.DRAW
        done = len(self.tosses) == self.rules.tosses or self.match.is_over(self.rules)
        return Need.NEXT if done else Need.TOSS

    @property
    def hand_is_open(self) -> bool:
        """Whether all of a hand's tosses are made."""
        return self.match is not None and len(self.tosses) == self.rules.tosses

    @property
    def lineup(self) -> events.Lineup:
        return self.match.players if self.match else tuple(range(self.rules.seats))

    def name(self, player: int) -> str:
        return self.names[player] if player < len(self.names) else f"Player {player + 1}"


def apply(state: State, event: events.Event) -> State:
    """The state after `event`; an event that cannot happen now is an error."""
    match event:
        case events.Tossed():
            return _tossed(state, event)
        case events.MovedOn():
            return _moved_on(state, event)
        case events.Drew():
            return _drew(state, event)
        case events.Bulk():
            return _bulk(state, event)
        case events.SetUp():
            return _set_up(state, event)
        case events.Named():
            return state._replace(names=event.names)
        case events.Restarted():
            return _next_scene(state, None)
    raise InputError("There is nothing to undo.")


def count_breaks(rules: Rules, breaks: Mapping[Break, int]) -> SeatCounts:
    counts = {}
    for outcome in opening_outcomes(rules):
        by_seat = [0] * len(seats_of(rules, outcome))
        for at, count in breaks.items():
            by_seat[at.seat(outcome).turn] += count
        counts[outcome] = tuple(by_seat)
    return counts


def _tossed(state: State, event: events.Tossed) -> State:
    if state.need is not Need.TOSS:
        raise InputError("No toss is due now.")
    if len(state.tosses) >= limits.SEATING_TOSSES:
        raise InputError(
            f"{limits.SEATING_TOSSES:,} tosses have only tied. Use dice whose total varies more."
        )
    tosses = (*state.tosses, match_toss(state.dice, event.faces))
    typed = state.typed or event.typed
    tally, recent = state.tally, state.recent
    if state.match and len(tosses) == state.rules.tosses:
        wall, counts = _opened(state.rules, tosses)
        tally = tally.with_hands(state.match.players, counts, typed)
        recent = (Played(tosses, wall, typed), *recent[: _RECENT - 1])
    state = state._replace(
        tosses=tosses, typed=typed, draws=state.draws + 1, tally=tally, recent=recent
    )
    return state if state.match else _count_first_dealer(state)


@lru_cache(maxsize=2048)  # a long record repeats the same openings
def _opened(rules: Rules, tosses: tuple[Toss, ...]) -> tuple[Wind, SeatCounts]:
    at = find_break(rules, [read_toss(rules, toss) for toss in tosses])
    return at.wall, count_breaks(rules, {at: 1})


def _drew(state: State, event: events.Drew) -> State:
    if state.need is not Need.DRAW:
        raise InputError("No wind draw is due now.")
    if sorted(event.winds) != sorted(state.rules.players):
        raise InputError(f"Give each of {listing(state.rules.players)} once, one for each player.")
    return _count_first_dealer(state._replace(drawn=event.winds, draws=state.draws + 1))


def _count_first_dealer(state: State) -> State:
    if not (winds := state.seating.winds):
        return state
    dealer = state.rules.players[winds.index(Wind.EAST)]
    return state._replace(tally=state.tally.with_first_dealer(dealer))


def _moved_on(state: State, event: events.MovedOn) -> State:
    if state.match is None:
        # Moving on from an unfinished seating sits the players as they were named.
        return _next_scene(state, Match.seated(state.seating.winds or state.rules.players))
    if state.match_is_over:
        return _next_scene(state, None)
    if not state.hand_is_open:
        raise InputError("The hand has not been opened yet.")
    if event.winner and event.winner not in state.rules.players:
        raise InputError(f"Nobody sits {event.winner.title()}.")
    return _next_scene(state, state.match.after(state.rules, event.winner, event.dealer_ready))


def _next_scene(state: State, match: Match | None) -> State:
    return state._replace(match=match, tosses=(), drawn=None, typed=False, scene=state.scene + 1)


def _bulk(state: State, event: events.Bulk) -> State:
    tally = state.tally
    shape = {outcome: len(by) for outcome, by in count_breaks(state.rules, {}).items()}
    for stage in event.stages:
        for share in stage:
            if (
                sorted(share.lineup) != list(range(state.rules.seats))
                or {outcome: len(by) for outcome, by in share.counts.items()} != shape
                or len({sum(by) for by in share.counts.values()}) != 1
            ):
                raise InputError("The counts do not fit the rules in use.")
            tally = tally.with_hands(share.lineup, share.counts)
    if tally.hands > limits.HANDS:
        raise InputError(f"A tally holds at most {limits.HANDS:,} hands.")
    return state._replace(tally=tally, draws=state.draws + 1)


def _set_up(state: State, event: events.SetUp) -> State:
    new = State.first(event)
    shelved = {**state.shelved, (state.rules, state.dice): state.tally}
    tally = shelved.pop((new.rules, new.dice), new.tally)._replace(odds=new.tally.odds)
    if len(shelved) >= limits.TALLIES:
        # Dice that were only looked at make room; nothing that was thrown is ever dropped.
        shelved = {key: old for key, old in shelved.items() if old.hands or any(old.first_dealers)}
    if len(shelved) >= limits.TALLIES:
        raise InputError(f"A sitting keeps at most {limits.TALLIES} tallies. Start a new one.")
    if new.rules != state.rules:
        state = _next_scene(state, state.match if continues_match(state.rules, new.rules) else None)
    elif new.dice != state.dice and state.need is not Need.NEXT:
        # One opening never mixes two sets of dice.
        state = _next_scene(state, state.match)
    return state._replace(rules=new.rules, dice=new.dice, tally=tally, shelved=shelved, recent=())
