"""Whole riichi hands, and the distances that the bots steer by."""

from random import Random

import pytest
from mahjong.shanten import Shanten

from benchmarks.smart_agent import smart_agent
from mahjong_dice import bot, deal, simulate, start_hand
from mahjong_dice.bots.distance import reach
from mahjong_dice.bots.evaluate import evaluate, threats
from mahjong_dice.bots.kind_sets import held_once, members
from mahjong_dice.bots.riichi.routes import any_shape, seven_pairs
from mahjong_dice.bots.suits import Use
from mahjong_dice.dice.winds import WINDS
from mahjong_dice.game.kinds import ONE, count, counts_of, parse_kinds

OPTIONS = ["red_fives: true, aborted_hands: true", "open_all_simples: false", "minimum: 2"]


def test_the_distance_is_the_mahjong_packages_shanten_plus_one():
    random = Random(1)
    for _ in range(300):
        # Few kinds make for pairs and pungs.
        kinds = random.sample(range(34), random.choice([8, 12, 34]))
        counts = counts_of(random.sample(kinds * 3, random.choice([13, 14])))
        tiles = [count(counts, kind) for kind in range(34)]
        assert any_shape(counts, 4).missing == Shanten().calculate_shanten(tiles) + 1


def test_useful_and_spare_tiles_for_seven_pairs_are_those_that_trying_each_finds():
    random = Random(2)
    for _ in range(200):
        counts = counts_of(random.sample([*range(random.randint(4, 12))] * 4, 13))
        missing, useful, spare = seven_pairs(counts)
        for kind in range(34):
            if count(counts, kind) < 4:
                is_nearer = seven_pairs(counts + ONE[kind]).missing < missing
                assert is_nearer == bool(useful & ONE[kind])
        for kind in members(held_once(counts)):
            assert (seven_pairs(counts - ONE[kind]).missing == missing) == bool(spare & ONE[kind])


def test_all_simples_cannot_be_finished_with_a_terminal():
    uses = (Use.SIMPLES, Use.SIMPLES, Use.SIMPLES, Use.NOTHING)
    missing, useful, _ = reach(counts_of(parse_kinds("23m55p")), 1, uses)
    assert (missing, members(useful)) == (1, list(parse_kinds("4m")))


@pytest.mark.parametrize("options", OPTIONS)
def test_after_odd_play_moves_are_legal_and_blind_to_the_broken_wall(options, tmp_path):
    path = tmp_path / "club.yaml"
    path.write_text(f"extends: riichi-club\nscoring: {{{options}}}")
    random, basic = Random(options), bot("basic")
    for seed in range(2):
        hand = start_hand(deal(rules=path, seed=seed))
        while hand.result is None:
            view = hand.view(hand.turn)
            moved = view._replace(setting=view.setting._replace(broken_wall=random.choice(WINDS)))
            best, action = evaluate(view)[0], basic(view)
            assert best.action in view.choices
            assert action in view.choices
            assert (evaluate(moved)[0], basic(moved)) == (best, action)
            assert threats(moved) == threats(view)
            is_odd = random.random() < (0.5 if view.offer else 0.1)
            hand = hand.act(random.choice(view.choices) if is_odd else best.action)


def test_basic_bots_win_most_hands():
    result = simulate(rules="riichi", hands=40, bots="basic", seed=1, jobs=1)
    assert sum(player.win_rate for player in result.players) > 0.7


def test_jansous_agents_win_most_hands_at_our_table():
    bots = [smart_agent(seed) for seed in range(4)]
    result = simulate(rules="riichi", hands=8, bots=bots, seed=1)
    assert sum(player.win_rate for player in result.players) > 0.5
