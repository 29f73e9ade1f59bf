import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from mahjong_dice import Die, InputError
from mahjong_dice.workshop.audit.call import audit

EVEN = "face,count\n" + "".join(f"{face},100\n" for face in range(1, 7))


@pytest.fixture
def even(cli):
    Path("even.csv").write_text(EVEN)
    return "even.csv"


def test_the_result_is_the_commands(cli, even):
    result = audit(even, Die.standard(6), "riichi")
    expected = cli.json("audit even.csv --die d6 --rules riichi")
    assert pickle.loads(pickle.dumps(result)).to_json() == expected
    (die,) = result.dice
    assert die.to_json() == expected["dice"][0]
    assert (die.throws, die.counts[3], die.repeats_p_value) == (600, 100, None)
    assert repr(die).startswith("<DieAudit: undecided")
    assert "<td>600</td>" in result._repr_html_()
    assert "<td>16.67%</td>" in die._repr_html_()
    assert len(result.plot().axes) == len(die.plot().axes) == 1


def test_the_repr_stays_short_for_many_dice(cli):
    Path("many.csv").write_text("\n".join(",".join([str(face)] * 12) for face in [1, 6, 2] * 50))
    result = audit("many.csv", "d6", layout="columns")
    assert repr(result).startswith("<Audit: 12 biased")
    for shown in (result, result.dice[0], result.dice[0].sample, result.seats[0]):
        assert len(repr(shown)) < 600


def test_a_lone_die_is_tossed_with_the_rules_wind_die(cli, even):
    # Three faces for each wind pick the wall, whatever the other die shows.
    (seats,) = audit(even, rules="pakkoro").seats
    assert set(seats.actual.outcomes["wall"].values()) == {Fraction(1, 4)}
    assert seats.actual.largest_gap == seats.ideal.largest_gap == 0
    hint = cli.text("audit even.csv --rules pakkoro --save d.yaml")
    assert hint.endswith("--dice d.yaml+winds")
    played = cli.json("odds --rules pakkoro --dice d.yaml+winds")["outcomes"]
    assert played == cli.json("audit even.csv --rules pakkoro")["seats"][0]["measured"]


def test_a_lone_wind_die_is_tossed_with_the_rules_numbered_die(cli):
    Path("winds.csv").write_text("face,count\n1,40\n2,20\n3,20\n4,20\n")
    (seats,) = audit("winds.csv", "winds", "pakkoro").seats
    assert seats.names[1] == "d12"
    assert seats.actual.outcomes["wall"]["east"] == Fraction(40, 100)


def test_options_are_named_as_the_user_gives_them(cli, even):
    Path("short.csv").write_text("1\n6\n2\n")
    with pytest.raises(InputError, match="die='d6'") as error:
        audit("short.csv")
    assert "--" not in str(error.value)
    assert "--die d6" in cli.error("audit short.csv")
    assert "die= says otherwise" in audit(even).reading.notes[-1]
    assert "--die says otherwise" in cli.text("audit even.csv")
