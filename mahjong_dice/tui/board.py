"""The table from above: walls, seats and dice."""

from collections.abc import Sequence

from rich.text import Text

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.sitting.state import State
from mahjong_dice.tui.canvas import CHALK, GOLD, Canvas, fit
from mahjong_dice.tui.pips import draw_dice
from mahjong_dice.tui.view import View
from mahjong_dice.tui.walls import BOTTOM, LEFT, RIGHT, TOP, Square, draw_walls

_ACTIVE = f"bold #202020 on {GOLD}"


def draw_board(
    state: State, wall: Sequence[int], view: View, width: int, height: int, *, plain: bool
) -> Text:
    canvas, layout, sides = Canvas(width, height), state.rules.layout, _sides(state)
    square = Square.fitting(layout, width, height)
    draw_walls(canvas, square, layout, sides, wall, view, plain=plain)
    for seat, side in sides.items():
        _draw_seat(canvas, square, side, _seat_words(state, seat), view, seat)
    x, y = square.x + square.width // 2, square.y + (square.height - 1) // 2
    notes, room = _notes(state, view), square.side - 1
    if view.faces:
        y = draw_dice(canvas, x, y - (len(notes) > 1), room, state.dice, view.faces, plain=plain)
    for row, words in enumerate(notes):
        canvas.centre(x, y + row, fit(words, room), CHALK)
    return canvas.text()


def _sides(state: State) -> dict[Wind, int]:
    """The players keep their chairs and the winds move; with an empty North, East stays put."""
    walls = state.rules.layout.walls
    places = (BOTTOM, RIGHT, TOP, LEFT) if len(walls) == 4 else (BOTTOM, RIGHT, LEFT)
    turned = state.match.dealer_chair if state.match and len(walls) == state.rules.seats else 0
    return {wall: places[(turned + wall.turn) % len(walls)] for wall in walls}


def _seat_words(state: State, seat: Wind) -> tuple[str, str]:
    if seat.turn >= state.rules.seats:
        return seat.title(), "empty"
    wind = seat.title() if state.match else f"({seat.title()})"
    return wind, state.name(state.lineup[seat.turn])


def _draw_seat(
    canvas: Canvas, square: Square, side: int, words: tuple[str, str], view: View, seat: Wind
) -> None:
    wind, name = words
    style, tag = _ACTIVE if view.active is seat else "bold", view.tags.get(seat, "")
    if side in (TOP, BOTTOM):
        x = square.x + square.width // 2
        y = square.y - 1 if side == TOP else square.y + square.height
        canvas.put(x - len(wind) - 3, y, f" {wind} ", style)
        canvas.put(x, y, fit(name, canvas.width - x - 1))
        canvas.put(x - len(wind) - len(tag) - 4, y, tag, f"bold {GOLD}")
        return
    room = square.x if side == LEFT else canvas.width - square.x - square.width
    room = min(room, 16)
    x = square.x - (room + 1) // 2 if side == LEFT else square.x + square.width + room // 2
    y = square.y + square.height // 2
    canvas.centre(x, y - 1, f" {wind} " if len(wind) + 2 <= room else fit(wind, room), style)
    canvas.centre(x, y, fit(name, room))
    canvas.centre(x, y + 1, fit(tag, room), f"bold {GOLD}")


def _notes(state: State, view: View) -> list[str]:
    if not view.faces:
        return [] if view.tags else ["space to go on"]
    notes = []
    if view.first_stack is not None and view.chosen:
        notes.append(f"{view.chosen.title()}'s wall, {view.counted}")
    extras = [f"▒ dead {len(view.dead)}"] if view.dead else []
    if view.dora is not None:
        extras.append(f"dora {tile_set(state.rules.tiles)[view.dora].label}")
    elif loose := [tile for tile in view.loose if tile not in view.gone]:
        extras.append(f"{len(loose)} loose")
    return [*notes, ", ".join(extras)] if extras else notes
