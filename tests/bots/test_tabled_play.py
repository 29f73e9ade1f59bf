"""Whole Hong Kong and Taiwanese hands, under the presets and under clubs' tables."""

from random import Random

import pytest

from mahjong_dice import load_rules
from mahjong_dice.bots.evaluate import evaluate
from mahjong_dice.bots.levels import LEVELS, bot
from tests.bots.test_levels import play

CLUBS = {
    "hong kong": "extends: hong-kong",
    "no minimum": "extends: hong-kong\nscoring: {minimum: 0, values: {seven pairs: 4}}",
    "five faan": "extends: hong-kong\nscoring: {minimum: 5, flowers_in_minimum: false}",
    "limit hands only": "extends: hong-kong\nscoring: {minimum: 13}",
    "no flushes": "extends: hong-kong\nscoring: {values: {half flush: 0, full flush: 0}}",
    "everybody pays": "extends: hong-kong\nscoring: {minimum: 1, shares: {others: 1}}",
    "taiwanese": "extends: taiwanese",
    "two tai": "extends: taiwanese\nscoring: {minimum: 2, limit: 8, values: {eight pairs: 8}}",
    "no base": "extends: taiwanese\nscoring: {base: 0, values: {any wind: 1, any flower: 1}}",
}


def club(tmp_path, name):
    path = tmp_path / "club.yaml"
    path.write_text(CLUBS[name])
    return load_rules(path)


@pytest.mark.parametrize("name", CLUBS)
def test_bots_and_hints_can_take_over_from_reckless_play(tmp_path, name):
    random, basic = Random(name), bot("basic")

    def reckless(view):
        melding = [choice for choice in view.choices if choice.kind not in ("discard", "pass")]
        return random.choice(melding or view.choices) if view.seat.turn % 2 else basic(view)

    for view, _ in play(club(tmp_path, name), reckless, 3)[0][::3]:
        best = evaluate(view)[0]
        assert basic(view) in view.choices
        assert best.action in view.choices
        assert best.plan_missing is None or best.plan_missing >= best.missing
        assert all(0 <= unseen <= 4 for _, unseen in best.wanted + best.useful)


@pytest.mark.parametrize("rules", ["hong-kong", "taiwanese"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_only_on_the_seed_and_the_view(rules, level):
    for view, action in reversed(play(rules, bot(level, seed=5), 1)[0][::3]):
        assert bot(level, seed=5)(view) == action


@pytest.mark.parametrize("name", ["hong kong", "no flushes", "taiwanese", "two tai"])
def test_four_basic_bots_win_most_hands(tmp_path, name):
    rules = club(tmp_path, name)
    assert sum(bool(play(rules, bot("basic"), seed)[1].wins) for seed in range(16)) > 8
