"""The riichi deal and dead wall against jansou, an independent engine.

jansou is given a wall that is already broken, so the break itself is worked out here by hand.
It only moves tiles about, so it is given our ids, which tell the four copies of a tile apart.
"""

from random import Random

import pytest
from jansou.game.wall import Wall

from mahjong_dice import deal, load_rules
from mahjong_dice.game.deal import deal_tiles

# The first stack of the wall that totals 1, 2, 3... choose. Stacks are numbered clockwise from
# East's right end, against the order of the seats.
WALL_STARTS = {"riichi": (0, 51, 34, 17), "sanma": (0, 36, 18)}
TILES = {"riichi": range(136), "sanma": [*range(4), *range(32, 136)]}
WALLS_FOR_EACH_TOTAL = 20


def openings(name, total):
    """Our opening and jansou's wall, for each of some shuffled walls."""
    starts = WALL_STARTS[name]
    first = 2 * (starts[(total - 1) % len(starts)] + total)
    for seed in range(WALLS_FOR_EACH_TOTAL):
        wall = Random(f"{total}/{seed}").sample(TILES[name], len(TILES[name]))
        order = wall[first:] + wall[:first]
        # jansou lists the dead wall first: seven stacks back from the break, top tile first.
        dead = [order[-2 * stack + level] for stack in range(1, 8) for level in (0, 1)]
        ours = deal(rules=name, throws=[total // 2, total - total // 2], wall=wall)
        yield ours, Wall((*dead, *order[:-14]))


def dealt_by(theirs, seats):
    hands = list(theirs.deal(seats))
    hands[0] += (theirs.draw_live(),)  # jansou's dealer draws the 14th tile
    return hands


@pytest.mark.parametrize("total", range(2, 13))
def test_riichi(total):
    for opening, theirs in openings("riichi", total):
        ours = opening.deal
        assert list(ours.dealt.values()) == dealt_by(theirs, 4)
        assert ours.live_wall == tuple(theirs.draw_live() for _ in range(69))
        assert theirs.live_draws_remaining == 0
        assert ours.dead_wall == theirs.sequence[:14]
        assert (ours.dora_indicator,) == theirs.dora_indicators


@pytest.mark.parametrize("total", range(2, 13))
def test_riichi_replacements(total):
    """No riichi deal needs one, so the dealer is handed four flowers to replace."""
    changes = {"tiles": {"flowers": 4}, "walls": {"east": 18, "south": 17, "west": 18, "north": 17}}
    rules = load_rules("riichi").model_copy(update=changes)
    for opening, theirs in openings("riichi", total):
        # Two stacks of flowers go in at the break, where the dealer takes them first.
        at, wall = 2 * opening.first_stack, opening.standing_wall
        ours = deal_tiles(rules, [*wall[:at], *range(136, 140), *wall[at:]], opening.first_stack)
        drawn = [take.tiles[0] for take in ours.replacements]
        assert drawn == [theirs.draw_replacement() for _ in range(4)]
        # Four more tiles came in, and jansou too shortens the live wall by one a replacement.
        theirs.deal(4)
        assert len(ours.live_wall) - 4 == theirs.live_draws_remaining - 1


@pytest.mark.parametrize("total", range(2, 13))
def test_sanma(total):
    """Only the hands and draws, since jansou's dead wall is 14 tiles here too, and ours is 18."""
    for opening, theirs in openings("sanma", total):
        assert list(opening.deal.dealt.values()) == dealt_by(theirs, 3)
        assert opening.deal.live_wall == tuple(theirs.draw_live() for _ in range(50))
        assert theirs.live_draws_remaining == 4
