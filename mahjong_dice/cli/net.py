from typing import Annotated

import typer

from mahjong_dice.cli import options
from mahjong_dice.cli.output import show, show_json
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.workshop.nets import call
from mahjong_dice.workshop.nets.report import net_report
from mahjong_dice.workshop.nets.sheet import SIZE, Paper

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
    result = call.net(dice, file, size=size, paper=paper, rules=rules)
    if as_json:
        show_json(result.to_json())
    else:
        show(net_report(result))
