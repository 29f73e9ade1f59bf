"""Waits and readiness against a brute force that tries every tile."""

from random import Random

import pytest

from mahjong_dice import load_rules
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import ONE, counts_of, kinds_in
from mahjong_dice.game.shapes import completing_kinds
from mahjong_dice.traditions.lookup import tradition_of
from mahjong_dice.traditions.riichi.shapes import discards_to_try, dora_after, waits
from tests.game.play.brute_force import KNITTED, ORPHANS, is_sets_and_pair
from tests.game.play.walls import kinds

POOLS = [range(34), range(9), range(5, 14), range(22, 34), sorted(ORPHANS)]


def nearly_complete(random, size):
    """A winning shape, with up to two tiles changed."""
    while True:
        pool, shape = random.choice(POOLS), random.random()
        held = [random.choice(pool)] * 2
        while len(held) < size:
            low = random.choice(pool)
            held += random.choice([[low] * 3, [low, low + 1, low + 2]])
        if size == 14 and shape < 0.3:
            held = 2 * random.choices(pool, k=7) if shape < 0.2 else [*ORPHANS, held[0]]
        for _ in range(random.randrange(3)):
            held[random.randrange(size)] = random.choice(pool)
        if max(held) < 34 and max(map(held.count, held)) <= 4:
            return random.sample(held, size)


def wins(held):
    is_seven_pairs = len(held) == 14 and all(held.count(kind) == 2 for kind in held)
    return is_seven_pairs or set(held) == ORPHANS or is_sets_and_pair(sorted(held))


def waited(held, laid=()):
    return [kind for kind in range(34) if [*held, *laid].count(kind) < 4 and wins([*held, kind])]


def test_completing_kinds():
    random = Random(1)
    for _ in range(600):
        held = nearly_complete(random, random.choice((2, 5, 8, 11, 14, 17)))[1:]
        expected = [kind for kind in range(34) if is_sets_and_pair(sorted([*held, kind]))]
        assert completing_kinds(counts_of(held)) == counts_of(expected), held


def test_waits():
    random = Random(2)
    for _ in range(600):
        held = nearly_complete(random, random.choice((11, 14, 14)))[1:]
        melds, laid = (), []
        if len(held) == 10:  # beside a pung, if it can be, of a tile that the shape waits for
            kind = next(kind for kind in [*waited(held), *range(34)] if held.count(kind) <= 1)
            melds, laid = (Meld(ActionKind.PUNG, (4 * kind,) * 3),), [kind] * 3
        assert kinds_in(waits(counts_of(held), melds)) == waited(held, laid), held


@pytest.mark.parametrize("rules", ["mcr", "riichi", "hong-kong", "taiwanese"])
def test_possible_waits_include_the_last_tile_of_every_shape(rules):
    tradition, random, won = tradition_of(load_rules(rules)), Random(4), 0
    for _ in range(300):
        knitted, low = sorted(random.choice(KNITTED)), random.randrange(7)
        hands = [
            nearly_complete(random, random.choice((5, 11, 14))),
            knitted + [low, low + 1, low + 2] + [random.randrange(34)] * 2,
            random.sample([*knitted, *range(27, 34)], 14),
        ]
        pairs = random.sample(range(34), 8)
        eight_pairs = [*pairs, *pairs, pairs[0]]  # which only some clubs' tables value
        if rules == "taiwanese":
            hands = [nearly_complete(random, 17), eight_pairs]
        for held in hands:
            melds = max(0, 14 - len(held)) // 3
            if held is eight_pairs or tradition.is_complete(counts_of(held), melds):
                won += 1
                for kind in held:
                    assert tradition.possible_waits(counts_of(held) - ONE[kind]) & ONE[kind], held
    assert won > 50


def test_discards_to_try_leaves_out_only_those_that_leave_no_wait():
    random, refused = Random(3), 0
    for _ in range(400):
        held = nearly_complete(random, random.choice((8, 11, 14, 14)))
        for kind in set(held) - set(kinds_in(discards_to_try(counts_of(held)))):
            refused += 1
            at = held.index(kind)
            assert not waited(held[:at] + held[at + 1 :]), (held, kind)
    assert refused > 200


def test_the_dora_follows_its_indicator_round_and_round():
    assert list(map(dora_after, kinds("19m9p9s3457z"))) == kinds("21m1p1s4165z")
