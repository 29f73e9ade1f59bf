"""Table records: a header, then one event a line. docs/table.md gives the format."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, BinaryIO

from pydantic import Field, TypeAdapter, ValidationError

from mahjong_dice import limits
from mahjong_dice.errors import InputError, printable
from mahjong_dice.sitting.events import Event, SetUp
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.storage.disk import file_errors

FORMAT = "mahjong-dice table record"
VERSION = 2
"""Version 2 added scoring and the events of a hand in play, and changed nothing else."""
_EVENTS: TypeAdapter[Event] = TypeAdapter(
    Annotated[Event, Field(discriminator="event")], config={"defer_build": True}
)


def is_record(start: bytes) -> bool:
    """Whether a file that begins with `start` is a table record."""
    return FORMAT.encode() in start.partition(b"\n")[0]


class Playback:
    """A record being read. `sitting` starts as the table did; `play` brings it up to date."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._file = file
        self._name = printable(str(path))
        self._line = 0
        self.whole_bytes = 0
        """The length of the file without a torn last line."""
        self.torn = False
        self._lines = self._read_lines()
        seed = self._seed(next(self._lines, b""))
        setup = next(self.events(), None)
        if not isinstance(setup, SetUp):
            raise self._fault("The rules and dice are missing, so the record holds no throws.")
        try:
            self.sitting = Sitting(seed, setup)
        except InputError as error:
            raise self._fault(str(error)) from None

    def events(self) -> Iterator[Event]:
        for line in self._lines:
            try:
                event = _parse_short(line) if len(line) < 200 else _EVENTS.validate_json(line)
            except ValidationError as failure:
                error, before = failure.errors()[0], self.whole_bytes - len(line)
                fault = self._fault(f"This line is damaged: {error['msg']}. {_MEND}")
                if error["type"] != "json_invalid" or next(self._lines, None):
                    raise fault from None
                self.torn, self.whole_bytes = True, before
                return
            yield event

    def play(self) -> Iterator[Event]:
        """Apply each event in turn, and yield it."""
        for event in self.events():
            try:
                self.sitting.do(event)
            except InputError as error:
                raise self._fault(f"{error} {_MEND}") from None
            yield event

    def finish(self) -> Sitting:
        for _ in self.play():
            pass
        return self.sitting

    def _read_lines(self) -> Iterator[bytes]:
        with file_errors("read", self._name):
            while line := self._file.readline(limits.RECORD_LINE_BYTES + 1):
                self._line += 1
                if len(line) > limits.RECORD_LINE_BYTES:
                    raise self._fault(f"A line holds at most {limits.RECORD_LINE_BYTES:,} bytes.")
                self.whole_bytes += len(line)
                if not line.isspace():
                    yield line

    def _seed(self, line: bytes) -> int:
        header = None
        with suppress(ValueError, RecursionError):
            header = json.loads(line)
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise self._fault("This is not a table record, as 'play' writes them in UTF-8.")
        if header.get("version") not in (1, VERSION):
            raise self._fault(f"This release reads versions 1 to {VERSION}. Upgrade mahjong-dice.")
        if type(seed := header.get("seed")) is not int:
            raise self._fault("The header has no seed.")
        return seed

    def _fault(self, message: str) -> InputError:
        return InputError(f"{self._name}:{max(self._line, 1)}: {printable(message)}")


_MEND = "Mend it, or cut the file before it. Nothing was changed."
# Tosses repeat, so most lines have been seen before.
_parse_short = lru_cache(maxsize=4096)(_EVENTS.validate_json)


def open_record(path: Path) -> BinaryIO:
    with file_errors("read", path):
        return path.open("rb")
