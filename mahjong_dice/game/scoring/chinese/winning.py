"""Fans for how the winning tile came, and for the place that it filled."""

from mahjong_dice.game.kinds import ONE
from mahjong_dice.game.scoring.chinese import fans
from mahjong_dice.game.scoring.chinese.fans import Fan
from mahjong_dice.game.scoring.chinese.readings import Reading, has_other_wait
from mahjong_dice.game.scoring.tradition import WinningHand


def occasion_fans(hand: WinningHand, claimed_sets: int) -> list[Fan]:
    found = []
    if hand.discarder is None:
        found.append(fans.SELF_DRAWN)
        if not claimed_sets:
            found.append(fans.FULLY_CONCEALED_HAND)
        if hand.last_of_wall:
            found.append(fans.LAST_TILE_DRAW)
        if hand.after_kong:
            found.append(fans.REPLACEMENT_TILE)
    else:
        if not claimed_sets:
            found.append(fans.CONCEALED_HAND)
        if claimed_sets == 4:
            found.append(fans.MELDED_HAND)
        if hand.last_of_wall:
            found.append(fans.LAST_TILE_CLAIM)
        if hand.robs_kong:
            found.append(fans.ROBBING_THE_KONG)
    if hand.last_of_kind:
        found.append(fans.LAST_TILE)
    return found


def wait_fans(hand: WinningHand, reading: Reading) -> list[Fan]:
    """One fan at most, and only if no other kind would have won."""
    fan = _place_filled(hand.kind, reading)
    fixed = len(hand.melds) + (3 if reading.knitted else 0)
    if fan is None or has_other_wait(hand.concealed - reading.knitted, fixed, hand.kind):
        return []
    return [fan]


def _place_filled(kind: int, reading: Reading) -> Fan | None:
    rank = kind % 9 + 1
    if (rank == 3 and kind - 2 in reading.chows) or (rank == 7 and kind in reading.chows):
        return fans.EDGE_WAIT
    if kind - 1 in reading.chows:
        return fans.CLOSED_WAIT
    return fans.SINGLE_WAIT if kind == reading.pair else None


def discard_made_a_pung(hand: WinningHand, reading: Reading) -> bool:
    """Such a pung is not concealed. The winning tile is read into another set where it can be."""
    kind = hand.kind
    if hand.discarder is None or kind not in reading.pungs or ONE[kind] & reading.knitted:
        return False
    return not any(start <= kind <= start + 2 for start in reading.chows)
