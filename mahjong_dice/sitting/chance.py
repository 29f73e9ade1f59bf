"""The events that chance supplies. Each follows from the seed and the state alone."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from random import Random

from mahjong_dice.fairness.history import segments
from mahjong_dice.game.match import needs_result
from mahjong_dice.game.tiles import shuffled_wall
from mahjong_dice.sitting import events
from mahjong_dice.sitting.state import Need, State, count_breaks


def standing_wall(seed: int, state: State) -> tuple[int, ...]:
    return shuffled_wall(state.rules.tiles, Random(f"{seed}/wall/{state.scene}"))


def next_event(seed: int, state: State) -> events.Event:
    """What the table waits for. No hand is played out, so any player is as likely to win it."""
    random, players = _random(seed, state), state.rules.players
    match state.need:
        case Need.TOSS:
            return events.Tossed(faces=state.dice.toss(random))
        case Need.DRAW:
            return events.Drew(winds=tuple(random.sample(players, len(players))))
    if state.hand_is_open and needs_result(state.rules):
        return events.MovedOn(winner=Random(f"{seed}/winner/{state.scene}").choice(players))
    return events.MovedOn()


def bulk_of_hands(seed: int, state: State, hands: int) -> events.Bulk:
    """Hands beside the match, in which the deal passes every time."""
    random, seats, done = _random(seed, state), state.rules.seats, state.tally.hands
    breaks = list(state.tally.odds.breaks)
    bounds = list(accumulate(state.tally.odds.breaks.values()))
    stages = []
    for size in segments(done, hands):
        shares = []
        for hand in range(done, done + min(seats, size)):
            turns = range(hand, done + size, seats)
            drawn = Counter(
                breaks[bisect_right(bounds, random.randrange(bounds[-1]))] for _ in turns
            )
            lineup = state.lineup[hand % seats :] + state.lineup[: hand % seats]
            shares.append(
                events.Share(lineup=lineup, counts=dict(count_breaks(state.rules, drawn)))
            )
        stages.append(tuple(shares))
        done += size
    return events.Bulk(stages=tuple(stages))


def _random(seed: int, state: State) -> Random:
    return Random(f"{seed}/dice/{state.draws}")
