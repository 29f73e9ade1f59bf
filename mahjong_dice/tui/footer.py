"""The footer, with as many keys as the width holds."""

from textual.app import ComposeResult
from textual.widgets import Footer

_ROOMY, _SPACIOUS = 130, 160
_ONLY_WITH_ROOM = ("undo", "compare", "pairs", "palette", "hand")


class Keys(Footer):
    def __init__(self, only_with_room: tuple[str, ...] = _ONLY_WITH_ROOM) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._only_with_room = only_with_room
        self._roomy = False

    def fit(self, width: int) -> None:
        self._roomy = width >= _ROOMY
        self.compact = width < _SPACIOUS
        self.screen.refresh_bindings()

    def compose(self) -> ComposeResult:
        for key in super().compose():
            if self._roomy or getattr(key, "action", "") not in self._only_with_room:
                yield key
