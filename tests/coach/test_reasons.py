"""What the review says of a choice, in positions whose lesson any primer gives."""

from mahjong_dice.analysis.review.reasons import reasons
from mahjong_dice.bots.evaluate import evaluate
from mahjong_dice.game.actions import PASS
from tests.bots.positions import discards, view_of
from tests.bots.test_evaluate import with_sets
from tests.bots.test_riichi_positions import riichi_view
from tests.bots.test_tabled_positions import south


def remark_on(view, typed):
    """The remark on discarding the `typed` tile, or with none on passing."""
    priced = evaluate(view)
    made = next(one for one in priced if one.action == PASS or discards(one.action, typed))
    return " ".join(reasons(view, made, priced[0]))


def test_a_risk_taken_with_no_win_in_sight_is_told_as_such():
    view = riichi_view("2469m1358p2479s35z", east_declared=True, east_threw="5z", tiles_left=8)
    remark = remark_on(view, "5p")
    assert remark.startswith("East had declared riichi. The 5 dots deals in")
    assert "the white dragon was safe against them" in remark
    assert remark.endswith("there was nothing to risk that for.")


def test_a_claim_that_was_passed_is_told_by_the_tiles_that_it_saves():
    position = {"rules": "taiwanese", "east_threw": "7s", "claim": ("pung", "77s")}
    remark = remark_on(view_of("2357m57889p1112377s", **position), "1z")
    assert remark.startswith("The pung leaves the hand 2 tiles from complete, not 3")


def test_a_narrower_discard_is_told_by_the_tiles_that_help():
    """With 13m and 78m, 2m, 6m and 9m help (12), and so does a pair of any of the four (12)."""
    view = view_of("1378m1235789p", rules="taiwanese", melds=["777z", "555s"])
    assert remark_on(view, "1m").startswith("Discarding the 5 dots leaves 24 tiles that help")


def test_a_dora_that_was_thrown_is_named():
    view = riichi_view("2347m4568p34579s6z", indicator="5z")
    assert "The green dragon was a dora" in remark_on(view, "6z")


def test_late_in_riichi_the_reason_is_to_be_ready_when_the_wall_runs_out():
    position = {"east_declared": True, "east_threw": "2p6m99m", "tiles_left": 7}
    remark = remark_on(riichi_view("357799m234777p45s", **position), "2p")
    assert remark.endswith("is paid, and this one would be a tile from ready.")


def test_a_tile_of_the_suit_that_a_seat_collects_is_told_as_such():
    view = with_sets(south("5567m446p3334556s", tiles_left=20), "9p", "7p", "1p")
    assert "West's sets pointed to a flush of dots, so the 6 dots deals in" in remark_on(view, "6p")
