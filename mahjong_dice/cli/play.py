from pathlib import Path
from typing import Annotated

import typer

from mahjong_dice import limits
from mahjong_dice.cli import options
from mahjong_dice.cli.output import has_terminal, show, warn
from mahjong_dice.errors import InputError, printable
from mahjong_dice.rules.call import load_dice, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.seeds import seed_or_new
from mahjong_dice.sitting.controller import Controller
from mahjong_dice.sitting.entry import name_players
from mahjong_dice.sitting.events import SetUp
from mahjong_dice.sitting.folder import latest_record
from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.sitting.sitting import Sitting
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
    warnings: list[str] = []
    if resume:
        if seed is not None:
            raise InputError("A resumed table keeps its own seed. Leave out --seed.")
        recorder, sitting = _resume(path, warnings)
    else:
        loaded = load_rules(DEFAULT if rules is None else rules)
        dice_set = load_dice("standard" if dice is None else dice, loaded)
        sitting = Sitting(seed_or_new(seed), SetUp.of(loaded, dice_set))
        if players is not None:
            name_players(players, loaded.seats)  # refuse bad names before a file is made
        recorder = Recorder.start(sitting, path)
    try:
        controller = Controller(sitting)
        if resume and (rules or dice):
            loaded = load_rules(rules or sitting.state.rules)
            controller.change(loaded, load_dice(dice, loaded) if dice else None)
        if players is not None:
            controller.name_players(players)
        controller.recap()
        if plain or not has_terminal():
            from mahjong_dice.cli.plain import PlainTable

            PlainTable(controller, ascii_only=ascii_only).open_hands(hands)
        else:
            from mahjong_dice.tui.app import TableApp

            app = TableApp(
                controller, recorder, ascii_only=ascii_only, animation=animation, warnings=warnings
            )
            app.run()
            if app.return_code:
                raise typer.Exit(app.return_code)
    finally:
        recorder.close()
    _say_where_it_is(recorder, named=bool(path), resumed=resume)


def _resume(path: Path | None, warnings: list[str]) -> tuple[Recorder, Sitting]:
    if path is None:
        path, missing = latest_record()
        if missing:
            warnings.append(f"The latest record, {missing}, is gone. This is {path}.")
    recorder, playback = Recorder.resume(path)
    if playback.torn:
        warnings.append("The record's last line was torn, and is dropped.")
    for warning in warnings:
        warn(warning)
    return recorder, playback.sitting


def _say_where_it_is(recorder: Recorder, *, named: bool, resumed: bool) -> None:
    if recorder.warning:
        warn(recorder.warning)
    if recorder.problem:
        message = f"{recorder.problem} The last steps are not in the record."
        if named or resumed:
            raise InputError(message)
        warn(message)
    elif recorder.has_file and (named or has_terminal()):
        show(f"Recorded in {printable(str(recorder.path))}; --resume carries on.")
