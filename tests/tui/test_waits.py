"""A ready hand's waits in each tradition, at the table and line by line."""

import pytest

from mahjong_dice.game.kinds import counts_of, parse_kinds
from mahjong_dice.table.playing.report import waiting_line
from tests.support.playing import rigged, script
from tests.support.screen import app_for, press, run_async, words_on

# East's tiles, of which the white dragon is discarded; the table's words; those of --plain.
HANDS = [
    ("riichi", "123m456p11789s45s5z", "3▮ 6▮", "3 6 bamboo"),
    ("taiwanese", "123789m456p11789s45s5z", "3▮ 6▮", "3 6 bamboo"),
    ("hong-kong", "12345678s111z22z5z", "3▮ 6▮ 9▮", "3 6 9 bamboo"),
    # Only the 1 makes a Mixed Straight. With the 4, Fully Concealed 4 and All Chows 2 fall short.
    (
        "mcr",
        "456m567789p23s99s5z",
        "4▮ needs 8 fan, without flowers 1▮",
        "4 bamboo (needs 8 fan, without flowers) and 1 bamboo",
    ),
    # Concealed Hand 2, All Chows 2 and All Simples 2 are 6, or 7 with a Mixed Double Chow.
    # Fully Concealed is 2 more.
    ("mcr", "234456m67888p45s5z", "3▮ 6▮ only by drawing", "3 6 bamboo (only by drawing)"),
]


@pytest.mark.parametrize(("rules", "tiles", "shown", "told"), HANDS)
@run_async
async def test_a_ready_hand_shows_its_waits(rules, tiles, shown, told):
    table = rigged(rules, east=tiles)
    own = table.view(0).play.own
    assert f"You wait for {told}" in waiting_line(own._replace(drawn=own.tiles[-1]))
    script(table, "east discard 5z")
    app = app_for(table, pace=10)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot)
        assert f"Waiting for {shown}" in words_on(app)


def test_a_wait_that_was_let_pass_is_barred_where_the_rule_says_so():
    own = rigged("taiwanese", east="123789m456p11789s45s5z").view(0).play.own
    own = own._replace(drawn=own.tiles[-1], passed=counts_of(parse_kinds("3s")))
    assert "3 bamboo (a win was let pass: only by drawing) and 6 bamboo" in waiting_line(own)


@run_async
async def test_many_waits_leave_room_for_what_hinders_them():
    app = app_for(rigged("riichi", east="19m19p19s12345677z"), pace=10)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "r")
        assert "Wh Gr Rd furiten: only by drawing" in words_on(app)
