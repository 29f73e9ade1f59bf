"""After a hand: a win laid open or a draw, with the payments; and what other dice would deal."""

from textwrap import wrap

from mahjong_dice.game.position import HandResult, Win
from mahjong_dice.game.view import SeatView
from mahjong_dice.game.wall import TileIds
from mahjong_dice.render.words import counted
from mahjong_dice.table.playing.notes import dora_tiles, draw_notes, waited_tiles
from mahjong_dice.table.playing.words import name_at, result_sentence, win_sentence
from mahjong_dice.table.view import PlayView, View
from mahjong_dice.table.words import score_words, tosses_words
from mahjong_dice.tui.canvas import GOLD, Canvas, fit
from mahjong_dice.tui.hand.tiles import Painter

_GAIN, _LOSS = "#8ff0a4", "#ffa89c"
_TITLE = f"bold {GOLD}"
_COLUMN = 19
_PAYMENT_ROWS = 3
_WIDEST_NOTE = 90


def draw_win(painter: Painter, view: View, own: SeatView, win: Win, paid: float) -> None:
    """Draw a win. `paid` runs from 0 to 1 while the scores move."""
    assert own.result
    canvas, width, height = painter.canvas, painter.canvas.width, painter.canvas.height
    groups = [*(meld.tiles for meld in win.melds), win.tiles, (win.tile,)]
    extras = _extras(own, win)
    if win.is_by_flowers:  # its other tiles do not count
        groups, extras = [win.flowers], {}
    notes = wrap(win.working, max(min(width - 2, _WIDEST_NOTE), 1))
    fixed_rows = 1 + (1 if extras else 0) + len(notes) + _PAYMENT_ROWS
    size = painter.largest(groups, width, height - fixed_rows - len(win.patterns) - 5)
    pattern_rows = min(len(win.patterns), max(height - fixed_rows - size.rows - 2, 1))
    spare = height - fixed_rows - pattern_rows - size.rows - 2
    space = min(max(spare // 5, 0), 2)
    y = max((spare - 4 * space) // 2, 0)
    canvas.centre(width // 2, y, fit(_headline(view, own.result, win), width), _TITLE)
    y += 1 + space
    painter.row((width - painter.span(groups, size)) // 2, y, groups, size, marked=[win.tile])
    y += size.rows + 2
    if extras:
        _draw_extras(painter, y, extras)
        y += 1
    _draw_patterns(canvas, y + space, win, pattern_rows)
    y += space + pattern_rows + (space if notes else 0)
    for row, line in enumerate(notes, y):
        canvas.centre(width // 2, row, line)
    _draw_payments(canvas, y + len(notes) + space, view, own, paid)


def draw_no_win(painter: Painter, view: View, play: PlayView, paid: float) -> None:
    """Draw a hand that nobody won, with the tiles and the waits of each seat that was ready."""
    canvas, result = painter.canvas, play.own.result
    assert result
    told = " ".join(draw_notes(play.own, result))
    notes = wrap(told, max(min(canvas.width - 2, _WIDEST_NOTE), 1))
    ready = [play.open_hands[seat] for seat in result.ready]
    room = (canvas.height - len(notes) - _PAYMENT_ROWS - 4) // max(len(ready), 1)
    rows = min(room, 9)
    y = max((canvas.height - len(notes) - _PAYMENT_ROWS - 3 - rows * len(ready)) // 2, 0)
    canvas.centre(canvas.width // 2, y, fit(result_sentence(view, result), canvas.width), _TITLE)
    for hand in ready:
        groups = [hand.tiles, *(meld.tiles for meld in hand.melds)]
        _draw_hand(
            painter, y + 2, rows, {f"{hand.seat.title()} waits for": waited_tiles(hand)}, groups
        )
        y += rows
    for row, line in enumerate(notes, y + 2):
        canvas.centre(canvas.width // 2, row, line)
    _draw_payments(canvas, y + len(notes) + 3, view, play.own, paid)


def draw_other_deals(painter: Painter, view: View, play: PlayView) -> None:
    """Draw the user's first tiles between those that one less and one more would have given."""
    canvas, deals = painter.canvas, {deal.by: deal for deal in play.other_deals}
    painter.dora = set()  # another break would have turned up another
    rows = min((canvas.height - 3) // 3, 10)
    top = max((canvas.height - 3 - 3 * rows) // 2, 0)
    title = "The same wall, broken by other dice: what you would have been dealt"
    canvas.centre(canvas.width // 2, top, fit(title, canvas.width), _TITLE)
    for by, name in ((-1, "One less"), (0, "As thrown"), (1, "One more")):
        y, deal = top + 2 + (by + 1) * rows, deals.get(by)
        if deal is None:
            canvas.centre(canvas.width // 2, y + 1, f"{name}: these dice cannot show that.")
            continue
        words = f"{name}, {tosses_words(deal.tosses)}: {deal.wall.title()}'s wall. "
        words += f"{counted(deal.missing, 'tile')} from complete."
        _draw_hand(painter, y, rows, {words: list(deal.flowers)}, [deal.tiles])
    moral = "Each was as likely to be good: the wall is shuffled before the dice fall."
    canvas.centre(canvas.width // 2, top + 2 + 3 * rows, fit(moral, canvas.width))


def _draw_hand(
    painter: Painter, y: int, rows: int, title: dict[str, list[int]], groups: list[TileIds]
) -> None:
    """Draw a title with any small tiles after it, and a hand below, as large as `rows` allow."""
    width = painter.canvas.width
    _draw_extras(painter, y, title)
    if rows >= 5:
        size = painter.largest(groups, width, rows - 4)
        painter.row((width - painter.span(groups, size)) // 2, y + 1, groups, size)
    else:
        _draw_extras(painter, y + 1, {"": [tile for group in groups for tile in group]})


def _headline(view: View, result: HandResult, win: Win) -> str:
    if len(result.wins) == 1:
        return win_sentence(view, win)
    return f"← {result.wins.index(win) + 1} of {len(result.wins)} → {win_sentence(view, win)}"


def _extras(own: SeatView, win: Win) -> dict[str, list[int]]:
    """The tiles outside the hand that it scores for, by name."""
    found = {"flowers": list(win.flowers)}
    if own.riichi:
        found |= {"dora": dora_tiles(own.indicators), "ura dora": dora_tiles(win.ura_indicators)}
    return {name: tiles for name, tiles in found.items() if tiles}


def _draw_extras(painter: Painter, y: int, extras: dict[str, list[int]]) -> None:
    width = sum(len(name) + 3 * len(tiles) + 3 for name, tiles in extras.items()) - 3
    x = max((painter.canvas.width - width) // 2, 0)
    for name, tiles in extras.items():
        painter.canvas.put(x, y, name)
        x += len(name) + 1
        for tile in tiles:
            painter.small(x, y, tile)
            x += 3
        x += 2


def _draw_patterns(canvas: Canvas, y: int, win: Win, rows: int) -> None:
    """Draw a pattern to each row. Those left over share the last, without their meanings."""
    shown = win.patterns
    if len(shown) > rows:
        shown = shown[: rows - 1]
        rest = ", ".join(f"{one.value} {one.title}" for one in win.patterns[rows - 1 :])
        canvas.centre(canvas.width // 2, y + rows - 1, fit(rest, canvas.width), "bold")
    names = max((len(pattern.title) for pattern in shown), default=0)
    meanings = max((len(pattern.meaning) for pattern in shown), default=0)
    x = max((canvas.width - names - meanings - 5) // 2, 0)
    for row, pattern in enumerate(shown, y):
        canvas.put(x, row, f"{pattern.value:>2}", f"bold {GOLD}")
        canvas.put(x + 3, row, pattern.title, "bold")
        at = x + names + 5
        if at + len(pattern.meaning) > canvas.width:
            at = max(canvas.width - len(pattern.meaning), x + len(pattern.title) + 4)
        canvas.put(at, row, fit(pattern.meaning, canvas.width - at))


def _draw_payments(canvas: Canvas, y: int, view: View, own: SeatView, paid: float) -> None:
    """Draw each seat's change, and its score as that change goes into it."""
    scene, result = view.scene, own.result
    assert result
    left = (canvas.width - _COLUMN * (scene.rules.seats - 1)) // 2
    for seat in scene.rules.players:
        x, change = left + seat.turn * _COLUMN, result.changes[seat]
        if own.riichi:  # a stick left the score when it was put down
            change += own.riichi.stake(seat.turn)
        canvas.centre(x, y, fit(f"{seat.title()}, {name_at(view, seat)}", _COLUMN - 1), "bold")
        if change:
            canvas.centre(x, y + 1, f"{change:+,}", f"bold {_GAIN if change > 0 else _LOSS}")
        else:
            canvas.centre(x, y + 1, "0")
        score = own.scores[seat] - round(change * (1 - paid))
        canvas.centre(x, y + 2, f"now {score_words(score, scene.rules)}", "bold")
