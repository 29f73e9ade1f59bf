"""Tabs as white space, which YAML allows and ruamel.yaml's scanner mostly refuses."""

import re
from functools import cached_property

from ruamel.yaml.reader import Reader

# White space that starts a line with more than a comment on it.
_INDENT = re.compile(r"(?<![^\r\n\ufeff])[ \t]+(?=[^ \t\r\n#\0])")


class TabReader(Reader):
    """Shows the scanner a space for each tab, except in an indent. Give it a str, not a stream.

    The scanner decides by `peek` and copies text by `prefix`, so values keep their tabs.
    """

    @cached_property
    def _spaced(self) -> str:
        characters = list(self.buffer.replace("\t", " "))
        for indent in _INDENT.finditer(self.buffer):
            characters[indent.start() : indent.end()] = indent[0]
        return "".join(characters)

    def peek(self, index: int = 0) -> str:
        return self._spaced[self.pointer + index]
