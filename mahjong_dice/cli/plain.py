"""The table as lines of text, for a pipe or a screen reader."""

from mahjong_dice.cli.output import show
from mahjong_dice.fairness.report.odds import odds_report, table_name
from mahjong_dice.render.layout import heading
from mahjong_dice.sitting.controller import Controller
from mahjong_dice.sitting.report import tally_report, view_lines
from mahjong_dice.sitting.view import Question, View


class PlainTable:
    """Prints each view that the controller sends."""

    def __init__(self, controller: Controller, *, ascii_only: bool, open_deal: bool = True) -> None:
        self._open_deal = open_deal
        self._controller, self._ascii_only = controller, ascii_only
        self._last = view = controller.view
        controller.on_view = self._print
        show(heading(f"{table_name(view.tallies.current.odds)}, seed {view.state.seed}"))
        if view.play or not view.steps:
            show("", view.sentence)

    def open_hands(self, hands: int) -> None:
        controller = self._controller
        if controller.question is Question.RESULT:
            controller.answer_result(None)
        for _ in range(hands):
            controller.open_hand_by_chance()
        tally = controller.view.tallies.current
        if tally.hands > 1 or not hands:
            show("", tally_report(tally), ascii_only=self._ascii_only)
        show("", odds_report(tally.odds), ascii_only=self._ascii_only)

    def replay(self) -> None:
        while self._controller.step_by_chance():
            pass
        for tally in self._controller.view.tallies.with_hands():
            show("", tally_report(tally), ascii_only=self._ascii_only)

    def _print(self, view: View) -> None:
        show(*view_lines(view, self._last, open_deal=self._open_deal), ascii_only=self._ascii_only)
        self._last = view
