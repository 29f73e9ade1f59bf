"""CSV, TSV and plain text as a grid."""

import csv
import io
import re
from collections.abc import Iterator
from statistics import mode

from charset_normalizer import from_bytes
from clevercsv import Detector

from mahjong_dice import limits
from mahjong_dice.errors import option, quote
from mahjong_dice.workshop.audit.account import Hints, LogAccount
from mahjong_dice.workshop.audit.logs.filling import make_grid
from mahjong_dice.workshop.audit.logs.grid import Grid

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# '#' alone in a cell heads a running number, and '#N/A' is a spreadsheet's missing value.
_COMMENT = re.compile(
    r'\s*#(?!\s*[,;|]\s*"?\w|\t\w|N/A|[A-Z/0]+[!?]|1\b|\d+[,;:|\t])|([\d\s,;.]*\d)\s*#'
)
_WORDS = re.compile(
    r"(?i)^[^:]{1,60}:(?= )|\b(?:die|dice) #?\d\b(?=\s+di|$)|\w+ (?:die|dice)\b|\S+"
)
_THOUSANDS = re.compile(r"(^\s*\d+[^\s,]* +|  )\d{1,3}(,\d{3})+(?!\S)")  # as in '1 3,246'
_SAMPLED_LINES = 60


def read_text(data: bytes, hints: Hints, account: LogAccount) -> Grid:
    encoding = hints.encoding
    # A wrong guess of Johab would swallow the separators and digits that follow an accent.
    if encoding is None and (guess := from_bytes(data, cp_exclusion=["johab"]).best()) is not None:
        encoding = guess.encoding.replace("_", "-")
        if not encoding.startswith(("utf", "ascii")):
            account.notes.append(f"If the names look wrong, give {option('encoding')}.")
    encoding = encoding or "utf-8"
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError):
        text = "\0"
    if "\0" in text:
        raise account.fault(
            f"This is neither {quote(encoding)} text nor an xlsx workbook. "
            f"Save it as CSV or xlsx, or name its encoding, as in {option('encoding', 'cp1252')}."
        )
    text = io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline=None).read()
    if text.count("\n") > limits.LOG_ROWS:
        raise account.fault(f"A log holds at most {limits.LOG_ROWS:,} lines. Tally the throws.")
    lines = re.sub("[，、]", ",", text).replace("：", ": ").split("\n")
    if "#" in text:
        _blank_comments(lines, account)
    separator = _separator(lines)
    between = f", {_SEPARATORS[separator]} between cells" if separator else ""
    account.form = f"{encoding.upper()} text{between}"
    if separator:
        return make_grid(_csv_rows(lines, separator, account), hints, account)
    labels = [row[0] for row in map(_words, lines[:_SAMPLED_LINES]) if row]
    account.label_width = mode([len(_WORDS.findall(label)) for label in labels] or [1])
    return make_grid(enumerate(map(_words, lines), 1), hints, account)


def _csv_rows(lines: list[str], separator: str, log: LogAccount) -> Iterator[tuple[int, list[str]]]:
    rows, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in rows:
            # An unclosed quote would swallow the throws below it; the strict reader notices.
            if rows.line_num > start:
                list(csv.reader(lines[start - 1 : rows.line_num], delimiter=separator, strict=True))
                log.leave_out("inside a quoted cell", range(start + 1, rows.line_num + 1))
            yield start, row
            start = rows.line_num + 1
    except csv.Error:
        raise log.fault("A quote is not closed, or a cell is too long.", start) from None


def _blank_comments(lines: list[str], account: LogAccount) -> None:
    found = {at: _COMMENT.match(line) for at, line in enumerate(lines, 1) if "#" in line}
    kept = {at: comment[1] or "" for at, comment in found.items() if comment}
    for at, start in kept.items():
        lines[at - 1] = start
    account.leave_out("comment", [at for at in kept if not kept[at]])
    account.leave_out("only the comment at its end", [at for at in kept if kept[at]])


def _separator(lines: list[str]) -> str:
    # Titles and notes would mislead the detector, so it sees lines with figures from all over.
    spread = lines[:_SAMPLED_LINES] + lines[_SAMPLED_LINES :: len(lines) // _SAMPLED_LINES + 1]
    sample = [_THOUSANDS.sub("1 1", line[:300]) for line in spread if re.search(r"\d", line)]
    sample = sample[1:] if len(sample) > 10 else sample or [line[:300] for line in spread]
    dialect = Detector().detect("\n".join(sample), _SEPARATORS) if any(sample) else None
    return dialect.delimiter if dialect and dialect.delimiter in _SEPARATORS else ""


def _words(line: str) -> list[str]:
    """Cells between spaces. Names such as 'Die 1' and labels such as 'Hand 1:' stay whole."""
    if line.isdecimal():
        return [line]
    line = line.replace('"', "").strip()
    return _WORDS.findall(line) if line[:1].isalpha() else line.split()
