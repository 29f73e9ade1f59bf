"""How a solid falls, and what that does at the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from mahjong_dice import limits
from mahjong_dice.dice.die import DiceSet, Die
from mahjong_dice.dice.notation import format_die
from mahjong_dice.errors import listing
from mahjong_dice.fairness.effect import SeatEffect, seat_effect
from mahjong_dice.fairness.fit import throws_to_notice
from mahjong_dice.fairness.report.effect import effect_json, effect_report, effect_sentence
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, paragraphs
from mahjong_dice.render.words import clipped, counted, percent, points
from mahjong_dice.rules.schema import Rules
from mahjong_dice.workshop.physics.body import Coin
from mahjong_dice.workshop.physics.isohedra import SolidName
from mahjong_dice.workshop.physics.resting import FairLength, Resting
from mahjong_dice.workshop.physics.settings import Model

_MOST_ROWS = 24


@dataclass(frozen=True)
class ShapeResult:
    resting: Resting
    rules: Rules
    throws_to_reveal: int | None
    effect: SeatEffect | None
    """None for a solid with more faces than a die may have."""
    solved: tuple[str, float, FairLength] | None
    """The length's name, the width that it goes with, and its fair value."""


def shape_result(
    resting: Resting,
    rules: Rules,
    others: DiceSet | None,
    solved: tuple[str, float, FairLength] | None,
) -> ShapeResult:
    """The die is tossed with `others` or, by default, with as many copies as the rule throws."""
    if len(resting.rests) > limits.FACES:
        return ShapeResult(resting, rules, None, None, solved)
    die = resting.die()
    ideal = Die(die.faces)
    shown = [(die.chance(face), ideal.chance(face)) for face in ideal.ways]
    throws = throws_to_notice(*zip(*shown, strict=True))
    winds = [one for one in rules.own_dice if one.shows_winds and not die.shows_winds]
    copies = 1 if others else len(rules.own_dice) - len(winds)
    rest = [(clipped(format_die(one), 30), one, one) for one in others or winds]
    effect = seat_effect(rules, [*[("this one", die, ideal)] * copies, *rest])
    return ShapeResult(resting, rules, throws, effect, solved)


def settings_words(resting: Resting) -> str:
    settings = resting.settings
    if settings.model is Model.GIBBS:
        return f"the gibbs model, beta {settings.beta:g}"
    if settings.model is Model.GEOMETRIC:
        return "the geometric model"
    bounciness = settings.bounciness_for(coin=isinstance(resting.body.shape, Coin))
    surface = f" on {settings.surface}" * (settings.bounciness is None)
    return f"the {settings.model} model{surface} (bounciness {bounciness:.2g})"


def chance_words(chance: float) -> str:
    return percent(chance) if chance >= 0.001 or chance < 1e-15 else f"{chance:.2e}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def shape_json(result: ShapeResult) -> dict[str, Any]:
    resting, body = result.resting, result.resting.body
    painted = body.painted
    columns = {
        "label": body.labels,
        "normal": body.normals,
        "rests": resting.rests,
        "number": painted,
        "shows": [None if top is None else painted[top] for top in body.on_top],
        "stable": [not unstable for unstable in resting.unstable],
        "models": [
            dict(zip(Model, chances, strict=True))
            for chances in zip(*resting.by_model.values(), strict=True)
        ],
    }
    solved = None
    if result.solved:
        name, width, fair = result.solved
        solved = {name: fair.length, "ratio": fair.length / width, "by_surface": fair.by_surface}
    return {
        "shape": body.name,
        "model": resting.settings.model,
        "faces": [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ],
        "isohedral": resting.isohedral,
        "spread": max(resting.spreads),
        "throws_to_reveal": result.throws_to_reveal,
        "rules": result.rules.name,
        "seats": effect_json(result.effect, "predicted") if result.effect else None,
        "solved": solved,
        "warnings": [*resting.warnings, *body.remarks],
    }


def shape_report(result: ShapeResult) -> RenderableType:
    resting, effect = result.resting, result.effect
    title = heading(capitalised(resting.body.name))
    spread = points(round(max(resting.spreads), 9))
    return paragraphs(
        lines(title, note(f"Chance of lying on each face, by {settings_words(resting)}.")),
        _faces_table(resting),
        lines(
            _symmetry_words(resting),
            f"The models differ by up to {spread} points on a face." if spread != "0" else None,
            _reveal_words(result) if effect else None,
            *resting.body.remarks,
        ),
        _solved_report(*result.solved) if result.solved else None,
        effect_report(effect, result.rules.name, "predicted") if effect else None,
        heading(effect_sentence(effect)) if effect else None,
    )


def solids_table(solids: Iterable[SolidName]) -> RenderableType:
    table = grid("Name", "Faces", "What it is", left=3)
    table.columns[0].no_wrap = True
    for solid in solids:
        add_row(table, *solid)
    return table


def _faces_table(resting: Resting) -> RenderableType:
    body, chosen = resting.body, resting.settings.model
    labels, painted, on_top = body.labels, body.painted, body.on_top
    models = [chosen, *(model for model in Model if model is not chosen)]
    rows: dict[tuple[object, ...], list[int]] = {}
    for face in range(len(labels)):
        figures = tuple(chance_words(resting.by_model[model][face]) for model in models)
        # A small solid gets a row for each face; on a large one, faces that fall alike share one.
        rows.setdefault((face if len(labels) <= 8 else None, *figures), []).append(face)
    ranked = list(rows.items())
    if len(ranked) > _MOST_ROWS:
        ranked.sort(key=lambda row: -resting.rests[row[1][0]])
    table = grid("Face down", "Shows", "Rests", *models[1:], left=2)
    table.columns[2].style = "bold"
    for (_, *cells), faces in ranked[:_MOST_ROWS]:
        names = labels if isinstance(body.shape, Coin) else painted
        shown = [
            "-" if top is None else str(names[top]) for top in (on_top[face] for face in faces)
        ]
        add_row(table, _some([labels[face] for face in faces]), _some(shown), *map(str, cells))
    left_out = sum(len(faces) for _, faces in ranked[_MOST_ROWS:])
    return lines(
        table,
        note(f"{left_out:,} less likely faces are left out; --json has them.")
        if left_out
        else None,
        note("Where no face is on top, the one underneath counts.") if None in on_top else None,
    )


def _some(labels: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(labels))
    return (
        " ".join(distinct)
        if len(distinct) <= 6
        else f"{' '.join(distinct[:3])} ... ({len(distinct)})"
    )


def _symmetry_words(resting: Resting) -> str:
    if resting.isohedral:
        return (
            "Isohedral: its symmetries carry any face to any other, so it is fair on any surface."
        )
    falls = [
        label for label, is_so in zip(resting.body.labels, resting.unstable, strict=True) if is_so
    ]
    if not falls:
        return "Not isohedral. Every face is stable."
    named = listing(falls) if len(falls) <= 20 else f"{len(falls):,} of them"
    return f"Not isohedral. Unstable faces: {named}."


def _reveal_words(result: ShapeResult) -> str:
    throws = result.throws_to_reveal
    if throws is None or throws > limits.HANDS:
        return "No number of throws would reveal a bias."
    return f"About {counted(throws, 'throw')} would reveal the bias, 4 times in 5."


def _solved_report(name: str, width: float, fair: FairLength) -> RenderableType:
    table = grid("Surface", f"Fair {name}", "Ratio")
    for surface, length in fair.by_surface.items():
        add_row(
            table,
            surface,
            *((f"{length:.3f} mm", f"{length / width:.4f}") if length else ("none", "")),
        )
    return lines(
        heading(
            f"Fair at a {name} of {fair.length:.3f} mm: {fair.length / width:.4f} of {width:g} mm."
        ),
        table if fair.by_surface else "This model knows no surface.",
    )
