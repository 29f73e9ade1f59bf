"""What a ready hand waits for in any tradition, and what each tile would be worth."""

from typing import NamedTuple

from mahjong_dice.bots.seat import Holding
from mahjong_dice.bots.waits import value_of_wait
from mahjong_dice.game.kinds import count, counts_in_play, kind_of
from mahjong_dice.game.tradition import worth_words
from mahjong_dice.game.view import SeatView
from mahjong_dice.table.playing.notes import waited_tiles, why_furiten


class Wait(NamedTuple):
    tile: int
    """A tile of the kind that completes the hand; never a red five."""
    unseen: int
    worth: str
    """What the hand is then worth in words, or what keeps it from winning."""
    wins_on_a_discard: bool


def waits_of(view: SeatView) -> list[Wait]:
    """The waits of a seat between its turns. There are none unless it is ready."""
    tradition, in_play = view.setting.tradition, counts_in_play(view.setting.rules)
    holding, waits = Holding(view.counts, view.melds, view.seen_counts), []
    is_furiten = bool(why_furiten(view))
    one_yaku_wins = view.riichi is not None and view.setting.rules.scoring.minimum <= 1
    for tile in waited_tiles(view):
        kind = kind_of(tile)
        value = value_of_wait(view, holding, kind, drawn=False)
        is_passed = bool(count(view.passed, kind))
        wins = value.enough and not is_furiten and not is_passed
        if wins:
            worth = worth_words(value.total, tradition.unit, value.fu, value.limit)
        elif not value_of_wait(view, holding, kind, drawn=True).enough:
            worth = "no yaku: it cannot win" if one_yaku_wins else f"needs {tradition.requirement}"
        elif is_furiten:
            worth = "furiten: only by drawing"
        elif value.enough:
            worth = "a win was let pass: only by drawing"
        else:
            worth = "no yaku: only by drawing" if one_yaku_wins else "only by drawing"
        unseen = max(count(in_play - view.counts, kind) - count(view.seen_counts, kind), 0)
        waits.append(Wait(tile, unseen, worth, wins))
    return waits


def waits_by_hindrance(view: SeatView) -> dict[str, list[int]]:
    """The waits by what keeps them from winning on a discard. Those that can win come last."""
    groups: dict[str, list[int]] = {}
    for wait in sorted(waits_of(view), key=lambda wait: wait.wins_on_a_discard):
        groups.setdefault("" if wait.wins_on_a_discard else wait.worth, []).append(wait.tile)
    return groups
