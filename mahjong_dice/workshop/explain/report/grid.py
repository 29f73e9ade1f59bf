"""The grid of totals, each cell marked with its seat by letter and by colour."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from rich.console import Console, ConsoleOptions
from rich.text import Text

from mahjong_dice.dice.winds import WINDS
from mahjong_dice.workshop.explain.explanation import Explanation
from mahjong_dice.workshop.explain.totals_grid import TotalsGrid

# Each cell sets both its ink and its ground, so it reads alike in light and dark themes.
_GROUNDS = (
    *("#ffaf5f", "#87d7ff", "#87d787", "#ffafd7", "#ffff87", "#afafff"),
    *("#d0d0d0", "#5fd7d7", "#d7af87", "#ff8787", "#afd700", "#d787ff"),
)
_LARGEST_WEIGHT = 99_999


def seat_names(seats: int) -> list[str]:
    """Winds while there are enough of them, and else letters."""
    if seats > len(WINDS):
        return list(ascii_uppercase[:seats])
    return [wind.title() for wind in WINDS[:seats]]


def seat_style(seat: int) -> str:
    return f"#000000 on {_GROUNDS[seat]}"


def shows_weights(grid: TotalsGrid) -> bool:
    return grid.is_weighted and all(ways <= _LARGEST_WEIGHT for _, ways in grid.rows + grid.columns)


@dataclass(frozen=True)
class SeatGrid:
    """Columns that do not fit the width go on in a block below."""

    explanation: Explanation
    grid: TotalsGrid

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        rows = self._cells()
        margin = max(len(row[0]) for row in rows)
        width = max(len(cell) for row in rows for cell in row[1:]) + 1
        fitting = max(1, (options.max_width - margin - 1) // width)
        for start in range(1, len(rows[0]), fitting):
            if start > 1:
                yield Text()
            for row in rows:
                line = Text.assemble((row[0].plain.rjust(margin), row[0].style), " ")
                for cell in row[start : start + fitting]:
                    line.append(cell.plain.rjust(width), cell.style)
                yield line

    def _cells(self) -> list[list[Text]]:
        columns, weighted = self.grid.columns, shows_weights(self.grid)
        rows = [[Text("+", "dim"), *(Text(f"{number} ", "bold") for number, _ in columns)]]
        if weighted:
            rows.append([Text(), *(Text(f"({ways})", "dim") for _, ways in columns)])
        for number, ways in self.grid.rows:
            label = f"({ways}) {number}" if weighted else str(number)
            rows.append([Text(label, "bold"), *(self._cell(number + face) for face, _ in columns)])
        return rows

    def _cell(self, total: int) -> Text:
        seat = self.explanation.seat_of(total)
        return Text(f"{total}{seat_names(self.explanation.seats)[seat][0]}", seat_style(seat))
