"""Hong Kong and Taiwanese positions whose right move follows from the table of values."""

import pytest

from mahjong_dice.bots.evaluate import evaluate
from mahjong_dice.bots.levels import LEVELS, bot
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.kinds import parse_kinds
from mahjong_dice.game.position import Shown
from tests.bots.positions import discards, view_of

both_levels = pytest.mark.parametrize("level", LEVELS)
OWN_FLOWER, OWN_SEASON, OTHER_FLOWER = 137, 141, 136


@pytest.fixture
def club(tmp_path):
    def write(scoring, preset="hong-kong"):
        path = tmp_path / "club.yaml"
        path.write_text(f"extends: {preset}\nscoring: {scoring}")
        return path

    return write


def south(hand, *, rules="hong-kong", flowers=(OTHER_FLOWER,), **position):
    """By default it has a flower that is not its own, and so no faan for flowers."""
    view = view_of(hand, rules=rules, **position)
    east, own, *others = view.shown
    return view._replace(shown=(east, own._replace(flowers=flowers), *others))


@both_levels
def test_a_claim_is_made_only_if_the_hand_can_still_reach_the_minimum(level, club):
    position = {"melds": ["123m"], "east_threw": "8p", "claim": ("pung", "88p")}
    hand = "88p46s99s567p1z"
    assert bot(level)(south(hand, **position)).kind == "pass"
    assert bot(level)(south(hand, **position, rules=club("{minimum: 0}"))).kind == "pung"


@both_levels
def test_a_ready_hand_worth_nothing_is_broken_up_for_a_half_flush(level):
    view = south("78s22z34z23p", melds=["123s", "456s"])
    assert discards(bot(level)(view), "23p")
    view = south("78s22z3z234p", melds=["123s", "456s"])
    assert discards(bot(level)(view), "234p")


@both_levels
def test_flowers_count_towards_the_minimum_where_the_table_says_so(level, club):
    # Two flowers of its own and the dragons are 3 faan. Without them it needs the Half Flush.
    position = {"melds": ["123s", "777z"], "flowers": (OWN_FLOWER, OWN_SEASON)}
    assert discards(bot(level)(south("78s33z4z234p", **position)), "4z")
    strict = club("{flowers_in_minimum: false}")
    assert discards(bot(level)(south("78s33z4z234p", **position, rules=strict)), "234p")


@both_levels
def test_five_faan_need_more_than_a_half_flush(level, club):
    position = {"hand": "12235789s5s33z", "melds": ["456s"]}
    assert discards(bot("basic")(south(**position)), "2s")
    assert discards(bot(level)(south(**position, rules=club("{minimum: 5}"))), "3z")


@both_levels
def test_seven_pairs_are_kept_only_where_they_count(level, club):
    position = {"hand": "1199m2288p33s114z", "east_threw": "9m", "claim": ("pung", "99m")}
    assert bot(level)(south(**position)).kind == "pung"
    pairs = club("{values: {seven pairs: 4}}")
    assert bot(level)(south(**position, rules=pairs)).kind == "pass"


@both_levels
@pytest.mark.parametrize(("own", "other"), [("3z", "2z"), ("2z", "3z")])
def test_the_wind_that_the_break_gave_is_kept(level, own, other):
    view = south("123456m456p23789s9p23z", rules="taiwanese")
    wind = Wind.WEST if own == "3z" else Wind.SOUTH
    winds = tuple(Wind)[wind.turn - 1 :] + tuple(Wind)[: wind.turn - 1]
    view = view._replace(setting=view.setting._replace(seat_winds=winds))
    assert not discards(bot(level)(view), own)
    assert discards(bot(level)(view), f"9p{other}")


@both_levels
def test_sixteen_tiles_are_made_ready(level):
    assert discards(bot(level)(south("123456m456p23789s99p3z", rules="taiwanese")), "3z")


def test_strong_takes_the_wait_whose_tiles_are_left():
    view = south("123456m456p99p357s", rules="taiwanese", melds=["222z"], east_threw="444s")
    assert discards(bot("strong")(view), "3s")
    view = south("123456m456p99p357s", rules="taiwanese", melds=["222z"], east_threw="666s")
    assert discards(bot("strong")(view), "7s")


@pytest.mark.parametrize(
    ("rules", "hand"), [("hong-kong", "1456m2589p1258s15z"), ("taiwanese", "14569m12589p12589s15z")]
)
def test_a_hopeless_hand_is_folded_with_a_tile_that_all_have_thrown(rules, hand):
    view = south(hand, rules=rules, east_threw="555m", tiles_left=3)
    thrown = [Shown((), (), (tile,)) for tile in view.shown[0].discards]
    best = evaluate(view._replace(shown=(thrown[0], view.shown[1], *thrown[1:])))[0]
    assert discards(best.action, "5m")
    assert (best.plan, best.plan_missing) == ("folding", None)


def test_the_hint_names_the_plan_and_its_tiles():
    best = evaluate(south("12378s22z4z9m5p9s", melds=["456s"]))[0]
    assert discards(best.action, "9m5p")
    assert (best.plan, best.plan_missing) == ("Half Flush", 2)
    assert set(parse_kinds("24z")) <= set(dict(best.wanted)) <= set(range(18, 34))


def test_the_hint_for_a_ready_hand():
    best = evaluate(south("12378s33z9m", melds=["456s", "777z"], east_threw="9s"))[0]
    six, nine = parse_kinds("69s")
    assert (best.missing, best.plan, best.plan_missing) == (1, "Half Flush", 1)
    assert best.wanted == ((six, 3), (nine, 3))


@pytest.mark.parametrize(
    ("flowers", "plan"),
    [
        ((OWN_FLOWER, OWN_SEASON), "Dragon Pung"),
        ((OWN_FLOWER,), "Dragon Pung, self-drawn"),
    ],
)
def test_the_hint_counts_flowers_before_it_calls_a_hand_too_cheap(flowers, plan):
    best = evaluate(south("78s33z4z", melds=["123m", "456p", "777z"], flowers=flowers))[0]
    assert discards(best.action, "4z")
    assert (best.missing, best.plan, best.plan_missing) == (1, plan, 1)


@pytest.mark.parametrize(
    ("preset", "pattern", "hand"),
    [
        ("hong-kong", "Seven Pairs", "1199m2288p335s114z"),
        ("taiwanese", "Eight Pairs", "1199m2288p335s111334z"),
    ],
)
def test_the_hint_knows_the_shapes_that_a_club_allows(club, preset, pattern, hand):
    best = evaluate(south(hand, rules=club(f"{{values: {{{pattern}: 8}}}}", preset)))[0]
    assert (best.missing, best.plan, best.plan_missing) == (1, pattern, 1)
    assert evaluate(south(hand, rules=preset))[0].missing > 1


@pytest.mark.parametrize(
    ("hand", "melds", "threw", "claim", "is_made"),
    [
        ("2357m57889p1112377s", [], "7s", ("pung", "77s"), True),  # from three tiles to two
        ("78m12356789p", ["777z", "555s"], "4p", ("chow", "56p"), True),  # from two to ready
        ("3456m1145689p7899s2z", [], "6m", ("chow", "45m"), False),  # it only swaps 345 for 456
    ],
)
def test_in_a_race_a_claim_is_made_if_it_saves_a_tile(hand, melds, threw, claim, is_made):
    position = {"melds": melds, "east_threw": threw, "claim": claim, "tiles_left": 40}
    best = evaluate(south(hand, rules="taiwanese", **position))[0]
    assert (best.action.kind != "pass") is is_made


def test_a_ready_hand_that_can_never_reach_the_minimum_is_told_to_play_safe():
    """All Chows and a self-drawn win would make 2 faan of the 3."""
    assert evaluate(south("456p678s234s99p", melds=["123m"]))[0].plan == "folding"
