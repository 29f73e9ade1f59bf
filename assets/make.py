"""Make the manual's pictures from the real product: `make assets`."""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from terminal import picture

from mahjong_dice import load_dice, load_rules
from mahjong_dice.sitting.controller import Controller
from mahjong_dice.sitting.events import SetUp
from mahjong_dice.sitting.recorder import Recorder
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.tui.app import TableApp

HERE = Path(__file__).parent


async def screenshot(name, rules, size, keys):
    sitting = Sitting(7, SetUp.of(load_rules(rules), load_dice("standard", rules)))
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder.start(sitting, Path(folder, "record.jsonl"))
        app = TableApp(Controller(sitting), recorder, animation=False)
        async with app.run_test(size=size) as pilot:
            for key in keys.split():
                await pilot.press(key)
                await app.input_handled()
                await app.workers.wait_for_complete()
            await pilot.pause(0.3)
            picture(app).save(HERE / f"{name}.png", optimize=True)
        recorder.close()


def plot(name, command):
    arguments = [
        sys.executable,
        "-m",
        "mahjong_dice",
        *command.split(),
        "--plot",
        HERE / f"{name}.png",
    ]
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    asyncio.run(screenshot("table", "mcr", (120, 38), "h 2 h h"))
    asyncio.run(screenshot("fix", "riichi", (80, 24), "h 2 f"))
    plot("compare", "compare standard R15+B57 sicherman --hands 100k --seed 2")
    plot("shape", "shape box 14.0 14.1 13.9 --pips chinese")
