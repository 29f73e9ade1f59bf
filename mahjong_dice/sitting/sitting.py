"""A sitting in progress: its state, its undo, and a listener that records each event."""

import re
from collections import deque
from collections.abc import Callable

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet
from mahjong_dice.dice.throws import parse_throws, split_tosses
from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import InputError, quote
from mahjong_dice.game.opening import opening_steps
from mahjong_dice.game.steps import Step
from mahjong_dice.rules.checks import check_dice
from mahjong_dice.rules.schema import Rules
from mahjong_dice.sitting import chance, events
from mahjong_dice.sitting.state import Need, State, apply


class Sitting:
    def __init__(self, seed: int, setup: events.SetUp) -> None:
        self.seed = seed
        self.state = State.first(setup)
        self.on_event: Callable[[events.Event], None] = lambda event: None
        self._earlier: deque[State] = deque(maxlen=limits.UNDO)

    def do(self, event: events.Event) -> None:
        """Apply `event`. If it cannot happen, nothing changes."""
        if event.event == "undo" and self._earlier:
            self.state = self._earlier.pop()
        else:
            after = apply(self.state, event)
            self._earlier.append(self.state)
            self.state = after
        self.on_event(event)

    def set_up(self, rules: Rules | None = None, dice: DiceSet | None = None) -> events.SetUp:
        """The event that changes the rules, the dice or both.

        New rules bring their own dice, unless the table has put others in that they can use.
        """
        now = self.state
        rules = rules or now.rules
        if dice is None:
            dice = now.dice if now.dice != now.rules.own_dice else rules.own_dice
            try:
                check_dice(rules, dice)
            except InputError:
                dice = rules.own_dice
        return events.SetUp.of(rules, dice)

    def enter(self, text: str) -> None:
        """Take typed faces, for one toss or several, or the winds drawn. All count, or none."""
        faces = parse_throws(text)
        typed: list[events.Event]
        if self.state.need is Need.DRAW:
            if not all(isinstance(face, Wind) for face in faces):
                raise InputError("Winds are drawn now. Type one for each player, like 's e n w'.")
            typed = [events.Drew.model_validate({"winds": faces, "typed": True})]
        else:
            tosses = split_tosses(self.state.dice, faces)
            typed = [events.Tossed(faces=toss, typed=True) for toss in tosses]
        trial = self.state
        for number, event in enumerate(typed):
            if number and trial.need is not Need.TOSS:
                due = number * len(self.state.dice)
                raise InputError(f"That is {len(faces)} faces, and only {due} are due now.")
            trial = apply(trial, event)
        for event in typed:
            self.do(event)

    @property
    def wall(self) -> tuple[int, ...]:
        return chance.standing_wall(self.seed, self.state)

    def steps(self) -> tuple[Step, ...]:
        """The steps so far of the seating or the hand."""
        if self.state.match is None:
            return self.state.seating.steps
        return tuple(opening_steps(self.state.rules, self.state.tosses, self.wall))


def name_players(text: str, seats: int) -> events.Named:
    """Names between commas, in any script."""
    names = [name.strip() for name in re.split("[,，、;；]", text) if name.strip()]
    if len(names) != seats:
        raise InputError(f"Give {seats} names with commas between them, not {len(names)}.")
    for name in names:
        if len(name) > limits.NAME_LENGTH:
            raise InputError(f"{quote(name)} is longer than {limits.NAME_LENGTH} characters.")
    return events.Named(names=tuple(name.encode(errors="replace").decode() for name in names))
