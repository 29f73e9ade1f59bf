"""Relabelled dice as one figure: the sets, and the totals that they all throw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mahjong_dice.dice.die import Die
from mahjong_dice.dice.distribution import number_ways
from mahjong_dice.render.charts import SETS_DRAWN, draw_sets, headline
from mahjong_dice.render.figures import COLOURS, new_figure
from mahjong_dice.workshop.relabel.search import Relabelling

if TYPE_CHECKING:
    from mahjong_dice.render.charts import Axes
    from mahjong_dice.render.figures import Figure

_SEPARATE_BARS = 200


def relabelling_figure(found: Relabelling, sentences: Sequence[str]) -> Figure:
    rows = min(len(found.sets), SETS_DRAWN)
    with new_figure((11, max(4, 1.2 + 0.75 * rows))) as figure:
        headline(figure, *sentences)
        if found.sets:
            sets, totals = figure.subplots(1, 2, width_ratios=(4, 3))
            notes = [f"Set {number}" for number in range(1, rows + 1)]
            if found.includes_given:
                notes[0] += ", as given"
            title = "The sets" if rows == found.count else f"The first {rows}"
            draw_sets(sets, title, found.sets, notes)
        else:
            totals = figure.subplots()
        _draw_totals(totals, found)
    return figure


def _draw_totals(axes: Axes, found: Relabelling) -> None:
    chances = _total_chances(found.matched)
    visible = np.flatnonzero(chances > chances.max() / 10_000)
    places = np.arange(visible[0], visible[-1] + 1)
    totals, heights = found.totals.lowest + places, 100 * chances[places]
    if len(totals) <= _SEPARATE_BARS:
        axes.bar(totals, heights, color=COLOURS[0])
    else:
        axes.fill_between(totals, heights, step="mid", color=COLOURS[0])
    axes.locator_params(axis="x", integer=True)
    axes.set(title="The totals to match", xlabel="total", ylabel="% of tosses", ylim=(0, None))


def _total_chances(dice: Sequence[Die]) -> NDArray[np.float64]:
    """From the lowest total up. In floats, since exact ways for 1000d6 take too long to draw."""
    kinds = [(number_ways(die), count) for die, count in Counter(dice).items()]
    size = 1 + sum((max(ways) - min(ways)) * count for ways, count in kinds)
    spectrum = np.ones(size // 2 + 1, dtype=complex)
    for ways, count in kinds:
        all_ways = sum(ways.values())
        chances = [ways.get(face, 0) / all_ways for face in range(min(ways), max(ways) + 1)]
        spectrum *= np.fft.rfft(chances, size) ** count
    return np.fft.irfft(spectrum, size).clip(0)
