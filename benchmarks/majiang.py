"""@kobalab/majiang-ai as a player at our table, in riichi without red fives. It needs Node.js."""

import json
import os
import re
import subprocess
from pathlib import Path

from mahjong_dice.game.actions import PASS, WIN

FOLDER = Path(__file__).parent.parent / "build" / "majiang"
PACKAGES = ("@kobalab/majiang-ai@1.0.13", "@kobalab/majiang-core@1.4.1")


def install():
    if not (FOLDER / "node_modules").exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--prefix", FOLDER, *PACKAGES], check=True)


class Majiang:
    """It takes every win, as it would by itself. One process serves all its seats."""

    def __init__(self):
        self._node = subprocess.Popen(
            ["node", Path(__file__).with_suffix(".js")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "NODE_PATH": str(FOLDER / "node_modules")},
        )
        self._told = {}

    def __call__(self, view, _story):
        if WIN in view.choices or len(view.choices) == 1:
            return WIN if WIN in view.choices else view.choices[0]
        events, told = _events(view), self._told.get(view.seat, [])
        self._told[view.seat] = events
        question = {
            "seat": view.seat.turn,
            "events": events[len(told) :] if events[: len(told)] == told else events,
            "offer": view.offer and {"l": view.offer.seat.turn, "p": _name([view.offer.tile])},
            "may_kong": any(choice.kind.endswith("kong") for choice in view.choices),
        }
        print(json.dumps(question), file=self._node.stdin, flush=True)
        return _choice(view, json.loads(self._node.stdout.readline()))


def _name(tiles):
    return "mpsz"[tiles[0] // 36] + "".join(str(tile // 4 % 9 + 1) for tile in tiles)


def _events(view):
    """All that the seat has seen, in the package's notation."""
    own = [move for move in view.events if move.seat is view.seat and move.kind != "dora"]
    dealt = set(view.tiles).union(*(move.tiles for move in own))
    for move in view.events:
        is_claimable = move.seat is not view.seat and move.kind in ("discard", "riichi")
        if is_claimable or move.kind in ("draw", "replace"):
            dealt -= set(move.tiles)
    dealt = [_name([tile]) for tile in sorted(dealt)]
    start = {
        "zhuangfeng": view.setting.prevailing.turn,
        "jushu": 0,
        "changbang": 0,
        "lizhibang": 0,
        "defen": view.setting.scores,
        "baopai": _name(view.indicators[:1]),
        "shoupai": ["".join(dealt[:13]) if turn == view.seat.turn else "" for turn in range(4)],
    }
    events = [{"qipai": start}, {"zimo": {"l": 0, "p": "".join(dealt[13:])}}]
    pungs, last = {}, None
    for move in view.events:
        seat, kind, tiles = move.seat.turn, move.kind, move.tiles
        name = _name(tiles) if tiles else ""
        if kind in ("draw", "replace"):
            events.append({"zimo" if kind == "draw" else "gangzimo": {"l": seat, "p": name}})
        elif kind in ("discard", "riichi"):
            events.append({"dapai": {"l": seat, "p": name + "*" * (kind == "riichi")}})
            last = move
        elif kind == "dora":
            events.append({"kaigang": {"baopai": name}})
        elif kind == "concealed_kong":
            events.append({"gang": {"l": seat, "m": name}})
        elif kind == "added_kong":
            events.append({"gang": {"l": seat, "m": pungs[name[:2]] + name[1]}})
        else:  # a mark after the claimed tile says which seat it came from
            at = 2 + tiles.index(last.tiles[0]) if kind == "chow" else len(name)
            marked = name[:at] + " +=-"[(last.seat.turn - seat) % 4] + name[at:]
            events.append({"fulou": {"l": seat, "m": marked}})
            pungs[name[:2]] = marked if kind == "pung" else pungs.get(name[:2])
    return events


def _choice(view, answer):
    if not answer:
        return PASS
    tiles = re.sub(r"\W|_", "", re.sub(r"\d[-+=]", "", answer))  # those that leave the hand
    if not view.offer and re.search(r"[-+=]", answer):  # an added kong
        return next(
            c for c in view.choices if c.kind == "added_kong" and _name(c.tiles) == tiles[:2]
        )
    fitting = [
        c for c in view.choices if c.tiles and _name(c.tiles) == tiles and c.kind != "added_kong"
    ]
    declaring = [c for c in fitting if (c.kind == "riichi") == answer.endswith("*")]
    # Its rule for a kong in riichi is wider than ours.
    return (declaring or fitting or view.choices)[0]
