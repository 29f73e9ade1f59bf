"""Choose the bots to play against, or to watch."""

from mahjong_dice.sitting.entry import choose_bots
from mahjong_dice.sitting.events import BotsChosen
from mahjong_dice.tui.pickers import Picker, Row

_ROWS = (
    ("basic", "Play against quick, sensible bots"),
    ("strong", "Play against bots that plan their hands and fold poor ones"),
    ("watch basic", "Let basic bots play every seat, with open hands"),
    ("watch strong", "Let strong bots play every seat, with open hands"),
)


class BotPicker(Picker[BotsChosen]):
    def __init__(self, seats: int) -> None:
        def search(query: str) -> list[Row[BotsChosen]]:
            found = (row for row in _ROWS if query in row[0])
            return [Row(name, about, name) for name, about in found]

        def load(typed: BotsChosen | str) -> BotsChosen:
            levels = str(typed).removeprefix("watch ")
            return choose_bots(levels, seats, watching=levels != typed)

        super().__init__("Bots", "Search, or name each: strong,basic,basic", search, load)
