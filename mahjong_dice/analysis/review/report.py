"""A review as text, as JSON and as a figure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from mahjong_dice.analysis.review import words
from mahjong_dice.analysis.review.result import HandReview, Mistake, Review
from mahjong_dice.errors import listing
from mahjong_dice.game.kinds import format_kinds, kind_of
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.game.view import SeatView
from mahjong_dice.render.layout import add_row, grid, heading, lines, note, numbered, paragraphs
from mahjong_dice.render.words import counted, rough
from mahjong_dice.result import Report
from mahjong_dice.table.playing.report import stakes_line
from mahjong_dice.table.playing.tile_names import action_words

if TYPE_CHECKING:
    from mahjong_dice.render.figures import Figure

_PARTS = ("points", "choices", "dice", "rest")


def review_report(review: Review, limit: int) -> RenderableType:
    """The answer, the `limit` costliest choices, and each hand's points in their parts."""
    told, others = review.mistakes[:limit], review.mistakes[limit:]
    table = grid(*words.HEADINGS, left=2)
    for hand in review.hands:
        add_row(table, *words.hand_row(hand))
    add_row(table, "In all", "", *words.figures(review), style="bold")
    more = (
        f"{counted(len(others), 'more choice')} cost {rough(sum(m.loss for m in others))} in all."
    )
    return paragraphs(
        lines(heading(words.lead(review)), words.agreement(review)),
        *(numbered(number, _remark(review, one)) for number, one in enumerate(told, 1)),
        more if others and told else None,
        table,
        note(words.ESTIMATES),
    )


def _remark(review: Review, mistake: Mistake) -> RenderableType:
    view = mistake.view
    held = f"{view.seat.title()} holds {_held(view)}, with {view.tiles_left} to draw."
    return lines(
        heading(words.place(review, mistake)),
        note(f"{held} {stakes_line(view)}".strip()),
        words.verdict(review, mistake),
        mistake.why,
    )


def _held(view: SeatView) -> str:
    """The hand as `advise` reads it, with its sets in brackets, and then its flowers."""
    sets = (f"[{format_kinds(map(kind_of, meld.tiles))}]" for meld in view.melds)
    held = " ".join([format_kinds(map(kind_of, view.tiles)), *sets])
    if flowers := view.shown[view.seat.turn].flowers:
        tiles = tile_set(view.setting.rules.tiles)
        return f"{held} ({listing(tiles[tile].name for tile in sorted(flowers))})"
    return held


def review_json(review: Review) -> dict[str, Any]:
    return {
        "player": review.player,
        "match": review.match,
        "summary": words.lead(review),
        **_parts(review),
        "decisions": review.decisions,
        "agreed": review.agreed,
        "mistakes": [_mistake_json(mistake) for mistake in review.mistakes],
        "hands": [
            {
                "hand": hand.number,
                "deal": words.deal_name(hand),
                "seat": hand.played.seat,
                "ending": words.ending(hand),
                "decisions": hand.decisions,
                **_parts(hand),
            }
            for hand in review.hands
        ],
    }


def _parts(of: Review | HandReview) -> dict[str, float]:
    return {part: getattr(of, part) for part in _PARTS}


def _mistake_json(mistake: Mistake) -> dict[str, Any]:
    return {
        "hand": mistake.hand,
        "turn": mistake.turn,
        "chosen": mistake.chosen,
        "best": mistake.best,
        "loss": mistake.loss,
        "why": mistake.why,
        "tiles": _held(mistake.view),
        "choices": [
            {
                "action": action_words(option.action, mistake.view.red_fives),
                "points": option.priced.points,
                "win": option.priced.win,
                "deal_in": option.priced.deal_in,
            }
            for option in mistake.hint.options
        ],
    }


def _summary(review: Review) -> str:
    return f"{words.lead(review)}\n{words.agreement(review)}"


def _rows(review: Review) -> Iterator[Sequence[object]]:
    yield words.HEADINGS
    yield from map(words.hand_row, review.hands)


def _figure(review: Review) -> Figure:
    # These load slowly, and the text report does without them.
    from mahjong_dice.render.charts import headline
    from mahjong_dice.render.figures import COLOURS, MARKERS, new_figure

    with new_figure((11, 5.5)) as figure:
        headline(figure, words.lead(review), words.agreement(review))
        axes = figure.subplots()
        for part, colour, marker in zip(_PARTS, ("0.15", *COLOURS), MARKERS, strict=False):
            so_far = list(accumulate((getattr(hand, part) for hand in review.hands), initial=0))
            axes.plot(so_far, color=colour, marker=marker, label=part.title())
        axes.axhline(0, color="0.25", linewidth=0.9)
        axes.set(xlabel="hands played", ylabel="points so far")
        axes.locator_params(axis="x", integer=True)
        axes.legend()
    return figure


REPORT = Report(_summary, _rows, review_json, _figure)
