import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mahjong_dice import InputError
from mahjong_dice.fairness.compare import runs
from mahjong_dice.fairness.compare.method import parse_hands


@pytest.mark.parametrize(
    "text",
    [
        "1000000",
        "1,000,000",
        "1 000 000",
        "1.000.000",
        "1_000_000",
        "1M",
        "1e6",
        "10^6",
        "0.001 billion",
    ],
)
def test_hands_as_people_write_them(text):
    assert parse_hands(text) == 10**6


@pytest.mark.parametrize("text", ["1.000", "1,5M", "1.5", "-3", "nan", "1e9999", "10x", ""])
def test_unclear_hands_are_refused(text):
    with pytest.raises(InputError):
        parse_hands(text)


def test_verdicts_breaks_and_the_fairest(cli):
    command = "compare standard R15+B57 sicherman --hands 1M --seed 1"
    standard, duck, sicherman = cli.json(command)["results"]
    assert [run["verdict"] for run in (standard, duck, sicherman)] == ["biased", "fair", "biased"]
    assert [run["doubles"] for run in (standard, sicherman)] == ["1/6", "1/9"]
    assert standard["likeliest_break"] == {"first_stack": 36 + 7, "chance": "1/6"}
    assert (standard["dice"], standard["hands_to_notice"]) == ("standard", 1770)
    assert cli.text(command).endswith("The fairest is R15+B57: exactly fair.")
    assert "undecided; needs about" in cli.text("compare R15+B57 --hands 10 --seed 1")


def test_rules_may_be_repeated(cli):
    command = "compare standard --rules riichi --rules sanma --rules american --hands 100"
    assert [run["rules"] for run in cli.json(command)["results"]] == ["riichi", "sanma", "american"]
    assert "The fairest is 2d6 under sanma" in cli.text(command)


def test_ctrl_c_prints_what_has_run(cli, monkeypatch):
    extended = runs._extended

    def interrupted(run, *more):
        if run.hands >= 1000:
            raise KeyboardInterrupt
        return extended(run, *more)

    monkeypatch.setattr(runs, "_extended", interrupted)
    assert "PARTIAL: 1,000 of 1,000,000 hands" in cli.run("compare", 130).out
    assert '"partial": true' in cli.run("compare --json", 130).out


def test_names_stay_text_in_csv_and_plots(cli):
    Path("my.yaml").write_text('extends: riichi\nname: "=1+1 $x^$ <b>"')
    printed = cli.raw("compare standard --rules my.yaml --hands 36 --csv --plot out.svg")
    rows = [row for row in csv.DictReader(printed.splitlines()) if row["outcome"] == "wall"]
    assert {row["rules"] for row in rows} == {"'=1+1 $x^$ <b>"}
    assert [float(row["exact"]) * 36 for row in rows] == pytest.approx([8, 9, 10, 9])
    assert sum(int(row["count"]) for row in rows) == 36
    assert ElementTree.parse("out.svg").getroot().tag.endswith("svg")


def test_a_plot_of_unlike_rules_and_one_hand(cli):
    cli.raw("compare --rules sanma --rules american --hands 1 --plot out.PNG")
    assert Path("out.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--plot out.txt", "End the name"),
        ("--plot none/out.png", "folder does not exist"),
        ("--jobs 0", "1 to 256 jobs"),
        ("--tolerance nan", "A tolerance is"),
        ("--hands 1e13 --method throws", "Use 'counts'"),
        ("--csv --json", "not both"),
    ],
)
def test_bad_flags(cli, flags, cause):
    assert cause in cli.error(f"compare {flags}")
