import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mahjong_dice import InputError, load_dice, load_rules
from mahjong_dice.sitting import chance, events
from mahjong_dice.sitting.recorder import Recorder
from tests.support.screen import new_sitting

STORED = Path(__file__).parents[1] / "files" / "version1"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "evening.jsonl"


def evening(path):
    sitting = new_sitting("riichi", "R15+B57")
    recorder = Recorder.start(sitting, path)
    sitting.do(events.Named(names=("阿明", "Bo", "Cy", "Di")))
    sitting.enter("s e n w")
    sitting.do(events.MovedOn())
    sitting.enter("1 1")
    sitting.do(events.Undone())
    sitting.enter("3 4")
    sitting.do(events.MovedOn(winner="west"))
    sitting.do(chance.bulk_of_hands(sitting.seed, sitting.state, 100))
    sitting.do(sitting.set_up(dice=load_dice("2d6")))
    sitting.do(chance.next_event(sitting.seed, sitting.state))
    return sitting, recorder


def resumed(path):
    recorder, playback = Recorder.resume(path)
    recorder.close()
    return playback.sitting


def test_a_resumed_sitting_is_the_same_sitting(path):
    sitting, recorder = evening(path)
    recorder.close()
    again = resumed(path)
    assert (again.state, again.wall) == (sitting.state, sitting.wall)
    tosses = [line for line in map(json.loads, path.read_bytes().splitlines()) if "faces" in line]
    assert [toss.get("typed", False) for toss in tosses] == [True, True, False]


def test_resuming_throws_what_carrying_on_would_have(cli):
    cli.raw("play --seed 5 --hands 20 --record whole.jsonl")
    cli.raw("play --seed 5 --hands 8 --record parts.jsonl")
    cli.raw("play --resume parts.jsonl --hands 12")
    assert cli.json("replay parts.jsonl") == cli.json("replay whole.jsonl")
    assert "20 hands with 2d6" in cli.text("replay parts.jsonl")


def test_resume_finds_the_latest_sitting(cli):
    assert "no table to resume" in cli.error("play --resume")
    cli.raw("play --players A,B,C,D --rules mcr")
    assert "2 hands with 2d6 under mcr" in cli.text("play --resume")


def test_a_record_cut_anywhere_in_its_last_line_resumes(path):
    evening(path)[1].close()
    whole = path.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for cut in range(start, len(whole) + 1):
        path.write_bytes(whole[:cut])
        recorder, playback = Recorder.resume(path)
        assert playback.sitting.state.tally.hands == (cut >= len(whole) - 1)
        playback.sitting.do(events.Restarted())
        recorder.close()
        assert resumed(path).state == playback.sitting.state


def test_kill_9_loses_no_typed_throw(path):
    script = (
        "import os, pathlib, sys; from tests.sitting.test_records import evening;"
        "kept = evening(pathlib.Path(sys.argv[1])); os.kill(os.getpid(), 9)"
    )
    killed = subprocess.run([sys.executable, "-c", script, path], cwd=STORED.parents[2])
    assert killed.returncode == -signal.SIGKILL
    (duck,) = resumed(path).state.shelved.values()
    assert (duck.hands, duck.typed) == (101, 1)


@pytest.mark.parametrize("bad", [b"{oops\n", b'{"event": "toss", "faces": [9, 9]}\n'])
def test_damage_in_the_middle_is_named_and_left_alone(path, bad):
    evening(path)[1].close()
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(damaged := b"".join([*lines[:5], bad, *lines[5:]]))
    with pytest.raises(InputError, match=r"evening\.jsonl:6: "):
        Recorder.resume(path)
    assert path.read_bytes() == damaged


def test_a_second_table_and_a_second_start_damage_nothing(path, cli):
    _, recorder = evening(path)
    before = path.read_bytes()
    assert "Another table is using" in cli.error(f"play --resume --record {path}")
    recorder.close()
    assert "Add --resume" in cli.error(f"play --record {path}")
    assert path.read_bytes() == before


def test_other_files_are_not_taken_for_records(cli):
    Path("notes.txt").write_text("my notes")
    assert "not a table record" in cli.error("play --resume notes.txt")
    assert "Cannot write" in cli.error("play --record notes.txt/table.jsonl")
    assert Path("notes.txt").read_text() == "my notes"


def test_an_unwritable_data_folder_only_warns(cli):
    Path(os.environ["XDG_DATA_HOME"], "tables").touch()
    assert "Cannot write" in cli.run("play", 0).err


def test_a_full_disk_leaves_whole_lines_and_catches_up(path):
    resource = pytest.importorskip("resource")
    sitting, recorder = evening(path)
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 5, limits[1]))
    try:
        sitting.do(events.MovedOn())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Cannot write" in recorder.problem
    assert path.read_bytes() == before
    sitting.enter("6 6")
    recorder.close()
    assert not recorder.problem
    assert resumed(path).state == sitting.state


def test_files_of_version_1_open_whole(cli):
    assert load_rules(STORED / "rules.yaml").layout.lengths == (14, 13, 14, 13)
    assert load_dice(STORED / "dice.yaml") == load_dice("1:3,2:1,3:1+2d6")
    record = cli.json(f"replay {STORED / 'record.jsonl'}")
    assert (record["dealer"], record["position"]) == ("阿明", "East round, deal 2")
    assert [(tally["hands"], tally["typed_hands"]) for tally in record["tallies"]] == [
        (1, 0),
        (101, 1),
    ]
