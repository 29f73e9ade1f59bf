import pytest

from mahjong_dice import InputError, Wind, load_rules, odds
from mahjong_dice.game.match import Match
from mahjong_dice.game.seating import seat_players

EAST, SOUTH, WEST, NORTH = Wind


def test_two_chained_tosses():
    rules = load_rules("riichi-club")
    assert seat_players(rules, [(3, 4)], None).thrower == WEST
    assert seat_players(rules, [(3, 4), (2, 4)], None).winds == (SOUTH, WEST, NORTH, EAST)


def test_only_those_who_tie_for_highest_throw_again():
    rules, tosses = load_rules("classical"), [(1, 1), (4, 5), (1, 1), (6, 3)]
    assert seat_players(rules, tosses, None).thrower == SOUTH
    assert seat_players(rules, [*tosses, (1, 2)], None).thrower == NORTH
    assert seat_players(rules, [*tosses, (1, 2), (2, 2)], None).winds.index(EAST) == 3


def test_hong_kong_draws_after_the_highest_throw():
    rules, tosses = load_rules("hong-kong"), [(n, 1, 1) for n in range(1, 5)]
    assert seat_players(rules, tosses, None)[1:] == (None, None)
    drawn = (WEST, EAST, NORTH, SOUTH)
    assert Match.seated(seat_players(rules, tosses, drawn).winds).players == (1, 3, 0, 2)


def test_dice_that_can_only_tie_get_a_message():
    with pytest.raises(InputError, match="can only tie"):
        odds("3,3+4:1,5:0", "classical")


@pytest.mark.parametrize(
    ("name", "winner", "ready", "dealer"),
    [
        ("mcr", EAST, False, 1),
        ("riichi", EAST, False, 0),
        ("riichi", WEST, False, 1),
        ("riichi", None, True, 0),
        ("riichi", None, False, 1),
        ("hong-kong", None, False, 0),
        ("sichuan", NORTH, False, 3),
    ],
)
def test_who_deals_next(name, winner, ready, dealer):
    assert Match((0, 1, 2, 3)).after(load_rules(name), winner, ready).players[0] == dealer


@pytest.mark.parametrize(("name", "winds"), [("mcr", "eeeesssswwwwnnnn"), ("sanma", "eeesss")])
def test_the_rounds_run_to_the_end(name, winds):
    rules = load_rules(name)
    match, seen = Match.seated(rules.players), ""
    while not match.is_over(rules):
        seen += match.prevailing_wind[0]
        match = match.after(rules, SOUTH)
    assert seen == winds


@pytest.mark.parametrize(
    ("stays_on", "ready", "dealer"),
    [([], False, 1), (["draw"], False, 0), (["ready draw"], True, 0), (["ready draw"], False, 1)],
)
def test_a_draw_when_the_winner_deals_next(stays_on, ready, dealer):
    changes = {"match": {"next_dealer": "winner", "dealer_stays_on": stays_on}}
    match = Match((0, 1, 2, 3)).after(load_rules("sichuan").model_copy(update=changes), None, ready)
    assert (match.players[0], match.turns) == (dealer, 1)
