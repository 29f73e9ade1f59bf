"""How `Odds` shows itself in Python."""

from collections.abc import Iterator, Sequence

from mahjong_dice.fairness.odds import Odds
from mahjong_dice.fairness.report.odds import exact_sentence, odds_json, table_name
from mahjong_dice.fairness.report.plot import odds_figure
from mahjong_dice.render.words import percent, short_fraction
from mahjong_dice.result import Report


def _summary(odds: Odds) -> str:
    outcome = odds.worst_outcome
    chances = odds.outcomes[outcome]
    shares = ", ".join(f"{seat.title()} {percent(chances[seat], 1)}" for seat in chances)
    return f"{exact_sentence(odds)}\n{table_name(odds)}\n{outcome.words.capitalize()}: {shares}"


def _rows(odds: Odds) -> Iterator[Sequence[object]]:
    walls = odds.rules.layout.walls
    yield ["", *(seat.title() for seat in walls)]
    for outcome, chances in odds.outcomes.items():
        cells = dict.fromkeys(walls, "")
        for seat, chance in chances.items():
            fraction = short_fraction(chance)
            cells[seat] = f"{percent(chance)} ({fraction})" if fraction else percent(chance)
        yield [outcome.words.capitalize(), *cells.values()]


REPORT = Report(_summary, _rows, odds_json, odds_figure)
