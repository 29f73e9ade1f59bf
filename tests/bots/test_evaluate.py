"""The evaluator: its promises to callers, its search against a plain one, and play for a place."""

from functools import cache

import numpy as np
import pytest

import mahjong_dice as md
from mahjong_dice.analysis.simulate.plan import match_at
from mahjong_dice.bots.distance import reach
from mahjong_dice.bots.evaluate import Reason, safety, threats, worth
from mahjong_dice.bots.kind_sets import members
from mahjong_dice.bots.ladder import RUNGS
from mahjong_dice.bots.planner import CONCEALED, DRAWN, OPEN
from mahjong_dice.bots.seat import Holding, unseen
from mahjong_dice.bots.waits import value_of_wait
from mahjong_dice.bots.weighing import Weigher
from mahjong_dice.game.actions import Action, ActionKind, Meld
from mahjong_dice.game.kinds import ONE, count, counts_of, parse_kinds
from mahjong_dice.game.match import Match
from mahjong_dice.traditions.hand import next_hand_of
from tests.bots.positions import discards, view_of
from tests.bots.test_levels import play
from tests.bots.test_riichi_positions import FAR_FROM_READY, declares, riichi_view
from tests.bots.test_tabled_positions import south

TRADITIONS = ["mcr", "riichi-online", "hong-kong", "taiwanese"]


@pytest.mark.parametrize("rules", TRADITIONS)
def test_every_choice_is_priced_once_and_the_strong_bot_makes_the_first(rules):
    decisions, result = play(rules, md.bot("basic"), 2)
    for view, _ in decisions[::-3]:
        priced = md.evaluate(view)
        assert sorted(one.action for one in priced) == sorted(view.choices)
        assert priced[0].action == md.bot("strong")(view)
        merits = [one.merit for one in priced]
        assert merits == pytest.approx(sorted(merits, reverse=True))
        for one in priced:
            assert 0 <= one.win <= 1 - one.deal_in
            assert one.deal_in == 0 or one.action.kind in ("discard", "riichi")
    last = next(view for view, action in decisions if action.kind == "win")
    best = md.evaluate(last)[0]
    assert (best.action.kind, best.win, best.missing) == ("win", 1, 0)
    if not result.wins[0].ura_indicators:
        assert best.points == result.changes[last.seat]


@pytest.mark.parametrize("rules", TRADITIONS)
def test_the_tables_agree_with_the_scorer_on_the_likeliest_targets(rules):
    errors = []
    for view, _ in play(rules, md.bot("basic"), 4)[0][::4]:
        weigher = Weigher(view)
        targets = next(iter(weigher.staying(()).values())).targets
        way = CONCEALED if all(meld.source is None for meld in view.melds) else OPEN
        for row in range(0, min(100, len(targets.chance)), 20):
            place = np.flatnonzero(targets.lacks[row])[-1]
            last = int(targets.kinds[row, place])
            counts = counts_of(targets.kinds[row].tolist()) - ONE[last]
            value = value_of_wait(view, Holding(counts, view.melds, 0), last, drawn=True)
            estimates = targets.totals[way, DRAWN, :, row]
            if value.enough and not value.limit:
                errors.append(np.abs(estimates - weigher.planner.total_of(value)).min())
    assert len(errors) > 20
    assert np.mean(np.array(errors) <= 1) > 0.8


def test_the_search_gives_the_chance_that_trying_every_draw_does(tmp_path, monkeypatch):
    """With nobody else winning or discarding anything useful, the race is a game of patience."""
    path = tmp_path / "simple.yaml"
    path.write_text("extends: mcr\nscoring: simple")
    monkeypatch.setattr("mahjong_dice.bots.ladder._WIDTHS", np.zeros(RUNGS))
    monkeypatch.setattr("mahjong_dice.bots.search.DEPTH", 2)  # no draws that only widen the hand
    view = view_of("123m789m23p67s55s12z", rules=path, tiles_left=16)
    weigher = Weigher(view)
    rivals, hidden = weigher.rivals, unseen(view)
    for array in (rivals.hazard, rivals.ending, rivals.risk, rivals.risk_cost, rivals.step_costs):
        array[:] = 0
    rivals.cost[:] = rivals.deal_in[:] = rivals.thrown[:] = rivals.present_cost = 0.0
    rivals.drawn[:] = 1

    @cache
    def chance(counts, turn):
        missing, useful, _ = reach(counts, 4)
        if turn == 4:
            return 0
        staying, gain = chance(counts, turn + 1), 0
        for kind in members(useful):
            more = counts + ONE[kind]
            spare = members(reach(more, 4).spare)
            best = max(chance(more - ONE[one], turn + 1) for one in spare) if missing > 1 else 1
            gain += count(hidden, kind) * (best - staying)
        return staying + gain / (rivals.unseen - turn)

    (east,) = parse_kinds("1z")
    found = weigher.staying(())[east, False].win
    assert found == pytest.approx(chance(view.counts - ONE[east], 0), rel=1e-9)


def test_a_ready_hand_on_the_first_turn_declares_double_riichi():
    hand = md.start_hand(md.deal(rules="riichi", seed=31))
    while hand.turn != "south" or hand.view("south").offer:
        hand = hand.act(md.bot("strong")(hand.view(hand.turn)))
    view = hand.view("south")
    assert view.counts == counts_of(parse_kinds("567m3377p4567789s"))
    assert declares(md.evaluate(view)[0].action, "47s")


@pytest.mark.parametrize(
    ("hand", "indicator", "right"),
    [("33m34577p227889s5z", "7p", "5z"), ("7899p3444577s447z", "4p", "7z9p")],
)
def test_a_lone_dragon_goes_before_a_finished_set(hand, indicator, right):
    assert discards(md.evaluate(riichi_view(hand, indicator=indicator))[0].action, right)


def test_the_tiles_of_every_plan_that_is_as_near_are_wanted():
    best = md.evaluate(view_of("11578m2679p89s113z"))[0]
    assert set(parse_kinds("9m8p7s")) <= {kind for kind, _ in best.wanted}


def test_all_chows_is_nearer_than_pungs_of_lone_winds():
    best = md.evaluate(south("23778m346p2378s12z"))[0]
    assert (best.plan, best.plan_missing) == ("All Chows, concealed and self-drawn", 4)


def test_a_concealed_kong_does_not_stand_in_the_way_of_riichi():
    view = riichi_view("123m1111p99s45678s")
    kong = md.evaluate(view._replace(choices=(*view.choices, _kong(view, "1p"))))[0]
    assert kong.action.kind == "concealed_kong"


def _kong(view, typed):
    tiles = tuple(tile for tile in view.tiles if tile // 4 in parse_kinds(typed))
    return Action(ActionKind.CONCEALED_KONG, tiles)


def test_a_dealt_hand_is_worth_more_the_nearer_and_the_dearer_it_is():
    def dealt(hand, **position):
        return worth(riichi_view(hand, tiles_left=69, **position)._replace(choices=()))

    near = "234m56788p34s67s1z"
    assert dealt("147m258p369s1234z") < 0 < dealt(near) < dealt(near, indicator="7p")


def test_each_reason_for_safety():
    view = riichi_view(FAR_FROM_READY, east_declared=True, east_threw="4p8888m")
    view = view._replace(seen_counts=view.seen_counts + counts_of(parse_kinds("33z")))
    assert [(one.seat, one.ready, one.has_declared) for one in threats(view)] == [("east", 1, True)]
    own, suji, wall, honour, none = (safety(view, kind)[0] for kind in parse_kinds("4p1p9m3z5s"))
    assert [one.reason for one in (own, suji, wall, honour, none)] == list(Reason)
    assert own.deal_in == 0
    assert honour.seen == 3
    assert max(suji.deal_in, wall.deal_in, honour.deal_in) < none.deal_in / 2
    assert safety(riichi_view(FAR_FROM_READY), 0) == ()


def in_the_last_deal(view, scores):
    return view._replace(setting=view.setting._replace(scores=scores, deals_left=1))


def test_in_the_last_deal_a_safe_lead_is_not_risked_but_last_place_fights():
    position = {
        "east_declared": True,
        "east_threw": "8s2m",
        "tiles_left": 40,
        "rules": "riichi-online",
    }
    view = riichi_view("234m567m345p88s46s7p", **position)
    assert md.evaluate(view)[0].missing == 1
    # A self-drawn win would not catch South, but a direct hit would.
    leading = md.evaluate(in_the_last_deal(view, (25_000, 47_000, 14_000, 14_000)))
    trailing = md.evaluate(in_the_last_deal(view, (40_000, 18_000, 20_000, 22_000)))
    assert leading[0].plan == "folding"
    assert leading[0].points < max(one.points for one in leading)
    assert trailing[0].missing == 1


def test_only_a_match_with_a_lead_to_defend_is_played_for_places():
    rules = md.load_rules("riichi")
    opening = md.deal(rules=rules, seed=1)

    def is_for_place(match):
        best = md.evaluate(next_hand_of(match, opening).view("east"))[0]
        return best.merit != best.points

    uneven = (5000, -5000, 1000, -1000)
    assert is_for_place(match_at(rules, 7)._replace(points=uneven))
    assert not is_for_place(match_at(rules, 7))
    assert not is_for_place(Match.begin(rules)._replace(points=uneven))


def test_a_hand_that_cannot_get_dearer_is_worth_what_its_win_pays():
    """Its one han at 30 fu pays 1,000 on a discard, and 1,100 self-drawn."""
    view = riichi_view("4z9s", indicator="1z", melds=["777z", "234m", "678p", "345s"], tiles_left=4)
    best = md.evaluate(view)[0]
    assert 1000 <= best.value <= 1100


def test_a_riichi_does_not_frighten_a_seat_that_has_declared_too():
    def kept_up(east_declared):
        view = riichi_view("234m567m345p88s45s7p", east_declared=east_declared, east_threw="1z")
        return Weigher(view).rivals.calm[0, 0, 0]

    assert kept_up(east_declared=False) < 0.7 < 0.95 < kept_up(east_declared=True)


def test_riichi_on_a_wait_that_is_all_gone_is_priced_and_not_chosen():
    """No 3m is left, and no 1m or 2m to make a pair of, so any win is three tiles away."""
    view = riichi_view("12m111p999p111s77z4z", east_threw="3333m111m222m77z444z")
    priced = md.evaluate(view)
    assert any(one.action.kind == "riichi" for one in priced)
    assert priced[0].action.kind == "discard"


def test_the_widest_wait_is_worth_no_less_than_its_cheapest_win():
    """Thirteen Orphans is 88 fan, and each of the three other seats adds 8."""
    best = md.evaluate(view_of("19m19p19s1234567z5m"))[0]
    assert best.win <= 1
    assert best.value >= 88 + 3 * 8


def with_sets(view, *typed):
    """The view with these pungs laid down by West."""
    kinds = [parse_kinds(one)[0] for one in typed]
    melds = tuple(Meld(ActionKind.PUNG, tuple(range(4 * kind + 1, 4 * kind + 4))) for kind in kinds)
    east, own, west, north = view.shown
    seen = view.seen_counts + 3 * counts_of(kinds)
    return view._replace(shown=(east, own, west._replace(melds=melds), north), seen_counts=seen)


def test_the_third_dragon_is_held_back_from_a_seat_with_the_other_two():
    view = riichi_view("234m456p23678s55m7z", tiles_left=40)
    assert declares(md.evaluate(with_sets(view, "3z", "4z", "1p"))[0].action, "7z")
    assert discards(md.evaluate(with_sets(view, "5z", "6z", "1p"))[0].action, "2345m456p23678s")


def test_a_seat_with_every_set_down_is_a_threat_however_early():
    view = with_sets(south("259m158p2469s3477z", tiles_left=75), "2p", "7p", "5z", "9p")
    assert [threat.seat for threat in threats(view)] == ["west"]


def test_a_guest_wind_is_not_punged_for_a_yaku_that_is_far_off():
    view = riichi_view("1699m257p38s3325z", east_threw="3z", claim=("pung", "33z"), tiles_left=68)
    assert md.evaluate(view)[0].action.kind == "pass"
