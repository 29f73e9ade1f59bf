"""Exact odds as one figure: each seat's chances, and where the wall breaks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mahjong_dice.fairness.odds import Odds
from mahjong_dice.fairness.report.odds import exact_sentence, group_title, table_name
from mahjong_dice.render.charts import draw_chances, headline, seat_colour
from mahjong_dice.render.figures import new_figure
from mahjong_dice.rules.layout import WallLayout

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def odds_figure(odds: Odds) -> Figure:
    groups = odds.alike(odds.outcomes)
    with new_figure((max(9, 3.2 * len(groups)), 6.5)) as figure:
        headline(figure, exact_sentence(odds), table_name(odds))
        grid = figure.add_gridspec(2, len(groups))
        for column, group in enumerate(groups):
            axes = figure.add_subplot(grid[0, column], sharey=figure.axes[0] if column else None)
            chances = {str(seat): chance for seat, chance in odds.outcomes[group[0]].items()}
            draw_chances(axes, group_title(group).replace(" = ", "\n= "), chances)
            if column:
                axes.set_ylabel("")
        _draw_breaks(figure.add_subplot(grid[1, :]), odds)
    return figure


def mark_walls(axes: Axes, layout: WallLayout) -> None:
    """Divide an axis of stacks into the walls, and name each."""
    axes.set_xticks([layout.start(wall) for wall in layout.walls])
    for wall, length in zip(layout.walls, layout.lengths, strict=True):
        axes.axvline(layout.start(wall), color="0.8", linewidth=0.8, zorder=0)
        label_below(axes, layout.start(wall) + length / 2, f"{wall.title()}'s wall")


def label_below(axes: Axes, x: float, text: str) -> None:
    axes.annotate(
        text, (x, 0), (0, -22), ("data", "axes fraction"), "offset points", ha="center", va="top"
    )


def _draw_breaks(axes: Axes, odds: Odds) -> None:
    layout, chances = odds.rules.layout, odds.break_chances
    axes.bar(
        [stack + 0.5 for stack in chances],
        [100 * float(chance) for chance in chances.values()],
        color=[seat_colour(layout.owners[stack].turn) for stack in chances],
    )
    title = f"{odds.break_points} of {layout.stacks} break points, clockwise from East's right end"
    axes.set(title=title, ylabel="% of hands", xlim=(0, layout.stacks))
    mark_walls(axes, layout)
