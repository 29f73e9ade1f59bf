from typing import Annotated

import typer

from mahjong_dice.cli import options
from mahjong_dice.cli.output import show, show_json
from mahjong_dice.rules.call import load_dice
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.storage.disk import user_path
from mahjong_dice.workshop.nets.report import draw_sheet, sheet_json, sheet_report
from mahjong_dice.workshop.nets.sheet import SIZE, Paper, lay_out

app = typer.Typer()


@app.command(epilog="Example: mahjong-dice net mandarin-duck dice.pdf --size 18")
def net(
    dice: Annotated[str, typer.Argument(metavar="SET", help=options.DICE_HELP)],
    file: Annotated[str, typer.Argument(metavar="FILE", help="The SVG or PDF to write.")],
    size: Annotated[float, typer.Option(metavar="MM", help="An edge, in millimetres.")] = SIZE,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The page.")] = Paper.A4,
    rules: options.RulesOption = DEFAULT,
    as_json: options.JsonOption = False,
) -> None:
    """Draw six- and eight-sided dice as stickers and fold-up nets, true to size."""
    sheet, path = lay_out(load_dice(dice, rules), size, paper), user_path(file)
    draw_sheet(sheet, path)
    if as_json:
        show_json(sheet_json(sheet, path))
    else:
        show(sheet_report(sheet, path))
