"""The call behind the `score` command."""

from collections.abc import Iterable

from mahjong_dice.game.counting import scoring_winds
from mahjong_dice.game.kinds import counts_of
from mahjong_dice.game.scoring import typed
from mahjong_dice.game.scoring.result import Score
from mahjong_dice.game.scoring.tradition import WinningHand
from mahjong_dice.game.scoring.traditions import score_changes, tradition_of
from mahjong_dice.rules.arguments import wind, wrong_type
from mahjong_dice.rules.call import RulesLike, load_rules
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.storage.frozen import FrozenDict


def score(
    hand: str,
    win: str,
    rules: RulesLike = DEFAULT,
    *,
    melds: str | Iterable[str] = (),
    concealed_kongs: str | Iterable[str] = (),
    seat: str = "east",
    prevailing: str = "east",
    discarder: str | None = None,
    flowers: str | Iterable[int] = (),
    last_of_wall: bool = False,
    after_kong: bool = False,
    robs_kong: bool = False,
    last_of_kind: bool = False,
    broken_wall: str | None = None,
) -> Score:
    """Value one complete hand, and work out its payments.

    Tiles are written like "123m456p789s11z". `hand` is the concealed ones without `win`, and
    `melds` the sets that were claimed. With no `discarder` the win is self-drawn. Flowers are
    numbered 1 to 4, and seasons 5 to 8. `broken_wall` is the seat whose wall the dice chose,
    which matters under wareme and scoring winds.
    """
    rules = load_rules(rules)
    tradition = tradition_of(rules)
    concealed, kind = typed.read_tiles("hand", hand), typed.read_winning_tile(win)
    laid = typed.read_melds(melds, concealed_kongs)
    typed.check_tiles(rules, concealed, kind, laid)
    winner = wind("seat", seat, rules.players)
    wall = None if broken_wall is None else wind("broken_wall", broken_wall, rules.layout.walls)
    seat_winds = scoring_winds(rules, wall) if wall else {}
    won = WinningHand(
        counts_of(concealed),
        kind,
        laid,
        winner,
        seat_winds.get(winner, winner),
        wind("prevailing", prevailing),
        None if discarder is None else wind("discarder", discarder, rules.players),
        typed.read_flowers(rules, flowers),
        _flag("last_of_wall", last_of_wall),
        _flag("after_kong", after_kong),
        _flag("robs_kong", robs_kong),
        _flag("last_of_kind", last_of_kind) or typed.shows_the_other_three(laid, kind),
    )
    typed.check_occasion(won)
    typed.check_complete(tradition, won)
    value = tradition.value(won)
    payments = tradition.payments(won, value) if value.enough else ()
    changes = FrozenDict(score_changes(rules, payments, wall))
    return Score(rules, won, value.patterns, value.total, tradition.unit, value.short_by, changes)


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value
