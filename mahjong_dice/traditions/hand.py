"""A hand in play: an immutable value, with its legal choices and a view for each seat."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mahjong_dice import limits
from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import InputError, listing, quote
from mahjong_dice.game.actions import Action
from mahjong_dice.game.counting import scoring_winds
from mahjong_dice.game.deal import replaced_ids
from mahjong_dice.game.kinds import ONE, counts_of, kind_of
from mahjong_dice.game.match import Match
from mahjong_dice.game.opening import Opening
from mahjong_dice.game.position import HandResult, Held, Move, Position, Setting, Shown, replaced
from mahjong_dice.game.tradition import Carried
from mahjong_dice.game.turns import Turns
from mahjong_dice.game.view import FACE_DOWN, SeatView, view_of
from mahjong_dice.game.wall import TileIds, build
from mahjong_dice.rules.arguments import whole_number, wind, wrong_type
from mahjong_dice.rules.scoring import Scorer
from mahjong_dice.traditions.lookup import tradition_of
from mahjong_dice.traditions.score.typed import read_carried


def dealt_position(
    opening: Opening, prevailing: Wind, carried: Carried, scores: tuple[int, ...]
) -> Position:
    """The last ordinary tile that the dealer took counts as drawn. The choices are left empty."""
    rules, deal, bonus = opening.rules, opening.deal, replaced_ids(opening.rules)
    winds, indicator = scoring_winds(rules, opening.wall), deal.dora_indicator
    setting = Setting(
        rules,
        tradition_of(rules),
        rules.players,
        prevailing,
        opening.wall,
        tuple(winds.get(seat, seat) for seat in rules.players),
        bonus,
        indicator,
        carried,
        scores,
    )
    dealers_takes = (take for take in deal.takes + deal.replacements if take.seat is Wind.EAST)
    taken = [tile for take in dealers_takes for tile in take.tiles if tile not in bonus]
    return Position(
        setting,
        held=tuple(Held(tiles, counts_of(map(kind_of, tiles))) for tiles in deal.hands.values()),
        shown=tuple(Shown((), flowers, ()) for flowers in deal.flowers.values()),
        seen=0 if indicator is None or indicator in bonus else ONE[kind_of(indicator)],
        wall=deal.remaining,
        turn=0,
        choices=(),
        moves=(),
        drawn=taken[-1],
    )


Player = Callable[[SeatView], Action]
"""Whatever takes a seat: a bot, or a user's own function."""


class Hand(NamedTuple):
    position: Position
    """Every tile, hidden ones too. It is not public."""
    turns: Turns = Turns()
    public_moves: tuple[Move, ...] = ()
    """All that has happened, as a bystander saw it."""
    secrets: tuple[tuple[Move, ...], ...] = ((), (), (), ())
    """For each seat, its moves whose tiles a bystander did not see."""

    @property
    def turn(self) -> Wind:
        """The seat that must decide. At the end, the last one that did."""
        return self.position.setting.players[self.position.turn]

    @property
    def choices(self) -> tuple[Action, ...]:
        return self.position.choices

    @property
    def deciding(self) -> dict[Wind, tuple[Action, ...]]:
        """Every seat with a decision to make, and its choices. Several may claim one tile."""
        position = self.position
        if position.result:
            return {}
        waiting = position.asking.waiting if position.asking else ()
        seats = ((position.turn, position.choices), *waiting)
        return {position.setting.players[seat]: choices for seat, choices in seats}

    @property
    def result(self) -> HandResult | None:
        return self.position.result

    @property
    def moves(self) -> tuple[Move, ...]:
        """What the last action led to, with the tiles that each seat drew."""
        return self.position.moves

    @property
    def live_wall(self) -> TileIds:
        return self.position.wall.live

    @property
    def dead_wall(self) -> TileIds:
        return self.position.wall.dead

    def view(self, seat: Wind | str) -> SeatView:
        players = self.position.setting.players
        if seat not in players:
            seat = wind("seat", seat, players)
        turn = players.index(seat)
        return view_of(self.position, turn, self.public_moves, self.secrets[turn])

    def act(self, action: Action) -> "Hand":
        """The hand after one of `choices`, and after all that then happens by itself."""
        choices = self.position.choices
        try:
            chosen = choices[choices.index(action)]
        except ValueError:
            raise self._refusal(action) from None
        position = self.turns.after(self.position, chosen)
        public, secrets = self.public_moves, self.secrets
        for move in position.moves:
            if move.kind in FACE_DOWN and not _is_kong_face_up(position, move):
                turn = move.seat.turn
                secrets = replaced(secrets, turn, (*secrets[turn], move))
                move = _UNSEEN[move.seat, move.kind]
            public += (move,)
        return build(Hand, (position, self.turns, public, secrets))

    def __repr__(self) -> str:
        if self.result is None:
            return f"<Hand: {self.turn.title()} to decide, {len(self.live_wall)} tiles to draw>"
        wins = [f"{win.seat.title()} won with {win.total}" for win in self.result.wins]
        return f"<Hand: {listing(wins) if wins else 'drawn'}>"

    def _refusal(self, action: object) -> InputError:
        if self.result:
            return InputError("The hand is over.")
        kinds = listing(dict.fromkeys(choice.kind for choice in self.choices), "or")
        return InputError(
            f"{quote(action)} is not among the choices of {self.turn.title()}, who can {kinds}."
        )


def start_hand(
    opening: Opening,
    prevailing: Wind | str = Wind.EAST,
    *,
    repeats: int = 0,
    counters: int = 0,
    sticks: int = 0,
    scores: Mapping[Wind, int] | Mapping[str, int] | None = None,
) -> Hand:
    """Begin the hand that `opening` dealt, with the dealer to play.

    `repeats` is the hands that the dealer has stayed for. Riichi's `counters` and `sticks` are
    those that the last hand's result left on the table. `scores` are the match's, by seat; a
    seat that is left out has the points that the rule starts with.

    >>> hand = md.start_hand(md.deal(rules="mcr", seed=1), scores={"east": 24, "west": -24})
    >>> print(hand.turn, len(hand.view("east").tiles), hand.view("south").scores["west"])
    east 14 -24
    """
    if not isinstance(opening, Opening):
        raise wrong_type("opening", "what deal() gives", opening)
    if not isinstance(scores, Mapping | None):
        raise wrong_type("scores", "points by seat", scores)
    by_seat = [opening.rules.match.start] * opening.rules.seats
    for seat, score in (scores or {}).items():
        turn = wind("scores", seat, opening.rules.players).turn
        by_seat[turn] = whole_number("scores", score, "whole numbers")
    carried = read_carried(repeats, counters, sticks)
    return _begun(opening, wind("prevailing", prevailing), carried, tuple(by_seat))


def next_hand_of(match: Match, opening: Opening) -> Hand:
    """Begin the hand that `opening` dealt, with all that `match` carries into it."""
    carried = Carried(min(match.repeats, limits.CARRIED), match.counters, match.sticks)
    scores = tuple(match.scores[player] for player in match.lineup)
    hand = _begun(opening, match.prevailing_wind, carried, scores)
    deals_left = max(1, match.rules.match.rounds * len(scores) - match.turns)
    setting = hand.position.setting._replace(deals_left=deals_left)
    return hand._replace(position=hand.position._replace(setting=setting))


def _begun(opening: Opening, prevailing: Wind, carried: Carried, scores: tuple[int, ...]) -> Hand:
    turns = Turns()
    if opening.rules.scoring.scorer is Scorer.RIICHI:
        from mahjong_dice.traditions.riichi.turns import RiichiTurns

        turns = RiichiTurns()
    elif opening.rules.scoring.changes_the_turn:
        from mahjong_dice.traditions.tabled.turns import TabledTurns

        turns = TabledTurns()
    return Hand(turns.begin(dealt_position(opening, prevailing, carried, scores)), turns)


_UNSEEN = {(seat, kind): Move(seat, kind, ()) for seat in Wind for kind in FACE_DOWN}


def _is_kong_face_up(position: Position, move: Move) -> bool:
    return len(move.tiles) == 4 and position.setting.tradition.shows_concealed_kongs
