"""A win laid open: the tiles, each pattern with its value and meaning, and the payments."""

from rich.text import Text

from mahjong_dice.game.play.position import HandResult, Win
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.sitting.playing.narration import result_sentence
from mahjong_dice.sitting.state import State
from mahjong_dice.tui.canvas import GOLD, Canvas, fit
from mahjong_dice.tui.hand.tiles import Painter
from mahjong_dice.tui.look import Look

_GAIN, _LOSS = "#8ff0a4", "#ffa89c"
_COLUMN = 19
_PAYMENT_ROWS = 3


def draw_result(state: State, result: HandResult, look: Look, width: int, height: int) -> Text:
    canvas, win = Canvas(width, height), result.wins[0]
    painter = Painter(canvas, tile_set(state.rules.tiles), look)
    groups = [*(meld.tiles for meld in win.melds), win.tiles, (win.tile,)]
    text_rows = 1 + len(win.patterns) + _PAYMENT_ROWS
    size = painter.largest(groups, width, height - text_rows - 5)
    spare = height - text_rows - size.rows - 2
    space = min(max(spare // 3, 0), 2)
    y = max((spare - 3 * space) // 2, 0)
    canvas.centre(width // 2, y, fit(result_sentence(state, result), width), f"bold {GOLD}")
    y += 1 + space
    painter.row((width - painter.span(groups, size)) // 2, y, groups, size, marked=[win.tile])
    y += size.rows + 2 + space
    _draw_patterns(canvas, y, win)
    _draw_payments(canvas, y + len(win.patterns) + space, state, result)
    return canvas.text()


def _draw_patterns(canvas: Canvas, y: int, win: Win) -> None:
    names = max(len(pattern.title) for pattern in win.patterns)
    meanings = max(len(pattern.meaning) for pattern in win.patterns)
    x = max((canvas.width - names - meanings - 5) // 2, 0)
    for row, pattern in enumerate(win.patterns, y):
        canvas.put(x, row, f"{pattern.value:>2}", f"bold {GOLD}")
        canvas.put(x + 3, row, pattern.title, "bold")
        at = x + names + 5
        if at + len(pattern.meaning) > canvas.width:
            at = max(canvas.width - len(pattern.meaning), x + len(pattern.title) + 4)
        canvas.put(at, row, fit(pattern.meaning, canvas.width - at))


def _draw_payments(canvas: Canvas, y: int, state: State, result: HandResult) -> None:
    left = (canvas.width - _COLUMN * (state.rules.seats - 1)) // 2
    for seat, player in zip(state.rules.players, state.lineup, strict=True):
        x, change = left + seat.turn * _COLUMN, result.changes[seat]
        name = "you" if player == 0 and not state.is_watched else state.name(player)
        canvas.centre(x, y, fit(f"{seat.title()}, {name}", _COLUMN - 1), "bold")
        canvas.centre(x, y + 1, f"{change:+}", f"bold {_GAIN if change > 0 else _LOSS}")
        canvas.centre(x, y + 2, f"now {state.score(player)}")
