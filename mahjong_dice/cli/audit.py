import sys
from typing import Annotated

import typer
from typer import Option

from mahjong_dice.cli import options
from mahjong_dice.cli.output import show, show_json
from mahjong_dice.errors import printable
from mahjong_dice.fairness.verdict import TOLERANCE
from mahjong_dice.render.figures import figure_format
from mahjong_dice.render.words import counted
from mahjong_dice.rules.call import input_files
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.storage.disk import user_path
from mahjong_dice.workshop.audit import call

app = typer.Typer()
_FILE = "Throws as CSV, TSV, text or xlsx, or a table record. Default: standard input."
_DIE = "The die, like d6 or R15, or a set with one die a column. Default: told from the faces."
_COLUMNS = "The columns of throws or counts, by heading or number, with commas between."
_LAYOUT = (
    "columns (a die each), headed (the same, under a header like 1,2), "
    "stream (one die, many throws a line), tally or marks."
)
_BY = "The column naming the die; none pools all rows."


@app.command(epilog="Example: mahjong-dice audit throws.csv --die d6 --rules mcr --plot dice.png")
def audit(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_FILE)] = "-",
    die: Annotated[str | None, Option("--die", metavar="DIE", help=_DIE)] = None,
    columns: Annotated[str | None, Option(metavar="LIST", help=_COLUMNS)] = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help=_BY)] = None,
    layout: Annotated[str | None, Option(metavar="KIND", help=_LAYOUT)] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    rules: options.RulesOption = DEFAULT,
    tolerance: options.ToleranceOption = TOLERANCE * 100,
    seed: Annotated[int, Option(metavar="N", help="Seeds the tests of small samples.")] = 0,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Write the dice as measured, for --dice.")
    ] = None,
    plot: options.PlotOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Judge real dice from their logged throws."""
    from mahjong_dice.dice.saving import write_dice
    from mahjong_dice.workshop.audit.report.plot import plot_audit
    from mahjong_dice.workshop.audit.report.text import audit_json, audit_report

    if file == "-" and sys.stdin and sys.stdin.isatty():
        print("Type the throws, one a line, and end with Ctrl-D.", file=sys.stderr)
    if plot is not None:
        figure_format(user_path(plot))
    result = call.audit(
        file,
        die,
        rules,
        columns=columns or (),
        by=by,
        layout=layout,
        sheet=sheet,
        tolerance=tolerance,
        seed=seed,
    )
    inputs = [user_path(file), *input_files(rules, die)] if save or plot else []
    written = []
    if save is not None:
        dice = result.measured_dice()
        write_dice(user_path(save), dice, "Weighted by the counts of an audit.", keep=inputs)
        toss = "+".join([save] * (len(result.rules.own_dice) if len(dice) == 1 else 1))
        written.append(f"Saved {counted(len(dice), 'die', 'dice')}. Play with --dice {toss}")
    if plot is not None:
        plot_audit(result, user_path(plot), keep=inputs)
        written.append(f"Drew {plot}")
    if as_json:
        show_json(audit_json(result))
    else:
        show(audit_report(result), *map(printable, written))
