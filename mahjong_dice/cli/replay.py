from typing import Annotated

import typer

from mahjong_dice.cli import options
from mahjong_dice.cli.output import has_terminal, show, show_json, warn
from mahjong_dice.fairness.report.odds import table_name
from mahjong_dice.render.layout import heading
from mahjong_dice.sitting.narration import scene_sentence
from mahjong_dice.sitting.records import Playback, open_record
from mahjong_dice.sitting.report import play_and_tell, sitting_json, tallies_of, tally_report
from mahjong_dice.storage.disk import user_path

app = typer.Typer()


@app.command(epilog="Example: mahjong-dice replay evening.jsonl")
def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record that 'play' wrote.")],
    plain: options.PlainOption = False,
    as_json: options.JsonOption = False,
    ascii_only: options.AsciiOption = False,
    animation: options.AnimationOption = True,
) -> None:
    """Step through a recorded sitting."""
    path = user_path(file)
    with open_record(path) as record:
        # A first reading finds any damage before anything is shown.
        whole = Playback(record, path)
        whole.finish()
    if whole.torn:
        warn("The record's last line is torn, and is left out.")
    if as_json:
        show_json(sitting_json(whole.sitting))
        return
    with open_record(path) as record:
        playback = Playback(record, path)
        if plain or not has_terminal():
            _narrate(playback, ascii_only)
        else:
            from mahjong_dice.tui.app import TableApp

            script = playback.events()
            table = TableApp(playback.sitting, script, ascii_only=ascii_only, animation=animation)
            table.run()
            raise typer.Exit(table.return_code or 0)


def _narrate(playback: Playback, ascii_only: bool) -> None:
    sitting = playback.sitting
    title = heading(f"{table_name(sitting.state.tally.odds)}, seed {sitting.seed}")
    show(title, "", scene_sentence(sitting.state))
    for event in playback.events():
        show(*play_and_tell(sitting, event))
    for tally in tallies_of(sitting.state):
        show("", tally_report(tally), ascii_only=ascii_only)
