"""Advice on a typed hand as text, as JSON and as a figure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from mahjong_dice.analysis.advise.call import Advice
from mahjong_dice.bots.evaluate import safety, threats
from mahjong_dice.game.actions import DISCARDING, WIN
from mahjong_dice.game.kinds import format_kinds, kind_of
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, paragraphs
from mahjong_dice.render.words import rough, rough_percent
from mahjong_dice.result import Report
from mahjong_dice.table.playing.hint import amount, copies, reason_words
from mahjong_dice.table.playing.tile_names import action_words

if TYPE_CHECKING:
    from mahjong_dice.render.figures import Figure

_HEADINGS = ("Discard", "Plan", "Missing", "Useful", "Wins", "Worth", "Points")
_LEGEND = (
    "Missing: the tiles that a complete shape then lacks; 1 is ready. Useful: the unseen tiles "
    "that lower it. Worth: the likely gain from a win. Points: what to expect from this hand. "
    "The last three are estimates by our strong bot."
)


def advice_report(advice: Advice) -> RenderableType:
    best, (header, *rows) = advice.hint.best, _rows(advice)
    table = grid(*header, left=2)
    for row in rows:
        add_row(table, *row)
    kinds = format_kinds(kind for kind, _ in best.helpful)
    # The plan may want other tiles than those that the table counts as useful.
    is_for_plan = best.priced.plan and copies(best.helpful) != copies(best.priced.useful)
    aim = " towards a win" if is_for_plan else ""
    helps = f"These help{aim}: {kinds}, {copies(best.helpful)} unseen in all." if kinds else ""
    calls = [
        f"Or: {option.name}."
        for option in advice.hint.options[1:]
        if option.action.kind not in DISCARDING
    ]
    view, short = advice.hint.view, ""
    if (value := view.value_if_won()) and not value.enough:
        short = f"The hand is complete, but a win needs {view.setting.tradition.requirement}."
    said = lines(heading(f"{best.name}."), short, best.danger, best.outlook, helps, *calls)
    if best.action == WIN:
        return lines(said, advice.note)
    return paragraphs(lines(said, advice.note), table, _safety_table(advice), note(_LEGEND))


def _safety_table(advice: Advice) -> RenderableType | None:
    """Against a threat, the tiles from the safest to the most dangerous."""
    if not threats(advice.hint.view):
        return None
    view, table = advice.hint.view, grid("Tile", "Against", "Why", "Deals in", left=3)
    for option in sorted(advice.discards, key=lambda option: option.priced.deal_in):
        kind = kind_of(option.action.tiles[0])
        for number, against in enumerate(safety(view, kind)):
            tile, risk = "" if number else format_kinds([kind]), rough_percent(against.deal_in)
            add_row(table, tile, against.seat.title(), reason_words(view, kind, against), risk)
    return table


def advice_json(advice: Advice) -> dict[str, Any]:
    view = advice.hint.view
    return {
        "rules": view.setting.rules.name,
        "best": action_words(advice.hint.best.action, view.red_fives),
        "tiles_left": view.tiles_left,
        "choices": [choice._asdict() for choice in advice.choices],
        "note": advice.note,
    }


def _summary(advice: Advice) -> str:
    return f"{advice.hint.best.name}.\n{advice.hint.best.outlook}"


def _rows(advice: Advice) -> Iterator[Sequence[str]]:
    yield _HEADINGS
    for choice in advice.choices:
        yield (
            choice.tile,
            choice.plan,
            str(choice.missing),
            str(choice.useful),
            rough_percent(choice.win),
            rough(choice.value),
            amount(choice.points, advice.hint.view),
        )


def _figure(advice: Advice) -> Figure:
    # These load slowly, and the text report does without them.
    from mahjong_dice.render.charts import headline
    from mahjong_dice.render.figures import COLOURS, new_figure

    with new_figure((11, 4.8)) as figure:
        headline(figure, *_summary(advice).splitlines())
        axes, choices = figure.subplots(), advice.choices
        points = [choice.points for choice in choices]
        bars = axes.bar([choice.tile for choice in choices], points, color=COLOURS[0])
        axes.bar_label(bars, [amount(one, advice.hint.view) for one in points], padding=3)
        axes.axhline(0, color="0.25", linewidth=0.9)
        axes.set(xlabel="discard", ylabel="expected points", ymargin=0.15)
    return figure


REPORT = Report(_summary, _rows, advice_json, _figure)
