from typing import Annotated

import typer

from mahjong_dice.cli.options import DiceOption, JsonOption, RulesOption, SeedOption
from mahjong_dice.cli.output import show, show_json
from mahjong_dice.dice.notation import dice_label, format_dice
from mahjong_dice.game import call
from mahjong_dice.game.report import opening_json, opening_report
from mahjong_dice.game.wall_files import read_wall
from mahjong_dice.render.layout import heading, paragraphs
from mahjong_dice.rules.call import load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.seeds import seed_or_new
from mahjong_dice.storage.disk import user_path

app = typer.Typer()


@app.command(epilog="Example: mahjong-dice deal --rules mcr --throws 2,5,5,4")
def deal(
    rules: RulesOption = DEFAULT,
    dice: DiceOption = "standard",
    throws: Annotated[
        str | None,
        typer.Option(metavar="FACES", help="The faces in order, toss by toss: 2,5,5,4 or east,8."),
    ] = None,
    wall: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A JSON list of tile ids, from East's right end."),
    ] = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Open one hand: tosses, break and deal."""
    loaded, seed = load_rules(rules), seed_or_new(seed)
    dice_set = load_dice(dice, loaded)
    tiles = None if wall is None else read_wall(user_path(wall), loaded)
    opening = call.deal(dice_set, loaded, throws=throws, wall=tiles, seed=seed)
    if as_json:
        show_json({"seed": seed, "dice": format_dice(dice_set), **opening_json(opening)})
    else:
        title = heading(f"{dice_label(dice_set)} under {loaded.name}, seed {seed}")
        show(paragraphs(title, opening_report(opening)))
