"""The strong bot of an earlier commit as a player at our table. It needs the git repository.

That commit's whole program runs in a process of its own, and follows each hand move for move.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import mahjong_dice as md

COMMIT = "55318cd"
FOLDER = Path(__file__).parent.parent / "build" / COMMIT


def install():
    if not FOLDER.exists():
        FOLDER.mkdir(parents=True)
        archive = FOLDER / "source.tar"
        subprocess.run(["git", "archive", "-o", archive, COMMIT], check=True)
        shutil.unpack_archive(archive, FOLDER)
        shutil.copytree(FOLDER / "rules", FOLDER / "mahjong_dice" / "presets")


class Released:
    def __init__(self):
        self._program = subprocess.Popen(
            [sys.executable, __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": str(FOLDER)},
        )

    def __call__(self, view, story):
        print(json.dumps(story), file=self._program.stdin, flush=True)
        return _choice(view.choices, json.loads(self._program.stdout.readline()))


def _choice(choices, move):
    return next(choice for choice in choices if [choice.kind, list(choice.tiles)] == move)


def _answer_questions():
    """Each line has the rules, the seed and the moves so far. Here `md` is the earlier program."""
    player, hand, known = md.bot("strong", seed=1), None, None
    for line in sys.stdin:
        story = json.loads(line)
        if known is None or story[: len(known)] != known:
            hand, known = md.start_hand(md.deal(rules=story[0], seed=story[1])), story[:2]
        for move in story[len(known) :]:
            hand = hand.act(_choice(hand.choices, move))
        action, known = player(hand.view(hand.turn)), story
        print(json.dumps([action.kind, action.tiles]), flush=True)


if __name__ == "__main__":
    _answer_questions()
