"""The result of `net`."""

from dataclasses import dataclass
from pathlib import Path

from mahjong_dice.dice.die import DiceSet
from mahjong_dice.result import Result
from mahjong_dice.workshop.nets.sheet import Paper, Sheet

FORMATS = ("svg", "pdf")
"""Those that print true to size."""


@dataclass(frozen=True, repr=False)
class Net(Result):
    """A page of fold-up nets and stickers.

    It has `dice`, `size` (an edge in millimetres), `paper`, `notes`, and the `file` that it was
    written to, or None. `plot()` draws the page, and `plot("dice.pdf")` writes it.
    """

    _report = "mahjong_dice.workshop.nets.report:NET"

    dice: DiceSet
    sheet: Sheet
    file: Path | None

    @property
    def size(self) -> float:
        return self.sheet.size

    @property
    def paper(self) -> Paper:
        return self.sheet.paper

    @property
    def notes(self) -> list[str]:
        """What the page leaves out."""
        notes = []
        if any(block.copies > 1 for block in self.sheet.blocks):
            notes.append("To fit the page, dice that are alike are drawn once. Print more copies.")
        if any(die.is_weighted for die in self.dice):
            notes.append("Weights cannot be drawn: a die made from this sheet falls evenly.")
        return notes
