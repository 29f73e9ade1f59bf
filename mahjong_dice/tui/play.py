"""The table in play: chance or a real player supplies each event."""

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from mahjong_dice.dice.die import DiceSet
from mahjong_dice.dice.notation import format_dice
from mahjong_dice.errors import InputError, listing, printable, quote
from mahjong_dice.game.match import continues_match, needs_result
from mahjong_dice.rules.schema import Rules
from mahjong_dice.sitting import chance, events
from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.sitting.report import event_sentence
from mahjong_dice.sitting.sitting import Sitting, name_players
from mahjong_dice.sitting.state import Need
from mahjong_dice.storage.disk import is_file, user_path
from mahjong_dice.tui.dialogs import Prompt, ResultDialog, typing_prompt
from mahjong_dice.tui.stage import STAGE_KEYS, Stage


class PlayScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STAGE_KEYS,
        Binding("1", "add(100)", "+100", tooltip="Add 100 hands at once"),
        Binding("2", "add(10000)", "+10k", tooltip="Add 10,000 hands at once"),
        Binding("t", "type", "Type", tooltip="Type the faces that real dice showed"),
        Binding("u", "undo", "Undo", tooltip="Undo the last throw or change"),
        Binding("d", "dice", "Dice", tooltip="Change the dice"),
        Binding("r", "rules", "Rules", tooltip="Change the rules"),
        Binding("f", "fix", "Fix", tooltip="Make this table fair"),
        Binding("c", "compare", "Compare", tooltip="Compare dice side by side"),
        Binding("p", "pairs", "Pairs", tooltip="Browse the 2,000 fair pairs, and see why each is"),
        Binding("w", "write_rules", "Save", False, tooltip="Write these rules and dice to a file"),
        Binding("n", "names", "Names", False, tooltip="Name the players"),
        Binding("k", "keep_seats", "Keep seats", False, tooltip="Skip the seating: sit as named"),
        Binding("m", "new_match", "New match", False, tooltip="Start a new match; tallies stay"),
    ]

    def __init__(
        self, sitting: Sitting, recorder: Recorder, *, plain: bool, animation: bool
    ) -> None:
        super().__init__(sitting, plain=plain, animation=animation)
        self.recorder = recorder
        self._warned = ""

    def supply(self) -> bool:
        return self._do(chance.next_event(self.sitting.seed, self.state))

    def remark(self) -> str:
        return "NOT SAVED" if self.recorder.problem else super().remark()

    def redraw(self, *, everything: bool = False) -> None:
        if self.recorder.problem and self.recorder.problem != self._warned:
            message = f"{self.recorder.problem} The table goes on, and tries again at each step."
            self.notify(message, title="Not saved", severity="error", timeout=10, markup=False)
        self._warned = self.recorder.problem
        super().redraw(everything=everything)

    def action_step(self) -> None:
        if self._awaits_result() and not self.director.is_behind:
            self._ask_result(self.redraw)
        else:
            super().action_step()

    def action_hand(self) -> None:
        # Only a real hand has a real winner to ask for.
        if self._awaits_result() and self.state.typed and not self.director.is_behind:
            self._ask_result(super().action_hand)
        else:
            super().action_hand()

    def action_add(self, hands: int) -> None:
        self._do(chance.bulk_of_hands(self.sitting.seed, self.state, hands))
        self.redraw()

    def action_type(self) -> None:
        self.running_on = False
        if self._awaits_result():
            self._ask_result(self.action_type)
            return
        if self.state.need is Need.NEXT:
            self._do(events.MovedOn())
        self.director.show_steps(through_deal=True)
        self.director.skip()
        self.redraw()
        if self.state.need is not Need.NEXT:
            self.app.push_screen(
                Prompt(*typing_prompt(self.state), self.sitting.enter), self._typed
            )

    def action_undo(self) -> None:
        self.running_on = False
        self._do(events.Undone())
        self.redraw()

    # The screens below load when their key is pressed, which keeps the first frame early.

    def action_dice(self) -> None:
        from mahjong_dice.tui.pickers import DicePicker

        self.app.push_screen(DicePicker(self.state), lambda dice: self.seat(dice=dice))

    def action_rules(self) -> None:
        from mahjong_dice.tui.pickers import RulesPicker

        self.app.push_screen(RulesPicker(self.state), self.seat)

    def action_fix(self) -> None:
        from mahjong_dice.tui.fix import FixDialog

        self.app.push_screen(FixDialog(self.state.tally.odds), lambda fix: self.seat(*fix or ()))

    def action_pairs(self) -> None:
        from mahjong_dice.tui.browser import PairBrowser

        self.app.push_screen(PairBrowser(self.state.rules), lambda dice: self.seat(dice=dice))

    @work(exclusive=True, group="compare")
    async def action_compare(self) -> None:
        # NumPy and SciPy take a moment to load, so the keys must not wait on them.
        race = await asyncio.to_thread(import_module, "mahjong_dice.tui.race")
        if self.is_active:
            screen = race.RaceScreen(self.state, self.sitting.seed, animation=self.animation)
            self.app.push_screen(screen)

    def action_write_rules(self) -> None:
        from mahjong_dice.rules.saving import rules_data
        from mahjong_dice.storage.yaml_out import write_yaml

        def write(name: str) -> None:
            path = user_path(name.strip())
            if is_file(path):
                raise InputError(f"{quote(path)} is there already. Give a new name.")
            rules = self.state.rules.model_copy(update={"dice": format_dice(self.state.dice)})
            write_yaml(path, rules_data(rules))
            self.notify(printable(f"Saved. Play it with --rules {path}"), markup=False)

        ask = "The file to write, for --rules next time:"
        self.app.push_screen(
            Prompt("Save these rules and dice", ask, write, f"{self.state.rules.name}.yaml")
        )

    def action_names(self) -> None:
        def name(text: str) -> None:
            self._do(name_players(text, self.state.rules.seats))

        ask = f"{self.state.rules.seats} names with commas between them, counter-clockwise."
        now = ", ".join(self.state.names)
        self.app.push_screen(Prompt("Players", ask, name, now), lambda _: self.redraw())

    def action_keep_seats(self) -> None:
        if self.state.match is None:
            self._do(events.MovedOn())
        else:
            seats = listing(map(self.state.name, self.state.lineup))
            self.notify(f"{seats} are seated already. 'm' starts a new match.", markup=False)
        self.redraw()

    def action_new_match(self) -> None:
        self._do(events.Restarted())
        self.redraw()

    def seat(self, rules: Rules | None = None, dice: DiceSet | None = None) -> None:
        """Bring other rules or dice to the table."""
        if rules and self.state.hand_is_open and continues_match(self.state.rules, rules):
            # The match goes on under the new rules, so this hand must end under the old.
            if self._awaits_result():
                self._ask_result(lambda: self.seat(rules, dice))
                return
            self._do(events.MovedOn())
        if rules or dice:
            self._do(self.sitting.set_up(rules, dice))
        self.redraw()

    def _do(self, event: events.Event) -> bool:
        before = self.state
        try:
            self.sitting.do(event)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
            return False
        self.director.follow(event, event_sentence(event, before, self.state))
        return True

    def _awaits_result(self) -> bool:
        return self.state.hand_is_open and needs_result(self.state.rules)

    def _ask_result(self, then: Callable[[], None]) -> None:
        def answered(event: events.Event | None) -> None:
            if event and self._do(event):
                then()

        self.running_on = False
        by_chance = chance.next_event(self.sitting.seed, self.state)
        self.app.push_screen(ResultDialog(self.state, by_chance), answered)

    def _typed(self, entered: bool | None) -> None:
        if entered:
            self.director.show_steps(through_deal=False)
        self.redraw()
