"""CSV, TSV and plain text as a grid."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import repeat

from charset_normalizer import from_bytes
from clevercsv import Detector

from mahjong_dice import limits
from mahjong_dice.workshop.audit.logs.account import LogAccount
from mahjong_dice.workshop.audit.logs.grid import Grid, make_grid

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# '#' alone in a cell heads a running number, and '#N/A' is a spreadsheet's missing value.
_COMMENT = re.compile(r'\s*#(?!\s*[,;|]\s*"?\w|\t\w|N/A|[A-Z/0]+[!?]|1\b)|([\d\s,;.]*\d)\s*#')
_SAMPLED_LINES, _SAMPLED_LENGTH = 60, 300


def read_text(data: bytes, account: LogAccount) -> Grid:
    decoded = from_bytes(data).best()
    if decoded is None or "\0" in str(decoded):
        raise account.fault("This is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    text = io.StringIO(str(decoded).lstrip("\ufeff").rstrip("\x1a"), newline=None).read()
    if text.count("\n") > limits.LOG_ROWS:
        raise account.fault(f"A log holds at most {limits.LOG_ROWS:,} lines. Tally the throws.")
    lines = text.split("\n")
    if "#" in text:
        _blank_comments(lines, account)
    separator = _separator(lines)
    between = f", {_SEPARATORS[separator]} between cells" if separator else ""
    account.form = f"{decoded.encoding.replace('_', '-').upper()} text{between}"
    if separator and '"' in text:
        return make_grid(_csv_rows(lines, separator, account), account)
    if separator:  # without quotes a line is a row
        return make_grid(enumerate(map(str.split, lines, repeat(separator)), 1), account)
    return make_grid(enumerate(map(_words, lines), 1), account)


def _blank_comments(lines: list[str], account: LogAccount) -> None:
    whole_lines = []
    for at, line in enumerate(lines):
        if "#" in line and (comment := _COMMENT.match(line)):
            lines[at] = comment[1] or ""
            if not comment[1]:
                whole_lines.append(at + 1)
    account.leave_out("comment", whole_lines)


def _separator(lines: list[str]) -> str:
    # Titles and notes would mislead the detector, so it sees lines with figures from all over.
    spread = lines[:_SAMPLED_LINES] + lines[:: len(lines) // _SAMPLED_LINES + 1]
    sample = [line[:_SAMPLED_LENGTH] for line in spread if re.search(r"\d", line)]
    dialect = Detector().detect("\n".join(sample), _SEPARATORS) if sample else None
    return dialect.delimiter if dialect and dialect.delimiter in _SEPARATORS else ""


def _csv_rows(
    lines: list[str], separator: str, account: LogAccount
) -> Iterator[tuple[int, list[str]]]:
    rows, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in rows:
            # An unclosed quote would swallow the throws below it; the strict reader notices.
            if rows.line_num > start:
                list(csv.reader(lines[start - 1 : rows.line_num], delimiter=separator, strict=True))
                account.leave_out("inside a quoted cell", range(start + 1, rows.line_num + 1))
            yield start, row
            start = rows.line_num + 1
    except csv.Error:
        raise account.fault("A quote is not closed, or a cell is too long.", start) from None


def _words(line: str) -> list[str]:
    """Cells between spaces. A line that starts with words keeps names such as 'Die 1' whole."""
    if line.isdecimal():
        return [line]
    line = line.replace('"', "").strip()
    if line[:1].isalpha():
        return re.findall(
            r"(?i)\b(?:die|dice) #?\d\b(?=\s+die|\s+dice|$)|\w+ (?:die|dice)\b|\S+", line
        )
    return line.split()
