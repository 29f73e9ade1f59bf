"""The table from above: walls, seats and dice."""

from rich.text import Text

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.sitting.state import State
from mahjong_dice.tui.canvas import CHALK, GOLD, Canvas, fit
from mahjong_dice.tui.frames import Frame
from mahjong_dice.tui.pips import draw_dice
from mahjong_dice.tui.walls import BOTTOM, LEFT, RIGHT, TOP, Square, draw_walls

_ACTIVE = f"bold #202020 on {GOLD}"


def draw_board(state: State, frame: Frame, width: int, height: int, *, plain: bool) -> Text:
    canvas, layout, sides = Canvas(width, height), state.rules.layout, _sides(state)
    square = Square.fitting(layout, width, height)
    draw_walls(canvas, square, layout, sides, state.wall, frame, plain=plain)
    for seat, side in sides.items():
        _draw_seat(canvas, square, side, _seat_words(state, seat), frame, seat)
    x, y = square.x + square.width // 2, square.y + (square.height - 1) // 2
    notes, room = _notes(state, frame), square.side - 1
    if frame.faces:
        y = draw_dice(canvas, x, y - (len(notes) > 1), room, state.dice, frame.faces, plain=plain)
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
    return wind, state.name_at(seat)


def _draw_seat(
    canvas: Canvas, square: Square, side: int, words: tuple[str, str], frame: Frame, seat: Wind
) -> None:
    wind, name = words
    style, tag = _ACTIVE if frame.active is seat else "bold", frame.tags.get(seat, "")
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


def _notes(state: State, frame: Frame) -> list[str]:
    if not frame.faces:
        return [] if frame.tags else ["space to go on"]
    notes = []
    if frame.first_stack is not None and frame.chosen:
        notes.append(f"{frame.chosen.title()}'s wall, {frame.counted}")
    extras = [f"▒ dead {len(frame.dead)}"] if frame.dead else []
    if frame.dora is not None:
        extras.append(f"dora {tile_set(state.rules.tiles)[frame.dora].label}")
    elif loose := [tile for tile in frame.loose if tile not in frame.gone]:
        extras.append(f"{len(loose)} loose")
    return [*notes, ", ".join(extras)] if extras else notes
