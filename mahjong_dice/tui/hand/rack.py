"""The user's tiles, large, and the calls that they can make. A cursor moves over both."""

from collections.abc import Callable
from string import ascii_uppercase

from rich.text import Text
from textual.events import Click, MouseMove
from textual.widget import Widget

from mahjong_dice.bots.waits import as_declared
from mahjong_dice.game.actions import DISCARDING, PASS, WIN, Action, ActionKind
from mahjong_dice.game.tradition import in_units
from mahjong_dice.game.view import SeatView
from mahjong_dice.rules.playing import hand_size
from mahjong_dice.table.playing.notes import after_discarding
from mahjong_dice.table.playing.waits import waits_by_hindrance
from mahjong_dice.table.view import PlayView
from mahjong_dice.traditions.tabled.turns import win_by_flowers
from mahjong_dice.tui.canvas import CHALK, GOLD, Canvas
from mahjong_dice.tui.hand.tiles import Painter
from mahjong_dice.tui.look import Look

CALL_KEYS = {
    ActionKind.WIN: "w",
    ActionKind.CHOW: "c",
    ActionKind.PUNG: "p",
    ActionKind.KONG: "k",
    ActionKind.CONCEALED_KONG: "k",
    ActionKind.ADDED_KONG: "k",
    ActionKind.RIICHI: "r",
    ActionKind.ABORT: "x",
    ActionKind.PASS: "space",
}
RIICHI = Action(ActionKind.RIICHI)
"""The one button for all the ways to declare. The tile is chosen after it."""


class Rack(Widget):
    def __init__(
        self,
        play: PlayView,
        look: Look,
        choose: Callable[[Action], None],
        on_cursor: Callable[[], object],
    ) -> None:
        """`choose` gets each move that is made, and `on_cursor` is told when the cursor moves."""
        super().__init__(id="rack")
        self._look, self._choose, self._on_cursor = look, choose, on_cursor
        self._play, self._at = play, 0
        self._hits: list[tuple[range, range, Action]] = []
        """The columns and rows in which a click makes each action."""
        self._list_options(play)

    @property
    def selected(self) -> Action | None:
        return self.options[self._at] if self.options else None

    @property
    def chosen_tile(self) -> int | None:
        """The tile that the cursor would discard."""
        chosen = self.selected
        return chosen.tiles[0] if chosen and chosen.tiles and chosen.kind in DISCARDING else None

    def tile_with_key(self, key: str) -> int | None:
        return dict(zip(ascii_uppercase, _in_order(self._play.own), strict=False)).get(key)

    def discard_of(self, tile: int) -> Action:
        """The discard of `tile`, which is a riichi while one is being declared."""
        return Action(self._discarding, (tile,))

    def show(self, play: PlayView) -> None:
        if play.own != self._play.own or play.choices != self._play.choices:
            self._list_options(play)
        self._play = play
        self.refresh()

    def move(self, places: int) -> None:
        if self.options:
            self.select(self.options[(self._at + places) % len(self.options)])

    def select(self, action: Action) -> None:
        """Put the cursor on `action`, or on the option that differs from it only in copies."""
        if action.tiles and self.is_declaring != (action.kind is ActionKind.RIICHI):
            self.switch_declaring()
        key = self._play.alike
        alike = [at for at, option in enumerate(self.options) if key(option) == key(action)]
        if action in self.options:
            self._at = self.options.index(action)
        elif alike:
            self._at = alike[0]
        self.refresh()
        self._on_cursor()

    def switch_declaring(self) -> None:
        """Switch between choosing any discard and choosing the one that declares riichi."""
        self._list_options(self._play, declaring=not self.is_declaring)
        self.refresh()
        self._on_cursor()

    def make(self, action: Action) -> None:
        if action == RIICHI:
            self.switch_declaring()
        else:
            self._choose(action)

    @property
    def calls(self) -> list[Action]:
        return [
            option for option in self.options if not option.tiles or option.kind not in DISCARDING
        ]

    def render(self) -> Text:
        canvas, own = Canvas(*self.size), self._play.own
        painter = Painter(canvas, own, self._look)
        self._hits = []
        self._draw_calls(painter)
        self._draw_tiles(painter, own)
        return canvas.text()

    def on_click(self, event: Click) -> None:
        if action := self._option_at(event.x, event.y):
            self.make(action)

    def on_mouse_move(self, event: MouseMove) -> None:
        action = self._option_at(event.x, event.y)
        # The cursor stays off the calls, so that a resting mouse cannot make Enter pass a win.
        if action and action.tiles and action != self.selected and WIN not in self.options:
            self.select(action)

    def _option_at(self, x: int, y: int) -> Action | None:
        for columns, rows, action in self._hits:
            if x in columns and y in rows and action in self.options:
                return action
        return None

    def _list_options(self, play: PlayView, *, declaring: bool = False) -> None:
        """List the options, with the cursor on a win, or else on a pass or the new tile."""
        self.is_declaring = declaring
        self._discarding = ActionKind.RIICHI if declaring else ActionKind.DISCARD
        discards = [self.discard_of(tile) for tile in _in_order(play.own)]
        discards = [action for action in discards if action in play.choices]
        calls = [RIICHI if call.kind is ActionKind.RIICHI else call for call in play.calls]
        self.options: list[Action] = discards + ([RIICHI] if declaring else [*dict.fromkeys(calls)])
        self._at = max(len(discards) - 1, 0)
        for action in (PASS, WIN):
            if action in self.options:
                self._at = self.options.index(action)

    def _draw_tiles(self, painter: Painter, own: SeatView) -> None:
        held = [tile for tile in own.tiles if tile != own.drawn]
        # Sized and placed with room for a new tile, so that nothing jumps when one comes.
        spare = [own.tiles[0]] * (hand_size(own.setting.rules) - len(held))
        size = painter.largest([held + spare, held[:1]], self.size.width, self.size.height - 3)
        room = painter.span([held, held[:1]], size)
        x, y = max((self.size.width - room) // 2, 0), self.size.height - size.rows - 2
        if x + painter.span(tile_groups(own), size) > self.size.width:
            x, size = 0, painter.largest(tile_groups(own), self.size.width, size.rows)
        marked = self.selected.tiles if self.selected else ()
        discards = {tile: self.discard_of(tile) for tile in own.tiles}
        barred = []
        if self.options and not own.offer:
            barred = [tile for tile in own.tiles if discards[tile] not in self.options]
        drawn = painter.row(x, y, tile_groups(own), size, marked, barred)
        for key, (tile, columns) in zip(ascii_uppercase, drawn.items(), strict=False):
            self._hits.append((columns, range(y, self.size.height), discards[tile]))
            if discards[tile] in self.options:
                painter.canvas.put(columns[len(columns) // 2], self.size.height - 1, key, "bold")

    def _draw_calls(self, painter: Painter) -> None:
        canvas, calls = painter.canvas, self.calls
        if self.is_declaring or not calls:
            self._draw_prompt(painter)
            return
        labels = [self._label(call, short=len(calls) > 4) for call in calls]
        widths = [len(label) + 2 * len(c.tiles) + 1 for label, c in zip(labels, calls, strict=True)]
        x, offer = max((canvas.width - sum(widths) - len(calls) + 1) // 2, 0), self._play.own.offer
        if offer and x >= 3:
            whose = f"{offer.seat.title()}'s"
            canvas.put(x - len(whose) - 4, 0, whose, f"bold {GOLD}")
            painter.small(x - 3, 0, offer.tile)
        for call, label, width in zip(calls, labels, widths, strict=True):
            is_selected = call == self.selected
            style = f"bold #202020 on {GOLD if is_selected else CHALK}"
            canvas.put(x, 0, (f"►{label[1:]}" if is_selected else label).ljust(width), style)
            for place, tile in enumerate(call.tiles):
                painter.small(x + len(label) + 2 * place, 0, tile)
            self._hits.append((range(x, x + width), range(1), call))
            x += width + 1
        if not offer:
            canvas.put(x, 0, "or discard", f"bold {GOLD}")

    def _draw_prompt(self, painter: Painter) -> None:
        """Draw the line that says what to do, or what the hand waits for."""
        own, chosen, canvas = self._play.own, self.selected, painter.canvas
        if chosen and chosen.tiles:
            own = after_discarding(own, chosen.tiles[0])
        waits = waits_by_hindrance(as_declared(own) if self.is_declaring else own)
        if chosen == RIICHI:
            words = "Enter goes back, without declaring."
        elif self.is_declaring:
            words = "Riichi: enter declares, esc goes back. Waits:"
        elif chosen and waits:
            words = "Your turn. Without this tile you wait for"
        elif chosen and not own.riichi and len(self.options) < len(self._play.own.tiles):
            words = "Your turn. A dimmed tile would have made that set, so it must stay."
        elif chosen:
            words = "Discard with ← → and enter, a tile's capital letter, or by typing it: 5p"
        elif waits and not own.result:
            words = "Waiting for"
        else:
            return
        width = sum(3 * len(tiles) + len(why) + 2 for why, tiles in waits.items())
        if waits and len(words) + width > canvas.width:
            words = "Waits:"
        x = max((canvas.width - len(words) - width + 1) // 2, 0)
        canvas.put(x, 0, words, f"bold {GOLD}")
        x += len(words) + 1
        for why, tiles in waits.items():
            for place, tile in enumerate(tiles):
                painter.small(x + 3 * place, 0, tile)
            canvas.put(x + 3 * len(tiles), 0, why, "bold")
            x += 3 * len(tiles) + len(why) + 2
        if self.is_declaring:
            self._hits.append((range(canvas.width), range(1), RIICHI))

    def _label(self, call: Action, *, short: bool) -> str:
        words = call.kind.words.split()[-1].title()
        own = self._play.own
        if call == WIN and (value := win_by_flowers(own) or own.value_if_won(own.offer)):
            words += f" ({in_units(value.total, own.setting.tradition.unit)})"
        is_keyless = call == PASS and WIN in self.options  # space never passes a win
        if not (short or is_keyless):
            words = f"{CALL_KEYS[call.kind]}: {words}"
        return f"  {words} " if call.tiles else f"  {words}"


def _in_order(own: SeatView) -> list[int]:
    return [tile for group in tile_groups(own) for tile in group]


def tile_groups(own: SeatView) -> list[list[int]]:
    """The concealed tiles in order, with the one just drawn in a group of its own."""
    held = [tile for tile in own.tiles if tile != own.drawn]
    return [held] if own.drawn is None else [held, [own.drawn]]
