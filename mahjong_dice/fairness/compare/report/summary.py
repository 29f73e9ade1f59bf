"""How a `Comparison` shows itself in Python."""

from collections.abc import Iterator, Sequence

from mahjong_dice.fairness.compare.judge import observed_gap, run_verdict
from mahjong_dice.fairness.compare.report.data import comparison_json
from mahjong_dice.fairness.compare.report.plot import comparison_figure
from mahjong_dice.fairness.compare.report.text import comparison_title, fairest_sentence
from mahjong_dice.fairness.compare.runs import Comparison
from mahjong_dice.fairness.report.verdict import verdict_words
from mahjong_dice.render.words import clipped, counted, points
from mahjong_dice.result import Report


def _summary(comparison: Comparison) -> str:
    answer = clipped(fairest_sentence([run.odds for run in comparison.runs]), 160)
    return f"{answer}\n{counted(len(comparison.runs), 'run')}: {comparison_title(comparison)}"


def _rows(comparison: Comparison) -> Iterator[Sequence[object]]:
    yield "Dice", "Rules", "Exact gap (points)", "Seen gap (points)", "Verdict", "Break points"
    for name, run in zip(comparison.names, comparison.runs, strict=True):
        yield (
            clipped(name, 60),
            run.odds.rules.name,
            points(run.odds.largest_gap),
            points(observed_gap(run)),
            verdict_words(run_verdict(run, comparison.tolerance, comparison.seed), "hands"),
            run.odds.break_points,
        )


REPORT = Report(_summary, _rows, comparison_json, comparison_figure)
