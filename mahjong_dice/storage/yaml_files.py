"""Read YAML as plain text values with their positions, and write data as YAML that loads again.

The tree is built from the parser's events, so nothing is constructed or evaluated, limits apply
as it grows, and every scalar stays text until the schema says what it is: `N` is never false.
"""

import io
import json
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from mahjong_dice import limits
from mahjong_dice.errors import InputError, printable, quote
from mahjong_dice.spelling import fold
from mahjong_dice.storage.disk import FileKind, write_file

KeyPath = tuple[str | int, ...]
_MOST_FAULTS = 30
_SYNTAX_FIX = (
    "Check the indents, the brackets and the plain space after each colon; quote odd text."
)
_INDENT_OR_TAB = re.compile(r"((?<![^\r\n\ufeff])[ \t]++(?=[^\r\n#]))|[ \t]+")
_ANCHOR_AND_BLOCK_HEADER = re.compile(r"\A(&\S+\s+)?([|>][^\r\n]*\s*)?")


class Spot(NamedTuple):
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Fault(NamedTuple):
    spot: Spot
    message: str


class FileError(InputError):
    """All the faults found in a file, one a line."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = sorted(set(faults))
        lines = [printable(f"{spot}: {message}") for spot, message in self.faults[:_MOST_FAULTS]]
        if len(self.faults) > _MOST_FAULTS:
            lines.append(f"... and {len(self.faults) - _MOST_FAULTS} more.")
        super().__init__("\n".join(lines))


@dataclass
class Document:
    """A file's data, where each key and value stands in it, and the faults found so far."""

    file: str
    data: dict[str, Any] = field(default_factory=dict)
    keys: dict[KeyPath, Spot] = field(default_factory=dict)
    values: dict[KeyPath, Spot] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    spellings: dict[KeyPath, str] = field(default_factory=dict)  # each key as it was written

    def report(self, path: KeyPath, message: str, *, at_key: bool = False) -> None:
        spot = (self.keys if at_key else self.values).get(path, Spot(self.file))
        if at_key and path in self.spellings:
            message = message.replace(quote(path[-1]), quote(self.spellings[path]), 1)
        self.faults.append(Fault(spot, message))

    def raise_faults(self) -> None:
        if self.faults:
            raise FileError(self.faults)


def read_yaml(data: bytes, file: str) -> Document:
    """Read a file's one mapping. Keys come in lower case, with underscores between their words."""
    try:
        text = data.decode(json.detect_encoding(data))  # YAML allows the same encodings as JSON
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        raise _not_text(file, before, error.reason) from None
    try:
        return _parse(text, file)
    except FileError:
        if "\t" not in text:
            raise
    # YAML allows a tab wherever a space separates, but the parser mostly refuses one. Spaces are
    # only a second try, since a tab that begins a `|` block can be mistaken for its indent.
    return _parse(text, file, _events_with_tabs)


def read_mapping(settings: Mapping[Any, object], name: str) -> Document:
    """Read Python's `settings` as a file called `name` that held them would be read."""
    return _parse(json.dumps(_as_json(settings, 0), ensure_ascii=False), name)


def _as_json(value: object, depth: int) -> object:
    """`value` as dicts, lists and text, which is all that a file holds before it is typed."""
    if depth > limits.YAML_DEPTH:
        raise InputError(f"Nest at most {limits.YAML_DEPTH} levels deep.")
    if isinstance(value, Mapping):
        return {str(key): _as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_as_json(item, depth + 1) for item in islice(value, limits.YAML_VALUES)]
    return value if value is None or isinstance(value, bool) else str(value)


def settings_in(contents: bytes) -> dict[str, Any]:
    """The keys and values of a file, or none if it is no YAML that `read_yaml` accepts."""
    if len(contents) > limits.SMALL_FILE_BYTES:
        return {}
    try:
        return read_yaml(contents, "").data
    except FileError:
        return {}


def yaml_text(data: dict[str, Any]) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 100
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    yaml.dump(_styled(data), text)
    return text.getvalue()


def write_yaml(
    path: Path, data: dict[str, Any], kind: FileKind, *, keep: Iterable[Path] = ()
) -> Path | None:
    """Save `data` as YAML, and return the backup of the file that it replaced, if any."""
    text = yaml_text(data).encode()
    if len(text) > limits.SMALL_FILE_BYTES:
        raise InputError(f"The file would pass the limit of {limits.SMALL_FILE_BYTES:,} bytes.")
    return write_file(path, text, kind, keep=keep)


def _reads_as_nothing(bare_text: str) -> bool:
    return bare_text.lower() in ("", "~", "null")


def _events(text: str) -> Iterator[events.Event]:
    # The safe scanner, because the round-trip one leaves marks in folded text.
    yield from YAML(typ="safe", pure=True).parse(text)


def _events_with_tabs(text: str) -> Iterator[events.Event]:
    """Parse `text` with a space for each tab outside an indent. Values keep their own tabs."""
    spaced = _INDENT_OR_TAB.sub(lambda gap: gap[1] or " " * len(gap[0]), text)
    for event in _events(spaced):
        if isinstance(event, events.ScalarEvent):
            written = text[event.start_mark.index : event.end_mark.index]
            event.value = _with_tabs(event.value, _ANCHOR_AND_BLOCK_HEADER.sub("", written))
        yield event


def _with_tabs(value: str, written: str) -> str:
    """`value`, with each run of spaces as it was `written`, where that had tabs among them."""
    gaps = iter(re.findall(r"\s+", written))

    def as_written(read: re.Match[str]) -> str:
        gap: str = next(gaps, "")
        return gap if gap.replace("\t", " ") == read[0] else read[0]

    return re.sub(r"\s+", as_written, value)


def _parse(
    text: str, file: str, parse: Callable[[str], Iterator[events.Event]] = _events
) -> Document:
    builder = _Builder(Document(file), parse(text))
    try:
        with warnings.catch_warnings(action="ignore"):
            return builder.document()
    except FileError:
        raise
    except MarkedYAMLError as error:
        if "\\t" in str(error.problem):
            fix = "Indent with spaces."
        else:
            fix = _SYNTAX_FIX
            builder.result.faults += _false_colons(text, file)
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise builder.stop(error.problem_mark, f"This is not valid YAML: {cause}. {fix}") from None
    except ReaderError as error:
        raise _not_text(file, text[: error.position], error.reason) from None
    except (YAMLError, ValueError, OverflowError, AssertionError):
        # The scanner lets these out for a bad \U escape or an unknown %YAML version.
        raise builder.stop(builder.mark, f"This is not valid YAML. {_SYNTAX_FIX}") from None


def _spot_after(before: str, file: str) -> Spot:
    lines = re.split(r"\r\n?|\n", before.removeprefix("\ufeff"))
    return Spot(file, len(lines), len(lines[-1]) + 1)


def _not_text(file: str, before: str, reason: str) -> FileError:
    """The error for a bad byte or character that follows the text `before`."""
    message = f"This is not plain text ({reason}). Save the file as UTF-8."
    return FileError([Fault(_spot_after(before, file), message)])


def _false_colons(text: str, file: str) -> list[Fault]:
    """Find keys that end in a look-alike of ': ', as web pages and East Asian keyboards give.

    The parser stumbles only on a later line, where there is nothing to see.
    """
    faults = []
    keys = re.finditer(r"^[\w -]+:?(：|(?<=:)[\xa0\u3000])", text, re.MULTILINE | re.ASCII)
    for key in islice(keys, _MOST_FAULTS):
        message = f"Write a plain colon and space, not this {unicodedata.name(key[1]).lower()}."
        faults.append(Fault(_spot_after(text[: key.start(1)], file), message))
    return faults


class _Builder:
    """Turns the parser's events into a `Document`."""

    def __init__(self, result: Document, stream: Iterator[events.Event]) -> None:
        self.result = result
        self.stream = stream
        self.mark: Any = None  # of the latest alias, which is blamed when a limit is passed
        self.size = 0
        self.characters = 0
        self.anchors: dict[str, list[events.Event]] = {}
        self.seen: list[events.Event] = []
        self.replay: list[events.Event] = []  # what is left of the alias being written out

    def spot(self, mark: Any) -> Spot:
        file = self.result.file
        return Spot(file, mark.line + 1, mark.column + 1) if mark else Spot(file)

    def stop(self, mark: Any, message: str) -> FileError:
        return FileError([*self.result.faults, Fault(self.spot(mark), message)])

    def document(self) -> Document:
        found = []
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                if (value := self.value(self.next(), ())) is not None:
                    found.append(value)
                if len(found) > 1:
                    raise self.stop(event.start_mark, "A second document starts. Remove the '---'.")
        if not found or not isinstance(found[0], dict):
            raise self.stop(None, "The file holds no settings. Write lines of 'key: value'.")
        self.result.data = found[0]
        return self.result

    def next(self) -> Any:
        """The next event, with each alias written out, so that the limits count it in full."""
        event: Any = self.replay.pop() if self.replay else next(self.stream)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.stop(event.start_mark, "This alias has no anchor. Write the value out.")
            self.mark = event.start_mark
            self.replay = self.anchors[event.anchor][::-1]
            event = self.replay.pop()
        self.characters += len(getattr(event, "value", ""))
        if self.characters > limits.YAML_CHARACTERS:
            message = (
                f"Aliases included, a file holds at most {limits.YAML_CHARACTERS:,} characters."
            )
            raise self.stop(self.mark, message)
        self.seen.append(event)
        return event

    def value(self, event: Any, path: KeyPath) -> Any:
        self.size += 1
        if self.size > limits.YAML_VALUES:
            message = f"Aliases included, a file holds at most {limits.YAML_VALUES:,} values."
            raise self.stop(self.mark or event.start_mark, message)
        if len(path) > limits.YAML_DEPTH:
            raise self.stop(event.start_mark, f"Nest at most {limits.YAML_DEPTH} levels deep.")
        if event.tag is not None:
            raise self.stop(event.start_mark, f"Remove the tag {quote(event.tag)}: none is read.")
        first = len(self.seen) - 1
        self.result.values[path] = self.spot(event.start_mark)
        value: Any
        if isinstance(event, events.MappingStartEvent):
            value = self.mapping(path)
        elif isinstance(event, events.SequenceStartEvent):
            value = []
            while not isinstance(item := self.next(), events.SequenceEndEvent):
                value.append(self.value(item, (*path, len(value))))
        else:
            empty = not event.style and _reads_as_nothing(event.value)
            value = None if empty else event.value
            if empty and path in self.result.keys:
                self.result.values[path] = self.result.keys[path]
        if event.anchor:
            self.anchors[event.anchor] = self.seen[first:]
        return value

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := self.next(), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent) or event.tag is not None:
                raise self.stop(event.start_mark, "A key must be a plain word or number.")
            key = re.sub(r"(?<=[a-z])[ \t-](?=[a-z])", "_", fold(event.value).strip())
            spot, written = self.spot(event.start_mark), event.value
            self.result.spellings.setdefault((*path, key), written)
            first = self.result.keys.setdefault((*path, key), spot)
            if key in mapping:
                message = f"Duplicate key {quote(written)}: line {first.line} has it too. Keep one."
                self.result.faults.append(Fault(spot, message))
            mapping[key] = self.value(self.next(), (*path, key))
        return mapping


def _styled(value: Any) -> Any:
    """Lists of short values go on one line, and text that would not read back bare is quoted."""
    if isinstance(value, dict):
        return {key: _styled(item) for key, item in value.items()}
    if isinstance(value, list):
        items = CommentedSeq(map(_styled, value))
        if all(isinstance(item, int) or len(str(item)) < 12 for item in value):
            items.fa.set_flow_style()
        return items
    if isinstance(value, str) and ((value and _reads_as_nothing(value)) or not value.isprintable()):
        return DoubleQuotedScalarString(value)
    return value
