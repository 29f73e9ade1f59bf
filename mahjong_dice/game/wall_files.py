"""A standing wall as a JSON list of tile ids."""

import json
from pathlib import Path

from mahjong_dice.errors import InputError, printable
from mahjong_dice.game.tiles import check_wall
from mahjong_dice.rules.schema import Rules
from mahjong_dice.storage.disk import read_bytes


def read_wall(path: Path, rules: Rules) -> list[int]:
    data, shape = read_bytes(path), "A wall is a JSON list of tile ids, like [17, 14, 136, ...]."
    try:
        wall = json.loads(data)
        if not isinstance(wall, list) or any(type(tile) is not int for tile in wall):
            raise InputError(shape)
        check_wall(rules.tiles, wall)
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None
    except json.JSONDecodeError as error:
        place = f"{printable(str(path))}:{error.lineno}:{error.colno}"
        raise InputError(f"{place}: {error.msg}. {shape}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{printable(str(path))}: {shape}") from None
    return wall
