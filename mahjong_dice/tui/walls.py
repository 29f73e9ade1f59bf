"""The walls from above, stack by stack.

They are laid out in pixels, each a column wide and half a row high, which is about square.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mahjong_dice.dice.winds import Wind
from mahjong_dice.rules.keys import WallLayout
from mahjong_dice.tui.animation import Frame
from mahjong_dice.tui.canvas import GOLD, Canvas, Pixel

BOTTOM, RIGHT, TOP, LEFT = range(4)
_CLOCKWISE = {BOTTOM: "◄", LEFT: "▲", TOP: "►", RIGHT: "▼"}
_STANDING, _COUNTED, _DEAD = ("#f3ecd6", "#bdb494"), (GOLD, "#c2921c"), ("#9fb0b8", "#6f8089")
_DORA, _WILD = ("#ff7b6b", "#ff7b6b"), ("#d98cff", "#d98cff")


class Square(NamedTuple):
    """The walls' outer edge: its left column, its top row, and its sizes in pixels."""

    x: int
    y: int
    scale: int
    side: int
    """The length that a wall may take."""

    @classmethod
    def fitting(cls, layout: WallLayout, width: int, height: int) -> "Square":
        """The largest square that leaves room for the seats' names round it."""
        longest = max(layout.lengths)
        scale = 2 if height >= longest + 7 and width >= 2 * longest + 26 else 1
        wanted = max(longest, 17) * scale + 2
        side = max(2, min(wanted + wanted % 2, 2 * (height - 2 - 2 * scale), (width - 12) // 2 * 2))
        square = cls(0, 0, scale, side)
        return cls((width - square.width) // 2, (height - square.height) // 2, scale, side)

    @property
    def width(self) -> int:
        return self.side + 4 * self.scale

    @property
    def height(self) -> int:
        return self.side // 2 + 2 * self.scale

    def pixel(self, side: int, along: int, inward: int) -> tuple[int, int]:
        """The x and y of the pixel `along` a wall from its owner's right, and `inward`."""
        run = along if side in (TOP, RIGHT) else self.side - 1 - along
        if side in (TOP, BOTTOM):
            down = inward if side == TOP else 2 * self.height - 1 - inward
            return self.x + 2 * self.scale + run, 2 * self.y + down
        across = inward if side == LEFT else self.width - 1 - inward
        return self.x + across, 2 * (self.y + self.scale) + run


def draw_walls(
    canvas: Canvas,
    square: Square,
    layout: WallLayout,
    sides: Mapping[Wind, int],
    frame: Frame,
    *,
    ascii_only: bool,
) -> None:
    start = layout.start(frame.chosen) if frame.chosen else 0
    reach = range(min(frame.counted, layout.stacks))
    counted = {(start + step) % layout.stacks for step in reach}
    last = (start + frame.counted - 1) % layout.stacks if frame.counted > 0 else None
    absent, pixels, marks = frame.gone | set(frame.loose), {}, {}
    for owner, side in sides.items():
        for along, stack in _slots(square, layout, owner, frame.first_stack):
            x, y = square.pixel(side, along, 2 * square.scale)
            if stack is None:
                marks[side, "gap"] = (x, y // 2, _CLOCKWISE[side])
                continue
            if stack in counted:
                canvas.put(x, y // 2, "·", GOLD)
            if stack == last and frame.first_stack is None:
                marks[side, "count"] = (x, y // 2, str(frame.counted))
            if frame.wild and frame.wild.indicator // 2 == stack:
                marks[side, "wild"] = (x, y // 2, "*")
            for inward in range(2 * square.scale):
                # The top tile is drawn on the inner side, so a half-taken stack is half as thick.
                tile = 2 * stack + (1 if inward < square.scale else 0)
                if tile not in absent:
                    inks = _inks(tile, frame, stack in counted)
                    glyph = "▒" if tile in frame.dead else _glyph(square, side, along, ascii_only)
                    shade = stack % 2 if square.scale == 1 or tile in frame.dead else 0
                    pixels[square.pixel(side, along, inward)] = Pixel(inks[shade], glyph)
    canvas.paint(pixels, ascii_only=ascii_only)
    for (side, _), (x, y, text) in marks.items():
        canvas.put(x - (len(text) - 1) * (side == RIGHT), y, text, f"bold {GOLD}")


def _slots(
    square: Square, layout: WallLayout, owner: Wind, first_stack: int | None
) -> Iterator[tuple[int, int | None]]:
    """Yield each pixel along a wall with its stack, which is None in the gap at the break."""
    slots: list[int | None] = []
    for stack in range(layout.start(owner), layout.start(owner) + layout.lengths[owner.turn]):
        slots += [None] * 2 * (stack == first_stack) + [stack] * square.scale
    length = min(len(slots), square.side)
    margin = (square.side - length) // 2 // square.scale * square.scale
    for along in range(length):
        yield margin + along, slots[along * len(slots) // length]


def _inks(tile: int, frame: Frame, counted: bool) -> tuple[str, str]:
    if frame.wild and tile == frame.wild.indicator:
        return _WILD
    if tile == frame.dora:
        return _DORA
    return _DEAD if tile in frame.dead else _COUNTED if counted else _STANDING


def _glyph(square: Square, side: int, along: int, ascii_only: bool) -> str:
    if side in (LEFT, RIGHT):
        return "=" if ascii_only else "█" if square.scale == 1 else "▆"
    second_column = square.scale == 2 and (along % 2 == 1) == (side == TOP)
    if ascii_only:
        return "#" if square.scale == 1 else "[]"[second_column]
    return "▌" if second_column else "█"
