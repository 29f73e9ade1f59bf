import json
from random import Random

import pytest

from mahjong_dice import InputError, deal, load_dice, load_rules
from tests.support import oracle


def games(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_tournament_hands_come_out_tile_for_tile(data):
    hands = games(data / "mcr-hands.jsonl")
    assert hands
    for game in hands:
        opening = deal(rules="mcr", throws=game["throws"], wall=game["wall"])
        assert opening.first_stack == game["first_stack"]
        assert {seat: list(tiles) for seat, tiles in opening.deal.dealt.items()} == game["dealt"]
        assert {seat: list(tiles) for seat, tiles in opening.deal.hands.items()} == game["hands"]


@pytest.mark.parametrize(
    ("rules", "throws", "wall", "count", "first_tile", "stack_in_wall"),
    [
        ("riichi", "6,6", "north", 12, "north", 13),
        ("riichi", "2,3", "east", 5, "east", 6),
        ("mcr", "5,6,6,6", "west", 23, "south", 6),
        ("nido-furi", "2,3,1,1", "east", 7, "east", 8),
        ("nido-furi", "4,6,1,4", "south", 15, "south", 16),
        ("singapore", "1,2,3", "south", 6, "south", 7),
        ("pakkoro", "South,9", "south", 9, "south", 10),
        ("sichuan", "5,2", "west", 2, "west", 3),
    ],
)
def test_worked_examples(rules, throws, wall, count, first_tile, stack_in_wall):
    opening = deal(rules=rules, throws=throws)
    assert (opening.wall, opening.count, opening.first_tile) == (wall, count, first_tile)
    assert opening.rules.layout.from_right(opening.first_stack) == stack_in_wall


def test_the_dead_wall_turns_the_corner():
    # East's five counted stacks, then the two leftmost of South's wall, which ends the ring.
    result = deal(rules="riichi", throws="2,3", wall=range(136)).deal
    assert result.dead_wall == (8, 9, 6, 7, 4, 5, 2, 3, 0, 1, 134, 135, 132, 133)
    assert result.dora_indicator == 4


@pytest.mark.parametrize("name", oracle.TRADITIONS)
def test_openings_match_the_oracle_and_keep_every_tile(name):
    rules, tradition, random = load_rules(name), oracle.TRADITIONS[name], Random(1)
    dice = load_dice(tradition.dice)
    for seed in range(40):
        tosses = [dice.toss(random) for _ in range(tradition.tosses)]
        opening = deal(rules=rules, throws=[face for toss in tosses for face in toss], seed=seed)
        expected = oracle.opening(tradition, tosses)
        assert {key: getattr(opening, key) for key in expected} == expected
        d = opening.deal
        places = [*d.hands.values(), *d.flowers.values(), d.live_wall, d.dead_wall]
        assert sorted(tile for place in places for tile in place) == sorted(opening.standing_wall)
        assert len(opening.standing_wall) == 2 * sum(tradition.walls)


def test_a_flower_drawn_for_a_flower_is_replaced_too():
    # Totals 5 and 2 break East's wall at stack 7, so the back is tiles 12, 13, then 10, 11.
    wall = list(range(144))
    for place, flower in ((14, 136), (12, 137), (18, 138)):
        wall[place], wall[flower] = flower, place
    for place, flower in zip(range(120, 125), range(139, 144), strict=True):
        wall[place], wall[flower] = flower, place
    result = deal(rules="mcr", throws="2,3,1,1", wall=wall).deal
    assert result.replacements == (
        ("east", (137,), 136),
        ("east", (13,), 137),
        ("south", (10,), 138),
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"throws": "2,5,5"}, "must give 4 faces, not 3"),
        ({"throws": "2,5,5,7"}, "cannot show 7: it shows 1 to 6"),
        ({"throws": "6,1,1,1", "dice": "R15+B57"}, "Die 1, 'R15', cannot show 6"),
        ({"throws": "2,2", "dice": "1,2:0"}, "cannot show 2"),
        ({"wall": [*range(143), 7]}, "tile 143 is missing; tile 7 is there more than once"),
        ({"wall": range(145)}, "tile 144 is not in this rule's set"),
        ({"dice": "winds+d6"}, "does not read"),
    ],
)
def test_bad_input(options, cause):
    with pytest.raises(InputError, match=cause):
        deal(**options)


@pytest.mark.parametrize(
    ("throws", "seat"), [("2,3", "east"), ("3,3", "south"), ("3,4", "west"), ("6,6", "north")]
)
def test_wareme_falls_to_the_owner_of_the_broken_wall(cli, throws, seat):
    assert cli.json(f"deal --rules riichi-club --throws {throws}")["wareme"] == seat


def test_wareme_stays_with_the_wall_when_the_count_turns_the_corner(cli, tmp_path):
    # 11 picks West's wall, and 23 stacks run on into South's.
    (tmp_path / "club.yaml").write_text("extends: nido-furi\nbreak_decides: wareme")
    opening = cli.json("deal --rules club.yaml --throws 5,6,6,6")
    assert (opening["wareme"], opening["first_tile"]) == ("west", "south")
