"""Logs that the numbers leave open, so that the audit must stop and say why."""

import shlex
from collections import Counter
from pathlib import Path

import pytest

from mahjong_dice import InputError
from tests.support.known_throws import (
    BIG,
    BLUE,
    COUNTS,
    FACES,
    LOADED,
    RED,
    SEAT,
    TOTALS,
    B,
    N,
    R,
    read,
    table,
)

ASKED = {
    "a winner or a d4": (table("Sieger,W1,W2", SEAT, RED, BLUE), "", [R, B]),
    "ages": (table("Alter,Wurf", [seat % 2 + 11 for seat in SEAT], RED), "", [R]),
    "a heading of other things only": (table("Table Top,Club Games", RED, BLUE), "", [R, B]),
    "dice of one kind": (
        table("set,die,result", ["oak"] * 90 + ["elm"] * 90, ["d6"] * 180, RED + BLUE),
        "",
        [R, B],
    ),
    "dice on pages": (table("rot page 1", N, RED) + table("blau page 2", N, BLUE), "", [R, B]),
    "tables numbered on": (
        table("Holz\nn,x", N, RED) + table("Billiges Plastik\nn,x", range(91, 181), BLUE),
        "",
        [R, B],
    ),
    "dice with a date": (
        table("Holz 1 (2024-03-09)\nn,x", N, RED) + table("Holz 2 (2024-03-09)\nn,x", N, BLUE),
        "",
        [R, B],
    ),
    "a change of die": (
        table("n,x", N, RED) + table("now the wooden one", range(91, 181), LOADED),
        "",
        [R, Counter(LOADED)],
    ),
    "dice numbered on": (table("rot", N, RED) + table("blau", range(91, 181), BLUE), "", [R, B]),
    "titles or notes": (table("rot", N, RED) + table("blau", N, BLUE), "", [R, B]),
    "dice or pupils": (f"rot: {RED}\nblau: {BLUE}\n", "", [R, B]),
    "groups that differ": (table("", [1] * 90 + [2] * 90, RED + LOADED), "", [R, Counter(LOADED)]),
    "dice or turns": (
        table(",".join(f"Wurf {n}" for n in range(1, 10)), *(RED[at::9] for at in range(9))),
        "--die d6",
        [R],
    ),
    "a short log or a tally": (table("a,b", range(1, 13), RED[:12]), "", [Counter(RED[:12])]),
    "totals": (table("", TOTALS), "", [Counter(TOTALS)]),
    "totals of one die": (table("", TOTALS), "--die d6", [Counter(TOTALS)]),
    "a tally of totals": (
        table("", range(1, 13), [TOTALS.count(total) for total in range(1, 13)]),
        "",
        [Counter(TOTALS)],
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_the_first_command_of_a_refusal_or_the_second_is_right(cli, name):
    text, flags, expected = ASKED[name]
    Path("my log.csv").write_text(text)
    message = cli.run(f"audit 'my log.csv' {flags}", 2).err
    commands = [line.strip() for line in message.splitlines() if line.startswith("  mahjong-dice")]
    found = []
    for command in commands:
        dice = cli.json(shlex.join(shlex.split(command)[1:]))["dice"]
        found.append([+Counter({int(f): n for f, n in die["counts"].items()}) for die in dice])
        if found[-1] == expected:
            break
    assert expected in found


def test_a_refusal_shows_the_first_rows():
    with pytest.raises(InputError, match=rf"Sieger \| W1 \| W2\n  {SEAT[0]} +\| {RED[0]}"):
        read(ASKED["a winner or a d4"][0])


PRINTED = {
    "a vector": "rolls <- c(" + table("", *(RED[at::18] for at in range(18)), between=", "),
    "a counter that widens": "".join(f"[{n:3}/180] x {t}\n" for n, t in enumerate(RED + BLUE, 1)),
    "an 'n' in each line": "".join(f'{{"n": {n}, "result": {RED[n - 1]}, "t": 0}}\n' for n in N),
}


@pytest.mark.parametrize("name", PRINTED)
def test_a_programs_output_is_refused_rather_than_read_in_part(name):
    with pytest.raises(InputError, match=r"no whole number|laid out otherwise|holds no throws"):
        read(PRINTED[name], "d6")


UNLIKE = {
    "side by side": table("Face,Count,Face,Count", FACES, COUNTS, FACES[::-1], COUNTS[::-1]),
    "folded": table("Face,Count,Face,Count", FACES, COUNTS, range(7, 13), COUNTS[::-1]),
    "thousands": table("x,f", BIG, [f"{count:,}" for count in BIG.values()]),
    "thousands, no header": table("", FACES, [f"{count + 1000:,}" for count in COUNTS]),
    "a thousand once": table("face,count", FACES, [827, 764, 813, 781, "1,998", 871]),
}


@pytest.mark.parametrize("name", UNLIKE)
def test_a_second_tally_and_cut_thousands_are_refused(name):
    cause = "column 3 'Face' lists faces too"
    if "thousand" in name:
        cause = "column 3 may hold the ends of counts like 1,234"
    with pytest.raises(InputError, match=f"(?i){cause}"):
        read(UNLIKE[name])


def test_a_printed_column_number_is_not_taken_for_a_heading():
    text = table("", ["Wurf", "rot", "blau"], *zip(N, RED, BLUE, strict=True))
    with pytest.raises(InputError, match="by='01'"):
        read(text)
    assert read(text, by=("01",)) == [R, B]
