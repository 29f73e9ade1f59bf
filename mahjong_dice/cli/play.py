from typing import Annotated

import typer

from mahjong_dice import limits
from mahjong_dice.cli import options
from mahjong_dice.cli.output import has_terminal, show, warn
from mahjong_dice.errors import InputError, printable
from mahjong_dice.fairness.report.odds import odds_report, table_name
from mahjong_dice.render.layout import heading
from mahjong_dice.rules.call import load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.seeds import seed_or_new
from mahjong_dice.sitting import chance, events
from mahjong_dice.sitting.narration import scene_sentence
from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.sitting.records import latest_record
from mahjong_dice.sitting.report import play_and_tell, tally_report
from mahjong_dice.sitting.sitting import Sitting, name_players
from mahjong_dice.storage.disk import user_path

app = typer.Typer()


@app.command(epilog="Example: mahjong-dice play --rules hong-kong --players Ann,Bo,Cy,Di")
def play(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="The same as --record FILE.")
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="RULES", help=f"{options.RULES_HELP} Default: {DEFAULT}."),
    ] = None,
    dice: Annotated[
        str | None, typer.Option("--dice", metavar="SET", help=options.DICE_HELP)
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="Names between commas, counter-clockwise."),
    ] = None,
    seed: options.SeedOption = None,
    record: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Record the sitting here, not in your data folder."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on with the latest sitting, or that in FILE.")
    ] = False,
    plain: options.PlainOption = False,
    hands: Annotated[
        int,
        typer.Option(min=0, max=limits.TOLD_HANDS, metavar="N", help="Hands to narrate as text."),
    ] = 1,
    ascii_only: options.AsciiOption = False,
    animation: options.AnimationOption = True,
) -> None:
    """Open the table. Without a terminal, narrate an opening and the odds."""
    if file and (record or not resume):
        raise InputError("A bare file name goes with --resume alone. For rules, use --rules FILE.")
    path = user_path(named) if (named := record or file) else None
    if resume:
        if seed is not None:
            raise InputError("A resumed table keeps its own seed. Leave out --seed.")
        recorder, playback = Recorder.resume(path or latest_record())
        if playback.torn:
            warn("The record's last line was torn, and is dropped.")
        sitting = playback.sitting
    else:
        loaded = load_rules(DEFAULT if rules is None else rules)
        dice_set = load_dice("standard" if dice is None else dice, loaded)
        sitting = Sitting(seed_or_new(seed), events.SetUp.of(loaded, dice_set))
        if players is not None:
            name_players(players, loaded.seats)  # refuse bad names before a file is made
        recorder = Recorder.start(sitting, path)
    try:
        if resume and (rules or dice):
            loaded = load_rules(rules or sitting.state.rules)
            sitting.do(sitting.set_up(loaded, load_dice(dice, loaded) if dice else None))
        if players is not None:
            sitting.do(name_players(players, sitting.state.rules.seats))
        if plain or not has_terminal():
            _narrate(sitting, hands, ascii_only)
        else:
            from mahjong_dice.tui.app import TableApp

            table = TableApp(sitting, recorder, ascii_only=ascii_only, animation=animation)
            table.run()
            if table.return_code:
                raise typer.Exit(table.return_code)
    finally:
        recorder.close()
    if recorder.problem:
        message = f"{recorder.problem} The last steps are not in the record."
        if path or resume:
            raise InputError(message)
        warn(message)
    elif recorder.has_file and (path or has_terminal()):
        show(f"Recorded in {printable(str(recorder.path))}; --resume carries on.")


def _narrate(sitting: Sitting, hands: int, ascii_only: bool) -> None:
    show(heading(f"{table_name(sitting.state.tally.odds)}, seed {sitting.seed}"))
    if not sitting.state.tosses:
        show("", scene_sentence(sitting.state))
    goal = sitting.state.tally.hands + hands
    while sitting.state.tally.hands < goal:
        show(*play_and_tell(sitting, chance.next_event(sitting.seed, sitting.state)))
    tally = sitting.state.tally
    if tally.hands > 1 or not hands:
        show("", tally_report(tally), ascii_only=ascii_only)
    show("", odds_report(tally.odds), ascii_only=ascii_only)
