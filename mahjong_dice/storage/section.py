"""A block of keys in a file, and the kinds of value that several formats share."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from mahjong_dice import limits
from mahjong_dice.errors import InputError, printable

VERSION = 1
SCHEMA_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def _known_version(version: int) -> int:
    if version != VERSION:
        raise InputError(
            f"This release reads version {VERSION}, not {version}. "
            f"Upgrade mahjong-dice, or write 'version: {VERSION}'."
        )
    return version


Version = Annotated[
    int, AfterValidator(_known_version), WithJsonSchema({"type": "integer", "const": VERSION})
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
