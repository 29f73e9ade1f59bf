"""Designed dice and seat tables: what to change, and what it costs."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from mahjong_dice.dice.notation import dice_label, format_dice, format_die
from mahjong_dice.dice.winds import WINDS
from mahjong_dice.errors import listing
from mahjong_dice.fairness.odds import exact_odds
from mahjong_dice.fairness.report.price import price_words
from mahjong_dice.render.dice import faces_words
from mahjong_dice.render.layout import heading, lines, note, numbered, paragraphs
from mahjong_dice.render.words import clipped, counted, points
from mahjong_dice.rules.choices import Direction, Outcome, WallChoice
from mahjong_dice.rules.schema import Rules
from mahjong_dice.workshop.design.fair_dice import DesignedSet, DiceDesign
from mahjong_dice.workshop.design.fair_tables import DesignedTable, TableDesign


def repainting(designed: DesignedSet) -> str:
    """The instruction: 'On one die, make the 6 a 3.'"""
    steps = [
        f"on {'another' if number else 'one die'}, make "
        + listing(f"the {old} {'an' if new in (8, 11, 18) else 'a'} {new}" for old, new in changes)
        for number, changes in enumerate(designed.changes)
    ]
    return f"{'; '.join(steps).capitalize() or 'Take standard dice as they come'}."


def recounting(table: DesignedTable) -> str:
    """The instruction: 'Count 2 to East, 6 to West and 7 to South.'"""
    moves = [f"{total} to {seat.title()}" for total, seat in table.changes.items()]
    return f"Count {listing(moves)}." if moves else "Change nothing."


def dice_finding(design: DiceDesign) -> str:
    goal = _goal(design.outcomes, design.rules)
    goal = f"a count round {design.seats} seats" if design.seats else goal
    among = f"{design.searched:,} sets"
    if not design.complete:
        among = f"the {among} searched so far (of {design.space.sets:,}: the count is not complete)"
    if design.count:
        return f"Of {among}, {design.count:,} make{'s' * (design.count == 1)} {goal} exactly fair."
    closest = f" The closest leave a seat {points(design.gap)} points from even."
    return (
        f"None of {among} makes {goal} exactly fair{_reason(design)}.{closest * bool(design.best)}"
    )


def table_finding(design: TableDesign) -> str:
    dice = _short(dice_label(design.dice))
    goal = f"{_goal(design.outcomes, design.rules)} exactly fair with {dice}"
    if not design.gap:
        fewest = design.best[0].changed_totals
        bound = "at most " * (fewest > design.most_changes + 1)
        return f"It takes {bound}{counted(fewest, 'changed total')} to make {goal}."
    tried = f" with up to {counted(max(design.most_changes, 0), 'total')} changed"
    return (
        f"No seat table{tried * (not design.impossible)} makes {goal}{_reason(design)}. "
        f"The closest{' of those tried' * (not design.complete)} leave a seat "
        f"{points(design.gap)} points from even."
    )


def dice_design_json(design: DiceDesign) -> dict[str, Any]:
    sets = [
        {
            "dice": [die.faces for die in designed.dice],
            "notation": format_dice(designed.dice),
            "changed_faces": designed.changed_faces,
            "break_points": designed.break_points,
            "instruction": repainting(designed),
        }
        for designed in design.best
    ]
    return {
        "rules": design.rules.name,
        "outcomes": () if design.seats else design.outcomes,
        "searched": design.searched,
        "complete": design.complete,
        "count": design.count,
        "gap": str(design.gap),
        "sets": [] if design.gap else sets,
        "closest": sets if design.gap else [],
        "summary": dice_finding(design),
    }


def table_design_json(design: TableDesign) -> dict[str, Any]:
    return {
        "rules": design.rules.name,
        "dice": format_dice(design.dice),
        "outcomes": design.outcomes,
        "complete": design.complete,
        "fair": not design.gap,
        "gap": str(design.gap),
        "tables": [
            {"seats": t.seats, "changed_totals": t.changed_totals, "instruction": recounting(t)}
            for t in design.best
        ],
        "summary": table_finding(design),
    }


def dice_design_report(design: DiceDesign) -> RenderableType:
    space, rules = design.space, design.rules
    searched = f"{counted(space.free, 'die', 'dice')} of {space.sides} sides, numbered "
    searched += f"{space.numbers[0]} to {space.numbers[-1]}"
    if space.kept:
        searched += f", beside {listing(_short(format_die(die)) for die in space.kept)}"
    sizes = {len(die.faces) for die in rules.own_dice if not die.shows_winds}
    if len(sizes) == 1 and space.sides not in sizes:
        searched += (
            f", in place of the rule's {_short(rules.dice)}; --sides {min(sizes)} keeps that size"
        )
    own_price = price_words(exact_odds(rules, rules.own_dice))
    return paragraphs(
        lines(heading(dice_finding(design)), note(f"Searched: {searched}.")),
        *(numbered(number, set_lines(rules, one)) for number, one in enumerate(design.best, 1)),
        note(f"The rule's own {_short(rules.dice)}: {own_price}."),
    )


def table_design_report(design: TableDesign, wall_only: TableDesign | None) -> RenderableType:
    mirrored = design.rules.wall.direction is Direction.CLOCKWISE
    return paragraphs(
        lines(
            heading(table_finding(design)),
            note(
                "Seats are as seen when East counts; stacks are counted as before."
                + " The clockwise count to the wall swaps South and North." * mirrored
            ),
        ),
        *(numbered(number, table_lines(table)) for number, table in enumerate(design.best, 1)),
        heading(f"--fair wall evens the wall alone exactly: {recounting(wall_only.best[0])}")
        if wall_only
        else None,
    )


def set_lines(rules: Rules, designed: DesignedSet) -> RenderableType:
    title = Text.assemble((format_dice(designed.dice), "bold"))
    if any(die.name for die in designed.dice):
        title.append(f"   {clipped(faces_words(designed.dice), 60)}", "dim")
    return lines(title, repainting(designed), f"{price_words(exact_odds(rules, designed.dice))}.")


def table_lines(table: DesignedTable) -> RenderableType:
    by_seat = {
        seat: " ".join(str(total) for total, to in table.seats.items() if to is seat)
        for seat in WINDS
    }
    whole = "   ".join(f"{seat.title()}: {totals}" for seat, totals in by_seat.items() if totals)
    return lines(heading(recounting(table)), whole)


def _goal(outcomes: Iterable[Outcome], rules: Rules) -> str:
    return f"the {listing(outcome.words for outcome in outcomes)} under {rules.name}"


def _reason(design: DiceDesign | TableDesign) -> str:
    """Why nothing can be fair, where there is a simple reason."""
    by_rule = not getattr(design, "seats", None) and Outcome.WALL in design.outcomes
    if by_rule and design.rules.wall.chosen_by is WallChoice.ALWAYS_EAST:
        return ": the rule always breaks East's wall"
    return ": {:,} is not divisible by {}".format(*design.indivisible) if design.indivisible else ""


def _short(text: str) -> str:
    return clipped(text, 40)
