"""An audit of real dice, for people."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from mahjong_dice.dice.notation import format_die
from mahjong_dice.errors import listing, option
from mahjong_dice.fairness.report.effect import effect_report
from mahjong_dice.fairness.report.matters import what_matters
from mahjong_dice.fairness.verdict import Finding
from mahjong_dice.render.layout import heading, lines, note, paragraphs, table_of
from mahjong_dice.render.words import clipped
from mahjong_dice.workshop.audit.account import Layout, LogAccount
from mahjong_dice.workshop.audit.judge import DieAudit
from mahjong_dice.workshop.audit.report.answer import (
    NAMED_DICE,
    dice_answer,
    p_words,
    rules_name,
    table_answer,
    together_answer,
)
from mahjong_dice.workshop.audit.report.die import die_report, die_summary, die_verdict
from mahjong_dice.workshop.audit.report.experiment_text import experiment_report
from mahjong_dice.workshop.audit.report.experiment_words import (
    fit_sentence,
    seats_answer,
    totals_warning,
)
from mahjong_dice.workshop.audit.report.many import DETAILED_DICE, all_together, suspects
from mahjong_dice.workshop.audit.result import Audit
from mahjong_dice.workshop.audit.tosses import tossed_together

_LAYOUTS = {
    Layout.COLUMNS: "throws in columns",
    Layout.STREAM: "many throws of one die to a line",
    Layout.TALLY: "a tally",
    Layout.MARKS: "a column for each face, marked once a throw",
    Layout.RECORD: "the typed tosses",
}
_LISTED = 8
_SUMMARY_DICE = 4
_LISTED_DICE, _SUSPECTS = 60, 15
_HEADER = "Die", "Throws", "Chi-square", "Fit p", "Repeats p", "Verdict"


def audit_report(audit: Audit) -> RenderableType:
    few = len(audit.dice) <= DETAILED_DICE
    # An experiment of one set already shows that set's totals or seats.
    shown = {one.sets[0].name for one in audit.experiments if len(one.sets) == 1}
    details = [die_report(die, with_table=die.name not in shown) for die in audit.dice if few]
    together = all_together(audit.dice, audit.seed) if len(audit.dice) > NAMED_DICE else None
    return paragraphs(
        _answer(audit, together),
        _reading_report(audit.reading),
        *(details or _many_dice_report(audit)),
        die_report(together) if together else None,
        note("Adjusted: by Holm's method, across every test here. Biased means 0.05 or less."),
        *map(experiment_report, audit.experiments),
        _tosses_hint(audit),
        *_effects_report(audit),
    )


def _answer(audit: Audit, together: DieAudit | None) -> RenderableType:
    dice = [die for die in audit.dice if not die.sample.by_seat or len(audit.dice) > 1]
    seats: list[RenderableType] = []
    if len(audit.experiments) == 1:
        (one,) = audit.experiments
        if one.total_chances:
            seats = [totals_warning(one, audit.dice), seats_answer(one)]
        else:
            seats = [heading(seats_answer(one)), heading(fit_sentence(one))]
    answers = filter(None, [*dice_answer(dice), together_answer(together)])
    return lines(*map(heading, answers), table_answer(audit), *seats)


def _tosses_hint(audit: Audit) -> RenderableType | None:
    """For a few dice that share their lines, but are not as many as the rule tosses."""
    samples = [die.sample for die in audit.dice if die.sample.is_one_die]
    if audit.experiments or not 1 < len(samples) <= DETAILED_DICE:
        return None
    if len(audit.seats) < 2 or list(map(len, tossed_together(samples))) != [len(samples)]:
        return None
    dice = "+".join(format_die(sample.die) for sample in samples)
    if len({sample.die for sample in samples}) == 1 and samples[0].die.is_standard:
        dice = f"{len(samples)}{format_die(samples[0].die)}"
    return note(f"If each line is one toss, {option('die', dice)} shows its totals and seats.")


def _effects_report(audit: Audit) -> list[RenderableType]:
    if len(audit.seats) > DETAILED_DICE:
        return [lines("The JSON has the seats' odds for each die.", what_matters(audit.rules))]
    if not audit.seats:
        return [what_matters(audit.rules)]
    return [
        *(effect_report(effect, rules_name(audit, effect), "measured") for effect in audit.seats),
        lines(
            "The measured odds are an estimate. They take each count for the true chance, noise "
            "and all, and each throw as independent of the last.",
            what_matters(audit.rules),
        ),
    ]


def _many_dice_report(audit: Audit) -> list[RenderableType]:
    """One table in place of a table a die, and then the worst of the biased in full."""
    dice, ranked = audit.dice, suspects(audit.dice)
    biased = [die for die in ranked if die.verdict.finding is Finding.BIASED]
    title = f"All {len(dice)}"
    if len(dice) > _LISTED_DICE:
        listed = min(_LISTED_DICE, max(_SUSPECTS, len(biased)))
        title = f"The {listed} most suspect of {len(dice):,}; the JSON has them all"
        dice = tuple(ranked[:listed])
    rows = [(clipped(die.name, 24), *_cells(die), die.verdict.finding) for die in dice]
    return [
        lines(
            heading(title),
            table_of([_HEADER, *rows]),
            note(
                "Among so many tests, some p-values are small by chance. "
                "The verdicts allow for that."
            ),
        ),
        *(die_report(die) for die in biased[:_SUMMARY_DICE]),
    ]


def audit_summary(audit: Audit) -> str:
    seats = [seats_answer(one) for one in audit.experiments[:1]]
    if len(audit.dice) == 1:
        return "\n".join([die_summary(audit.dice[0]), *seats])
    findings = Counter(die.verdict.finding for die in audit.dice)
    totals = listing(f"{count} {finding}" for finding, count in findings.items())
    parts = [f"{totals}, of {len(audit.dice)} dice"]
    parts += map(die_summary, audit.dice[:_SUMMARY_DICE])
    if len(audit.dice) > _SUMMARY_DICE:
        parts.append(f"and {len(audit.dice) - _SUMMARY_DICE} more")
    return "\n".join([*parts, *seats])


def audit_rows(audit: Audit) -> Iterator[tuple[str, ...]]:
    yield _HEADER
    for die in audit.dice:
        yield die.name, *_cells(die), die_verdict(die)


def _cells(die: DieAudit) -> tuple[str, ...]:
    fit, repeats = _p_cell(die.p_value), _p_cell(die.repeats_p_value)
    return f"{die.throws:,}", f"{die.chi_square:,.2f}", fit, repeats


def _p_cell(p_value: float | None) -> str:
    return "" if p_value is None else p_words(p_value).removeprefix("= ")


def _some(items: list[Any]) -> str:
    more = len(items) - _LISTED
    return listing([*items[:_LISTED], f"{more:,} more"] if more > 1 else items)


def _reading_report(reading: LogAccount) -> RenderableType:
    header = f"The header is line {reading.header_line}. " if reading.header_line else "No header. "
    columns = [f"{column} ({reason})" for column, reason in reading.left_out_columns.items()]
    return lines(
        f"Read {reading.source} ({reading.form}) as {_LAYOUTS[reading.layout]}.",
        f"{header}Used {_some(reading.columns)}." if reading.columns else None,
        f"Left out {_some(columns)}." if columns else None,
        *(
            f"Left out {'lines' if len(rows) > 1 else 'line'} {_some(rows)} ({reason})."
            for reason, rows in reading.left_out_rows.items()
        ),
        *reading.notes,
    )
