"""Seeded throws of two dice, and the means to write them as a log and read them back."""

from collections import Counter
from random import Random

from mahjong_dice import load_dice
from mahjong_dice.workshop.audit.account import Hints
from mahjong_dice.workshop.audit.logs.log import parse_log

RANDOM = Random(2)
RED, BLUE, SEAT = ([RANDOM.randint(1, top) for _ in range(90)] for top in (6, 6, 4))
LOADED = RANDOM.choices(range(1, 7), [1, 1, 1, 1, 1, 12], k=90)
TOTALS = [red + blue for red, blue in zip(RED, BLUE, strict=True)]
R, B, N, FACES = Counter(RED), Counter(BLUE), range(1, 91), range(1, 7)
COUNTS = [R[face] for face in FACES]
FEW, NAMES = [3, 4, 1, 4, 6, 5], ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]
FEW_BY_FACE = dict(enumerate(FEW, 1))
SHORTER = [Counter(RED[:88]), Counter(BLUE[:88])]
BIG = dict(zip(FACES, [1021, 987, 1100, 1045, 12003, 999], strict=True))


def table(head, *columns, between=","):
    rows = [between.join(map(str, row)) for row in zip(*columns, strict=True)]
    return "\n".join([head, *rows] if head else rows) + "\n"


def both(formula):
    return list(map(formula, RED, BLUE))


def padded(cells):
    return [*cells, *[""] * (90 - len(cells))]


def tallies(log):
    return [+Counter(dict(zip(s.die.ways, s.counts, strict=True))) for s in log.sets[0]]


def read(text, die=None, **hints):
    dice = load_dice(die) if die else None
    return tallies(parse_log(text.encode(), "log", Hints(dice, **hints)))
