"""Rows of cells put into a grid, with a column for each part of a cell such as '2+6'."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, compress, count, islice, repeat

import numpy as np

from mahjong_dice.errors import quote
from mahjong_dice.workshop.audit.account import Hints, LogAccount
from mahjong_dice.workshop.audit.logs.cells import Kind, parts, says
from mahjong_dice.workshop.audit.logs.grid import SAMPLE, TOP, Column, Grid
from mahjong_dice.workshop.audit.logs.headings import A_DIE, BESIDE, THROW, WHICH_DIE


def make_grid(rows: Iterable[tuple[int, Sequence[object]]], hints: Hints, log: LogAccount) -> Grid:
    """The grid of numbered rows, without the empty ones and the comments."""
    code_of: defaultdict[object, int] = defaultdict(count(1).__next__, {"": 0})
    cells, widths, lines, widest, rest = array("i"), array("i"), array("q"), 1, iter(rows)
    # In batches, so that the work for each row and cell is done outside Python's own loop.
    while batch := list(islice(rest, 256)):
        numbers, contents = zip(*batch, strict=True)
        lines.extend(numbers)
        widths.extend(map(len, contents))
        widest = max(widest, *widths[-len(batch) :])
        log.check_size(len(lines), widest)
        cells.fromlist(list(map(code_of.__getitem__, chain.from_iterable(contents))))
    texts = [
        cell.strip() if type(cell) is str else str(cell).removesuffix(".0") for cell in code_of
    ]
    codes = np.zeros((len(lines), widest), np.int64)
    codes[np.arange(widest) < np.array(widths)[:, None]] = cells
    grid = Grid(texts, codes, np.array(lines, np.int64), hints, log)
    grid.drop(grid.kinds.max(axis=1) == Kind.EMPTY)
    grid.drop(grid.led_by(re.compile(r"# +(?!of\b)\S").match), "comment")
    has_tosses = any(cell[:1].isdigit() and parts(cell) for cell in grid.row(len(grid) // 2))
    has_numbers = has_tosses or any(column.is_numeric for column in grid.columns)
    # From the right, so that the columns still to come keep their places.
    for column in grid.columns[:TOP][::-1]:
        if np.isin(column.kinds[:SAMPLE], (Kind.TEXT, Kind.FIGURE)).mean() > 0.5:
            grid = _opened_out(grid, column, has_numbers)
    return grid


def _opened_out(grid: Grid, column: Column, beside_numbers: bool) -> Grid:
    top = column.cells(SAMPLE)
    sizes = [len(parts(text)) for text in top]
    width = Counter(sorted(sizes, reverse=True)).most_common(1)[0][0]
    first = sizes.index(width)
    heading = top[first - 1] if first else ""
    like_a_date = re.fullmatch(r"\d+([-/,]\d+)+", top[first]) or says(heading, BESIDE)
    if not width or (like_a_date and not says(heading, THROW, A_DIE)):
        return grid
    # Beside the throws, a few cells like 'Red - 1' that come again and again are names.
    is_few = len(set(top)) < min(9, len(top) / 2) or says(heading, WHICH_DIE)
    if is_few and top[first][0].isalpha() and beside_numbers:
        return grid
    grid.account.check_size(len(grid), len(grid.header) + width - 1)
    grid.account.notes.append(f"Cells such as {quote(top[first])} count as {width} columns.")
    codes, rows, which, _ = np.unique_all(column.codes)
    texts = map(column.texts.__getitem__, codes.tolist())
    pieces = chain.from_iterable(map(_pieces, texts, repeat(width), (rows < first).tolist()))
    code_of = defaultdict(count(len(grid.texts)).__next__, {"": 0})
    opened = np.fromiter(map(code_of.__getitem__, pieces), np.int64).reshape(-1, width)
    codes = np.c_[grid.codes[:, : column.at], opened[which], grid.codes[:, column.at + 1 :]]
    # The cells that were opened out are dropped, so that they are not parsed again.
    is_used = np.bincount(np.append(codes, 0)) > 0
    kept = list(compress(chain(grid.texts, list(code_of)[1:]), is_used.tolist()))
    return Grid(kept, (is_used.cumsum() - 1)[codes], grid.lines, grid.hints, grid.account)


def _pieces(text: str, width: int, is_heading: bool) -> list[str]:
    pieces = re.split(r" ?[+&/,] ?| and ", text) if is_heading else parts(text)
    if len(pieces) == width:
        return pieces
    if is_heading:
        return [text and f"{text} {place + 1}" for place in range(width)]
    # A lone number may be the total, so it must not pass for a face: '8+?' is refused.
    return [text] + [f"{text}+?" if re.search(r"\d", text) else ""] * (width - 1)
