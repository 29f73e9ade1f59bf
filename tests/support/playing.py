"""Controllers in the middle of a hand."""

from mahjong_dice import deal
from mahjong_dice.game.scoring.notation import parse_kinds
from mahjong_dice.sitting import events
from mahjong_dice.sitting.state import Due
from tests.support.sittings import new_controller

# Self-drawn and concealed, it is worth 4, and 1 for the pung of nines.
READY_BUT_CHEAP = {"east": "123m567m345p999s11z"}
# Three in a row of 123, 456 and 789 in one suit are worth 16.
WINNING = {"east": "123456789m345p11z"}


def at_users_turn(rules, seed=7):
    controller = new_controller(rules, seed=seed)
    controller.play_next_hand()
    while not controller.awaits_user:
        controller.step()
    return controller


def finish(controller):
    while controller.state.due is Due.MOVE:
        controller.step_by_chance()


def rigged(**hands):
    """The user sits East under mcr, and each seat named is dealt those tiles."""
    places = deal(rules="mcr", throws="1 1 1 1", wall=range(144)).deal.dealt
    spare, wall = list(range(144)), {}
    for seat, typed in hands.items():
        for place, kind in zip(places[seat], parse_kinds(typed), strict=True):
            wall[place] = next(tile for tile in spare if tile // 4 == kind)
            spare.remove(wall[place])
    standing = [wall[place] if place in wall else spare.pop(0) for place in range(144)]
    controller = new_controller("mcr")
    controller.keep_seats()
    controller.answer_throw("1 1 1 1")
    controller.sitting.do(events.PlayBegan(wall=standing))
    controller.recap()
    return controller
