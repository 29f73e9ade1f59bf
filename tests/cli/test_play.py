"""Hands played line by line."""

import io
import re
import signal
import subprocess
import sys

import pytest

PLAY = "play --rules mcr --bots basic --seed 2"


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))


def test_a_hand_is_played_and_its_win_explained(cli, typing):
    typing("hint", "table", "nonsense", *["auto"] * 60)
    told = cli.raw(f"{PLAY} --hands 1 --record a.jsonl")
    assert all(
        words in told for words in ("You sit", "Your tiles:", "Hint:", "Discards:", "'nonsense'")
    )
    changes = [int(change) for change in re.findall(r"\): ([-+]\d+), now", told)]
    assert (len(changes), sum(changes)) == (4, 0)
    assert not re.search(r"^(East|South|West|North) +\d[mps] ", told, re.MULTILINE)
    assert re.search(r"^South +\d[mps] ", cli.raw("replay a.jsonl"), re.MULTILINE)


@pytest.mark.parametrize("spelling", ["{rank} {suit}", "{rank}{letter}", "DISCARD {rank}{suit:.3}"])
def test_a_tile_is_named_as_it_is_spoken_or_written(cli, typing, spelling):
    typing("quit")
    asked = cli.raw(f"{PLAY} --record a.jsonl")
    assert asked.splitlines()[-2].startswith("Your discard?")
    rank, suit = re.findall(r"Your tiles: (\d)[ \d]*(\w+)", asked)[-1]
    letter = {"characters": "m", "dots": "p", "bamboo": "s"}[suit]
    typing(spelling.format(rank=rank, suit=suit, letter=letter), "undo")
    told = cli.raw("play --resume a.jsonl")
    assert f"You discard {rank} {suit}." in told
    held = re.findall("Your tiles: .*", told)
    assert held[0] == held[-1] != held[1]


def test_four_bots_play_a_match_to_its_standings(cli):
    told = cli.text("play --watch --seed 1")
    assert "Standings after 16 hands" in told


def test_kill_9_in_mid_hand_loses_no_move(cli, typing):
    command = [sys.executable, "-m", "mahjong_dice", *PLAY.split(), "--record", "a.jsonl"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        game.stdin.write("auto\n" * 3)
        game.stdin.flush()
        held = (line for line in game.stdout if line.startswith("Your tiles:"))
        *_, last = (next(held) for _ in range(4))
        game.kill()
    assert game.returncode == -signal.SIGKILL
    typing("quit")
    assert last in cli.raw("play --resume a.jsonl")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rules american --bots basic", "american only opens hands"),
        ("--bots stong", "Did you mean 'strong'"),
        ("--bots basic,basic", "3 opponents"),
    ],
)
def test_what_cannot_be_played_is_refused_before_a_record_is_made(cli, tmp_path, options, cause):
    assert cause in cli.error(f"play {options} --record a.jsonl")
    assert not list(tmp_path.iterdir())
