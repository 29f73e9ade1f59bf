"""Lists and summaries of rules."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from mahjong_dice.render.layout import add_row, grid
from mahjong_dice.rules.schema import Rules


def rules_json(rules: Rules) -> dict[str, Any]:
    return {
        **rules.model_dump(include={"name", "description", "source", "unconfirmed", "seats"}),
        "tiles": rules.tiles.count(),
        "dice": rules.dice,
        "tosses": rules.tosses,
    }


def rules_summary(rules: Rules) -> str:
    return f"{rules.seats} seats, {rules.tiles.count()} tiles, {_tosses(rules)}"


def rules_table(all_rules: Iterable[Rules]) -> RenderableType:
    table = grid("Name", "Seats", "Tiles", "Dice", "What it is", left=5)
    for column in table.columns[:4]:
        column.no_wrap = True
    for rules in all_rules:
        tiles = str(rules.tiles.count())
        add_row(table, rules.name, str(rules.seats), tiles, _tosses(rules), rules.description)
    return table


def _tosses(rules: Rules) -> str:
    return f"{rules.dice} twice" if rules.tosses == 2 else rules.dice
