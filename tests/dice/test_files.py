from fractions import Fraction
from pathlib import Path

import pytest

from mahjong_dice import InputError, load_dice


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_may_be_one_term():
    text = "Dice:\r\n- {Name: 红, Color: RED, Faces: [3, 1, 2], Weights: [0.1, 1/5, 70%]}\r\n"
    Path("Red Die.yaml").write_text(text, encoding="utf-16")
    red, other = load_dice("Red Die.yaml + d6")
    assert (red.name, red.colour, red.chance(2), len(other.faces)) == (
        "红",
        "red",
        Fraction(7, 10),
        6,
    )


@pytest.mark.parametrize("faces", ["3,1,2", "d{3, 1, 2}", "[3, 1, 2]"])
def test_weights_follow_the_faces_as_written(faces):
    Path("a+b.yaml").write_text(f"dice:\n- faces: {faces}\n  weights: [8, 1, 1]")
    assert load_dice("a+b.yaml").dice[0].chance(3) == Fraction(8, 10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dice:\n- face: [1, 2]", "my.yaml:2:3: Unknown key 'face'. Did you mean 'faces'"),
        ("dice:\n- faces: [1, x]", "my.yaml:2:14: dice.faces: 'x' is no face"),
        ("dice:\n- {faces: d2, weights: [0,5, 0,5]}", "2 faces need 2 weights, not 4"),
        ("dice:\n- {faces: d6, colour: bleu}", "Did you mean 'blue'"),
        ("dice:\n- {faces: 2d6}", "one die here"),
        ("dice: []", "1 to 1,000 dice"),
        ("name: x", "'dice' is missing"),
        ("version: 2\ndice: [{faces: d6}]", "Upgrade"),
    ],
)
def test_faults(text, message):
    Path("my.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_dice("my.yaml")


def test_a_colour_that_yaml_takes_for_a_comment():
    Path("my.yaml").write_text("dice:\n- faces: d6\n  colour: #ff0000")
    with pytest.raises(InputError, match=r"my.yaml:3:3: .* in quotes"):
        load_dice("my.yaml")
