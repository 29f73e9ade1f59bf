"""A log of any layout, from a file or standard input."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from mahjong_dice import limits
from mahjong_dice.errors import printable
from mahjong_dice.sitting.records import is_record
from mahjong_dice.storage.disk import file_errors, read_bytes
from mahjong_dice.workshop.audit.judge import Audit, Sample
from mahjong_dice.workshop.audit.logs.by_face import read_by_face
from mahjong_dice.workshop.audit.logs.grid import Grid
from mahjong_dice.workshop.audit.logs.reading import Hints, Layout, Reading, Series
from mahjong_dice.workshop.audit.logs.table import Table, find_table, under_header, without_comments
from mahjong_dice.workshop.audit.logs.tally import read_tally
from mahjong_dice.workshop.audit.logs.text import read_text
from mahjong_dice.workshop.audit.logs.throws import read_throws
from mahjong_dice.workshop.audit.logs.tosses import split_tosses
from mahjong_dice.workshop.audit.logs.typed import read_typed
from mahjong_dice.workshop.audit.logs.which_die import identify
from mahjong_dice.workshop.audit.logs.workbook import is_workbook, read_workbook

STDIN = Path("-")


@dataclass(frozen=True)
class Log:
    sets: list[list[Sample]]
    """Only a table record can hold more than one set of dice."""
    reading: Reading


@dataclass(frozen=True)
class AuditedLog(Audit):
    reading: Reading


def read_log(path: Path, hints: Hints) -> Log:
    if path != STDIN:
        return parse_log(read_bytes(path, limits.LOG_BYTES), str(path), hints)
    with file_errors("read", "standard input"):
        data = sys.stdin.buffer.read(limits.LOG_BYTES + 1) if sys.stdin else b""
    return parse_log(data, "stdin", hints)


def parse_log(data: bytes, source: str, hints: Hints) -> Log:
    reading = Reading(printable(source))
    if len(data) > limits.LOG_BYTES:
        raise reading.fault(f"It is larger than the limit of {limits.LOG_BYTES:,} bytes.")
    if hints.sheet is not None and not is_workbook(data):
        raise reading.fault("Only an xlsx workbook has sheets. Leave out --sheet.")
    if is_record(data) and b'"format"' in data[:100]:
        if hints.columns or hints.by or hints.layout:
            raise reading.fault(
                "A table record has no columns. Leave out --columns, --by and --layout."
            )
        return Log(read_typed(data, hints, reading), reading)
    if is_workbook(data):
        grid = read_workbook(data, hints.sheet, reading)
    else:
        grid = read_text(data, reading)
    grid = split_tosses(without_comments(grid, reading), reading)
    found = _find_series(grid, hints, reading)
    return Log([identify(found, hints, reading)], reading)


def _find_series(grid: Grid, hints: Hints, reading: Reading) -> list[Series]:
    if not len(grid):
        raise reading.fault("It holds no throws.")
    if hints.layout is Layout.HEADED and len(grid) > 1:
        # Not as any other header, which is left out where it comes again: here that is a toss.
        body = under_header(grid.rows(slice(1, None)), None, 0, reading).body
        table, reading.header_line = Table(grid.row(0), body, reading), int(grid.lines[0])
        return read_throws(table, replace(hints, layout=Layout.COLUMNS))
    written_out = hints.layout in (Layout.COLUMNS, Layout.STREAM)
    if not written_out and not hints.columns and (found := read_by_face(grid, hints, reading)):
        return found
    if hints.layout is Layout.MARKS:
        raise reading.fault("Marks need a header of faces, such as 1,2,3, and no --columns.")
    table = find_table(grid, reading)
    if not written_out and (found := read_tally(table, hints)):
        return found
    if hints.layout is Layout.TALLY:
        raise reading.fault("A tally needs a column or a header that lists each face once.")
    return read_throws(table, hints)
