"""Logs whose headings mislead or say nothing, so that the numbers must decide."""

from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import mode

import pytest
from scipy import stats

from mahjong_dice import InputError, load_dice
from mahjong_dice.workshop.audit.account import Hints
from mahjong_dice.workshop.audit.logs.log import parse_log
from tests.support.known_throws import (
    BIG,
    BLUE,
    COUNTS,
    FACES,
    FEW,
    FEW_BY_FACE,
    LOADED,
    NAMES,
    RED,
    SEAT,
    SHORTER,
    TOTALS,
    B,
    N,
    R,
    both,
    padded,
    read,
    table,
    tallies,
)
from tests.support.logs import random_log

READ = {
    "a running number headed as counts": (
        table("colour,result,freq", ["a"] * 90 + ["b"] * 90, RED + BLUE, [*N, *N]),
        [R, B],
    ),
    "a running number headed as a die": (table("Dice Number,Roll Result", N, RED), [R]),
    "maximum": (table("甲,乙,丙", RED, BLUE, both(max)), [R, B]),
    "minimum first": (table("", both(min), RED, BLUE), [R, B]),
    "product": (table("a,b,c", RED, BLUE, both(int.__mul__)), [R, B]),
    "difference": (table("a,b,c", RED, BLUE, both(int.__sub__)), [R, B]),
    "running total": (table("Wurf;bisher", RED, accumulate(RED), between=";"), [R]),
    "seat of the total": (table("a,b,Mauer", RED, BLUE, [t % 4 + 1 for t in TOTALS]), [R, B]),
    "winner": (table("hand,winner,die 1,die 2", N, SEAT, RED, BLUE), [R, B]),
    "headings of other things": (table("Table Top,Game Science", RED, BLUE), [R, B]),
    "footer": (table("nr,a,b", N, RED, BLUE) + "\nModus,2,5\nSpanne,5,5\n", [R, B]),
    "footer labelled last": (table("a,b,", RED, BLUE) + "\n3,4,mediana\n", [R, B]),
    "modes alone": (table("nr,a,b", N, RED, BLUE) + f"Modus,{mode(RED)},{mode(BLUE)}\n", [R, B]),
    "a tiebreak": (
        table("hand,a,b", N, RED, BLUE) + "\nTiebreak,1,6\n",
        [R + Counter([1]), B + Counter([6])],
    ),
    "an extra hand": (
        table("hand,a,b", N, RED, BLUE) + "\n91,6,1,extra hand\n",
        [R + Counter([6]), B + Counter([1])],
    ),
    "two late hands and a farewell": (
        table("hand,a,b", N, RED, BLUE) + "Extra 1,1,6\nExtra 2,6,2\nGood night\n",
        [R + Counter([1, 6]), B + Counter([6, 2])],
    ),
    "a small figure set apart": (table("n,a,b", N, RED, BLUE) + "\nStreuung,2,2\n", [R, B]),
    "an absent pupil": (
        "Class 7B\n"
        + table("name,a,b", [f"{'abc'[n % 3] * n}" for n in N], RED, BLUE).replace(
            "\naaa,", "\nZoe,,\naaa,"
        ),
        [R, B],
    ),
    "days": (table("Monday\nn,x", N, RED) + table("Tuesday\nn,x", N, BLUE), [R + B]),
    "a log continued": (
        table("Dice log\nn,x", N, RED) + table("Dice log (continued)\nn,x", N, BLUE),
        [R + B],
    ),
    "a label on each die": (
        "".join(f"red: {red}, blue: {blue}\n" for red, blue in zip(RED, BLUE, strict=True)),
        [R, B],
    ),
    "two tosses to a row": (
        table("", *([f"{a}+{b}" for a, b in zip(RED, die, strict=True)] for die in (BLUE, LOADED))),
        [R, B, R, Counter(LOADED)],
    ),
    "a title with a number above lines of throws": (
        table("90 throws of one die", *(RED[at::10] for at in range(10)), between=" "),
        [R],
    ),
    "a make beside named dice": (table("Red,Blue,Game Science", RED, BLUE, RED[::-1]), [R, B, R]),
    "a small count below": (table("n,a,b", N, RED, BLUE) + "Sixes,5,3\n", [R, B]),
    "a remark under a tally": (table("face,count", FACES, COUNTS) + "Cocked,3\n", [R]),
    "dated dice": (
        table("Die 1 Monday\nn,x", N, RED) + table("Die 2 Monday\nn,x", N, BLUE),
        [R, B],
    ),
    "dice above other pupils": (
        table("Red die\nName,Roll", ["a" * n for n in N], RED)
        + table("Blue die", ["b" * n for n in N], BLUE),
        [R, B],
    ),
    "numbered names beside tosses": (
        table(
            "die,toss",
            ["Red - 1"] * 90 + ["Red - 2"] * 90,
            [f"{a}+{b}" for a, b in zip(RED + BLUE, BLUE + RED, strict=True)],
        ),
        [R, B, B, R],
    ),
    "a long preamble": (
        "".join(f"{'s' * n},7\n" for n in range(2, 40)) + table("n,a,b", N, RED, BLUE),
        [R, B],
    ),
    "a table beside two dice": (table("Table,A,B", RED[::-1], RED, BLUE), [R, B]),
    "pages without a header": (
        table("Dice test of page 1", N, RED) + table("Dice test of page 2", N, BLUE),
        [R + B],
    ),
    "pages": (
        table("Dice test, page 1\nn,x", N, RED) + table("Dice test, page 2\nn,x", N, BLUE),
        [R + B],
    ),
    "numbered on past a note": (
        table("Nr,Wurf", N, RED) + table("am Freitag nachgetragen", range(91, 181), BLUE),
        [R + B],
    ),
    "a sum headed as dice": (
        table("Face,Die 1,Die 2,All dice", FACES, *([d[f] for f in FACES] for d in (R, B, R + B))),
        [R, B],
    ),
    "faces in sentences": (
        table("", [f"Face {f}:" for f in FACES], FEW, between=" "),
        [FEW_BY_FACE],
    ),
    "bare sum": (table("a,b", RED, BLUE) + f"{sum(RED)},{sum(BLUE)}\n", [R, B]),
    "tally below": (table("nr,Augen", N, RED) + table("Augen,Anzahl", FACES, COUNTS), [R]),
    "tally beside": (table("", sorted(RED), padded(FACES), padded(COUNTS)), [R]),
    "notes beside": (table("roll,,", RED, padded(["median", "mode"]), padded([3, 4])), [R]),
    "stacked": (table("Red die", N, RED) + table("Blue die", N, BLUE), [R, B]),
    "labelled rows": (table("", [f"Runde {n}: {RED[n - 1]}" for n in N], BLUE), [R, B]),
    "labelled streams": (f"red: {RED}\nblue: {BLUE}\n", [R, B]),
    "face times count": (table("x,f,xf", FACES, COUNTS, [f * R[f] for f in FACES]), [R]),
    "cumulative": (table("x,f,F", FACES, COUNTS, accumulate(COUNTS)), [R]),
    "whole percentages": (table("x,f,p", FACES, COUNTS, [round(c / 0.9) for c in COUNTS]), [R]),
    "expected counts": (table("x,erwartet,f", FACES, [15] * 6, COUNTS), [R]),
    "distance from them": (table("x,f,d", FACES, COUNTS, [abs(c - 15) for c in COUNTS]), [R]),
    "rows of counts": (table("", ["Face", "Count", "Soll"], *([f, R[f], 15] for f in FACES)), [R]),
    "a row of percentages": (
        table("", ["Augen", "Anzahl", "Prozent"], *([f, R[f], round(R[f] / 0.9)] for f in FACES)),
        [R],
    ),
    "pupils in classes": (
        table("Class,Pupil,1,2,3,4,5,6", "AA", "XY", *([R[f], B[f]] for f in FACES)),
        [R, B],
    ),
    "statistics under names": (
        table("wer,Wurf", [f"P{n}x" for n in N], RED) + "\nKleinster,1\nSpanne,5\n",
        [R],
    ),
    "numbered tally": (table("id,Augen,Anzahl", range(1, 7), FACES, COUNTS), [R]),
    "worded faces": (table("", [f"{face}er" for face in FACES], COUNTS), [R]),
    "worded header": (table("", *([f"{f}점", R[f]] for f in FACES), ["합계", 90]), [R]),
    "thousands": (table("x,f", BIG, [f'"{count:,}"' for count in BIG.values()]), [BIG]),
    "aligned thousands": (
        table("", [*BIG, "Total"], [f"{c:,}" for c in (*BIG.values(), 17155)], between="   "),
        [BIG],
    ),
    "face squared": (table("x,f,x²", FACES, COUNTS, [face**2 for face in FACES]), [R]),
    "counts in words": (table("", NAMES, FEW, between=": "), [FEW_BY_FACE]),
    "'n' is no North": (table("n,Würfel 1,Würfel 2,Würfel 3", N, RED, BLUE, RED[::-1]), [R, B, R]),
    "winds in turn": (table("Wind,Die 1,Die 2", [*"ESWN" * 22], RED[:88], BLUE[:88]), SHORTER),
    "numbered dice in a tally": (
        table("Face,Die 1,Die 2,Die 3,Die 4", FACES, *[COUNTS, [B[f] for f in FACES]] * 2),
        [R, B, R, B],
    ),
    "a guest throws last": (
        table("Player,a,b", [*["Ann", "Bob", "Cy"] * 29, "Jo", "Kim", "Lu"], RED, BLUE),
        [R, B],
    ),
    "a note after a gap": (
        table("a,b,Notes", RED[:-1], BLUE[:-1]) + f"\n{RED[-1]},{BLUE[-1]},late",
        [R, B],
    ),
    "rows numbered ahead": (
        table("n,a,b", N, RED, BLUE) + "".join(f"{n},,\n" for n in range(91, 500)),
        [R, B],
    ),
    "a group beside a pupil's throws": (
        table(
            "Group," + ",".join(f"Roll {n}" for n in range(1, 10)),
            SEAT[:10],
            *(RED[n::9] for n in range(9)),
        ),
        [R],
    ),
    "weekdays": (table("Night,Roll", ["Mon", "Tue", "Fri"] * 30, RED), [R]),
    "loose quotes": (table('"Name" , "Roll"', ['"Ann" '] * 90, RED), [R]),
    "a large class and its sum": (
        table(
            "wer,1,2,3,4,5,6",
            [*range(101, 141), "Summe"],
            *([*[R[f], B[f]] * 20, 20 * (R[f] + B[f])] for f in FACES),
        ),
        [R, B] * 20,
    ),
    "marks and their total": (
        table(
            "n,1,2,3,4,5,6", [*N, "Total"], *([*("x" * (r == f) for r in RED), R[f]] for f in FACES)
        ),
        [R],
    ),
    "nightly tallies without their zeros": (
        "date,face,count\n"
        + "".join(
            f"2025-03-0{n + 1},{f},{c}\n"
            for n in range(9)
            for f, c in sorted(Counter(RED[n::9]).items())
        ),
        [R],
    ),
    "a control die": (table("Die,Result", ["Die 1"] * 90 + ["Control"] * 90, RED + BLUE), [R, B]),
    "a final": (
        table("Game,a,b", [f"Game {n // 9}" for n in range(80)] + ["Final"] * 10, RED, BLUE),
        [R, B],
    ),
    "names with a dash": (
        table("die,result", ["Red - 1"] * 90 + ["Red - 2"] * 90, RED + BLUE),
        [R, B],
    ),
    "hands under a hash": (table("", [f"#{n}" for n in N], RED, BLUE), [R, B]),
    "a tally of a hand and a tower": (
        table("Face,Hand,Tower", FACES, COUNTS, [B[f] for f in FACES]),
        [R, B],
    ),
    "tallies under titles": (
        "".join(
            f"{name} die\n" + table("", ["Face", "Count"], *([f, die[f]] for f in FACES))
            for name, die in (("Red", R), ("Blue", B))
        ),
        [R, B],
    ),
    "strokes as marks": (
        table("1,2,3,4,5,6", *(["/" * (r == f) for r in RED] for f in FACES)),
        [R],
    ),
    "Japanese commas": ("赤：" + "、".join(map(str, RED)), [R]),
    "thousands and spaces": (table("", BIG, [f"{c:,}" for c in BIG.values()], between=" "), [BIG]),
}


@pytest.mark.parametrize("name", READ)
@pytest.mark.parametrize("die", [None, "d6"])
def test_the_numbers_decide(name, die):
    text, expected = READ[name]
    assert read(text, die) == expected


def test_a_line_of_words_keeps_the_columns_of_the_first_release():
    text = "".join(f"Hand {n}: {RED[n - 1]} and {BLUE[n - 1]}\n" for n in N)
    assert read(text, columns=("5",)) == [B]
    text = "".join(f"Wurf {n}: {' '.join(map(str, d))}\n" for n, d in ((1, RED), (2, BLUE)))
    assert read(text, by=("1",)) == read(text, by=("2",)) == [R, B]


def test_a_label_names_its_die_without_the_colon():
    text = "".join(f"{n} die: {' '.join(map(str, d))}\n" for n, d in (("Red", RED), ("Blue", BLUE)))
    log = parse_log(text.encode(), "log", Hints())
    assert [(die.name, sum(die.counts)) for die in log.sets[0]] == [
        ("Red die", 90),
        ("Blue die", 90),
    ]


def test_two_columns_name_a_die():
    kits, kinds = ["oak"] * 90 + ["elm"] * 90, ["d6", "pip"] * 90
    expected = [Counter(die[start::2]) for die in (RED, BLUE) for start in (0, 1)]
    assert read(table("kit,kind,x", kits, kinds, RED + BLUE), "d6", by=("kit", "2")) == expected


def test_totals_are_held_to_their_own_chances(cli):
    expected = [90 * (6 - abs(total - 7)) / 36 for total in range(2, 13)]
    counts = [TOTALS.count(total) for total in range(2, 13)]
    for text in (table("n,Summe", N, TOTALS), table("", range(2, 13), counts)):
        Path("log.csv").write_text(text)
        (die,) = cli.json("audit log.csv --die 2d6")["dice"]
        assert die["chi_square"] == pytest.approx(stats.chisquare(counts, expected).statistic)


def test_the_ways_of_each_total_are_no_tosses():
    totals, ways = range(2, 13), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    text = table("Total,Number of ways,Ours", totals, ways, map(TOTALS.count, totals))
    assert read(text, "2d6") == [Counter(TOTALS)]


def test_no_throw_of_a_short_stream_is_taken_for_a_pattern():
    random = Random(5)
    for _ in range(60):
        throws = random.choices(FACES, k=10 * random.randint(6, 9))
        assert read(table("", *(throws[at::10] for at in range(10))), "d6") == [Counter(throws)]


def test_a_die_is_no_sum_of_another_and_their_distance():
    random = Random(6)
    for _ in range(60):
        dice = [random.choices(FACES, k=12) for _ in range(2)]
        distances = [abs(one - other) for one, other in zip(*dice, strict=True)]
        assert read(table("Die 1,Die 2,Diff", *dice, distances), "d6") == list(map(Counter, dice))


def test_lines_inside_a_quoted_cell_are_reported():
    text = table("roll,note", RED[:30], ['"a', "", "", 'b"', *[""] * 26])
    log = parse_log(text.encode(), "log", Hints(load_dice("d6")))
    assert log.account.left_out_rows == {"inside a quoted cell": [3, 4, 5]}


def test_six_numbered_d20_are_no_tally():
    dice = [Random(seed).choices(range(1, 21), k=200) for seed in range(6)]
    assert read(table(",".join(f"Set {n}" for n in FACES), *dice)) == list(map(Counter, dice))


def test_a_guessed_encoding_swallows_no_count():
    text = "Liczba oczek;1;2;3;4;5;6\nLiczba wystąpień;7;4;8;2;5;5\n"
    text += "Częstość;0,23;0,13;0,26;0,06;0,16;0,16\n"
    log = parse_log(text.encode("cp1250"), "log", Hints(load_dice("d6")))
    assert log.sets[0][0].counts == (7, 4, 8, 2, 5, 5)


def test_one_die_of_a_pair_is_not_taken_for_its_totals():
    assert read(table("", RED), "2d6") == [R]
    with pytest.raises(InputError, match=r"log:91: .*no face 7"):
        read(table("", [*RED, 7]), "2d6")


@pytest.mark.parametrize("names", ["East South West North", "E S W N", "東 南 西 北"])
def test_seats_by_name(cli, names):
    names, counts = names.split(), [SEAT.count(seat) for seat in (1, 2, 3, 4)]
    across = table("", *zip(names, counts, strict=True))
    one_by_one = table("hand,wall", N, [names[seat - 1] for seat in SEAT])
    bare = table("Wall", [names[seat - 1] for seat in SEAT])
    for text in (table("seat,count", names, counts), across, one_by_one, bare):
        Path("log.csv").write_text(text, encoding="utf-8")
        (die,) = cli.json("audit log.csv --die 2d6 --rules riichi")["dice"]
        assert die["chi_square"] == pytest.approx(stats.chisquare(counts, [20, 22.5, 25, 22.5])[0])


def test_an_encoding_can_be_named(cli):
    Path("log.csv").write_text(table("Kostka ż;Łoś", RED, BLUE, between=";"), encoding="cp1250")
    dice = cli.json("audit log.csv --encoding cp1250")["dice"]
    assert [die["name"] for die in dice] == ["Kostka ż", "Łoś"]
    for wrong in ("utf-8", "no-such", "hex"):
        assert "--encoding" in cli.error(f"audit log.csv --encoding {wrong}")


def test_known_throws_in_any_layout_are_read_exactly_or_refused():
    refused = 0
    for seed in range(200):
        written = random_log(seed)
        dice = load_dice(f"d{written.sides}") if seed % 3 else None
        try:
            log = parse_log(written.text.encode(), "log", Hints(dice))
        except InputError:
            refused += 1
            continue
        assert tallies(log) == written.counts, seed
        # Every column is used or reported.
        account = log.account
        told = " ".join([*account.columns, *account.left_out_columns, *account.notes]) + " "
        for number in range(1, written.columns + 1):
            assert f"column {number} " in told.replace(".", " "), seed
    assert refused < 70
