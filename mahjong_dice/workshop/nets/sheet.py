"""Where each die's net and stickers go on the paper, in millimetres from its lower left corner."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from mahjong_dice.dice.die import DiceSet, Die
from mahjong_dice.dice.notation import format_die
from mahjong_dice.errors import InputError, option, quote
from mahjong_dice.workshop.nets.shapes import SIDES, unfold


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def millimetres(self) -> tuple[float, float]:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)


SIZE = 16.0
MARGIN = 12
_SMALLEST, _GAP, _TITLE, _FOOT = 5, 3, 7, 14


@dataclass(frozen=True)
class Block:
    """One die: where its title, its net's origin and each sticker's lower left corner lie."""

    die: Die
    copies: int
    title: complex
    net: complex
    stickers: tuple[complex, ...]


@dataclass(frozen=True)
class Sheet:
    paper: Paper
    size: float
    blocks: tuple[Block, ...]


def lay_out(dice: DiceSet, size: float = SIZE, paper: Paper = Paper.A4) -> Sheet:
    for number, die in enumerate(dice, 1):
        if len(die.faces) not in SIDES:
            raise InputError(
                f"Die {number}, {quote(format_die(die))}, is {len(die.faces)}-sided. "
                "Nets are drawn for dice with 6 or 8 sides; leave the others out."
            )
    if not _SMALLEST <= size < 1000:
        raise InputError(f"The size is an edge in millimetres, from {_SMALLEST} up. Try {SIZE:g}.")
    alike = Counter((die, die.name, die.colour) for die in dice)
    kinds = [(die, copies) for (die, _, _), copies in alike.items()]
    # Where there is no room for every die, those that are alike are drawn once.
    blocks = _stack([(die, 1) for die in dice], size, paper) or _stack(kinds, size, paper)
    if not blocks:
        fitting = (mm for mm in range(int(size), _SMALLEST - 1, -1) if _stack(kinds, mm, paper))
        largest = next(fitting, None)
        fix = "Draw a few dice at a time"
        if largest:
            fix = f"Use {option('size', largest)} or less"
            if len(kinds) > 1:
                fix += ", or draw each die to a file of its own"
        raise InputError(f"At {size:g} mm these dice do not fit on {paper.title()} paper. {fix}.")
    return Sheet(paper, size, blocks)


def _stack(dice: Iterable[tuple[Die, int]], size: float, paper: Paper) -> tuple[Block, ...]:
    """The blocks from the top of the page down, or none if they do not fit."""
    width, height = paper.millimetres
    right, top, step, blocks = width - MARGIN, height - MARGIN, size + _GAP, []
    for die, copies in dice:
        sides = len(die.faces)
        points = [point * size for cut in unfold(sides).cuts for point in cut]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        title, top = complex(MARGIN, top), top - _TITLE
        net = complex(MARGIN - min(xs), top - max(ys))
        net_right, net_bottom = net.real + max(xs), net.imag + min(ys)
        left = net_right + 2 * _GAP
        if right - left + _GAP < 2 * step:  # no room for two stickers beside the net
            left, top = MARGIN, net_bottom - _GAP
        columns = max(int((right - left + _GAP) // step), 1)
        stickers = tuple(
            complex(left + at % columns * step, top - size - at // columns * step)
            for at in range(sides)
        )
        top = min(net_bottom, stickers[-1].imag) - _GAP
        if net_right > right or top < MARGIN + _FOOT:
            return ()
        blocks.append(Block(die, copies, title, net, stickers))
    return tuple(blocks)
