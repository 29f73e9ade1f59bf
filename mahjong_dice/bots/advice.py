"""The hint: the strong bot's move, and where it leaves the hand."""

from typing import NamedTuple

from mahjong_dice.bots.kind_sets import copies, members
from mahjong_dice.bots.levels import check_has_choices
from mahjong_dice.bots.seat import after_melding, unseen
from mahjong_dice.bots.styles import style_for
from mahjong_dice.bots.waits import can_win
from mahjong_dice.game.actions import PASS, WIN, Action, ActionKind, Meld
from mahjong_dice.game.kinds import ONE, Counts, count, counts_of
from mahjong_dice.game.play.view import SeatView


class Advice(NamedTuple):
    action: Action
    missing: int
    """The tiles that the hand needs for a complete shape after that move: 1 is ready."""
    helpful: tuple[tuple[int, int], ...]
    """The kinds that the plan wants, or else that bring the hand nearer, with unseen copies."""
    plan: str
    """Such as "Mixed Straight" or "folding". It may be empty."""
    plan_missing: int | None
    """The tiles needed for a win by that plan that meets the minimum."""
    too_cheap: bool
    """The hand is ready, but none of its waits reaches the minimum on a discard."""


def advise(view: SeatView) -> Advice:
    check_has_choices(view)
    if WIN in view.choices:
        return Advice(WIN, 0, (), "", 0, too_cheap=False)
    style = style_for(view.setting.rules.scoring.scorer)
    action, plan, plan_missing, wanted = style.strong(view, 0)
    counts, melds, seen = _after(view, action)
    missing, useful, _ = style.reach(counts, copies(counts) // 3)
    too_cheap = False
    # After a chow or a pung, the waits depend on the discard that is still to be chosen.
    if missing == 1 and copies(counts) % 3 == 1:
        waits = members(useful)
        too_cheap = not any(can_win(view, counts, melds, kind, seen, drawn=False) for kind in waits)
    hidden = unseen(view)
    helpful = [(kind, count(hidden, kind)) for kind in members(wanted or useful)]
    # A claim that completes the shape too cheaply to win must still be followed by a discard.
    return Advice(action, max(missing, 1), tuple(helpful), plan, plan_missing, too_cheap)


def _after(view: SeatView, action: Action) -> tuple[Counts, tuple[Meld, ...], Counts]:
    """The concealed tiles, the melds and the tiles face up."""
    if action == PASS:
        return view.counts, view.melds, view.seen_counts
    if action.kind is ActionKind.DISCARD:
        tile = ONE[action.tiles[0] // 4]
        return view.counts - tile, view.melds, view.seen_counts + tile
    seen = view.seen_counts
    if action.kind is not ActionKind.CONCEALED_KONG:
        seen += counts_of(tile // 4 for tile in action.tiles)
    return *after_melding(view, action), seen
