"""Fold-up nets and stickers, drawn true to size."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from rich.console import Group

from mahjong_dice.dice.die import Die, Face
from mahjong_dice.dice.notation import format_die
from mahjong_dice.errors import printable
from mahjong_dice.render.dice import PIPS, paint
from mahjong_dice.render.figures import new_figure
from mahjong_dice.render.layout import lines, note
from mahjong_dice.render.words import clipped, counted
from mahjong_dice.result import Report
from mahjong_dice.workshop.nets.result import Net
from mahjong_dice.workshop.nets.shapes import Polygon, unfold
from mahjong_dice.workshop.nets.sheet import MARGIN, Block

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_INCH = 25.4
_RULER = 100


def net_figure(net: Net) -> "Figure":
    sheet = net.sheet
    width, height = sheet.paper.millimetres
    with new_figure((width / _INCH, height / _INCH)) as figure:
        # The axes fill the page, so that one unit is one millimetre.
        figure.set_layout_engine("none")
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
        axes.set_axis_off()
        for number, block in enumerate(sheet.blocks, 1):
            _draw_block(axes, block, sheet.size, f"die{number}")
        _draw_ruler(axes, sheet.size)
    return figure


def net_json(net: Net) -> dict[str, Any]:
    return {
        "file": str(net.file) if net.file else None,
        "format": net.file.suffix.lower().removeprefix(".") if net.file else None,
        "paper": net.paper,
        "size_mm": net.size,
        "dice": [
            {
                "name": block.die.name or format_die(block.die),
                "colour": block.die.colour or None,
                "faces": block.die.faces,
                "opposite": _opposite(block.die),
                "copies": block.copies,
            }
            for block in net.sheet.blocks
        ],
        "notes": net.notes,
    }


def net_report(net: Net) -> Group:
    return lines(
        f"Wrote {printable(str(net.file))}: {_contents(net)}.",
        f"Print at 100%, not 'fit to page', and check that the ruler is {_RULER} mm long.",
        *map(note, net.notes),
    )


def net_summary(net: Net) -> str:
    written = f", in {printable(str(net.file))}" if net.file else ""
    return "\n".join([_contents(net) + written, *net.notes])


def net_rows(net: Net) -> Iterator[tuple[object, ...]]:
    yield "Die", "Opposite faces", "Copies"
    for block in net.sheet.blocks:
        pairs = ", ".join(f"{one} and {other}" for one, other in _opposite(block.die))
        yield block.die.name or format_die(block.die), pairs, block.copies


NET = Report(summary=net_summary, rows=net_rows, data=net_json, figure=net_figure)


def _contents(net: Net) -> str:
    dice = counted(len(net.sheet.blocks), "die", "dice")
    return f"nets and stickers for {dice} with {net.size:g} mm edges, on {net.paper.title()} paper"


def _opposite(die: Die) -> list[tuple[Face, Face]]:
    faces = die.placed_faces()
    return [(faces[at], faces[-1 - at]) for at in range(len(faces) // 2)]


def _title(block: Block) -> str:
    die = block.die
    name = f"{clipped(printable(die.name), 40)}: " if die.name else ""
    parts = [name + " ".join(map(str, die.faces))]
    if die.colour:
        parts.append(die.colour)
    if die.is_weighted:
        parts.append("weights not shown")
    if block.copies > 1:
        parts.append(f"make {block.copies:,}")
    return ", ".join(parts)


def _draw_block(axes: "Axes", block: Block, size: float, label: str) -> None:
    def on_page(points: Polygon) -> Polygon:
        return tuple(block.net + point * size for point in points)

    die, net = block.die, unfold(len(block.die.faces))
    axes.text(block.title.real, block.title.imag, _title(block), size=9, weight="bold", va="top")
    for tab in net.tabs:
        axes.fill(*_xy(on_page(tab)), color="#e4e4e4", linewidth=0)
    for at, (face, points) in enumerate(zip(die.placed_faces(), net.faces, strict=True)):
        _draw_face(axes, on_page(points), face, die.colour, f"{label}-face{at + 1}")
    for fold in net.folds:
        # White between the dashes shows them on a dark die too.
        axes.plot(*_xy(on_page(fold)), "k--", gapcolor="white", linewidth=0.5)
    for cut in net.cuts:
        axes.plot(*_xy(on_page(cut)), "k", linewidth=0.6)
    upright = (0, 1, 1 + 1j, 1j) if len(die.faces) == 6 else (0, 1, 0.5 + 0.75**0.5 * 1j)
    for at, (face, corner) in enumerate(zip(die.faces, block.stickers, strict=True)):
        sticker = tuple(corner + point * size for point in upright)
        _draw_face(axes, sticker, face, die.colour, f"{label}-sticker{at + 1}")
        axes.plot(*_xy((*sticker, sticker[0])), "k", linewidth=0.6)


def _draw_face(axes: "Axes", corners: Polygon, face: Face, colour: str, label: str) -> None:
    from matplotlib.patches import Circle

    body, ink = paint(colour, face)
    axes.fill(*_xy(corners), color=body, linewidth=0, gid=label)
    centre, size = sum(corners) / len(corners), abs(corners[1] - corners[0])
    square = len(corners) == 4
    if square and isinstance(face, int) and face in PIPS:
        for cell in map(int, PIPS[face]):
            pip = centre + complex(cell % 3 - 1, 1 - cell // 3) * size * 0.26
            radius = size * (0.15 if face == 1 else 0.09)
            axes.add_patch(Circle((pip.real, pip.imag), radius, color=ink, linewidth=0))
        return
    text = str(face).title()
    height = size * (0.6 if square else 0.34) * min(1, 1.8 / len(text))
    points = height / _INCH * 72
    baseline = centre.imag - 0.36 * height
    axes.text(centre.real, baseline, text, size=points, color=ink, weight="bold", ha="center")
    if _misreads_upside_down(text):
        middle, half = complex(centre.real, baseline - 0.14 * height), 0.3 * height * len(text)
        axes.plot(*_xy((middle - half, middle + half)), color=ink, linewidth=points * 0.08)


def _misreads_upside_down(numeral: str) -> bool:
    turned = numeral[::-1].translate(str.maketrans("69", "96"))
    return set(numeral) <= set("01689") and turned != numeral and not turned.startswith("0")


def _draw_ruler(axes: "Axes", size: float) -> None:
    y = MARGIN + 6
    axes.plot([MARGIN, MARGIN + _RULER], [y, y], "k", linewidth=0.6, gid="ruler")
    axes.vlines(range(MARGIN, MARGIN + _RULER + 1, 10), y, y + 2.5, "k", linewidth=0.6)
    axes.text(MARGIN + _RULER + 3, y, f"{_RULER} mm when printed at 100%", size=8)
    steps = (
        f"Edges are {size:g} mm. Cut solid lines, fold dashed ones away from you, glue grey tabs."
    )
    axes.text(MARGIN, MARGIN, steps, size=8)


def _xy(points: Iterable[complex]) -> tuple[list[float], list[float]]:
    points = list(points)
    return [point.real for point in points], [point.imag for point in points]
