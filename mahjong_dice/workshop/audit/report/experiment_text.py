"""An experiment for the terminal, and as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from mahjong_dice.dice.notation import dice_label, format_dice
from mahjong_dice.dice.winds import WINDS
from mahjong_dice.render.bars import BAR, EXACT
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, paragraphs, table_of
from mahjong_dice.render.words import clipped, counted, percent, short_fraction
from mahjong_dice.workshop.audit.experiment import Experiment
from mahjong_dice.workshop.audit.report import experiment_words as words
from mahjong_dice.workshop.audit.report.answer import p_words

_BAR_WIDTH, _MOST_BARS, _LISTED_SETS = 36, 32, 40


def experiment_json(experiment: Experiment) -> dict[str, Any]:
    has_totals = bool(experiment.total_chances)
    chances = {total: str(chance) for total, chance in experiment.total_chances.items()}
    return {
        "dice": format_dice(experiment.dice),
        "rules": experiment.rules.name,
        "outcome": experiment.pick.outcome,
        "tosses": experiment.tosses,
        "totals": experiment.totals if has_totals else None,
        "total_chances": chances if has_totals else None,
        "seats": experiment.seats,
        "seat_chances": {seat: str(chance) for seat, chance in experiment.seat_chances.items()},
        "even_p_value": experiment.even_p_value,
        "exact_p_value": experiment.exact_p_value,
        "totals_p_value": experiment.totals_p_value,
        "power": experiment.power,
        "tosses_needed": experiment.tosses_needed,
        "sets": [
            {"name": one.name, "seats": one.seats, "left_out_throws": one.left_out}
            for one in experiment.sets
        ],
    }


def experiment_summary(experiment: Experiment) -> str:
    return f"{words.seats_answer(experiment)}\n{words.fit_sentence(experiment)}"


def experiment_report(experiment: Experiment) -> RenderableType:
    sets, left_out = experiment.sets, sum(one.left_out for one in experiment.sets)
    return paragraphs(
        lines(
            heading(_title(experiment)),
            f"Left out {counted(left_out, 'throw')} whose toss lacks a die." if left_out else None,
            _histogram(experiment) if experiment.total_chances else None,
        ),
        lines(table_of(seat_rows(experiment)), note(words.counting_sentence(experiment))),
        table_of(_set_rows(experiment)) if 1 < len(sets) <= _LISTED_SETS else None,
        lines(
            f"{words.seats_answer(experiment)[:-1]} (p {p_words(experiment.even_p_value)}).",
            words.fit_sentence(experiment),
            words.totals_sentence(experiment),
            words.enough_sentence(experiment),
            words.power_sentence(experiment),
            *words.seat_doubts(experiment),
        ),
    )


def _title(experiment: Experiment) -> str:
    sets, title = experiment.sets, f"What came up in {words.tosses_words(experiment)}"
    if experiment.total_chances:
        title += f" of {words.dice_name(experiment)}"
    if len(sets) > 1:
        return f"{title} ({len(sets):,} sets together)"
    # A set without a name of its own is called after what it holds, which would say nothing new.
    dice = dice_label(experiment.dice)
    if sets[0].name in (dice, f"{dice} totals", "seats"):
        return title
    return f"{title} ({clipped(sets[0].name, 60)})"


def seat_rows(experiment: Experiment) -> Iterator[tuple[str, ...]]:
    yield "Seat", "Seen", "Expected", "Share", "Exact odds", ""
    tosses = experiment.tosses
    for seat, chance in experiment.seat_chances.items():
        seen, expected = experiment.seats[seat], f"{float(tosses * chance):,.1f}"
        shares = percent(seen / tosses), percent(chance), short_fraction(chance)
        yield seat.title(), f"{seen:,}", expected, *shares


def _set_rows(experiment: Experiment) -> Iterator[tuple[str, ...]]:
    yield "Set", *(seat.title() for seat in experiment.seats)
    for one in experiment.sets:
        yield clipped(one.name, 40), *(f"{one.seats.get(at, 0):,}" for at in experiment.seats)


def _histogram(experiment: Experiment) -> RenderableType:
    bars, tosses = words.histogram(experiment, _MOST_BARS), experiment.tosses
    cell = max(max(bar.seen, bar.chance * tosses) for bar in bars) / _BAR_WIDTH
    has_seats = bars[0].seat is not None
    table = grid("Total", "Seat" if has_seats else "", "Seen", "Expected", left=2)
    table.add_column(Text(f"{BAR} seen  {EXACT} expected"), no_wrap=True, overflow="crop")
    for bar in bars:
        expected = bar.chance * tosses
        drawn, mark = BAR * round(bar.seen / cell), max(1, round(expected / cell))
        drawn = drawn[: mark - 1].ljust(mark - 1) + EXACT + drawn[mark:]
        seat = "" if bar.seat is None else WINDS[bar.seat].title()
        add_row(table, bar.label, seat, f"{bar.seen:,}", f"{expected:,.1f}", drawn)
    return table
