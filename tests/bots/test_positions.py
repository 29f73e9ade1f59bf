"""Positions whose right move can be worked out from the table of fans."""

import pytest

from benchmarks.greedy import greedy
from mahjong_dice.bots.evaluate import evaluate
from mahjong_dice.bots.levels import LEVELS, bot
from mahjong_dice.game.kinds import parse_kinds
from tests.bots.positions import discards, view_of

both_levels = pytest.mark.parametrize("level", LEVELS)


@pytest.fixture
def simple(tmp_path):
    path = tmp_path / "simple.yaml"
    path.write_text("extends: mcr\nscoring: simple")
    return path


@both_levels
def test_a_chow_that_makes_a_mixed_straight_ready_is_claimed(level):
    view = view_of("13m456p789s23s99p7z", east_threw="2m", claim=("chow", "13m"))
    assert bot(level)(view).kind == "chow"
    assert greedy(0)(view).kind == "pass"


@both_levels
def test_the_last_copy_of_a_tile_that_the_plan_needs_is_claimed(level):
    view = view_of("13m456p789s23s99p7z", east_threw="2222m", claim=("chow", "13m"))
    assert bot(level)(view).kind == "chow"


@both_levels
def test_a_pung_that_leads_to_no_fan_is_claimed_only_where_any_hand_wins(level, simple):
    # The pung makes the hand ready, but with no way to Mixed Shifted Chows and All Chows.
    position = {"hand": "234m345p46s78m88p1z", "east_threw": "8p", "claim": ("pung", "88p")}
    assert bot(level)(view_of(**position)).kind == "pass"
    position["hand"] = "234m345p46s99m88p1z"
    assert bot(level)(view_of(**position, rules=simple)).kind == "pung"


@both_levels
def test_a_dragon_is_punged_for_a_half_flush(level):
    view = view_of("123567s89s9m33z77z", east_threw="7z", claim=("pung", "77z"))
    assert bot(level)(view).kind == "pung"


@both_levels
def test_a_narrow_wait_worth_8_is_better_than_a_wide_one_worth_less(level):
    # 79 waits on the 8 for a Mixed Straight. 67 waits on 5 and 8, for next to nothing.
    view = view_of("88m456p679s", melds=["123m", "222p"])
    assert discards(bot(level)(view), "6s")
    assert discards(greedy(0)(view), "9s")


@both_levels
def test_a_plan_is_dropped_when_its_tile_is_gone(level):
    # With no 8 of bamboo left, 456 of bamboo makes the Mixed Triple Chow.
    view = view_of("123456m456p4579s3z", east_threw="8888s")
    assert discards(bot(level)(view), "79s3z")


@both_levels
def test_seven_pairs_are_kept(level):
    assert discards(bot(level)(view_of("1199m2288p337s114z")), "7s4z")


def test_strong_plays_for_the_knitted_hand():
    best = evaluate(view_of("147m258p35s123456z"))[0]
    assert discards(best.action, "5s")
    assert "Knitted" in best.plan


@pytest.mark.parametrize("rules", ["mcr", "simple"])
def test_a_hopeless_hand_is_folded_with_the_tile_that_just_passed(rules, simple):
    rules = simple if rules == "simple" else rules
    threw = "999m111p999s223344667z5m"
    best = evaluate(view_of("1456m2589p1258s15z", rules=rules, east_threw=threw, tiles_left=3))[0]
    assert discards(best.action, "5m")
    assert (best.plan, best.plan_missing) == ("folding", None)


def test_the_hint_for_a_ready_hand():
    best = evaluate(view_of("123m456p789s23s99p7z", east_threw="4s"))[0]
    assert discards(best.action, "7z")
    one, four = parse_kinds("14s")
    assert (best.missing, best.plan, best.plan_missing) == (1, "Mixed Straight", 1)
    assert best.wanted == ((one, 4), (four, 3))


def test_the_hint_says_when_a_ready_hand_is_too_cheap():
    # Either wait scores No Honors and little else, and the pung would be no better.
    view = view_of("34m567p88s", melds=["222p", "789m"], east_threw="8s", claim=("pung", "88s"))
    best = evaluate(view._replace(tiles_left=1))[0]
    assert (best.action.kind, best.missing) == ("pass", 1)
    assert best.plan_missing != 1 or "self-drawn" in best.plan


def test_the_hint_where_any_hand_wins(simple):
    best = evaluate(view_of("123m567m345p23s99s7z", rules=simple))[0]
    assert discards(best.action, "7z")
    assert [kind for kind, _ in best.wanted] == list(parse_kinds("14s"))
    assert (best.missing, best.plan, best.plan_missing) == (1, "", 1)
