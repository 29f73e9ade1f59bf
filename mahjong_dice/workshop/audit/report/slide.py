"""The class's own experiment as a slide: from the faces, to the totals, to the seats."""

from collections.abc import Sequence
from math import ceil
from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np

from mahjong_dice.fairness.report.slide import LABEL_SIZE, new_slide
from mahjong_dice.fairness.verdict import Finding, noise_band
from mahjong_dice.render.charts import seat_colour
from mahjong_dice.render.words import clipped, round_count, short_count
from mahjong_dice.workshop.audit.experiment import Experiment
from mahjong_dice.workshop.audit.judge import DieAudit
from mahjong_dice.workshop.audit.report import experiment_words as words
from mahjong_dice.workshop.audit.report.answer import dice_answer
from mahjong_dice.workshop.audit.report.many import all_together, suspects

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_ROWS, _ROW_INCHES = 4, 3.6
_MOST_BARS, _NAMED_BARS, _FACE_PANELS = 60, 16, 3
_INK, _GREY, _SMALL = "0.1", "0.72", 0.7 * LABEL_SIZE


def experiment_slide(experiments: Sequence[Experiment], dice: Sequence[DieAudit] = ()) -> "Figure":
    """A row for each of the first experiments, and the faces of the `dice` at the side."""
    first, shown = experiments[0], experiments[:_MOST_ROWS]
    answer = words.seats_answer(first)
    foot = _aside(first, dice), words.enough_sentence(first), words.counting_sentence(first)
    if len(experiments) > 1:
        answer = f"{words.dice_name(first)}. {answer}"
    faces = _face_panels(dice, first.seed)
    with new_slide(answer, " ".join(foot)) as figure:
        figure.set_figheight(figure.get_figheight() + _ROW_INCHES * (len(shown) - 1))
        has_totals = any(one.total_chances for one in shown)
        widths = [2.2] * bool(faces) + [7] * has_totals + [5]
        cells = figure.add_gridspec(len(shown), len(widths), width_ratios=widths)
        for row, experiment in enumerate(shown):
            if experiment.total_chances:
                _draw_totals(figure.add_subplot(cells[row, -2]), experiment)
            _draw_seats(figure.add_subplot(cells[row, -1]), experiment)
        if faces:
            column = cells[:, 0].subgridspec(len(faces), 1)
            for row, die in enumerate(faces):
                _draw_faces(figure.add_subplot(column[row]), die)
    return figure


def _aside(experiment: Experiment, dice: Sequence[DieAudit]) -> str:
    """What is amiss with the totals or the dice, or else whether the seats fit their odds."""
    if warning := words.totals_warning(experiment, dice):
        return warning
    biased = [one for one in dice if one.verdict.finding is Finding.BIASED]
    if not biased or not experiment.total_chances:
        return words.fit_sentence(experiment)
    if len(biased) == 1:
        return dice_answer(biased)[0]
    return f"{len(biased):,} of the {len(dice):,} dice or sets are biased."


def _face_panels(dice: Sequence[DieAudit], seed: int) -> list[DieAudit]:
    """Each of a few dice; of more, all together and then the most suspect."""
    single = [die for die in dice if die.sample.is_one_die]
    if len(single) <= _FACE_PANELS:
        return single
    together = all_together(single, seed)
    return [*filter(None, [together]), *suspects(single)][:_FACE_PANELS]


def _draw_faces(axes: "Axes", die: DieAudit) -> None:
    sample, faces = die.sample, [str(face).title() for face in die.counts]
    is_biased = die.verdict.finding is Finding.BIASED
    axes.bar(range(len(faces)), sample.counts, color="#e8833a" if is_biased else _GREY)
    edges = np.arange(len(faces) + 1) - 0.5
    axes.stairs(np.array(sample.shares) * die.throws, edges, baseline=None, color=_INK, lw=1.5)
    step = ceil(len(faces) / (6 if len(faces) < 10 else 4))
    labels = [face[0] for face in faces] if sample.die.shows_winds else faces
    axes.set_xticks(range(len(faces))[::step], labels[::step])
    axes.tick_params(labelsize=_SMALL, length=0)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    title = clipped(sample.name, 18) + ("\nbiased" if is_biased else "")
    axes.set_title(title, size=_SMALL, loc="center", weight="normal")


def _draw_totals(axes: "Axes", experiment: Experiment) -> None:
    bars = words.histogram(experiment, _MOST_BARS)
    places = range(len(bars))
    colours = [_GREY if bar.seat is None else seat_colour(bar.seat) for bar in bars]
    axes.bar(places, [bar.seen for bar in bars], width=0.88, color=colours)
    expected = [bar.chance * experiment.tosses for bar in bars]
    size = min(10, 200 / len(bars))
    axes.plot(places, expected, "D", color=_INK, markersize=size, label="exact odds", clip_on=False)
    longest = max(len(bar.label) for bar in bars)
    step = ceil(len(bars) * max(2, longest) / (2 * _NAMED_BARS))
    axes.set_xticks(places[::step], [bar.label for bar in bars[::step]])
    _count_axis(axes)
    axes.tick_params(labelsize=_SMALL if len(bars) > 11 else 0.85 * LABEL_SIZE)
    title = f"Totals of {words.dice_name(experiment)}"
    if experiment.pick.dice != experiment.dice.dice:
        title = "Totals, without the wind die"
    _finish(axes, title, max(*expected, *axes.get_ylim()))
    axes.legend(loc="upper left", fontsize=_SMALL, handletextpad=0, borderaxespad=0)


def _draw_seats(axes: "Axes", experiment: Experiment) -> None:
    seen, tosses = list(experiment.seats.values()), experiment.tosses
    places, exact = np.arange(len(seen)), [float(chance) for chance in experiment.pick.chances]
    axes.bar(places, seen, color=[seat_colour(turn) for turn in range(len(seen))])
    axes.axhline(tosses / len(seen), color="0.35", linestyle="--", linewidth=1.5, label="even")
    expected = np.array(exact) * tosses
    # The reach of chance around the exact odds shows at a glance whether the tosses are enough.
    band = tosses * np.array([noise_band(tosses, chance, len(seen)) for chance in exact])
    reach = np.minimum(band, [expected, tosses - expected])
    label = "exact odds, 95% range"
    axes.errorbar(places, expected, reach, fmt="D", color=_INK, ms=9, capsize=7, label=label)
    labels = list(map(short_count, seen))
    size = min(28, 78 / max(map(len, labels)))
    for place, count in enumerate(labels):
        axes.annotate(
            count, (place, 0), (0, 8), "data", "offset points", ha="center", size=size, weight=700
        )
    axes.set_xticks(places, [seat.title() for seat in experiment.seats])
    _count_axis(axes)
    axes.tick_params(labelsize=0.85 * LABEL_SIZE)
    _finish(axes, fill(words.seats_title(experiment), 30), 1.1 * max(*seen, *(expected + reach[1])))
    tight = {"columnspacing": 0.8, "handlelength": 1.2, "handletextpad": 0.3, "borderaxespad": 0}
    axes.legend(loc="upper center", fontsize=_SMALL, ncols=2, **tight)


def _count_axis(axes: "Axes") -> None:
    axes.locator_params(axis="y", integer=True, nbins=4)
    axes.yaxis.set_major_formatter(lambda count, _: round_count(count))


def _finish(axes: "Axes", title: str, top: float) -> None:
    axes.set_ylim(0, 1.1 * top)
    axes.set_title(title, size=LABEL_SIZE, loc="center", weight="normal")
