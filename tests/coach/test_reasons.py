"""What the review says of a choice, in positions whose lesson any primer gives."""

from mahjong_dice.analysis.review.reasons import reasons
from mahjong_dice.bots.evaluate import evaluate
from mahjong_dice.game.actions import PASS
from tests.bots.positions import discards, view_of
from tests.bots.test_riichi_positions import riichi_view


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
