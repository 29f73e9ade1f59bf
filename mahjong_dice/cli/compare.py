from contextlib import closing, suppress
from typing import Annotated

import typer

from mahjong_dice.cli import options
from mahjong_dice.cli.output import INTERRUPTED, show, show_json
from mahjong_dice.cli.progress import progress_bar
from mahjong_dice.errors import InputError
from mahjong_dice.fairness.compare.call import all_odds
from mahjong_dice.fairness.compare.method import Method, parse_hands
from mahjong_dice.fairness.compare.report.data import comparison_csv, comparison_json
from mahjong_dice.fairness.compare.report.plot import plot_comparison
from mahjong_dice.fairness.compare.report.text import comparison_report
from mahjong_dice.fairness.compare.runs import compare_in_steps
from mahjong_dice.fairness.verdict import tolerance_share
from mahjong_dice.render.figures import figure_format
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.seeds import seed_or_new
from mahjong_dice.storage.disk import user_path

app = typer.Typer()


@app.command(epilog="Example: mahjong-dice compare standard R15+B57 sicherman --hands 1e9")
def compare(
    sets: Annotated[
        list[str] | None,
        typer.Argument(metavar="SET...", help="Dice sets. Default: standard and mandarin-duck."),
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option("--rules", metavar="RULES", help=f"{options.RULES_HELP} May be repeated."),
    ] = None,
    hands: Annotated[
        str, typer.Option(metavar="N", help="Hands for each set: 5000, 1,000,000, 10M or 1e9.")
    ] = "1M",
    method: Annotated[
        Method,
        typer.Option(
            case_sensitive=False,
            help="Draw every opening, or the tallies at once; auto draws up to 1e9 openings.",
        ),
    ] = Method.AUTO,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Threads. Default: all cores.")
    ] = None,
    seed: options.SeedOption = None,
    tolerance: options.ToleranceOption = 1,
    plot: options.PlotOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a row a seat.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Set dice side by side in long runs. Ctrl-C gives the results so far."""
    if as_csv and as_json:
        raise InputError("Choose --csv or --json, not both.")
    sets, rules = sets or ["standard", "mandarin-duck"], rules or [DEFAULT]
    within, tables = tolerance_share(tolerance), all_odds(sets, rules)
    if plot is not None:
        figure_format(user_path(plot))
    steps = compare_in_steps(tables, parse_hands(hands), method, seed_or_new(seed), jobs)
    comparison = next(steps)
    with suppress(KeyboardInterrupt), closing(steps), progress_bar("hands") as progress:
        for comparison in steps:
            progress(comparison.runs[0].hands * len(tables), comparison.hands * len(tables))
    if as_json:
        show_json(comparison_json(comparison, sets * len(rules), within))
    elif as_csv:
        print(comparison_csv(comparison, sets * len(rules), within), end="", flush=True)
    else:
        show(comparison_report(comparison, within))
    if plot is not None:
        plot_comparison(comparison, user_path(plot))
    if comparison.partial:
        raise typer.Exit(INTERRUPTED)
