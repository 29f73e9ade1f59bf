"""What holds for every bot, under every rule that is played out."""

import pickle
import subprocess
import sys
from random import Random

import pytest

from mahjong_dice import InputError, deal, load_rules, start_hand
from mahjong_dice.bots.evaluate import evaluate
from mahjong_dice.bots.levels import LEVELS, bot
from mahjong_dice.game.actions import WIN

RULES = {
    "mcr": "extends: mcr",
    "no minimum": "extends: mcr\nscoring: {scorer: chinese official, minimum: 0}",
    "high minimum": "extends: mcr\nscoring: {scorer: chinese official, minimum: 88}",
    "simple": "extends: mcr\nscoring: simple",
    "three seats": "extends: sanma\nscoring: simple",
    "sixteen tiles": "extends: taiwanese\nscoring: simple",
}


@pytest.fixture(params=RULES)
def rules(request, tmp_path):
    path = tmp_path / "house.yaml"
    path.write_text(RULES[request.param])
    return load_rules(path)


def play(rules, player, seed):
    """Each view with the move made, and the result."""
    hand, decisions = start_hand(deal(rules=rules, seed=seed)), []
    while hand.result is None:
        view = hand.view(hand.turn)
        decisions.append((view, player(view)))
        hand = hand.act(decisions[-1][1])
    return decisions, hand.result


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_makes_legal_moves_and_takes_a_win(rules, level):
    for seed in range(2):
        for view, action in play(rules, bot(level, seed), seed)[0]:
            assert action in view.choices
            assert action == WIN or WIN not in view.choices


def test_bots_and_hints_can_take_over_from_reckless_play(rules):
    random = Random(0)

    def reckless(view):
        melding = [choice for choice in view.choices if choice.kind not in ("discard", "pass")]
        return random.choice(melding or view.choices)

    for view, _ in play(rules, reckless, 3)[0]:
        assert bot("basic")(view) in view.choices
        best = evaluate(view)[0]
        assert best.action == bot("strong")(view)
        assert best.action in view.choices
        assert best.plan_missing is None or best.plan_missing >= best.missing
        assert all(0 <= unseen <= 4 for _, unseen in best.wanted + best.useful)


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_only_on_the_seed_and_the_view(level):
    decisions = play("mcr", bot(level, seed=5), 1)[0]
    again = pickle.loads(pickle.dumps(bot(level, seed=5)))
    for view, action in reversed(decisions):
        assert again(view) == action


def test_the_seed_chooses_among_equal_moves():
    views = [view for view, _ in play("mcr", bot("basic"), 1)[0]]
    assert [*map(bot("basic", 1), views)] != [*map(bot("basic", 2), views)]


def test_four_basic_bots_win_most_hands():
    assert sum(bool(play("mcr", bot("basic"), seed)[1].wins) for seed in range(20)) > 15


def test_a_level_in_any_letter_case():
    assert bot("STRONG", 1) == bot("strong", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["strnog"], "Did you mean 'strong'"),
        (["expert"], "Use basic or strong"),
        ([3], "takes 'basic' or 'strong'"),
        (["basic", -1], "A seed is a whole number"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        bot(*arguments)


@pytest.mark.parametrize("ask", [bot("basic"), evaluate], ids=["bot", "evaluate"])
def test_a_view_with_nothing_to_decide(ask):
    hand = start_hand(deal(rules="mcr", seed=1))
    with pytest.raises(InputError, match="South has nothing to decide"):
        ask(hand.view("south"))
    with pytest.raises(InputError, match=r"hand\.view"):
        ask(hand)


def test_naming_a_bot_loads_no_tables():
    script = (
        "import sys; from mahjong_dice.bots.levels import bot; bot('strong');"
        "assert not {'numpy', 'mahjong_dice.bots.chinese'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
