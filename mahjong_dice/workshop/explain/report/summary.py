"""How an `Explanation` shows itself in Python."""

from collections.abc import Iterator, Sequence

from mahjong_dice.render.words import percent, short_fraction
from mahjong_dice.result import Report
from mahjong_dice.workshop.explain.explanation import Explanation
from mahjong_dice.workshop.explain.report.data import explain_json
from mahjong_dice.workshop.explain.report.grid import seat_names
from mahjong_dice.workshop.explain.report.plot import explanation_figure
from mahjong_dice.workshop.explain.report.text import explanation_title, rule_caveat, verdict_lines


def _summary(explanation: Explanation) -> str:
    said = [verdict_lines(explanation)[0], explanation_title(explanation)]
    if caveat := rule_caveat(explanation):
        said.append(f"{caveat}.")
    return "\n".join(said)


def _rows(explanation: Explanation) -> Iterator[Sequence[object]]:
    yield "Seat", "Chance", "Exactly"
    for name, chance in zip(seat_names(explanation.seats), explanation.chances, strict=True):
        yield name, percent(chance), short_fraction(chance)


REPORT = Report(_summary, _rows, explain_json, explanation_figure)
