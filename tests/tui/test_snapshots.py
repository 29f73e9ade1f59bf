import pytest

from tests.support.playing import WINNING, rigged
from tests.support.screen import app_for, new_app, press

SCREENS = {
    "seating": ("two-toss", "standard", "", (80, 24)),
    "dealt": ("two-toss", "standard", "h 2", (80, 24)),
    "duck-large": ("riichi", "R15+B57", "h", (120, 40)),
    "three-walls": ("sanma", "standard", "h 1 v", (80, 24)),
    "who-won": ("riichi", "standard", "h space", (80, 24)),
    "three-dice": ("taiwanese", "standard", "h", (80, 24)),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name):
    rules, dice, keys, size = SCREENS[name]

    async def play(pilot):
        await press(pilot, *keys.split())

    assert snap_compare(new_app(rules, dice), run_before=play, terminal_size=size)


@pytest.mark.parametrize(
    ("key", "size"), [("left", (80, 24)), ("left", (160, 50)), ("w", (80, 24))]
)
def test_hand(snap_compare, key, size):
    async def play(pilot):
        await press(pilot, key)

    assert snap_compare(app_for(rigged(**WINNING)), run_before=play, terminal_size=size)
