"""A process that reads a plan and hand numbers from stdin, and writes each hand's end to stdout."""

import gc
import pickle
import sys
from contextlib import suppress

from mahjong_dice.bots.simulation.plan import play_hands


def work() -> None:
    gc.set_threshold(200_000)  # hands make many small objects, and no cycles
    # A pipe that ends means that the caller has gone, even by kill -9, and so this process goes.
    # Unbuffered, the output holds nothing that could fail again on the way out.
    with (
        suppress(BrokenPipeError, EOFError, pickle.UnpicklingError),
        open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as pipe,
    ):
        plan, numbers = pickle.load(sys.stdin.buffer)
        for played in play_hands(plan, numbers):
            pipe.write(pickle.dumps(played))


if __name__ == "__main__":
    work()
