"""The hint: the evaluator's choices in order, each in a player's words.

`advise` and `review` use the same words, so that the coach has one voice.
"""

from math import prod
from typing import NamedTuple

from mahjong_dice.bots.danger import has_declared
from mahjong_dice.bots.evaluate import (
    FOLDING,
    Evaluation,
    Helpers,
    Reason,
    Safety,
    evaluate,
    safety,
)
from mahjong_dice.errors import listing
from mahjong_dice.game.actions import DISCARDING, Action, ActionKind
from mahjong_dice.game.kinds import count, kind_of
from mahjong_dice.game.view import SeatView
from mahjong_dice.render.words import counted, rough, rough_percent
from mahjong_dice.table.playing.notes import after_discarding, why_furiten
from mahjong_dice.table.playing.tile_names import action_words
from mahjong_dice.table.view import alike

_ENDING = (ActionKind.WIN, ActionKind.ABORT)
_AS_GOOD = 0.003  # the share of a likely win by which two choices may differ and count as equal
_RISK_WORTH_SHOWING = 0.04  # of the most dangerous tile, when no one seat is a clear threat


class Option(NamedTuple):
    """One choice of the hint."""

    priced: Evaluation
    behind: float
    """How much worse it is than the best. It is 0 if they are too close to tell apart."""
    name: str
    """The choice and, unless it is the best, how it compares: 'Pass, 120 worse'."""
    outlook: str
    """How near a win it leaves the hand, by which plan, and what that is likely to be worth."""
    danger: str
    """How safe the discard is against each threat, and why. It is empty early in a quiet hand."""
    helpful: Helpers
    """Kinds of tile that help, each with its copies that the player has not seen."""

    @property
    def action(self) -> Action:
        return self.priced.action

    @property
    def words(self) -> str:
        return " ".join(filter(None, [f"{self.name}.", self.danger, self.outlook]))


class Hint(NamedTuple):
    view: SeatView
    options: tuple[Option, ...]
    """Best first, with one for all the choices that differ only in copies."""

    @property
    def best(self) -> Option:
        return self.options[0]

    def option_for(self, action: Action) -> Option:
        """The option of `action`. One that names no tiles stands for the best of its kind."""
        key = alike(action, self.view)
        for option in self.options:
            if alike(option.action, self.view) == key:
                return option
        return next(option for option in self.options if option.action.kind is action.kind)


def hint_for(view: SeatView) -> Hint:
    distinct: dict[object, Evaluation] = {}
    for priced in evaluate(view):
        distinct.setdefault(alike(priced.action, view), priced)
    ranked = list(distinct.values())
    margin = _AS_GOOD * max(priced.value for priced in ranked)
    is_risky = max(priced.deal_in for priced in ranked) >= _RISK_WORTH_SHOWING
    options: list[Option] = []
    for priced in ranked:
        gap = ranked[0].merit - priced.merit
        behind = gap if gap > margin else 0.0
        name = choice_name(view, priced.action)
        if options:
            name += f", {rough(behind)} worse" if behind else ", as good"
        outlook, danger = _outlook(view, priced), _danger(view, priced.action)
        if is_risky and not danger and priced.action.kind in DISCARDING:
            danger = f"Risk {rough_percent(priced.deal_in)}."
        options.append(Option(priced, behind, name, outlook, danger, helpers(priced)))
    return Hint(view, tuple(options))


def choice_name(view: SeatView, action: Action) -> str:
    words = action_words(action, view.red_fives)
    return words[0].upper() + words[1:]


def helpers(priced: Evaluation) -> Helpers:
    """The tiles that the plan wants or, with no plan, those that bring a complete shape nearer."""
    if priced.plan == FOLDING or priced.action.kind in _ENDING:
        return ()
    return tuple((kind, unseen) for kind, unseen in priced.wanted or priced.useful if unseen)


def copies(kinds: Helpers) -> int:
    return sum(unseen for _, unseen in kinds)


def decimals(view: SeatView) -> int:
    """The places that estimates are shown to. Riichi counts in hundreds, and the rest in ones."""
    return 0 if view.riichi else 1


def amount(points: float, view: SeatView) -> str:
    """Estimated points for a column of a table."""
    return f"{points:+,.{decimals(view)}f}" if round(points, decimals(view)) else "0"


def distance_words(missing: int) -> str:
    return "ready" if missing == 1 else f"{counted(missing, 'tile')} from complete"


def wins_on_a_discard(view: SeatView, priced: Evaluation) -> bool:
    """Whether the choice leaves a ready hand that is worth enough to win on a discard."""
    if priced.plan == "riichi" and priced.action.kind is not ActionKind.RIICHI:
        return bool(view.riichi and view.riichi.declarations[view.seat.turn])
    return priced.plan_missing == 1 and "self-drawn" not in priced.plan


def why_no_win(view: SeatView, priced: Evaluation) -> str:
    """What keeps the ready hand that a choice leaves from winning on a discard. It may be empty."""
    if not copies(priced.useful):
        return "with no tile left to win on"
    if not wins_on_a_discard(view, priced):
        lack = "with no yaku" if view.riichi else "not worth enough"
        return f"{lack} to win on a discard"
    if priced.action.kind in DISCARDING:
        view = after_discarding(view, priced.action.tiles[0])
    elif priced.action.kind is not ActionKind.PASS:
        return ""
    return "furiten, so it can win only by drawing" if why_furiten(view) else ""


def reason_words(view: SeatView, kind: int, against: Safety) -> str:
    """Why a kind of tile is as safe as it is against one seat."""
    match against.reason:
        case Reason.OWN_DISCARD:
            if view.riichi and not count(view.riichi.thrown[against.seat.turn], kind):
                return "they have let it pass"
            return "they have discarded it"
        case Reason.SUJI:
            return "suji, so no two-sided wait"
        case Reason.WALL:
            return "walled off from two-sided waits"
        case Reason.HONOUR:
            return f"an honour, with {against.seen} of 4 in sight"
    return "open to a two-sided wait"


def _outlook(view: SeatView, priced: Evaluation) -> str:
    if priced.action.kind is ActionKind.WIN:
        return f"It gains {rough(priced.value)}."
    if priced.action.kind is ActionKind.ABORT:
        return "Nobody pays."
    sentences = [f"{distance_words(priced.missing).capitalize()}."]
    if priced.missing == 1 and (snag := why_no_win(view, priced)):
        sentences = [f"Ready, but {snag}."]
    elif priced.missing == 1 and copies(priced.wanted) < copies(priced.useful):
        lack = "have a yaku" if view.riichi else "are worth enough"
        sentences = [f"Ready, but not all its waits {lack}."]
    if priced.plan == FOLDING:
        return f"{sentences[0]} A win is unlikely, so play safe."
    if priced.plan and priced.plan_missing and priced.action.kind is not ActionKind.RIICHI:
        is_further = priced.plan_missing > priced.missing
        away = f", {counted(priced.plan_missing, 'tile')} away" if is_further else ""
        sentences.append(f"Aim for {priced.plan}{away}.")
    worth = f", for about {rough(priced.value)}" if priced.value and priced.win else ""
    sentences.append(f"Wins {rough_percent(priced.win)}{worth}.")
    return " ".join(sentences)


def _danger(view: SeatView, action: Action) -> str:
    if action.kind not in DISCARDING:
        return ""
    kind = kind_of(action.tiles[0])
    feared = sorted(safety(view, kind), key=lambda against: -against.deal_in)
    by_reason: dict[str, list[Safety]] = {}
    for against in feared:
        by_reason.setdefault(reason_words(view, kind, against), []).append(against)
    sentences = []
    for reason, alike_seats in by_reason.items():
        who = listing(against.seat.title() for against in alike_seats)
        if len(feared) == 1:
            who += "'s riichi" if has_declared(view, feared[0].seat) else ", who looks ready"
        chance = 1 - prod(1 - against.deal_in for against in alike_seats)
        risk = f"Risk {rough_percent(chance)}" if chance else "Safe"
        sentences.append(f"{risk} against {who}: {reason}.")
    return " ".join(sentences)
