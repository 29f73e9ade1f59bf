from pathlib import Path

import pytest

from mahjong_dice import InputError, Wind, load_dice, load_rules
from mahjong_dice.sitting.events import MovedOn
from mahjong_dice.sitting.state import Due
from mahjong_dice.sitting.view import Question
from tests.support.sittings import new_controller


def dealt(rules, throws):
    controller = new_controller(rules)
    controller.keep_seats()
    controller.answer_throw(throws)
    controller.open_hand()
    return controller


def test_what_is_due_and_whose_it_is():
    controller = new_controller("mcr")
    assert (controller.state.due, controller.state.thrower) == (Due.WIND_DRAW, None)
    controller.keep_seats()
    assert (controller.state.due, controller.state.thrower) == (Due.TOSS, Wind.EAST)
    controller.answer_throw("3 4")
    assert (controller.state.due, controller.state.thrower) == (Due.TOSS, Wind.WEST)
    controller.answer_throw("1 1")
    assert controller.state.due is Due.MOVING_ON
    assert sorted(controller.state.wall) == list(range(144))
    assert len(controller.state.deal.hands[Wind.EAST]) == 14


def test_each_step_sends_one_view():
    controller, views = new_controller("riichi"), []
    controller.keep_seats()
    controller.on_view = views.append
    for _ in range(4):
        controller.step()
    assert [type(view.new_step).__name__ for view in views] == [
        *("Thrown", "SeatCounted", "Broken", "Dealt")
    ]
    controller.step()
    assert (controller.question, len(views)) == (Question.RESULT, 4)


def test_a_throw_waits_for_the_result():
    controller = dealt("riichi", "3 4")
    controller.ask_for_throw()
    assert controller.question is Question.RESULT
    controller.answer_result(MovedOn(winner="south"))
    assert (controller.question, controller.state.lineup) == (Question.THROW, (1, 2, 3, 0))


def test_a_withdrawn_question_changes_nothing():
    controller = dealt("riichi", "3 4")
    before = controller.state
    controller.change(load_rules("nido-furi"))
    controller.withdraw_question()
    controller.step()
    controller.answer_result(MovedOn(winner="east"))
    assert controller.state.rules == before.rules


def test_dice_that_new_rules_cannot_use_end_no_hand():
    controller = dealt("mcr", "3 4 1 1")
    before = controller.state
    with pytest.raises(InputError, match="wind die"):
        controller.change(before.rules.model_copy(update={"name": "x"}), load_dice("winds+d6"))
    assert controller.state is before


@pytest.mark.parametrize("rules", ["mcr", "american"])
def test_resuming_under_other_rules_ends_the_open_hand(cli, rules):
    Path("other.yaml").write_text(f"extends: {rules}")
    assert "deal 1" in cli.text(f"play --plain --rules {rules} --record a.jsonl")
    told = cli.text("play --plain --resume a.jsonl --rules other.yaml")
    assert ("deal 1" in told, "deal 2" in told) == (False, True)


def test_a_preset_whose_notes_have_changed_keeps_its_tally():
    controller = dealt("riichi", "3 4")
    controller.change(load_rules("riichi").model_copy(update={"source": "A newer edition."}))
    assert (controller.state.is_dealt, controller.view.tallies.current.hands) == (True, 1)
