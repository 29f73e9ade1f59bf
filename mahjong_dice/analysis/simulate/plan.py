"""What a simulation plays. A hand or a match follows from the seed and its own number alone."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations
from operator import add, sub
from random import Random
from typing import NamedTuple

from mahjong_dice import limits
from mahjong_dice.bots.levels import Bot, bot
from mahjong_dice.dice.die import DiceSet
from mahjong_dice.errors import InputError, quote
from mahjong_dice.game.match import STICK, Match
from mahjong_dice.game.opening import Opening, open_hand
from mahjong_dice.game.position import HandResult
from mahjong_dice.game.tiles import shuffled_wall
from mahjong_dice.game.view import view_of
from mahjong_dice.render.words import clipped
from mahjong_dice.rules.schema import Rules
from mahjong_dice.traditions.hand import Hand, Player, next_hand_of

BotLike = str | Player
"""A level's name, or any function from a view to one of its choices."""


class Schedule(NamedTuple):
    rules: Rules
    dice: DiceSet
    bots: tuple[BotLike, ...]
    seed: int


class Played(NamedTuple):
    """How one hand ended. Players are numbered from 0, in the order of the plan's bots."""

    points: tuple[int, ...]
    winners: frozenset[int]
    discarders: frozenset[int]


class PlayedMatch(NamedTuple):
    """How one whole match ended, with the players numbered as in `Played`."""

    hands: tuple[Played, ...]
    places: tuple[int, ...]
    results: tuple[Fraction, ...]
    is_cut_short: bool


def play_hands(plan: Schedule, numbers: range) -> Generator[Played, None, None]:
    players = _players(plan)
    for number in numbers:
        match = match_at(plan.rules, number)
        after, played = _play_hand(plan, players, match, f"{plan.seed}/{number}")
        # Hands are played apart, so all are as likely to win the sticks that a draw leaves.
        share = STICK * after.sticks // len(players)
        yield played._replace(points=tuple(points + share for points in played.points))


def play_whole_matches(plan: Schedule, numbers: range) -> Generator[PlayedMatch, None, None]:
    players = _players(plan)
    for number in numbers:
        match = Match.begin(plan.rules, first_seats(plan.rules.seats, number))
        hands: list[Played] = []
        while not match.is_over and len(hands) < longest_match(plan.rules):
            match, played = _play_hand(plan, players, match, f"{plan.seed}/{number}/{len(hands)}")
            hands.append(played)
        # The sticks that are left count with the last hand, so that the hands add up to the match.
        with_sticks = tuple(map(add, hands[-1].points, match.stick_shares))
        hands[-1] = hands[-1]._replace(points=with_sticks)
        yield PlayedMatch(tuple(hands), match.places, match.results, not match.is_over)


def longest_match(rules: Rules) -> int:
    """The number of hands after which a match is cut short.

    A dealer who stays after a draw would stay for ever where the bots cannot win.
    """
    return limits.HANDS_A_DEAL * (rules.match.rounds + rules.match.extra_rounds) * rules.seats


def first_seats(seats: int, number: int) -> tuple[int, ...]:
    """The players from East at the start of match `number`.

    Each deals first in turn. Then they take another order, until they have had them all.
    """
    turns, dealer = divmod(number, seats)
    orders = _chair_orders(seats)
    order = orders[turns % len(orders)]
    return order[dealer:] + order[:dealer]


def _players(plan: Schedule) -> list[Player]:
    return [
        bot(one, plan.seed * len(plan.bots) + place) if isinstance(one, str) else one
        for place, one in enumerate(plan.bots)
    ]


def _play_hand(
    plan: Schedule, players: Sequence[Player], match: Match, seed: str
) -> tuple[Match, Played]:
    """Play the next hand of `match`, and give the match after it and how the hand ended."""
    opening = random_opening(plan.rules, plan.dice, seed)
    by_seat = [players[player] for player in match.lineup]
    result = _play_out(next_hand_of(match, opening), by_seat)
    after = match.after(result.ending)
    return after, Played(
        tuple(map(sub, after.points, match.points)),
        frozenset(match.lineup[win.seat.turn] for win in result.wins),
        frozenset(match.lineup[win.discarder.turn] for win in result.wins if win.discarder),
    )


def match_at(rules: Rules, number: int) -> Match:
    """Who sits where in hand `number`, and which wind prevails.

    The deal always passes on, so that every player has every seat in every round. Chairs change
    after each match, since it matters whose discards a player can chow.
    """
    matches, turns = divmod(number, rules.match.rounds * rules.seats)
    orders = _chair_orders(rules.seats)
    match = Match.begin(rules, orders[matches % len(orders)])
    return match._replace(dealer_chair=turns % rules.seats, turns=turns)


def bot_name(one: BotLike) -> str:
    if isinstance(one, str):
        return one
    if isinstance(one, Bot):
        return one.level
    return clipped(str(getattr(one, "__name__", type(one).__name__)).strip("<>"), 30)


@cache
def _chair_orders(seats: int) -> list[tuple[int, ...]]:
    return [(0, *others) for others in permutations(range(1, seats))]


def random_opening(rules: Rules, dice: DiceSet, seed: str) -> Opening:
    # The wall has its own stream, so that other dice break the same walls.
    wall = shuffled_wall(rules.tiles, Random(f"{seed}/wall"))
    random = Random(f"{seed}/dice")
    return open_hand(rules, [one.toss(random) for one in rules.hand_dice(dice)], wall)


def _play_out(hand: Hand, by_seat: Sequence[Player]) -> HandResult:
    while (position := hand.position).result is None:
        player, secrets = by_seat[position.turn], hand.secrets[position.turn]
        action = player(view_of(position, position.turn, hand.public_moves, secrets))
        try:
            hand = hand.act(action)
        except InputError as refusal:
            raise InputError(
                f"The bot {quote(bot_name(player))} must return one of view.choices. {refusal}"
            ) from None
    return position.result
