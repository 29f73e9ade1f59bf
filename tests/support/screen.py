import asyncio
from functools import wraps

from textual import events

from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.tui.app import TableApp
from mahjong_dice.tui.look import Look
from tests.support.sittings import new_controller

_KEYS = {" ": "space", "\r": "enter", "\x1b": "escape", "\x10": "ctrl+p", "\t": "tab"}


def new_app(rules="two-toss", dice="standard", **options):
    return app_for(new_controller(rules, dice), **options)


def app_for(controller, *, animation=False, plays_out=False, **look):
    recorder = Recorder.start(controller.sitting)
    return TableApp(controller, recorder, Look(animated=animation, **look), plays_out=plays_out)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def key_event(key):
    """A key by its name, or by the character that a terminal sends for it."""
    return events.Key(_KEYS.get(key, key), key if len(key) == 1 else None)


async def burst(pilot, keys):
    """Keys that arrive in one write, with no time between them to handle any."""
    for key in keys:
        pilot.app.post_message(key_event(key) if isinstance(key, str) else key)
    await pilot.app.input_handled()
    await pilot.pause()


async def press(pilot, *keys):
    await burst(pilot, keys)


async def answer(pilot, key, text):
    """Open a dialog, fill it in and confirm it."""
    await burst(pilot, [key, events.Paste(text), "enter"])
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
