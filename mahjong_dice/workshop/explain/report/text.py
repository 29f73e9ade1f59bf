"""Why a set is fair or not, in a form that reads from 44 columns up."""

from rich.console import RenderableType
from rich.text import Text

from mahjong_dice.dice.classes import Equivalence
from mahjong_dice.dice.distribution import number_ways
from mahjong_dice.dice.notation import dice_label, format_die
from mahjong_dice.errors import listing, option, printable
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, paragraphs
from mahjong_dice.render.words import clipped, counted, percent
from mahjong_dice.workshop.explain.explanation import ExplainedDie, Explanation
from mahjong_dice.workshop.explain.report.algebra import (
    amplitude_words,
    polynomial_words,
    root_words,
)
from mahjong_dice.workshop.explain.report.grid import (
    SeatGrid,
    seat_names,
    seat_style,
    shows_weights,
)
from mahjong_dice.workshop.explain.report.rule import under_the_rule
from mahjong_dice.workshop.explain.totals_grid import GRID_SIDE

_LONGEST_LINE = 240
_LONGEST_NAME = 16
_COLOURS = {
    "red": "Red: it cancels i and -i.",
    "blue": "Blue: it cancels -1.",
    "both": "Red and blue at once: fair on its own.",
    "neither": "Neither red nor blue: it cancels nothing.",
}


def explain_report(explanation: Explanation) -> RenderableType:
    return paragraphs(
        lines(heading(explanation_title(explanation)), *verdict_lines(explanation)),
        *(_die(explanation, kind) for kind in explanation.kinds),
        _frequencies(explanation),
        _totals(explanation),
        _seats(explanation),
        under_the_rule(explanation),
    )


def explanation_title(explanation: Explanation) -> str:
    label = clipped(printable(dice_label(explanation.dice)), 60)
    return f"{label} over {explanation.seats} seats"


def rule_caveat(explanation: Explanation) -> str:
    """A warning where the rule's verdict is not that of the plain count."""
    odds = explanation.odds
    if odds is None or odds.is_fair in (None, explanation.is_fair):
        return ""
    fair = "fair" if odds.is_fair else "not fair"
    return f"Under {explanation.rules.name}, though, they are {fair}"


def verdict_lines(explanation: Explanation) -> list[str]:
    seats = explanation.seats
    if explanation.is_fair:
        said = [f"Fair: counting the total picks each seat exactly 1 time in {seats}."]
    else:
        roots = listing((root_words(k, seats) for k in explanation.surviving), "or")
        said = [f"Not fair: no die cancels {roots}, so counting the total favours some seats."]
    ways = sum(explanation.remainders)
    if ways % seats and ways < 10**9:
        said.append(f"{counted(ways, 'way')} to fall cannot be shared evenly among {seats}.")
    if len(explanation.counted) < len(explanation.dice):
        said.append("Only the wind die picks the seat, East being 1; the rest count stacks.")
    if caveat := rule_caveat(explanation):
        said.append(f"{caveat}: see the end.")
    return said


def die_name(explanation: Explanation, kind: ExplainedDie) -> str:
    name = printable(kind.die.name) or format_die(kind.die)
    shared = kind.die.name and sum(one.die.name == kind.die.name for one in explanation.kinds) > 1
    if len(name) > _LONGEST_NAME or shared:
        return f"Die {explanation.dice.dice.index(kind.die) + 1}"
    return name


def _die(explanation: Explanation, kind: ExplainedDie) -> RenderableType:
    seats, ways = explanation.seats, number_ways(kind.die)
    name, faces = die_name(explanation, kind), " ".join(map(str, kind.die.faces))
    title = Text.assemble((name, "bold"))
    if kind.count > 1:
        title.append(f" ({kind.count:,} of them)")
    if len(faces) <= _LONGEST_LINE // 4 and "," not in name:
        title.append(f": {faces}, weighted" if kind.die.is_weighted else f": {faces}")
    polynomial, json = polynomial_words(ways), option("json")
    remainders = " ".join(map(str, kind.remainders))
    return lines(
        title,
        f"P(x) = {polynomial}"
        if len(polynomial) <= _LONGEST_LINE
        else note(f"P(x), of {counted(len(ways), 'term')}, is too long to show; {json} has it."),
        f"Ways to remainders 0 to {seats - 1}: {remainders}"
        if len(remainders) <= _LONGEST_LINE
        else note(f"The ways to each remainder are too long to show; {json} has them."),
        *(
            f"  P({root_words(frequency, seats)}) = {amplitude_words(value)}"
            for frequency, value in enumerate(kind.transform)
            if frequency
        ),
        _COLOURS[kind.colour] if kind.colour else None,
        _classes(kind),
    )


def _classes(kind: ExplainedDie) -> str:
    classes = [f"{found.name} {by.words}" for by in Equivalence if (found := kind.class_by(by))]
    if not classes:
        return ""
    twin = kind.twin
    alias = f"Throws as {twin.name}. " if twin and twin.name != kind.die.name else ""
    return f"{alias}Class {', '.join(classes)}."


def _frequencies(explanation: Explanation) -> RenderableType:
    seats = explanation.seats
    table = grid("x", "Product", "Cancelled by", left=3)
    for frequency, value in enumerate(explanation.transform[1:], 1):
        names = [die_name(explanation, kind) for kind in explanation.cancelled_by(frequency)]
        by = listing(names if len(names) <= 4 else [*names[:3], "others"]) if names else "no die"
        add_row(table, root_words(frequency, seats), amplitude_words(value), by)
    return lines(
        heading("The transform of the total"),
        table,
        note(
            "The dice's values of P multiply. P(1) is always 1, and the seats are even "
            "just when every other product is 0."
        ),
        note(f"w is exp(2 pi i/{seats}). ~ marks a rounded value; every 0 is exact.")
        if 4 % seats
        else None,
    )


def _totals(explanation: Explanation) -> RenderableType:
    totals, dice = explanation.grid, len(explanation.counted)
    if totals is None:
        return note(f"The grid of totals is left out: it has over {GRID_SIDE} rows or columns.")
    axes = {1: "One die, added to 0.", 2: "First die down, second across."}.get(
        dice, f"The total of the first {dice - 1:,} dice runs down, the last die across."
    )
    if shows_weights(totals):
        axes += " Ways are in brackets: a cell counts its row's times its column's."
    elif totals.is_weighted:
        axes += " Cells are not equally likely, and their weights are too long to show."
    return lines(
        heading(f"Totals by seat, counting {seat_names(explanation.seats)[0]} as 1"),
        SeatGrid(explanation, totals),
        note(axes),
    )


def _seats(explanation: Explanation) -> RenderableType:
    seats, ways = explanation.seats, sum(explanation.remainders)
    few = ways < 10**9
    table = (
        grid("Seat", "Remainder", "Ways", "Chance") if few else grid("Seat", "Remainder", "Chance")
    )
    for seat, (name, chance) in enumerate(zip(seat_names(seats), explanation.chances, strict=True)):
        share = [f"{chance * ways} of {ways}"] if few else []
        label = Text.assemble((name, seat_style(seat)))
        add_row(table, label, str(explanation.seat_remainders[seat]), *share, percent(chance))
    hidden = not explanation.is_fair and len(set(map(percent, explanation.chances))) == 1
    return lines(table, note("The chances differ beyond the digits shown.") if hidden else None)
