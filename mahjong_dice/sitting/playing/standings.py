"""How the players stand in a match, beside what the dice did to each."""

from fractions import Fraction
from typing import NamedTuple

from mahjong_dice.fairness.odds import exact_odds
from mahjong_dice.rules.choices import Outcome
from mahjong_dice.sitting.state import State


class Standing(NamedTuple):
    place: int
    """From 1; equal scores share one."""
    player: int
    points: int
    wins: int
    deal_ins: int
    """Hands that another won on this player's discard."""
    walls: int
    """Hands in which the dice chose this player's wall."""
    expected_walls: Fraction


def standings(state: State) -> list[Standing]:
    """Over the hands of this match that were played out, the leader first."""
    scores = [state.score(player) for player in range(state.rules.seats)]
    rows = []
    for player, points in enumerate(scores):
        wins = deal_ins = walls = 0
        expected = Fraction(0)
        for hand in state.played:
            seat = hand.rules.players[hand.lineup.index(player)]
            wins += any(win.seat is seat for win in hand.result.wins)
            deal_ins += any(win.discarder is seat for win in hand.result.wins)
            walls += hand.wall is seat
            expected += exact_odds(hand.rules, hand.dice).outcomes[Outcome.WALL][seat]
        place = 1 + sum(other > points for other in scores)
        rows.append(Standing(place, player, points, wins, deal_ins, walls, expected))
    return sorted(rows)
