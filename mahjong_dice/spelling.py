"""Words as users type them, in any letter case and width."""

import unicodedata
from enum import StrEnum
from typing import Self


def fold(text: str) -> str:
    """Fold letter case, and the full-width forms that East Asian keyboards type."""
    return unicodedata.normalize("NFKC", text).lower().replace("−", "-")


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text))).replace("anticlock", "counterclock")


class Word(StrEnum):
    """A choice that reads alike in any letter case, and with spaces, hyphens or underscores."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if _bare(word) == _bare(str(value))), None)
