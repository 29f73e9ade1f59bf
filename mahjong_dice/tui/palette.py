"""The command palette: any action, found by a word of its name or its description.

Textual's own searches in the background, so it loses keys that are typed ahead.
"""

from collections.abc import Sequence

from mahjong_dice.tui.pickers import Picker, Row


class Palette(Picker[str]):
    """Gives the value of the row that is picked."""

    OFFERS_WHAT_IS_TYPED = False

    def __init__(self, title: str, rows: Sequence[Row[str]]) -> None:
        def search(query: str) -> list[Row[str]]:
            words = query.split()
            found = [row for row in rows if all(w in row.text().plain.lower() for w in words)]
            return sorted(found, key=lambda row: not row.name.lower().startswith(query))

        super().__init__(title, "Search", search, str)
