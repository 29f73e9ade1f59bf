"""An audit of real dice, for people and as JSON."""

from typing import Any

from rich.console import RenderableType

from mahjong_dice.dice.notation import format_die
from mahjong_dice.errors import listing
from mahjong_dice.fairness.fit import interval, within
from mahjong_dice.fairness.report.effect import effect_json, effect_report
from mahjong_dice.fairness.report.odds import what_matters
from mahjong_dice.fairness.report.verdict import verdict_json, verdict_words
from mahjong_dice.fairness.verdict import ALPHA
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, paragraphs
from mahjong_dice.render.words import clipped, counted, percent
from mahjong_dice.workshop.audit.judge import DieAudit
from mahjong_dice.workshop.audit.logs.log import AuditedLog
from mahjong_dice.workshop.audit.logs.reading import Layout, Reading

_LAYOUTS = {
    Layout.COLUMNS: "throws in columns",
    Layout.STREAM: "many throws of one die to a line",
    Layout.TALLY: "a tally of faces and counts",
    Layout.MARKS: "a column for each face, marked once a throw",
    Layout.RECORD: "the typed tosses",
}
_LISTED = 8


def audit_json(audit: AuditedLog) -> dict[str, Any]:
    reading = audit.reading
    return {
        "reading": {
            "source": reading.source,
            "format": reading.form,
            "layout": reading.layout,
            "header_line": reading.header_line,
            "columns": reading.columns,
            "left_out_columns": reading.left_out_columns,
            "left_out_rows": reading.left_out_rows,
            "notes": reading.notes,
        },
        "dice": [_die_json(die) for die in audit.dice],
        "rules": audit.rules.name,
        "seats": [effect_json(effect, "measured") for effect in audit.seats],
        "seed": audit.seed,
    }


def audit_report(audit: AuditedLog) -> RenderableType:
    return paragraphs(
        _reading_report(audit.reading),
        *map(_die_report, audit.dice),
        note("Adjusted: by Holm's method, across every test here. Biased means 0.05 or less."),
        *(effect_report(effect, audit.rules.name, "measured") for effect in audit.seats),
        lines(
            "The measured odds are an estimate. They take each count for the true chance, noise "
            "and all, and each throw as independent of the last.",
            what_matters(audit.rules),
        ),
    )


def die_verdict(die: DieAudit) -> str:
    """The verdict, and for a biased die its cause."""
    causes = ["its faces are uneven"] * (die.adjusted_p_value <= ALPHA)
    again = die.adjusted_repeats_p_value
    if die.repeats and again is not None and again <= ALPHA:
        often = "often" if die.repeats.observed > die.repeats.expected else "seldom"
        causes.append(f"it repeats too {often}")
    elif causes and within(die.sample.counts, die.verdict.tolerance, die.sample.shares):
        causes[0] += ", but within tolerance"
    return verdict_words(die.verdict) + (f": {listing(causes)}" if causes else "")


def p_words(p_value: float) -> str:
    return "< 0.0001" if p_value < 0.0001 else f"= {p_value:.2g}"


def _die_json(die: DieAudit) -> dict[str, Any]:
    sample, repeats = die.sample, die.repeats
    counts = dict(zip(map(str, sample.die.ways), sample.counts, strict=True))
    return {
        "name": sample.name,
        "die": format_die(sample.die),
        "pooled_dice": sample.copies,
        "throws": sample.throws,
        "counts": counts,
        "intervals": {face: interval(count, sample.throws) for face, count in counts.items()},
        "chi_square": die.chi_square,
        "p_value": die.p_value,
        "adjusted_p_value": die.adjusted_p_value,
        "repeats": repeats.observed if repeats else None,
        "expected_repeats": repeats.expected if repeats else None,
        "repeats_p_value": repeats.p_value if repeats else None,
        "adjusted_repeats_p_value": die.adjusted_repeats_p_value,
        **verdict_json(die.verdict),
    }


def _some(items: list[Any]) -> str:
    more = len(items) - _LISTED
    return listing([*items[:_LISTED], f"{more:,} more"] if more > 1 else items)


def _reading_report(reading: Reading) -> RenderableType:
    header = f"The header is line {reading.header_line}. " if reading.header_line else "No header. "
    columns = [f"{column} ({reason})" for column, reason in reading.left_out_columns.items()]
    return lines(
        f"Read {reading.source} ({reading.form}) as {_LAYOUTS[reading.layout]}.",
        f"{header}Used {_some(reading.columns)}." if reading.columns else None,
        f"Left out {_some(columns)}." if columns else None,
        *(
            f"Left out line{'s' * (len(rows) > 1)} {_some(rows)} ({reason})."
            for reason, rows in reading.left_out_rows.items()
        ),
        *reading.notes,
    )


def _die_report(die: DieAudit) -> RenderableType:
    sample, throws = die.sample, die.sample.throws
    table = grid("Face", "Count", "Share", "95% interval", "Ideal")
    for face, count, share in zip(sample.die.ways, sample.counts, sample.shares, strict=True):
        span = " to ".join(map(percent, interval(count, throws)))
        add_row(table, str(face), f"{count:,}", percent(count / throws), span, percent(share))
    repeats = "Repeats: not tested, as the order of the throws is not known."
    if die.repeats and die.adjusted_repeats_p_value is not None:
        repeats = (
            f"Repeats: {die.repeats.observed:,} against {die.repeats.expected:,.1f} expected, "
            f"p {p_words(die.repeats.p_value)} "
            f"(adjusted p {p_words(die.adjusted_repeats_p_value)})."
        )
    kind = clipped(format_die(sample.die), 40)
    pooled = f", {sample.copies} dice pooled" * (sample.copies > 1)
    return lines(
        heading(f"{sample.name}: {counted(throws, 'throw')} of {kind}{pooled}"),
        table,
        f"Fit: chi-square {die.chi_square:,.2f}, p {p_words(die.p_value)} "
        f"(adjusted p {p_words(die.adjusted_p_value)}).",
        repeats,
        heading(f"Verdict: {die_verdict(die)}."),
    )
