"""One sheet of an xlsx workbook as a grid."""

import io
import re
import zlib
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from mahjong_dice import limits
from mahjong_dice.errors import InputError, listing, option, quote
from mahjong_dice.workshop.audit.logs.account import LogAccount
from mahjong_dice.workshop.audit.logs.cells import Kind
from mahjong_dice.workshop.audit.logs.grid import Grid, check_cells, make_grid

_DAMAGE = (CalamineError, BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, wanted: str | None, account: LogAccount) -> Grid:
    try:
        _check_size(data, account)
        return _chosen_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted, account)
    except InputError:
        raise
    except _DAMAGE:
        raise account.fault("This is no sound xlsx workbook. Save it as xlsx or CSV.") from None


def _chosen_sheet(book: CalamineWorkbook, wanted: str | None, account: LogAccount) -> Grid:
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    choices = listing(map(quote, names or ["none"]), "or")
    asked = [name for name in names if wanted is None or name.casefold() == wanted.casefold()]
    if not asked:
        raise account.fault(f"There is no sheet {quote(wanted)}. Give {option('sheet')} {choices}.")
    found: list[tuple[str, Grid]] = []
    for name in asked:
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        grid = make_grid(enumerate(rows, 1), account)
        if len(asked) == 1 or (grid.kinds == Kind.WHOLE).any():
            found.append((name, grid))
        if len(found) > 1:
            raise account.fault(f"Several sheets hold numbers. Give {option('sheet')} {choices}.")
    if not found:
        raise account.fault("No sheet holds any throws.")
    name, grid = found[0]
    account.form = f"xlsx, sheet {quote(name)}"
    if others := [quote(other) for other in names if other != name]:
        account.notes.append(f"Sheets left out: {listing(others)}.")
    return grid


def _check_size(data: bytes, account: LogAccount) -> None:
    """The reader fills the whole rectangle up to the furthest cell, so that is measured first."""
    with ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise account.fault(
                f"Unpacked, it passes the limit of {limits.UNPACKED_BYTES:,} bytes. Save it as CSV."
            )
        for part in archive.infolist():
            if "worksheets/" in part.filename and part.filename.endswith(".xml"):
                xml = archive.read(part)
                columns = set(re.findall(rb"r=[\"']([A-Za-z]{1,9})\d", xml)) or {b"A"}
                rows = map(int, re.findall(rb"row r=[\"'](\d{1,12})", xml))
                check_cells(max(map(_column_number, columns)) * max(rows, default=1), account)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
