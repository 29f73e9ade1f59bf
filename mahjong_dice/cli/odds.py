import shlex

import typer

from mahjong_dice.cli.options import DiceOption, JsonOption, RulesOption
from mahjong_dice.cli.output import show, show_json
from mahjong_dice.errors import printable
from mahjong_dice.fairness import call
from mahjong_dice.fairness.report.odds import odds_report
from mahjong_dice.rules.loading import DEFAULT

app = typer.Typer()


@app.command(epilog="Example: mahjong-dice odds --rules mcr --dice R15+B57")
def odds(
    rules: RulesOption = DEFAULT, dice: DiceOption = "standard", as_json: JsonOption = False
) -> None:
    """Give each seat's exact chances."""
    result = call.odds(dice, rules)
    if as_json:
        show_json(result.to_json())
    else:
        show(odds_report(result))
        if result.is_fair is False:
            show("", *fixes(rules, dice))


def fixes(rules: str, dice: str) -> list[str]:
    """The commands that make this table fair, ready to copy."""
    command = ["mahjong-dice", "design"]
    if rules != DEFAULT:
        command += ["--rules", rules]
    recount = list(command)
    if dice != "standard":
        recount += ["--dice", dice]
    recount.append("--keep-dice")
    return [
        "To make it fair, keep your dice and count a few totals differently:",
        f"  {printable(shlex.join(recount))}",
        "or find the nearest fair dice:",
        f"  {printable(shlex.join(command))}",
    ]
