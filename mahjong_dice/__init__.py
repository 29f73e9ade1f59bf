"""A mahjong table that shows whether its dice are fair. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mahjong_dice.dice.die import DiceSet, Die
    from mahjong_dice.dice.winds import Wind
    from mahjong_dice.errors import InputError
    from mahjong_dice.fairness.call import odds
    from mahjong_dice.fairness.compare.call import compare
    from mahjong_dice.game.call import deal
    from mahjong_dice.rules.call import load_dice, load_rules, preset_names
    from mahjong_dice.rules.choices import Outcome
    from mahjong_dice.rules.schema import Rules
    from mahjong_dice.workshop.audit.call import audit
    from mahjong_dice.workshop.design.call import design_counting, design_dice
    from mahjong_dice.workshop.relabel.call import relabel

__all__ = [
    "DiceSet",
    "Die",
    "InputError",
    "Outcome",
    "Rules",
    "Wind",
    "audit",
    "compare",
    "deal",
    "design_counting",
    "design_dice",
    "load_dice",
    "load_rules",
    "odds",
    "preset_names",
    "relabel",
]

_HOMES = {
    "dice.die": ["DiceSet", "Die"],
    "dice.winds": ["Wind"],
    "errors": ["InputError"],
    "fairness.call": ["odds"],
    "fairness.compare.call": ["compare"],
    "game.call": ["deal"],
    "rules.call": ["load_dice", "load_rules", "preset_names"],
    "rules.choices": ["Outcome"],
    "rules.schema": ["Rules"],
    "workshop.audit.call": ["audit"],
    "workshop.design.call": ["design_counting", "design_dice"],
    "workshop.relabel.call": ["relabel"],
}

if not TYPE_CHECKING:
    # Each name loads on first use, so that nobody waits for a library that they do not need.

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
