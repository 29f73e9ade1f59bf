"""Dice written as a file that loads again, and its JSON Schema."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from mahjong_dice.dice.die import DiceSet
from mahjong_dice.dice.files import DiceFile
from mahjong_dice.storage.editor_schema import file_schema
from mahjong_dice.storage.section import VERSION
from mahjong_dice.storage.yaml_out import write_yaml


def write_dice(
    path: Path, dice: DiceSet, description: str = "", *, keep: Iterable[Path] = ()
) -> Path | None:
    """Save a dice file. Returns the backup of the file that it replaced, if one was needed."""
    return write_yaml(path, dice_file_data(dice, description), keep=keep)


def dice_schema() -> dict[str, Any]:
    return file_schema(DiceFile)


def dice_file_data(dice: DiceSet, description: str = "") -> dict[str, Any]:
    """The contents of a dice file for `dice`. Neighbours that are alike share one entry."""
    runs = groupby(dice, lambda die: (die, die.name, die.colour))
    entries = [
        {
            "name": name,
            "colour": colour,
            "faces": [face if isinstance(face, int) else str(face) for face in die.faces],
            "weights": list(die.weights) if die.is_weighted else None,
            "count": count if (count := len(list(run))) > 1 else None,
        }
        for (die, name, colour), run in runs
    ]
    return {
        "version": VERSION,
        **_filled({"name": dice.name, "description": description}),
        "dice": [_filled(entry) for entry in entries],
    }


def _filled(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}
