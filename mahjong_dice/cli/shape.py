from functools import partial
from typing import Annotated

import typer
from typer import Option

from mahjong_dice.cli import options
from mahjong_dice.cli.output import show, show_json, warn
from mahjong_dice.dice.die import DiceSet
from mahjong_dice.dice.saving import write_dice
from mahjong_dice.errors import listing, printable
from mahjong_dice.render.figures import figure_format
from mahjong_dice.rules.call import input_files, load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.storage.disk import user_path
from mahjong_dice.workshop.physics import shapes
from mahjong_dice.workshop.physics.isohedra import solid_list
from mahjong_dice.workshop.physics.kinds import KINDS, Recipe
from mahjong_dice.workshop.physics.lengths import parse_length
from mahjong_dice.workshop.physics.report import text as report
from mahjong_dice.workshop.physics.report.plot import plot_shape
from mahjong_dice.workshop.physics.resting import come_to_rest, fair_length
from mahjong_dice.workshop.physics.settings import Model, Settings, Surface

app = typer.Typer()

_HELP = """Predict how a physical die falls, from its shape. Lengths are in mm.

\b
  shape box X Y Z                 a cube measured with calipers
  shape prism SIDES EDGE HEIGHT   SIDES may be d5 or d7
  shape coin DIAMETER THICKNESS
  shape solid NAME                without a name, lists them
  shape mesh FILE                 STL or OBJ"""


def _text(metavar: str, help: str) -> object:
    return Option(metavar=metavar, help=help)


@app.command(
    help=_HELP,
    epilog="Example: mahjong-dice shape box 14.0 14.1 13.9 --pips chinese --save mine.yaml",
    # So that a negative length gets its own message, and is not taken for an option.
    context_settings={"ignore_unknown_options": True},
)
def shape(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=f"{listing(KINDS, 'or')}.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[SIZE|NAME|FILE]...")] = None,
    model: Annotated[Model, Option(case_sensitive=False, help="The model.")] = Model.ENERGY,
    surface: Annotated[
        Surface, Option(case_sensitive=False, help="Sets the bounciness.")
    ] = Surface.WOOD,
    bounciness: Annotated[float | None, _text("B", "The energy kept at a bounce.")] = None,
    energy: Annotated[float, _text("MM", "The throw's energy, as a height.")] = Settings.energy,
    beta: Annotated[float, _text("B", "Of the gibbs model.")] = Settings.beta,
    axes: Annotated[str | None, _text("PAIRS", f"The faces on X, Y and Z: {shapes.AXES}.")] = None,
    pips: Annotated[str | None, _text("PIPS", "chinese, western, or 1:6.5x2.5,2.8x1.")] = None,
    weight: Annotated[str | None, _text("5%@X,Y,Z", "An added mass, and its place.")] = None,
    squash: Annotated[str | None, _text("3%", "Shorten the solid by this much.")] = None,
    along: Annotated[str | None, _text("AXIS", "x, y, z or a face. Default: face 1.")] = None,
    n: Annotated[
        int | None, Option("--n", metavar="N", help="Which of a family of solids.")
    ] = None,
    size: Annotated[str | None, _text("MM", "Scale to the volume of this cube.")] = None,
    hull: Annotated[bool, Option("--hull", help="Take a mesh's hull as evenly dense.")] = False,
    heights: Annotated[str | None, _text("EDGE,FACE", "A coin's topple heights.")] = None,
    solve: Annotated[bool, Option("--solve", help="Find the fair thickness or height.")] = False,
    numbers: Annotated[str | None, _text("DIE", "On the faces: 1,2,3,4,5,3 or R15.")] = None,
    others: Annotated[
        str | None, Option("--with", metavar="SET", help="The rest of the toss. Default: copies.")
    ] = None,
    rules: options.RulesOption = DEFAULT,
    save: Annotated[str | None, _text("FILE", "Write it as a weighted dice file.")] = None,
    plot: options.PlotOption = None,
    as_json: options.JsonOption = False,
) -> None:
    kind, given = kind.lower(), arguments or []
    if [kind, *given] in (["solid"], ["solid", "list"], ["solid", "--list"], ["list"]):
        solids = solid_list()
        listed = {"solids": [solid._asdict() for solid in solids]}
        return show_json(listed) if as_json else show(report.solids_table(solids))
    recipe = Recipe(
        kind=kind,
        numbers=numbers,
        axes=axes,
        pips=pips,
        weight=weight,
        squash=squash,
        along=along,
        size=size,
        heights=heights,
        n=n,
        hull=hull,
        solve=solve,
    )
    recipe.check(given)
    if plot is not None:
        figure_format(user_path(plot))
    settings, loaded = Settings(model, surface, bounciness, energy, beta), load_rules(rules)

    solved, sizes = None, [*given]
    if solve:
        *fixed, length = KINDS[kind][0].lower().split()
        width = parse_length(given[len(fixed) - 1], fixed[-1])
        solved = (
            length,
            width,
            fair_length(partial(recipe.make, *given[: len(fixed)]), width, settings),
        )
        sizes += [str(solved[2].length)] * (len(given) == len(fixed))
    resting = come_to_rest(recipe.make(*sizes), settings)
    rest = None if others is None else load_dice(others, loaded)
    result = report.shape_result(resting, loaded, rest, solved)
    for warning in resting.warnings:
        warn(warning)
    if save is not None:
        about = f"{report.capitalised(resting.body.name)}, by {report.settings_words(resting)}."
        write_dice(
            user_path(save), DiceSet([resting.die()]), about, keep=input_files(rules, others)
        )
    if plot is not None:
        plot_shape(resting, user_path(plot))
    if as_json:
        return show_json(report.shape_json(result))
    show(report.shape_report(result))
    if save is not None:
        show("", printable(f"Saved one die. Play with --dice {save}+{others or save}"))
    return None
