"""Each rare path, from a wall built for it.

Under Chinese Official each loser pays 8, and the hand's value is paid by the discarder, or else by
all three. Under simple scoring each loser owes a point, and a discarder pays for them all.
"""

import pytest

import mahjong_dice as md
from tests.game.play.walls import (
    NO_FLOWERS,
    built,
    can,
    choice,
    discard_drawn,
    house,
    kinds,
    passed,
    play,
    run_down,
)

MCR, SIMPLE, BARE = house(), house(scoring="simple"), house(**NO_FLOWERS)
TWO_FLOWERS = house(tiles={"flowers": 2}, walls={"east": 18, "south": 17, "west": 17, "north": 17})
LOOSE = "147m147p147s1234z"
CHEAP = "34m567p22678s789p"
"""It waits on 2 and 5 characters: All Chows 2 and Concealed Hand 2, short of 8."""


def changes(hand):
    return list(hand.result.changes.values())


def patterns(hand):
    return " / ".join(pattern.name for pattern in hand.result.wins[0].patterns).lower()


def told(hand):
    return [(move.seat, move.kind) for move in hand.moves]


def held(hand, seat):
    return [tile // 4 for tile in hand.view(seat).tiles]


def test_a_concealed_kong_shows_no_tile_and_cannot_be_robbed():
    hand = built(SIMPLE, east="2222m147p147s1234z", south=CHEAP, back="9s")
    hand = play(hand, "east concealed_kong")
    assert told(hand) == [("east", "concealed_kong"), ("east", "replace")]
    assert held(hand, "east") == kinds("147p1479s1234z")
    assert hand.view("east").melds[0].tiles == (4, 5, 6, 7)
    assert hand.view("south").shown[0].melds[0].tiles == hand.view("south").seen == ()


def test_a_claimed_kong_skips_the_seats_between():
    hand = built(MCR, east=f"5z{LOOSE}", west="555z258m258p258s6z", back="9s", draws="9p")
    hand = passed(play(hand, "east discard 5z", "west kong"))
    assert told(hand) == [("west", "kong"), ("west", "replace")]
    assert hand.view("south").seen == (124, 125, 126, 127)
    assert hand.view("south").shown[0].discards == ()
    hand = passed(play(hand, "west discard 9s"))
    assert (hand.turn, hand.view("north").drawn // 4) == ("north", *kinds("9p"))


def with_a_pung_to_add_to(rules):
    """South has a pung of 2 characters and has drawn the fourth, which North waits for."""
    hands = {"east": f"2m{LOOSE}", "south": "22m258p358s12347z", "north": CHEAP}
    hand = built(rules, **hands, draws="6z6z6z2m", back="9s")
    hand = play(hand, "east discard 2m", "south pung", "south discard 7z")
    hand = play(hand, "west discard 6z", "north discard 6z", "east discard 6z")
    return passed(hand)


def test_an_added_kong_can_be_robbed():
    hand = play(with_a_pung_to_add_to(MCR), "south added_kong")
    hand = passed(hand, until="north")
    assert can(hand) == {"win", "pass"}
    hand = play(hand, "north win")
    # Robbing the Kong 8, which leaves out Last Tile; All Chows 2; Concealed Hand 2.
    assert "robbing" in patterns(hand)
    assert changes(hand) == [-8, -8 - 12, -8, 24 + 12]
    assert [(meld.kind, len(meld.tiles)) for meld in hand.view("south").melds] == [("pung", 3)]


def test_an_added_kong_that_nobody_robs_is_replaced():
    hand = passed(play(with_a_pung_to_add_to(MCR), "south added_kong", "north pass"))
    assert told(hand) == [("south", "replace")]
    assert hand.view("south").drawn // 4 == kinds("9s")[0]
    assert [meld[:2] for meld in hand.view("west").shown[1].melds] == [("added_kong", (4, 5, 6, 7))]


@pytest.mark.parametrize(("back", "counts"), [("5m", True), ("f5m", False)])
def test_only_a_kongs_own_replacement_scores_as_one(back, counts):
    rules = house(scoring={"scorer": "chinese official", "minimum": 0})
    hand = built(rules, east="34m567p22678s9999p", back=back)
    hand = play(hand, "east concealed_kong", "east win")
    assert ("replacement" in patterns(hand)) is counts


def test_one_kong_can_follow_another():
    hand = built(MCR, east="1111222m147p147s1z", back="2m9s")
    hand = play(hand, "east concealed_kong 1111m", "east concealed_kong 2222m")
    assert held(hand, "east") == kinds("147p1479s1z")


@pytest.mark.parametrize("claim", ["chow 34m", "pung"])
def test_no_kong_straight_after_a_chow_or_pung(claim):
    hand = built(MCR, east=f"2m{LOOSE}", south="22234m5555z258p2s")
    assert can(passed(play(hand, "east discard 2m", f"south {claim}"))) == {"discard"}


def test_a_claim_that_completes_the_hand_is_no_self_drawn_win():
    hand = built(SIMPLE, east=f"2m{LOOSE}", south=CHEAP)
    assert can(passed(play(hand, "east discard 2m", "south chow"))) == {"discard"}


def contested():
    """On East's 2 characters South can chow, West can pung and North can win."""
    hands = {"south": "13m258p358s12347z", "west": "22m369p369s12346z", "north": CHEAP}
    return play(built(SIMPLE, east=f"2m{LOOSE}", **hands), "east discard 2m")


@pytest.mark.parametrize(
    ("answers", "taken"),
    [
        ("chow pung win", ("north", "win")),
        ("chow pung pass", ("west", "pung")),
        ("chow pass pass", ("south", "chow")),
        ("pass pass pass", ("south", "draw")),
    ],
)
def test_the_strongest_claim_takes_the_tile(answers, taken):
    hand = contested()
    for seat, kind in zip(("south", "west", "north"), answers.split(), strict=True):
        assert hand.turn == seat
        hand = hand.act(choice(hand, kind))
    assert told(hand)[0] == taken


def test_no_seat_sees_anothers_answer():
    claimed, declined = play(contested(), "south chow"), play(contested(), "south pass")
    assert claimed.moves == declined.moves == ()
    for seat in ("east", "west", "north"):
        assert claimed.view(seat) == declined.view(seat)


def test_the_nearest_of_two_winners_wins():
    hand = built(SIMPLE, east="9m34m123p123s55z777z", south=LOOSE, north=CHEAP, draws="2m")
    hand = play(hand, "east discard 9m", "south discard 2m", "north win", "east win")
    assert [win.seat for win in hand.result.wins] == ["north"]
    assert changes(hand) == [0, -3, 0, 3]


def test_a_hand_under_the_minimum_cannot_win_and_can_say_why():
    hand = play(built(MCR, east=f"5m{LOOSE}", south=CHEAP), "east discard 5m")
    assert can(hand) == {"chow", "pass"}
    view = hand.view("south")
    assert not view.value_if_won(view.offer).enough


def test_flowers_do_not_make_up_the_minimum():
    hand = built(MCR, east=f"9m{LOOSE}", south=CHEAP, draws="f", back="fffff5m")
    hand = passed(play(hand, "east discard 9m"))
    view = hand.view("south")
    assert len(view.shown[1].flowers) == 6
    assert view.value_if_won().total >= 8
    assert "win" not in can(hand)


def test_the_dealer_can_win_at_once():
    hand = play(built(SIMPLE, east=f"{CHEAP}5m"), "east win")
    assert changes(hand) == [3, -1, -1, -1]
    assert hand.result.wins[0].tile // 4 == kinds("5m")[0]


# Without flowers 83 tiles are drawn, from South on, so North has the last.
def test_the_last_tile_makes_a_cheap_hand_enough():
    hand = play(run_down(built(BARE, north=CHEAP, last="5m")), "north win")
    assert "last tile draw" in patterns(hand)
    total = hand.result.wins[0].total
    assert changes(hand) == [-8 - total] * 3 + [3 * (8 + total)]


def test_the_last_discard_can_be_claimed_only_to_win():
    hands = {"east": CHEAP + "9m", "south": "55m369p369s12346z"}
    hand = discard_drawn(run_down(built(BARE, **hands, last="5m")))
    assert (hand.turn, can(hand)) == ("east", {"win", "pass"})
    assert "last tile claim" in patterns(play(hand, "east win"))
    assert play(hand, "east pass").result.wins == ()


def test_no_kong_on_an_empty_wall():
    assert can(run_down(built(BARE, north="555z258m258p258s6z", last="5z"))) == {"discard"}


def test_a_kong_can_take_the_last_tile():
    hand = run_down(built(BARE, west="34m567p22678s999p", last="9p5m"), left=1)
    hand = play(hand, "west concealed_kong", "west win")
    assert "replacement" in patterns(hand)
    assert "last tile draw" in patterns(hand)


def test_a_flower_as_the_last_tile_draws_the_hand():
    hand = run_down(built(TWO_FLOWERS, draws="f", last="f"))
    assert [move.kind for move in hand.moves][-2:] == ["draw", "flower"]
    assert hand.result.wins == ()


def test_a_drawn_hand_costs_nothing_and_is_over():
    hand = passed(discard_drawn(run_down(built(BARE))))
    assert (changes(hand), hand.result.wins, hand.choices) == ([0] * 4, (), ())
    assert sum(len(shown.discards) for shown in hand.view("east").shown) == 136 - 4 * 13
    with pytest.raises(md.InputError, match="over"):
        hand.act(("pass", ()))


# A first total of 2 breaks South's wall, 3 West's and 5 East's.
@pytest.mark.parametrize(
    ("total", "paid"), [(2, [4, -2, -1, -1]), (3, [4, -1, -2, -1]), (5, [6, -2, -2, -2])]
)
def test_wareme_doubles_what_the_broken_wall_wins_and_pays(total, paid):
    rules = house(scoring="simple", break_decides="wareme")
    hand = built(rules, east=f"{CHEAP}5m", throws=(1, total - 1, 1, 1))
    assert changes(play(hand, "east win")) == paid


@pytest.mark.parametrize(("effect", "scores"), [("nothing", False), ("scoring winds", True)])
def test_scoring_winds_go_with_the_broken_wall(effect, scores):
    # South's wall is broken, which makes the dealer North.
    hand = built(house(break_decides=effect), east="123456789m444z11p", prevailing="south")
    assert ("seat wind" in patterns(play(hand, "east win"))) is scores


@pytest.mark.parametrize(("refilled", "dead", "live"), [(True, 14, 68), (False, 13, 69)])
def test_replacements_from_a_dead_wall(refilled, dead, live):
    block = {"tiles": 14, "dora_indicator": 3, "refilled": refilled}
    rules = house("riichi", scoring="simple", dead_wall=block)
    hand = built(rules, east="2222m147p147s1234z", back="9s8s7s6s5z", throws=(1, 2))
    assert [tile // 4 for tile in hand.view("west").seen] == kinds("5z")
    hand = play(hand, "east concealed_kong")
    assert hand.view("east").drawn // 4 == kinds("9s")[0]
    assert (len(hand.dead_wall), len(hand.live_wall)) == (dead, live)
    assert len(run_down(hand).dead_wall) == dead


def test_three_seats():
    rules = house("sanma", scoring="simple")
    hand = built(rules, east="9m34p567p22678s789p", draws="6z2p", throws=(1, 2))
    hand = play(hand, "east discard 9m", "south discard 6z", "west discard 2p")
    hand = passed(hand, until="east")
    assert can(hand) == {"chow", "win", "pass"}
    assert passed(play(hand, "east win")).result.changes == {"east": 2, "south": 0, "west": -2}
    with pytest.raises(md.InputError, match="east, south or west"):
        hand.view("north")


def test_sixteen_tiles_need_five_sets():
    rules = house("taiwanese", scoring="simple")
    assert "win" in can(built(rules, east=f"{CHEAP}5m111z", throws=(1, 2, 3)))
    assert "win" not in can(built(rules, east=f"{CHEAP}5m123z", throws=(1, 2, 3)))


@pytest.mark.parametrize(
    "call",
    [
        lambda hand: hand.act(None),
        lambda hand: hand.act("discard"),
        lambda hand: hand.act(hand.choices),
        lambda hand: hand.view(0),
        lambda hand: md.start_hand(hand),
        lambda hand: md.start_hand(md.deal(), prevailing="up"),
    ],
)
def test_wrong_arguments_raise_input_errors(call):
    with pytest.raises(md.InputError):
        call(built(SIMPLE))
