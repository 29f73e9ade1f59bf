"""One plain sentence for each thing that happens at a sitting."""

from mahjong_dice.game.narration import Narrator
from mahjong_dice.render.words import counted
from mahjong_dice.rules.choices import Seating
from mahjong_dice.sitting.state import State

_SEATINGS = {
    Seating.DRAW: "The players draw face-down winds for their seats.",
    Seating.HIGHEST_THROW: "Each player throws, and the highest total deals first.",
    Seating.HIGHEST_THROW_THEN_DRAW: "All throw; the highest sits East for a draw of winds.",
    Seating.ONE_TOSS: "The temporary East tosses for the first dealer.",
    Seating.TWO_TOSSES: "The temporary East tosses, and the seat hit tosses for the first dealer.",
}


def scene_sentence(state: State) -> str:
    """What is about to happen, before a seating's or a hand's first step."""
    if state.match is None:
        return f"Seating. {_SEATINGS[state.rules.seating]}"
    if state.match_is_over:
        return f"The match is over after {counted(state.rules.match.rounds, 'round')}."
    again = " again" * bool(state.match.repeats)
    return f"{match_position(state)}: {state.name(state.lineup[0])} deals{again}. The walls stand."


def match_position(state: State) -> str:
    if state.match is None or state.match_is_over:
        return "Match over" if state.match else "Seating"
    repeat = f", repeat {state.match.repeats}" if state.match.repeats else ""
    return f"{state.match.prevailing_wind.title()} round, deal {state.match.deal_in_round}{repeat}"


def narrator(state: State) -> Narrator:
    seats = () if state.match else state.rules.players
    return Narrator(state.rules, {seat: state.name(seat.turn) for seat in seats})
