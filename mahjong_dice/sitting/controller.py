"""The flow of a sitting, with no screen in it.

A front end calls the methods of a `Controller`, shows each `View` that it sends, and puts its
`question` to the user. What cannot be done raises `InputError`.
"""

from collections.abc import Callable, Iterator

from mahjong_dice.dice.die import DiceSet
from mahjong_dice.errors import InputError, listing
from mahjong_dice.game.match import continues_match
from mahjong_dice.game.steps import Broken
from mahjong_dice.rules.checks import check_dice
from mahjong_dice.rules.schema import Rules
from mahjong_dice.sitting import chance, events
from mahjong_dice.sitting.entry import name_players, typed_events
from mahjong_dice.sitting.narration import event_sentence, step_sentence, where_we_are
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.sitting.state import Due, State
from mahjong_dice.sitting.view import Question, View


class Controller:
    def __init__(self, sitting: Sitting, record: Iterator[events.Event] | None = None) -> None:
        """With the events of a `record` the sitting is replayed, and nobody is asked anything."""
        self.sitting = sitting
        self.on_view: Callable[[View], None] = lambda view: None
        self.question: Question | None = None
        self._record = record
        self._after_result: Callable[[], object] | None = None
        self._typed_steps: set[int] = set()
        self._told = 0
        self.recap()

    @property
    def state(self) -> State:
        return self.sitting.state

    @property
    def has_untold_steps(self) -> bool:
        return self._told < len(self.state.steps)

    def recap(self) -> None:
        """Show the table as it stands."""
        self._told = len(self.state.steps)
        self._show(where_we_are(self.state))

    # Going on

    def step(self) -> None:
        """Take the next step, or ask who won if that comes first."""
        if self._awaits_result() and not self.has_untold_steps:
            self._ask_result(then=None)
        else:
            self.step_by_chance()

    def step_by_chance(self) -> bool:
        """Take the next step, with chance for the winner too. False at the end of a record."""
        if not self.has_untold_steps and not self._supply():
            return False
        if self.has_untold_steps:
            self._tell_step()
        return True

    def open_hand(self) -> None:
        """Go on to the end of a deal. Only a real hand has a real winner to ask for first."""
        if self._awaits_result() and self.state.typed and not self.has_untold_steps:
            self._ask_result(then=self.open_hand_by_chance)
        else:
            self.open_hand_by_chance()

    def open_hand_by_chance(self) -> bool:
        """Go on to the end of this deal, or else of the next. False at the end of a record."""
        while self.step_by_chance():
            if self.state.is_dealt and not self.has_untold_steps:
                return True
        return False

    def add_hands(self, hands: int) -> None:
        self._do(chance.added_hands(self.state, self.sitting.tallies.current, hands))

    # Questions

    def ask_for_throw(self) -> None:
        """Go on to the next toss or wind draw, and ask what it showed at the real table."""
        if self._awaits_result():
            self._ask_result(then=self.ask_for_throw)
            return
        if self.state.due is Due.MOVING_ON:
            self._do(events.MovedOn())
        if self.has_untold_steps:
            self.recap()
        if self.state.due is not Due.MOVING_ON:
            self.question = Question.THROW

    def answer_throw(self, text: str) -> None:
        """Take typed faces or winds, and tell what follows as far as the break."""
        for event in typed_events(self.state, text):
            self._do(event)
        self.question = None
        while self.has_untold_steps and not isinstance(self.view.new_step, Broken):
            self._tell_step()

    def answer_result(self, result: events.MovedOn | None) -> None:
        """End the hand with `result`, or by chance, and carry on with what had to wait for it."""
        self._do(result or chance.next_event(self.state))
        then = self._after_result
        self.withdraw_question()
        if then:
            then()

    def withdraw_question(self) -> None:
        self.question = self._after_result = None

    # Changes

    def change(self, rules: Rules | None = None, dice: DiceSet | None = None) -> None:
        """Bring other rules, other dice or both to the table."""
        now = self.state
        if rules is None or _same_but_for_notes(rules, now.rules):
            rules = now.rules
        dice = dice or _dice_to_bring(now, rules)
        check_dice(rules, dice)  # before a hand is ended for their sake
        if rules != now.rules and now.is_dealt and continues_match(now.rules, rules):
            # The match goes on under the new rules, so this hand must end under the old.
            if self._awaits_result():
                self._ask_result(then=lambda: self.change(rules, dice))
                return
            self._do(events.MovedOn())
        self._do(events.SetUp.of(rules, dice))

    def name_players(self, text: str) -> None:
        self._do(name_players(text, self.state.rules.seats))

    def keep_seats(self) -> None:
        """Skip the seating: the players sit as they were named."""
        if self.state.match:
            names = listing(map(self.state.name, self.state.lineup))
            raise InputError(f"{names} are seated already. A new match seats them again.")
        self._do(events.MovedOn())

    def new_match(self) -> None:
        self._do(events.Restarted())

    def undo(self) -> None:
        self._do(events.Undone())

    # The workings

    def _awaits_result(self) -> bool:
        return self._record is None and self.state.due is Due.RESULT

    def _ask_result(self, then: Callable[[], object] | None) -> None:
        self.question, self._after_result = Question.RESULT, then

    def _supply(self) -> bool:
        """Make the next event happen, from the record or by chance. False if there is none."""
        event = chance.next_event(self.state) if self._record is None else next(self._record, None)
        if event is None:
            self._show("The record ends here.")
            return False
        self._do(event)
        return True

    def _do(self, event: events.Event) -> None:
        before = self.state
        self.sitting.do(event)
        if isinstance(event, events.Tossed | events.Drew):
            if event.typed:
                self._typed_steps.add(len(before.steps))
            return  # its steps are told one by one
        if not isinstance(event, events.HandsAdded):
            self._told = len(self.state.steps)
            self._typed_steps.clear()
        self._show(event_sentence(event, before, self.state))

    def _tell_step(self) -> None:
        step, typed = self.state.steps[self._told], self._told in self._typed_steps
        self._told += 1
        self._send(self._view(step_sentence(self.state, step))._replace(new_step=step, typed=typed))

    def _show(self, sentence: str) -> None:
        self._send(self._view(sentence))

    def _view(self, sentence: str) -> View:
        return View(self.state, self.sitting.tallies, self.state.steps[: self._told], sentence)

    def _send(self, view: View) -> None:
        self.view = view
        self.on_view(view)


def _dice_to_bring(state: State, rules: Rules) -> DiceSet:
    """New rules bring their own dice, unless the table has put others in that they can use."""
    if state.dice == state.rules.own_dice:
        return rules.own_dice
    try:
        check_dice(rules, state.dice)
    except InputError:
        return rules.own_dice
    return state.dice


def _same_but_for_notes(one: Rules, other: Rules) -> bool:
    """A preset's notes may have changed since it was recorded, which must not split its tally."""
    notes = {"description", "source", "unconfirmed"}
    return one.model_dump(exclude=notes) == other.model_dump(exclude=notes)
