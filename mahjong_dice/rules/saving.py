"""Rules written as YAML that loads again, and their JSON Schema."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mahjong_dice.rules.loading import find_rules, preset_paths
from mahjong_dice.rules.schema import Rules
from mahjong_dice.storage.editor_schema import file_schema
from mahjong_dice.storage.section import VERSION
from mahjong_dice.storage.yaml_out import write_yaml


def rules_data(rules: Rules) -> dict[str, Any]:
    """Every setting of `rules`, inherited and default ones too."""
    data = rules.model_dump(mode="json")
    if rules.seat_table is not None:
        data["seat_table"] = {total: str(place) for total, place in rules.seat_table.items()}
    return data


def write_variant(
    path: Path, base: str, description: str, settings: dict[str, Any], *, keep: Iterable[Path]
) -> Path | None:
    """Save a rule file that extends the preset or file `base`.

    Returns the backup of the file that it replaced, if one was needed.
    """
    extends = _name_from(path.parent, find_rules(base))
    data = {"version": VERSION, "extends": extends, "description": description, **settings}
    return write_yaml(path, data, keep=keep)


def _name_from(folder: Path, source: Path) -> str:
    """What a file in `folder` writes after `extends` to name the rule file `source`."""
    if source in preset_paths().values():
        return source.stem
    try:
        return Path(os.path.relpath(source.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return source.resolve().as_posix()


def rules_schema() -> dict[str, Any]:
    extends = {
        "description": "A preset, or a file beside this one, that supplies the keys left out.",
        "anyOf": [{"enum": list(preset_paths())}, {"type": ["string", "number", "boolean"]}],
    }
    return file_schema(Rules, {"extends": extends})
