"""Riichi positions whose right move any primer gives. The seat is South, in the East round."""

import pytest

from mahjong_dice.bots.danger import chances_of_waits
from mahjong_dice.bots.evaluate import evaluate, threats
from mahjong_dice.bots.levels import LEVELS, bot
from mahjong_dice.game.actions import Action, ActionKind
from mahjong_dice.game.kinds import ONE, counts_of, parse_kinds
from mahjong_dice.game.riichi_table import Declaration, RiichiTable
from mahjong_dice.traditions.riichi.shapes import RED_FIVES, waits
from tests.bots.positions import discards, view_of

both_levels = pytest.mark.parametrize("level", LEVELS)
FAR_FROM_READY = "2469m1358p2479s35z"


def kinds(typed):
    return counts_of(set(parse_kinds(typed))) if typed else 0


def riichi_view(hand, *, indicator="3z", east_declared=False, threw="", reds=False, **position):
    """`threw` is South's own discards. A concealed hand may declare wherever it would be ready."""
    view = view_of(hand, **{"rules": "riichi", **position})
    thrown = (kinds(position.get("east_threw")), kinds(threw), 0, 0)
    table = RiichiTable(
        indicators=(4 * parse_kinds(indicator)[0] + 3,),
        red_fives=RED_FIVES if reds else frozenset(),
        declarations=(Declaration(0, double=False) if east_declared else None, None, None, None),
        thrown=thrown,
        barred=thrown,
    )
    choices = view.choices
    if not view.offer and not view.melds:
        ready = (tile for tile in view.tiles if waits(view.counts - ONE[tile // 4], ()))
        choices += tuple(Action(ActionKind.RIICHI, (tile,)) for tile in ready)
    return view._replace(riichi=table, choices=choices)


def declares(action, typed):
    return action.kind == "riichi" and action.tiles[0] // 4 in parse_kinds(typed)


@both_levels
def test_riichi_is_declared_on_the_two_sided_wait_rather_than_the_closed_one(level):
    assert declares(bot(level)(riichi_view("123m789m111p99s457s")), "7s")


@both_levels
def test_a_furiten_wait_is_passed_over_for_a_narrower_one(level):
    # 45s would wait for the 3s that South has thrown; 57s waits for 6s alone.
    position = {"hand": "123m789m111p99s457s", "east_threw": "333s"}
    assert declares(bot(level)(riichi_view(**position)), "7s")
    assert declares(bot(level)(riichi_view(**position, threw="3s")), "4s")


def test_the_basic_bot_breaks_a_furiten_wait_while_there_is_time():
    position = {"hand": "123m789m111p99s12s5p", "threw": "3s"}
    assert discards(bot("basic")(riichi_view(**position)), "12s")
    assert discards(bot("basic")(riichi_view(**position, tiles_left=8)), "5p")


@both_levels
@pytest.mark.parametrize(("honour", "claimed"), [("7", True), ("2", True), ("3", False)])
def test_a_pung_of_honours_is_claimed_only_if_it_is_a_yaku(level, honour, claimed):
    pair = f"{honour}{honour}z"
    view = riichi_view(f"234m78m139p99s4s{pair}", east_threw=f"{honour}z", claim=("pung", pair))
    assert (bot(level)(view).kind == "pung") is claimed


@both_levels
def test_a_chow_that_would_leave_no_yaku_is_passed(level):
    view = riichi_view("13m789m111p99s45s3z", east_threw="2m", claim=("chow", "13m"))
    assert bot(level)(view).kind == "pass"


@both_levels
def test_a_chow_is_claimed_once_the_hand_has_its_yaku(level):
    position = {"melds": ["777z"], "east_threw": "2m", "claim": ("chow", "13m")}
    assert bot(level)(riichi_view("13m789m99s45s3z", **position)).kind == "chow"


@both_levels
def test_an_open_hand_without_a_yaku_turns_to_all_simples(level):
    view = riichi_view("567m45s88s22p79p", melds=["234m"])
    assert discards(bot(level)(view), "9p" if level == "basic" else "79p")
    assert evaluate(view)[0].plan == "All Simples"


@both_levels
def test_the_red_five_is_kept_and_its_plain_copy_thrown(level):
    view = riichi_view("4556m789m123p99s12s", reds=True)
    assert bot(level)(view).tiles == (17,)  # the red one is 16


@both_levels
def test_of_two_lone_winds_the_dora_is_kept(level):
    hand = "123m78m456p99s45s34z"
    assert discards(bot(level)(riichi_view(hand, indicator="3z")), "3z")
    assert discards(bot(level)(riichi_view(hand, indicator="2z")), "4z")


def test_all_simples_is_claimed_for_only_where_an_open_one_counts(tmp_path):
    path = tmp_path / "closed.yaml"
    path.write_text("extends: riichi\nscoring: {open_all_simples: false}")
    position = {"east_threw": "3m", "claim": ("chow", "24m"), "indicator": "7s", "tiles_left": 30}
    hand = "24m678m45p888s22s3z"
    assert bot("strong")(riichi_view(hand, **position)).kind == "chow"
    assert bot("strong")(riichi_view(hand, **position, rules=path)).kind == "pass"


def test_a_poor_hand_folds_with_a_tile_that_the_riichi_has_thrown():
    view = riichi_view(FAR_FROM_READY, east_declared=True, east_threw="5p1z9s6s", tiles_left=56)
    best = evaluate(view)[0]
    assert discards(best.action, "5p9s")
    assert best.plan == "folding"
    assert [threat.seat for threat in threats(view) if threat.has_declared] == ["east"]


def test_the_same_hand_plays_on_when_nobody_has_declared():
    best = evaluate(riichi_view(FAR_FROM_READY, east_threw="5p1z9s6s", tiles_left=56))[0]
    assert best.plan != "folding"


@pytest.mark.parametrize(
    ("east_threw", "safest"),
    [("4p", "1p"), ("333z", "3z"), ("8888m", "9m")],
    ids=["suji", "the last of an honour", "behind a wall"],
)
def test_with_nothing_certain_the_safest_tile_goes(east_threw, safest):
    hand = "24569m1358p2457s" + ("3z" if safest == "3z" else "8s")
    view = riichi_view(hand, east_declared=True, east_threw=east_threw, tiles_left=40)
    assert discards(bot("strong")(view), safest)


def test_a_middle_tile_is_suji_only_with_both_of_its_sides_thrown():
    def chance(barred):
        view = riichi_view(FAR_FROM_READY, east_declared=True, east_threw=barred)
        return chances_of_waits(view)[0, parse_kinds("5p")[0]]

    assert chance("") > chance("2p") > chance("28p") > chance("5p") == 0


def test_a_valuable_ready_hand_pushes_a_dangerous_tile():
    position = {"east_declared": True, "east_threw": "8s2m", "indicator": "7s", "tiles_left": 40}
    best = evaluate(riichi_view("234m567m345p88s45s7p", **position))[0]
    assert best.action.tiles[0] // 4 in parse_kinds("7p")
    assert best.plan != "folding"


def test_a_folding_hand_claims_nothing():
    position = {"east_declared": True, "east_threw": "7z", "claim": ("pung", "77z")}
    view = riichi_view("259m158p2469s377z", tiles_left=40, **position)
    best = evaluate(view)[0]
    assert (best.action.kind, best.plan) == ("pass", "folding")
    assert [threat.seat for threat in threats(view) if threat.has_declared] == ["east"]


def test_the_hint_to_declare_shows_the_waits_and_is_not_too_cheap():
    best = evaluate(riichi_view("123m789m111p99s457s", east_threw="3s"))[0]
    assert declares(best.action, "7s")
    assert (best.missing, best.plan, best.plan_missing) == (1, "riichi", 1)
    assert best.wanted == tuple(zip(parse_kinds("36s"), (3, 4), strict=True))


def test_a_ready_open_hand_is_too_cheap_unless_it_has_a_yaku():
    best = evaluate(riichi_view("111p99s45s3z", melds=["123m", "456m"], tiles_left=6))[0]
    assert best.missing == 1
    assert best.plan_missing != 1 or "self-drawn" in best.plan
    best = evaluate(riichi_view("111p99s45s3z", melds=["123m", "777z"]))[0]
    assert (best.plan, best.plan_missing) == ("Red Dragons", 1)


def test_nine_orphans_abort_the_hand_and_twelve_play_for_thirteen():
    def hint(hand):
        view = riichi_view(hand)
        return evaluate(view._replace(choices=(*view.choices, Action(ActionKind.ABORT))))[0]

    assert hint("1469m159p1469s127z").action.kind == "abort"
    assert hint("159m159p19s123567z").plan == "Thirteen Orphans"
