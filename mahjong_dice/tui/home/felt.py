"""What the home's screens share: the felt, the title in tiles, the keys, and places to click."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Click
from textual.geometry import Region
from textual.message import Message

from mahjong_dice.table.controller import Table
from mahjong_dice.tui.canvas import BACK, GOLD, Canvas, Pixel, draw_keys
from mahjong_dice.tui.dialogs import Closable
from mahjong_dice.tui.look import Look
from mahjong_dice.tui.sitting_screen import Drawing

QUIET = "#9dc4b0"
CHOSEN = f"bold #202020 on {GOLD}"
KEY = f"bold {GOLD}"
_TITLE = "MAHJONG DICE"
_LETTERS = {
    "A": ".###. #...# ##### #...# #...#",
    "C": ".#### #.... #.... #.... .####",
    "D": "####. #...# #...# #...# ####.",
    "E": "##### #.... ####. #.... #####",
    "G": ".#### #.... #..## #...# .###.",
    "H": "#...# #...# ##### #...# #...#",
    "I": ".###. ..#.. ..#.. ..#.. .###.",
    "J": "..### ...#. ...#. #..#. .##..",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".###. #...# #...# #...# .###.",
}
"""The rows of each letter's pixels, from the top."""
_IVORIES, _INKS = ("#faf5e4", "#e6dec2"), ("#17603f", "#b3261e")


class OpenTable(Message):
    """Asks the app to show the table that `make` gives, or else to say why it cannot be had."""

    def __init__(
        self, make: Callable[[], Table], *, plays_out: bool = False, returns_here: bool = False
    ) -> None:
        super().__init__()
        self.make, self.plays_out = make, plays_out
        self.returns_here = returns_here
        """Whether leaving the table leads back to the screen that asked, and not to the home."""


class Serve(Message):
    """Asks the app to leave the terminal to the `serve` command, with these flags."""

    def __init__(self, *flags: str) -> None:
        super().__init__()
        self.flags = flags


class _Spot(NamedTuple):
    region: Region
    pressed: Callable[[], object]


class FeltScreen(Closable[None]):
    """A screen that is one drawing on the felt, over a line of keys."""

    AUTO_FOCUS = ""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self._spots: list[_Spot] = []

    def draw(self, canvas: Canvas) -> None:
        """Draw all but the last row, which is for the `keys`."""
        raise NotImplementedError

    def keys(self) -> Mapping[str, str]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Drawing(self._drawing, "home")

    def redraw(self) -> None:
        self.query(Drawing).refresh()

    def clickable(self, region: Region, pressed: Callable[[], object]) -> None:
        """While drawing, say what a click in `region` does."""
        self._spots.append(_Spot(region, pressed))

    def on_click(self, event: Click) -> None:
        for spot in self._spots:
            if spot.region.contains(event.screen_x, event.screen_y):
                spot.pressed()
                return

    def _drawing(self, width: int, height: int) -> Text:
        canvas, self._spots = Canvas(width, height), []
        self.draw(canvas)
        draw_keys(canvas, self.keys())
        return canvas.text()


def title_rows(canvas: Canvas, spare_rows: int, look: Look) -> int:
    """The height of the largest title that fits across `canvas` and in `spare_rows`, or 0."""
    sizes = {3: 66, 1: 12} if look.ascii_only else {8: 172, 4: 78, 1: 12}
    fitting = (rows for rows, width in sizes.items() if width <= canvas.width)
    return next((rows for rows in fitting if rows <= spare_rows), 0)


def draw_title(canvas: Canvas, y: int, rows: int) -> None:
    """Spell the title in a row of tiles, of the height that `title_rows` gave."""
    middle = canvas.width // 2
    if rows == 1:
        canvas.centre(middle, y, _TITLE, KEY)
    elif rows == 3:
        edges = " ".join("+---+" if letter != " " else "" for letter in _TITLE)
        faces = " ".join(f"| {letter} |" if letter != " " else "" for letter in _TITLE)
        for row, line in enumerate((edges, faces, edges)):
            canvas.centre(middle, y + row, line, "bold")
    elif rows:
        _draw_tiles(canvas, y, scale=rows // 4)


def _draw_tiles(canvas: Canvas, y: int, scale: int) -> None:
    tiles, width = len(_TITLE.replace(" ", "")), 7 * scale
    gap = int(canvas.width >= tiles * (width + 1) + 4)
    space, pixels = scale + gap, {}
    x = (canvas.width - tiles * (width + gap) + gap - space) // 2
    for word, ink in zip(_TITLE.split(), _INKS, strict=True):
        for number, letter in enumerate(word):
            # Tiles that touch are told apart by their shades, as in the walls.
            colours = {"#": ink, ".": _IVORIES[0 if gap else number % 2], "_": BACK}
            face = [f".{row}." for row in _LETTERS[letter].split()]
            rows = [row for row in ("." * 7, *face, "." * 7, "_" * 7) for _ in range(scale)]
            for (down, row), across in product(enumerate(rows), range(width)):
                pixels[x + across, 2 * y + down] = Pixel(colours[row[across // scale]])
            x += width + gap
        x += space
    canvas.paint(pixels)
