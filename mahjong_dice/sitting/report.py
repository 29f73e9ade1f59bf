"""A sitting as text and as JSON: what each event did, and the tallies."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from mahjong_dice.dice.notation import format_dice
from mahjong_dice.errors import listing
from mahjong_dice.fairness.report.odds import outcomes_json, table_name
from mahjong_dice.fairness.report.verdict import verdict_json, verdict_words
from mahjong_dice.game.report import hands_report
from mahjong_dice.game.steps import Dealt, Replaced
from mahjong_dice.render.layout import add_row, grid, heading, lines
from mahjong_dice.render.words import counted
from mahjong_dice.rules.choices import Outcome
from mahjong_dice.sitting import events
from mahjong_dice.sitting.narration import match_position, narrator, scene_sentence
from mahjong_dice.sitting.sitting import Sitting
from mahjong_dice.sitting.state import State
from mahjong_dice.sitting.tally import Tally


def event_sentence(event: events.Event, before: State, after: State) -> str:
    """What `event` did, for events that are no step of a seating or a hand."""
    match event:
        case events.SetUp():
            return f"Now playing {table_name(after.tally.odds)}."
        case events.Named():
            return f"The players are {listing(event.names)}." if event.names else ""
        case events.Bulk():
            return f"{counted(after.tally.hands - before.tally.hands, 'hand')} added at once."
        case events.Undone():
            return "Undone."
        case events.MovedOn(winner=winner) if winner and before.hand_is_open:
            return f"{before.name(before.lineup[winner.turn])} won. {scene_sentence(after)}"
        case events.MovedOn() | events.Restarted():
            return scene_sentence(after)
    return ""


def play_and_tell(sitting: Sitting, event: events.Event) -> Iterator[RenderableType]:
    """Apply `event`, and yield what a bystander would say."""
    before = sitting.state
    told = len(sitting.steps()) if isinstance(event, events.Tossed | events.Drew) else None
    sitting.do(event)
    if told is None:
        if before.scene != sitting.state.scene:
            yield ""
        yield event_sentence(event, before, sitting.state)
        return
    new = sitting.steps()[told:]
    mark = " (typed)" if getattr(event, "typed", False) else ""
    for number, step in enumerate(new):
        yield narrator(sitting.state).tell(step) + ("" if number else mark)
    if isinstance(new[-1], Dealt | Replaced):
        yield hands_report(sitting.state.rules, new[-1].deal)


def tallies_of(state: State) -> list[Tally]:
    """The tally in use, then the others that hold any hands."""
    return [state.tally, *(tally for tally in state.shelved.values() if tally.hands)]


def tally_report(tally: Tally) -> RenderableType:
    table = grid("", *(seat.title() for seat in tally.odds.rules.layout.walls))
    for outcome in tally.odds.outcomes:
        add_row(table, outcome.words.capitalize(), *(f"{n:,}" for n in tally.by_wind(outcome)))
    title = f"{counted(tally.hands, 'hand')} with {table_name(tally.odds)}, {tally.typed:,} typed"
    return lines(heading(title), table, f"So far: {verdict_words(tally.verdict(), 'hands')}.")


def sitting_json(sitting: Sitting) -> dict[str, Any]:
    state = sitting.state
    return {
        "seed": sitting.seed,
        "players": [state.name(player) for player in range(state.rules.seats)],
        "dealer": state.name(state.lineup[0]) if state.match else None,
        "position": match_position(state),
        "tallies": [_tally_json(tally) for tally in tallies_of(state)],
    }


def _tally_json(tally: Tally) -> dict[str, Any]:
    def by_seat(outcome: Outcome) -> dict[str, int]:
        return dict(zip(tally.odds.outcomes[outcome], tally.by_wind(outcome), strict=True))

    return {
        "rules": tally.odds.rules.name,
        "dice": format_dice(tally.odds.dice),
        "hands": tally.hands,
        "typed_hands": tally.typed,
        "counts": {outcome: by_seat(outcome) for outcome in tally.odds.outcomes},
        "outcomes": outcomes_json(tally.odds),
        **verdict_json(tally.verdict()),
    }
