"""Deal patterns and replacements, on walls whose tiles stand in the order of their ids."""

import pytest

from mahjong_dice import deal, load_rules
from mahjong_dice.game.counting import scoring_winds
from mahjong_dice.game.deal import deal_tiles
from mahjong_dice.game.tiles import tile_set


def dealt_from_the_start(name):
    rules = load_rules(name)
    return deal_tiles(rules, sorted(tile_set(rules.tiles)), 0)


@pytest.mark.parametrize(
    ("name", "last_tiles"),
    [
        ("mcr", [(48, 52), (49,), (50,), (51,)]),
        ("hong-kong", [(48, 49), (50,), (51,), (52,)]),
        ("taiwanese", [(48, 49, 50, 51, 64), (52, 53, 54, 55), (56, 57, 58, 59), (60, 61, 62, 63)]),
    ],
)
def test_how_the_deal_ends(name, last_tiles):
    assert [tiles[12:] for tiles in dealt_from_the_start(name).dealt.values()] == last_tiles


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("sichuan", range(108)),
        ("sanma", [*range(4), *range(32, 136)]),
        ("malaysian", [*range(36, 72), *range(108, 156)]),
        ("american", range(152)),
        ("singapore", range(148)),
    ],
)
def test_tile_ids(name, ids):
    assert sorted(tile_set(load_rules(name).tiles)) == list(ids)


@pytest.mark.parametrize(
    ("source", "refilled", "replacement", "dead"),
    [
        ("front", True, 61, (6, 7, 4, 5)),
        ("back", True, 2, (6, 7, 4, 5)),
        ("dead wall", True, 6, (7, 4, 5, 2)),
        ("dead wall", False, 6, (7, 4, 5)),
    ],
)
def test_where_replacements_come_from(source, refilled, replacement, dead):
    changes = {"deal": {"replace_from": source}, "dead_wall": {"tiles": 4, "refilled": refilled}}
    wall = list(range(144))
    wall[8], wall[136] = 136, 8
    result = deal_tiles(load_rules("mcr").model_copy(update=changes), wall, 4)
    assert result.replacements == (("east", (replacement,), 136),)
    assert result.dead_wall == dead


def test_american_flowers_stay_in_the_hand():
    result = deal(rules="american", throws="1,1", wall=range(151, -1, -1)).deal
    assert {143, 146} <= {tile for hand in result.hands.values() for tile in hand}
    assert not result.replacements


def test_loose_tiles_are_the_last_counted_stack():
    assert deal(rules="classical", throws="2,3,1,1", wall=range(136)).deal.loose_tiles == (12, 13)


def test_after_a_7_the_seat_opposite_scores_as_east():
    opening = deal(rules="taiwanese", throws="1,2,4")
    winds = scoring_winds(opening.rules, opening.wall)
    assert (winds["west"], winds["east"]) == ("east", "west")


def test_scoring_winds_run_counter_clockwise_from_the_broken_wall(cli):
    # A 6 breaks South's wall. A 7 would not tell the two directions apart.
    winds = cli.json("deal --rules taiwanese --throws 1,2,3")["scoring_winds"]
    assert winds == {"south": "east", "west": "south", "north": "west", "east": "north"}


def test_replacements_pass_over_the_dora_indicators_stack():
    # The break is at stack 7, so the dead wall runs 12 13, 10 11, 8 9, 6 7 with 8 turned up.
    # The dealer takes tiles 14 to 17 and 30 to 33 first, and five of them are flowers.
    changes = {"tiles": {"flowers": 8}, "walls": 18}
    wall = list(range(144))
    for place, flower in zip((14, 15, 16, 17, 30), range(136, 141), strict=True):
        wall[place], wall[flower] = flower, place
    result = deal_tiles(load_rules("riichi").model_copy(update=changes), wall, 7)
    assert [take.tiles[0] for take in result.replacements] == [12, 13, 10, 11, 6]
    assert result.dora_indicator == 8
    assert 8 in result.dead_wall
