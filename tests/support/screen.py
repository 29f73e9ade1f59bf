import asyncio
from functools import wraps

from mahjong_dice import load_dice, load_rules
from mahjong_dice.sitting.events import SetUp
from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.tui.app import TableApp


def new_sitting(rules="two-toss", dice="standard", seed=7):
    return Sitting(seed, SetUp.of(load_rules(rules), load_dice(dice, rules)))


def new_app(rules="two-toss", dice="standard", *, animation=False, **options):
    sitting = new_sitting(rules, dice)
    return TableApp(sitting, Recorder.start(sitting), animation=animation, **options)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def answer(pilot, key, text):
    """Open a dialog, fill it in and confirm it."""
    await pilot.press(key)
    pilot.app.screen.query_one("Input").value = text
    await pilot.pause()
    await pilot.press("enter")
    await settle(pilot)


async def settle(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


def run_async(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run
