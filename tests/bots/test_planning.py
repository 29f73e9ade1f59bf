"""What the Chinese Official bots believe a hand is worth, against the scorer."""

from random import Random

import numpy as np

from mahjong_dice.bots.chinese import estimates, plans
from mahjong_dice.bots.chinese.planner import frames_with
from mahjong_dice.bots.distance import ALL_PUNGS, HALF_FLUSHES, reach
from mahjong_dice.bots.kind_sets import PUNGS, copies, members
from mahjong_dice.bots.seat import Holding
from mahjong_dice.bots.sets import FIRST_PAIR, GROUP_TILES, GROUP_TRAITS, GROUPS, KNITS
from mahjong_dice.bots.waits import value_of_wait
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import ONE, count, kinds_in
from tests.bots.positions import view_of


def worth(sets, pair):
    """With three sets melded and the fourth claimed, so that little is due to how it was won."""
    melds = tuple(
        Meld(
            ActionKind.PUNG if tiles in PUNGS else ActionKind.CHOW,
            tuple(4 * kind for kind in kinds_in(tiles)),
        )
        for tiles in sets[:3]
    )
    last = kinds_in(sets[3])[0]
    holding = Holding(sets[3] + 2 * ONE[pair] - ONE[last], melds, 0)
    return value_of_wait(view_of("1m"), holding, last, drawn=False)


def is_possible(sets, pair):
    kinds = [kind for tiles in sets for kind in kinds_in(tiles)] + [pair, pair]
    return max(map(kinds.count, kinds)) <= 4


def test_a_frame_that_is_estimated_to_be_enough_is_enough():
    frames, random, checked = frames_with((), 8), Random(0), 0
    while checked < 300:
        column, pair = random.randrange(len(frames.fan)), random.randrange(34)
        sets = [GROUPS[number] for number in frames.sets[:, column]]
        traits = frames.traits[column] & GROUP_TRAITS[FIRST_PAIR + pair]
        is_knitted = sets[0] in KNITS
        if frames.fan[column] + estimates.TRAIT_FAN[traits] >= 8 and not is_knitted:
            if is_possible(sets, pair):
                assert worth(sets, pair).enough, ([kinds_in(tiles) for tiles in sets], pair)
                checked += 1


def test_frames_hold_the_tiles_of_their_sets():
    frames = frames_with((0, 30), 8)
    assert np.array_equal(frames.tiles.T, GROUP_TILES[frames.sets].sum(axis=0))


def test_every_plan_of_the_basic_bot_is_worth_the_minimum():
    random = Random(0)
    every_plan = [*plans.options_after(()).chow_plans]
    for uses in (*HALF_FLUSHES.values(), ALL_PUNGS):
        every_plan += [plans.pung_plan(dragon, uses, ()) for dragon in (31, 32, 33)]
    for fixed, free_sets, uses in every_plan * 3:
        free = 0
        while (found := reach(free, free_sets, uses)).missing:
            free += ONE[random.choice(members(found.useful))]
        assert copies(free) == 3 * free_sets + 2
        counts = plans.counts_in(fixed) + free
        if all(count(counts, kind) <= 4 for kind in range(34)):
            last = kinds_in(counts)[0]
            holding = Holding(counts - ONE[last], (), 0)
            value = value_of_wait(view_of("1m"), holding, last, drawn=False)
            concealed = [one for one in value.patterns if one.name == "Concealed Hand"]
            assert value.total - 2 * len(concealed) >= 8, kinds_in(counts)
