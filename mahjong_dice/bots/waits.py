"""What a ready hand's waits are worth, by the tradition's own scorer."""

from functools import lru_cache

from mahjong_dice.game.actions import Meld
from mahjong_dice.game.kinds import Counts, count
from mahjong_dice.game.play.view import SeatView
from mahjong_dice.game.scoring.tradition import Tradition, WinningHand


def can_win(
    view: SeatView, counts: Counts, melds: tuple[Meld, ...], kind: int, seen: Counts, *, drawn: bool
) -> bool:
    """Whether `kind`, which completes the hand, meets the minimum when drawn or when claimed.

    `seen` is what will lie face up while the hand waits.
    """
    setting, turn = view.setting, view.seat.turn
    hand = WinningHand(
        counts,
        kind,
        melds,
        view.seat,
        setting.seat_winds[turn],
        setting.prevailing,
        discarder=None if drawn else setting.players[turn - 1],
        last_of_kind=count(seen, kind) == 3,
    )
    return _is_enough(setting.tradition, hand)


@lru_cache(maxsize=1 << 10)
def _is_enough(tradition: Tradition, hand: WinningHand) -> bool:
    """A waiting hand asks the same thing turn after turn."""
    return tradition.value(hand).enough
