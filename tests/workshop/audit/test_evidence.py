"""Logs whose headings mislead or say nothing, so that the numbers must decide."""

import shlex
from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median_low, mode

import pytest
from scipy import stats

from mahjong_dice import InputError, load_dice
from mahjong_dice.workshop.audit.account import Hints
from mahjong_dice.workshop.audit.logs.log import parse_log
from tests.support.logs import random_log

RANDOM = Random(2)
RED, BLUE, SEAT = ([RANDOM.randint(1, top) for _ in range(90)] for top in (6, 6, 4))
LOADED = RANDOM.choices(range(1, 7), [1, 1, 1, 1, 1, 12], k=90)
TOTALS = [red + blue for red, blue in zip(RED, BLUE, strict=True)]
R, B, N, FACES = Counter(RED), Counter(BLUE), range(1, 91), range(1, 7)
COUNTS = [R[face] for face in FACES]
FEW, NAMES = [3, 4, 1, 4, 6, 5], ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]
FEW_BY_FACE = dict(enumerate(FEW, 1))
SHORTER = [Counter(RED[:88]), Counter(BLUE[:88])]
BIG = dict(zip(FACES, [1021, 987, 1100, 1045, 12003, 999], strict=True))


def table(head, *columns, between=","):
    rows = [between.join(map(str, row)) for row in zip(*columns, strict=True)]
    return "\n".join([head, *rows] if head else rows) + "\n"


def both(formula):
    return list(map(formula, RED, BLUE))


def padded(cells):
    return [*cells, *[""] * (90 - len(cells))]


def tallies(log):
    return [+Counter(dict(zip(s.die.ways, s.counts, strict=True))) for s in log.sets[0]]


def read(text, die=None, **hints):
    dice = load_dice(die) if die else None
    return tallies(parse_log(text.encode(), "log", Hints(dice, **hints)))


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
    "footer labelled last": (
        table("a,b,", RED, BLUE) + f"\n{median_low(RED)},{median_low(BLUE)},mediana\n",
        [R, B],
    ),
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


PRINTED = {
    "a vector": "rolls <- c(" + table("", *(RED[at::18] for at in range(18)), between=", "),
    "a counter that widens": "".join(f"[{n:3}/180] x {t}\n" for n, t in enumerate(RED + BLUE, 1)),
    "an 'n' in each line": "".join(f'{{"n": {n}, "result": {RED[n - 1]}, "t": 0}}\n' for n in N),
}


@pytest.mark.parametrize("name", PRINTED)
def test_a_programs_output_is_refused_rather_than_read_in_part(name):
    with pytest.raises(InputError, match=r"no whole number|laid out otherwise|holds no throws"):
        read(PRINTED[name], "d6")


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


def test_a_printed_column_number_is_not_taken_for_a_heading():
    text = table("", ["Wurf", "rot", "blau"], *zip(N, RED, BLUE, strict=True))
    with pytest.raises(InputError, match="by='01'"):
        read(text)
    assert read(text, by=("01",)) == [R, B]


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
