"""Sittings for tests, and random ones that are played through every kind of event."""

from contextlib import suppress

from hypothesis import strategies as st

from mahjong_dice import InputError, load_dice, load_rules
from mahjong_dice.sitting import chance, events
from mahjong_dice.sitting.controller import Controller
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.sitting.state import Due
from tests.support import strategies

moves = st.lists(
    st.one_of(
        st.tuples(st.just("chance"), st.integers(1, 30)),
        st.tuples(st.just("typed"), st.none()),
        st.tuples(st.just("undo"), st.integers(1, 4)),
        st.tuples(st.just("added"), st.integers(1, 300)),
        st.tuples(st.just("rules"), strategies.rules),
        st.tuples(st.just("dice"), strategies.dice_sets() | strategies.named_sets()),
        st.tuples(st.just("back"), st.none()),
        st.tuples(
            st.just("event"),
            st.just(events.Restarted())
            | st.builds(events.Named, names=st.lists(strategies.names, max_size=4))
            | st.builds(
                events.MovedOn,
                winner=st.sampled_from([None, "east", "west", "north"]),
                dealer_ready=st.booleans(),
            ),
        ),
    ),
    min_size=3,
    max_size=12,
)


def new_sitting(rules="two-toss", dice="standard", seed=7):
    return Sitting(seed, events.SetUp.of(load_rules(rules), load_dice(dice, rules)))


def new_controller(rules="two-toss", dice="standard", seed=7):
    return Controller(new_sitting(rules, dice, seed))


def play(sitting, moves):
    """Make each move. One that cannot happen now is refused, as at the table."""
    controller, first = Controller(sitting), sitting.state
    for move, value in moves:
        with suppress(InputError):
            _make(controller, move, value, first)
            if controller.question:
                controller.answer_result(None)


def _make(controller, move, value, first):
    match move:
        case "chance":
            for _ in range(value):
                controller.step_by_chance()
        case "typed" if controller.state.due in (Due.TOSS, Due.WIND_DRAW):
            thrown = chance.next_event(controller.state)
            faces = thrown.faces if thrown.event == "toss" else thrown.winds
            controller.answer_throw(" ".join(map(str, faces)))
        case "undo":
            for _ in range(value):
                controller.undo()
        case "added":
            controller.add_hands(value)
        case "rules" | "dice":
            controller.change(**{move: value})
        case "back":
            controller.change(first.rules, first.dice)
        case "event":
            controller.sitting.do(value)
            controller.recap()
