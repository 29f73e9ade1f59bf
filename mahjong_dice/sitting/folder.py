"""The user's data folder, where sittings are recorded, and which sitting is the latest."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from mahjong_dice.errors import InputError, option, printable
from mahjong_dice.storage.disk import file_errors, is_file, write_bytes


class Latest(NamedTuple):
    path: Path
    missing: Path | None
    """A still later record, kept outside the folder, that is no longer where it was."""


def records_folder() -> Path:
    return user_data_path("mahjong-dice", appauthor=False) / "tables"


def remember(record: Path) -> None:
    """Note a record that is being written outside the folder, for `latest_record` to find."""
    # The record itself is safe, so a folder that cannot be written is no reason to stop.
    with suppress(OSError, InputError):
        if record.resolve().parent != records_folder().resolve() or record.suffix != ".jsonl":
            _note().parent.mkdir(parents=True, exist_ok=True)
            write_bytes(_note(), os.fsencode(record.resolve()))


def latest_record() -> Latest:
    """The record that was written last, wherever it is."""
    with file_errors("read", records_folder()):
        paths = list(records_folder().glob("*.jsonl"))
        elsewhere = Path(os.fsdecode(_note().read_bytes())) if is_file(_note()) else None
        if elsewhere and is_file(elsewhere):
            paths.append(elsewhere)
            elsewhere = None
        latest = max((path for path in paths if path.stat().st_size), key=_written, default=None)
        if latest is None:
            gone = f"{printable(str(elsewhere))} is gone, and there" if elsewhere else "There"
            raise InputError(
                f"{gone} is no table to resume in {records_folder()}. "
                f"Name one with {option('record', 'FILE')}."
            )
        if elsewhere and _written(_note()) >= _written(latest):
            return Latest(latest, missing=elsewhere)
        return Latest(latest, missing=None)


def _note() -> Path:
    return records_folder().parent / "latest-record-elsewhere"


def _written(path: Path) -> int:
    return path.stat().st_mtime_ns
