"""An explanation as one figure: the totals by seat, the seats' chances, and what cancels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mahjong_dice.render.charts import draw_chances, draw_square, headline, seat_colour
from mahjong_dice.render.figures import COLOURS, new_figure
from mahjong_dice.workshop.explain.explanation import Explanation
from mahjong_dice.workshop.explain.report.algebra import root_words
from mahjong_dice.workshop.explain.report.grid import seat_names, shows_weights
from mahjong_dice.workshop.explain.report.text import die_name, explanation_title, verdict_lines
from mahjong_dice.workshop.explain.totals_grid import TotalsGrid

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_KINDS_DRAWN = 4


def explanation_figure(explanation: Explanation) -> Figure:
    with new_figure((11, 6.5)) as figure:
        headline(figure, verdict_lines(explanation)[0], explanation_title(explanation))
        axes = figure.subplot_mosaic("GS;GT" if explanation.grid else "ST")
        if explanation.grid:
            _draw_grid(axes["G"], explanation, explanation.grid)
        chances = dict(zip(seat_names(explanation.seats), explanation.chances, strict=True))
        draw_chances(axes["S"], "The seat that the total counts to", chances)
        _draw_transforms(axes["T"], explanation)
    return figure


def _draw_grid(axes: Axes, explanation: Explanation, grid: TotalsGrid) -> None:
    names, side = seat_names(explanation.seats), max(len(grid.rows), len(grid.columns))
    size = min(12, 100 / side)
    for y, (down, _) in enumerate(grid.rows):
        for x, (across, _) in enumerate(grid.columns):
            seat = explanation.seat_of(down + across)
            draw_square(axes, x - 0.5, y - 0.5, (1, 1), seat_colour(seat))
            axes.text(x, y, f"{down + across}{names[seat][0]}", ha="center", va="center", size=size)
    for axis, numbers in ((axes.xaxis, grid.columns), (axes.yaxis, grid.rows)):
        labels = [f"{n} ({ways})" if shows_weights(grid) else str(n) for n, ways in numbers]
        axis.set_ticks(range(len(numbers)), labels, size=size)
    axes.set(xlim=(-0.5, len(grid.columns) - 0.5), ylim=(len(grid.rows) - 0.5, -0.5))
    title = "Each total and its seat"
    if shows_weights(grid):
        title += "; ways in brackets"
    axes.set(title=title, xlabel="the last die", ylabel="the other dice", aspect="equal")


def _draw_transforms(axes: Axes, explanation: Explanation) -> None:
    series = [(die_name(explanation, kind), kind.transform) for kind in explanation.kinds]
    series = [*series[:_KINDS_DRAWN], ("the total", explanation.transform)]
    colours = [*COLOURS[: len(series) - 1], "0.2"]
    frequencies, width = range(1, explanation.seats), 0.8 / len(series)
    drawn = []
    for number, ((_, transform), colour) in enumerate(zip(series, colours, strict=True)):
        bars = axes.bar(
            [frequency - 0.4 + (number + 0.5) * width for frequency in frequencies],
            [float(value.size) for value in transform[1:]],
            width,
            color=colour,
        )
        axes.bar_label(bars, ["0" if value.is_zero else "" for value in transform[1:]], c=colour)
        drawn.append(bars)
    axes.set_xticks(frequencies, [root_words(k, explanation.seats) for k in frequencies])
    axes.margins(y=0.35)
    axes.set(title="Fair if at every x some die gives 0", xlabel="x", ylabel="size of P(x)")
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.1))
    axes.legend(drawn, [name for name, _ in series], ncols=3, loc="upper center", fontsize=9)
