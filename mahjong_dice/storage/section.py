"""A block of keys in a file: its schema, and pydantic's errors as faults with a fix."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, get_args

from frozendict import frozendict
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
)
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import ErrorDetails

from mahjong_dice import limits
from mahjong_dice.errors import InputError, closest, listing, printable, quote, suggest
from mahjong_dice.spelling import fold
from mahjong_dice.storage.yaml_files import Document, KeyPath

VERSION = 1

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "an ordinary number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list, like [a, b]",
    "dict": "a block of 'key: value' lines",
}


def _known_version(version: int) -> int:
    if version != VERSION:
        raise InputError(
            f"This release reads version {VERSION}, not {version}. "
            f"Upgrade mahjong-dice, or write 'version: {VERSION}'."
        )
    return version


Version = Annotated[int, AfterValidator(_known_version), WithJsonSchema({"const": VERSION})]
Line = Annotated[str, AfterValidator(lambda text: printable(" ".join(text.split())))]


Name = Annotated[
    str,
    Field(min_length=1, max_length=limits.NAME_LENGTH),
    AfterValidator(lambda text: printable(text)[: limits.NAME_LENGTH]),
]


def frozen_table(written: Mapping[Any, Any], read: ValidatorFunctionWrapHandler) -> Any:
    """Read a table, refusing a key given twice: as `e` and `east`, or as `2` and `02`."""
    table = read(written)
    if len(table) < len(written):
        raise InputError("One key is written twice, in two spellings. Keep one.")
    return frozendict(table)


class Section(BaseModel):
    """A block of a file: immutable, and strict about its keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    hints: ClassVar[dict[str, str]] = {}
    """Patterns of likely wrong guesses, each with its fix.

    A guess is an unknown `key`, a wrong `key: value`, or a wrong row of a table as `key.row`.
    """
    hints_in_any_block: ClassVar[dict[str, str]] = {}
    """A file's hints for unknown keys, which also hold in every block inside it."""
    where_keys_are_listed: ClassVar[str] = ""
    """What to say of an unknown key, in a block whose keys do not all apply at once."""

    # pydantic's `frozen` guards the fields, but lets a cached property be set.
    def __setattr__(self, name: str, value: object) -> None:
        if name not in type(self).model_fields:
            raise AttributeError(f"{type(self).__name__} cannot be changed.")
        super().__setattr__(name, value)


def file_schema(model: type[Section]) -> dict[str, Any]:
    """The JSON Schema of files that hold `model`, in the usual spelling of each key and word."""
    schema = model.model_json_schema()
    for block in (schema, *schema["$defs"].values()):
        if "description" in block:  # a docstring, whose later paragraphs are about Python
            block["description"] = block["description"].split("\n\n")[0]
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema}


def sections(model: type[BaseModel]) -> dict[str, type[BaseModel]]:
    """Give the model of each key of `model` that holds a block, or a list or table of blocks."""
    return {
        key: inner
        for key, info in model.model_fields.items()
        for inner in _types_in(info.annotation)
        if isinstance(inner, type) and issubclass(inner, BaseModel)
    }


def _types_in(annotation: object) -> list[object]:
    return [annotation, *(inner for part in get_args(annotation) for inner in _types_in(part))]


def _keys_of(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """Give the keys of a block as a file writes them: 'return' can be no name in Python."""
    return {info.alias or name: info for name, info in model.model_fields.items()}


def report_error(
    document: Document,
    model: type[BaseModel],
    error: ErrorDetails,
    extra_keys: tuple[str, ...] = (),
) -> tuple[KeyPath, KeyPath]:
    """Add one of pydantic's errors to the faults of `document`, at the line where it stands.

    Returns the path of the key at fault, and that of the key that was probably meant.
    """
    path = _written_path(document, error["loc"])
    if error["type"] == "extra_forbidden":
        message, meant = _unknown_key(model, path, extra_keys)
        document.report(path, message, at_key=True)
        return path, meant
    at_key = "[key]" in error["loc"]  # the message then quotes the key, as it was written
    name = ".".join(part for part in (path[:-1] if at_key else path) if isinstance(part, str))
    message = _cause_and_fix(model, path, error)
    document.report(path, f"{name}: {message}" if name else message, at_key=at_key)
    return path, path


def _written_path(document: Document, location: KeyPath) -> KeyPath:
    """Drop from `location` the steps that pydantic adds, such as the arm of a union."""
    path: KeyPath = ()
    for part in location:
        if (*path, part) in document.values:
            path = (*path, part)
    return path


def _model_at(model: type[BaseModel], path: KeyPath) -> type[BaseModel]:
    for part in path:
        model = sections(model).get(str(part), model)
    return model


def _unknown_key(
    model: type[BaseModel], path: KeyPath, extra_keys: tuple[str, ...]
) -> tuple[str, KeyPath]:
    key, parent = str(path[-1]), path[:-1]
    known = [*_keys_of(_model_at(model, parent)), *(() if parent else extra_keys)]
    start = f"Unknown key {quote(key)}."
    if re.fullmatch("[0-9]{3}", key):  # inside braces, 2,000 is a 2 and then a key 000
        return f"{start} Write a number with no comma in it, like 2000.", path
    hints = getattr(_model_at(model, parent), "hints", {})
    if hint := _hint(hints, key) or _hint(getattr(model, "hints_in_any_block", {}), key):
        return f"{start} {hint}", (*parent, closest(key, known) or key)
    homes = [name for name, inner in sections(model).items() if key in _keys_of(inner)]
    if homes:
        return f"{start} Indent it under {listing(map(quote, homes), 'or')}.", (homes[0], key)
    if parent and key in model.model_fields:
        return f"{start} It belongs at the top level: remove its indent.", (key,)
    # A synonym is found by the descriptions: that of 'seats' begins with 'Players'.
    for name, info in _keys_of(_model_at(model, parent)).items():
        if (info.description or "").lower().startswith(f"{key} "):
            return f"{start} Did you mean '{name}'?", (*parent, name)
    meant = closest(key, known)
    elsewhere = "" if meant else getattr(_model_at(model, parent), "where_keys_are_listed", "")
    return f"{start} {elsewhere or suggest(key, known)}", (*parent, meant or key)


def _hint(hints: Mapping[str, str], guess: str) -> str:
    return next((fix for pattern, fix in hints.items() if re.fullmatch(pattern, guess)), "")


def _hint_for_value(model: type[BaseModel], path: KeyPath, error: ErrorDetails) -> str:
    """Find the fix for a wrong value, which is looked up with its key: 'replace: honours'."""
    block = _model_at(model, path)
    key = next((part for part in reversed(path) if part in _keys_of(block)), "")
    mark = "." if "[key]" in error["loc"] else ": "
    return _hint(getattr(block, "hints", {}), f"{key}{mark}{fold(str(error['input'])[:100])}")


def _cause_and_fix(model: type[BaseModel], path: KeyPath, error: ErrorDetails) -> str:
    kind, value = error["type"], error["input"]
    context: dict[str, Any] = error.get("ctx", {})
    shown = {type(None): "nothing", list: "a list", dict: "a block"}.get(type(value), quote(value))
    if kind == "value_error":
        return str(context["error"])
    hint = _hint_for_value(model, path, error)
    if kind == "enum":
        choices = re.findall("'(.*?)'", context["expected"])
        return f"{shown} is not a choice here. {hint or suggest(str(value), choices)}"
    if kind == "missing":
        return f"{quote(error['loc'][-1])} is missing. Add it."
    if kind in ("greater_than_equal", "less_than_equal"):
        bound = (
            f"at least {context['ge']:.16g}" if "ge" in context else f"at most {context['le']:.16g}"
        )
        return f"{shown} is out of range. Use {bound}. {hint}".strip()
    if kind == "model_type":
        keys = listing(_keys_of(_model_at(model, path)), "or")
        message = f"This is a block, not {shown}. Indent {keys} under it."
        if path and f"{path[-1]}s" in model.model_fields:
            message += f" Or did you mean '{path[-1]}s'?"
        return message
    if kind.endswith(("_type", "_parsing", "_number")) and (
        wanted := _WANTED.get(kind.split("_")[0])
    ):
        return f"Write {wanted} here, not {shown}. {hint}".strip()
    return f"{error['msg']}."
