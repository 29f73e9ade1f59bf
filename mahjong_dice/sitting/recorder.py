"""Write a table record as the sitting goes, so that no crash or full disk damages it."""

import io
import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from mahjong_dice.errors import InputError, printable
from mahjong_dice.sitting import events
from mahjong_dice.sitting.records import FORMAT, VERSION, Playback, records_folder
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.storage.disk import file_errors


class Recorder:
    """Appends events to a locked file. What cannot be written waits, and is tried again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        """Why the last events are not on disk; empty when they are."""
        self._file: io.FileIO | None = None
        self._size = 0
        self._pending = bytearray()
        self._makes_folder = False

    @classmethod
    def start(cls, sitting: Sitting, path: Path | None = None) -> "Recorder":
        """Record a new sitting. In the data folder, the file appears with the first event."""
        now = datetime.now().astimezone()
        recorder = cls(path or records_folder() / f"{now:%Y-%m-%d-%H%M%S-%f}.jsonl")
        started = now.isoformat(timespec="seconds")
        header = {"format": FORMAT, "version": VERSION, "seed": sitting.seed, "started": started}
        setup = events.SetUp.of(sitting.state.rules, sitting.state.dice)
        recorder._pending += f"{json.dumps(header)}\n{setup.model_dump_json()}\n".encode()
        recorder._makes_folder = path is None
        if path:
            try:
                recorder._write(sync=True)
            except InputError:
                recorder.close()
                raise
        sitting.on_event = recorder.append
        return recorder

    @classmethod
    def resume(cls, path: Path) -> tuple["Recorder", Playback]:
        recorder = cls(path)
        with file_errors("open", path):
            file = recorder._file = _open_locked(path, "r+")
            try:
                with open(file.fileno(), "rb", closefd=False) as reader:
                    playback = Playback(reader, path)
                    playback.finish()
                recorder._size = playback.whole_bytes
                file.truncate(recorder._size)
                file.seek(recorder._size - 1)
                recorder._pending += b"" if file.read(1) == b"\n" else b"\n"
            except BaseException:
                recorder.close()
                raise
        playback.sitting.on_event = recorder.append
        return recorder, playback

    @property
    def has_file(self) -> bool:
        return self._size > 0

    def append(self, event: events.Event) -> None:
        plain = isinstance(event, events.Tossed | events.MovedOn)
        dump = event.model_dump(mode="json", exclude_defaults=plain)
        self._pending += (
            f"{json.dumps({'event': event.event} | dump, ensure_ascii=False)}\n".encode()
        )
        # Throws that chance made can be made again, so only the others wait for the disk.
        self._flush(sync=getattr(event, "typed", not plain))

    def close(self) -> None:
        if self.problem:
            self._flush(sync=True)
        if self._file:
            with suppress(OSError):
                self._file.close()

    def _flush(self, *, sync: bool) -> None:
        try:
            self._write(sync=sync)
            self.problem = ""
        except InputError as error:
            self.problem = str(error)

    def _write(self, *, sync: bool) -> None:
        with file_errors("write", self.path):
            file = self._file = self._file or self._create()
            try:
                file.seek(self._size)
                written = 0
                while written < len(self._pending):
                    written += file.write(self._pending[written:])
                if sync:
                    os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self._size)
                raise
        self._size += written
        self._pending.clear()

    def _create(self) -> io.FileIO:
        if self._makes_folder:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        file = _open_locked(self.path, "a")
        if os.fstat(file.fileno()).st_size:
            file.close()
            raise InputError(
                f"{printable(str(self.path))} is there already. "
                "Add --resume to carry on with it, or name a new file."
            )
        return file


def _open_locked(path: Path, mode: str) -> io.FileIO:
    import portalocker  # not before the first event, which keeps the first frame early

    file = io.FileIO(path, mode)
    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.LockException:
        file.close()
        raise InputError(
            f"Another table is using {printable(str(path))}. Close it, or name another file."
        ) from None
    return file
