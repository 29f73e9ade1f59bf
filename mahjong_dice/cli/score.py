from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from mahjong_dice.cli.options import JsonOption, RulesOption
from mahjong_dice.cli.output import show, show_json
from mahjong_dice.errors import OPTION_SPELLING
from mahjong_dice.game.scoring import call
from mahjong_dice.game.scoring.report import score_report
from mahjong_dice.rules.loading import DEFAULT

app = typer.Typer()

_FLAG_NAMES = {"discarder": "from", "melds": "meld", "concealed_kongs": "concealed_kong"}


@app.command(epilog="Example: mahjong-dice score 123m456p78s11z --win 9s --meld 777z --from west")
def score(
    hand: Annotated[
        str,
        typer.Argument(
            metavar="HAND",
            help="The concealed tiles, without the winning one. m is characters, p dots and s "
            "bamboo; 1z to 7z are East, South, West, North, white, green and red.",
        ),
    ],
    win: Annotated[str, typer.Option(metavar="TILE", help="The winning tile.")],
    melds: Annotated[
        list[str] | None,
        typer.Option("--meld", metavar="SET", help="A claimed chow, pung or kong. Repeatable."),
    ] = None,
    concealed_kongs: Annotated[
        list[str] | None,
        typer.Option("--concealed-kong", metavar="SET", help="A concealed kong. Repeatable."),
    ] = None,
    discarder: Annotated[
        str | None,
        typer.Option("--from", metavar="SEAT", help="Who discarded it. Default: self-drawn."),
    ] = None,
    seat: Annotated[str, typer.Option("--seat", metavar="SEAT", help="The winner.")] = "east",
    prevailing: Annotated[str, typer.Option(metavar="WIND", help="The round's wind.")] = "east",
    flowers: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBERS", help="Flowers 1 to 4 and seasons 5 to 8, as in 1,6."),
    ] = None,
    last_of_wall: Annotated[
        bool, typer.Option("--last-of-wall", help="No tile was left to draw.")
    ] = False,
    after_kong: Annotated[
        bool, typer.Option("--after-kong", help="The tile was a kong's replacement.")
    ] = False,
    robs_kong: Annotated[
        bool, typer.Option("--robs-kong", help="The --from seat was adding the tile to a pung.")
    ] = False,
    last_of_kind: Annotated[
        bool, typer.Option("--last-of-kind", help="The tile's other three lay face up.")
    ] = False,
    broken_wall: Annotated[
        str | None,
        typer.Option(metavar="SEAT", help="Whose wall was broken, for wareme or scoring winds."),
    ] = None,
    rules: RulesOption = DEFAULT,
    as_json: JsonOption = False,
) -> None:
    """Value a winning hand, pattern by pattern."""
    with _own_flag_names():
        result = call.score(
            hand,
            win,
            rules,
            melds=melds or (),
            concealed_kongs=concealed_kongs or (),
            seat=seat,
            prevailing=prevailing,
            discarder=discarder,
            flowers=",".join(flowers or ()),
            last_of_wall=last_of_wall,
            after_kong=after_kong,
            robs_kong=robs_kong,
            last_of_kind=last_of_kind,
            broken_wall=broken_wall,
        )
    if as_json:
        show_json(result.to_json())
    else:
        show(score_report(result))


@contextmanager
def _own_flag_names() -> Iterator[None]:
    """Have messages name the flags that are not called what the call's arguments are."""
    as_flag = OPTION_SPELLING.get()
    usual = OPTION_SPELLING.set(lambda name, value: as_flag(_FLAG_NAMES.get(name, name), value))
    try:
        yield
    finally:
        OPTION_SPELLING.reset(usual)
