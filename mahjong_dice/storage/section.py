"""A block of keys in a file, and the kinds of value that several formats share."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from mahjong_dice import limits
from mahjong_dice.errors import InputError, printable

VERSION = 1


def _known_version(version: int) -> int:
    if version != VERSION:
        raise InputError(
            f"This release reads version {VERSION}, not {version}. "
            f"Upgrade mahjong-dice, or write 'version: {VERSION}'."
        )
    return version


_QUOTED_VERSION = {"type": "string", "pattern": rf"^\s*\+?0*{VERSION}(\.0+)?\s*$"}
Version = Annotated[
    int,
    AfterValidator(_known_version),
    WithJsonSchema({"anyOf": [{"const": VERSION}, _QUOTED_VERSION]}),
]


Line = Annotated[str, AfterValidator(lambda text: printable(" ".join(text.split())))]


Name = Annotated[
    str,
    Field(min_length=1, max_length=limits.NAME_LENGTH),
    AfterValidator(lambda text: printable(text)[: limits.NAME_LENGTH]),
]


class Section(BaseModel):
    """A block of a file: immutable, and strict about its keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # pydantic's `frozen` guards the fields, but lets a cached property be set.
    def __setattr__(self, name: str, value: object) -> None:
        if name not in type(self).model_fields:
            raise AttributeError(f"{type(self).__name__} cannot be changed.")
        super().__setattr__(name, value)
