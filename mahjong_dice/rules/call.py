"""Rules and dice from what a caller gives: an object, a name, notation or a path."""

import os
from pathlib import Path

from mahjong_dice.dice.die import DiceSet
from mahjong_dice.dice.files import dice_sources, read_dice, read_dice_file
from mahjong_dice.rules.loading import DEFAULT, preset_paths, read_rules, rule_sources
from mahjong_dice.rules.schema import Rules
from mahjong_dice.storage.disk import user_path

RulesLike = Rules | str | os.PathLike[str]


DiceLike = DiceSet | str | os.PathLike[str]


def preset_names() -> list[str]:
    """The names of the preset rules, the default first."""
    return list(preset_paths())


def load_rules(rules: RulesLike = DEFAULT) -> Rules:
    """A preset by name, or a rule file by path."""
    return rules if isinstance(rules, Rules) else read_rules(rules)


def load_dice(dice: DiceLike = "standard", rules: RulesLike = DEFAULT) -> DiceSet:
    """A dice set from its notation or file. `standard` means the dice of `rules`."""
    if isinstance(dice, DiceSet):
        return dice
    if isinstance(dice, str):
        return read_dice(dice, load_rules(rules).own_dice)
    return read_dice_file(user_path(dice))


def input_files(rules: str, *dice: str | None) -> list[Path]:
    """The files that these options name, which a command must not save over."""
    return [*rule_sources(rules), *(path for text in dice for path in dice_sources(text or ""))]
