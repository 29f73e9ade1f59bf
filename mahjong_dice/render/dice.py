"""Dice in words, and the pips and colours that they are drawn with."""

from mahjong_dice.dice.die import DiceSet, Face

PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 by 3 grid
_IVORY, _INK, _RED_PIP = "#f8f4e6", "#202020", "#c62828"
_BODIES = {
    "red": "#c62828",
    "blue": "#1e62c9",
    "green": "#3c9a4c",
    "yellow": "#f2d03b",
    "orange": "#e8833a",
    "purple": "#7b3fb0",
    "black": "#1a1a1a",
    "grey": "#8c8c8c",
}


def faces_words(dice: DiceSet) -> str:
    """Every face of every die: '1 2 3 3 4 5  +  1 2 3 4 5 6'."""
    return "  +  ".join(" ".join(map(str, die.faces)) for die in dice)


def paint(colour: str, face: Face) -> tuple[str, str]:
    """The body's colour and the pips'. A plain die has the red 1 and 4 of Chinese dice."""
    body = _BODIES.get(colour) or (colour if _is_hex(colour) else None)
    if body is None:
        return _IVORY, _RED_PIP if face in (1, 4) else _INK
    red, green, blue = bytes.fromhex(body[1:])
    return body, _INK if 3 * red + 6 * green + blue > 1500 else "#ffffff"


def _is_hex(colour: str) -> bool:
    return len(colour) == 7 and colour[0] == "#" and set(colour[1:]) <= set("0123456789abcdef")
