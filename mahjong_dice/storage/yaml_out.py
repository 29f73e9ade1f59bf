"""Data written as YAML that loads again."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from mahjong_dice import limits
from mahjong_dice.errors import InputError, quote
from mahjong_dice.storage.disk import FILE_ENDINGS, write_bytes
from mahjong_dice.storage.yaml_tree import reads_as_nothing


def yaml_text(data: dict[str, Any]) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 100
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    yaml.dump(_styled(data), text)
    return text.getvalue()


def write_yaml(path: Path, data: dict[str, Any], *, keep: Iterable[Path] = ()) -> Path | None:
    """Save `data`. Returns the backup of the file that it replaced, if one was needed."""
    if not path.name.lower().endswith(FILE_ENDINGS):
        raise InputError(f"End the name {quote(path.name)} with .yaml, so that it loads again.")
    text = yaml_text(data).encode()
    if len(text) > limits.SMALL_FILE_BYTES:
        raise InputError(f"The file would pass the limit of {limits.SMALL_FILE_BYTES:,} bytes.")
    return write_bytes(path, text, keep=keep, backup=True)


def _styled(value: Any) -> Any:
    """Lists of short values go on one line, and text that would not read back bare is quoted."""
    if isinstance(value, dict):
        return {key: _styled(item) for key, item in value.items()}
    if isinstance(value, list):
        items = CommentedSeq(map(_styled, value))
        if all(isinstance(item, int) or len(str(item)) < 12 for item in value):
            items.fa.set_flow_style()
        return items
    if isinstance(value, str) and ((value and reads_as_nothing(value)) or not value.isprintable()):
        return DoubleQuotedScalarString(value)
    return value
