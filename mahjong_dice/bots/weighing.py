"""What each of a seat's moves is worth: the hand that it leaves, less the danger of its discard."""

from collections.abc import Collection, Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.danger import has_declared
from mahjong_dice.bots.kind_sets import held_once, members
from mahjong_dice.bots.ladder import RUNGS, Ladder
from mahjong_dice.bots.payoffs import Payoffs
from mahjong_dice.bots.planner import Stock
from mahjong_dice.bots.race import POINTS, Graph, Nodes, Steps, race
from mahjong_dice.bots.rivals import Rivals
from mahjong_dice.bots.search import DEPTH, Search
from mahjong_dice.bots.seat import Holding, after_melding, holding_of, is_kong, set_of
from mahjong_dice.bots.sets import FIRST_PAIR, NUMBER_OF, Flags, Ints
from mahjong_dice.bots.styles import planner_for, style_for
from mahjong_dice.bots.targets import Targets, targets_near
from mahjong_dice.game.actions import DISCARDING, Action, ActionKind
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, chow_partners, count, counts_of
from mahjong_dice.game.match import STICK
from mahjong_dice.game.tradition import WinningHand, changes_of_win
from mahjong_dice.game.view import SeatView
from mahjong_dice.traditions.riichi.choices import swap_calls
from mahjong_dice.traditions.tabled.scorer import Tabled
from mahjong_dice.traditions.tabled.turns import win_by_flowers

_CLAIM_COST = 0.04  # the share of its promise that a hand loses by showing a set
_CLAIM_MARGIN = 0.02  # what a claim must gain, as a share of the loss that a win spares
_ON_SPEC = 0.25  # the same, for giving up riichi while any other yaku is far off
_FEWER_TO_FOLD_WITH = 0.4  # what a claim costs against a threat, in usual discards
_NEW_DORA_GAIN, _NEW_DORA_RISK = 0.12, 1.5  # beside the hand's promise, and a round's mean loss
_RED_FIVE = 0.3  # the share of a hand's promise that goes with one
_COMPANY_SHARE = 0.001  # the same, for each unseen tile that could have joined a discard
_STEP_BACK = 0.15  # the same, for falling a tile back: the further a hand, the rosier its estimate
_MATTERS = 0.25  # the share of the heaviest target's weight from which another one counts
_FAR = 99
_COMPANY = np.eye(KINDS) * 1.2
"""How much a tile of one kind helps a tile of another to become a set, beyond the targets."""
for _kind in range(FIRST_WIND):
    for _partners in chow_partners(_kind):
        _COMPANY[_kind, list(_partners)] += 0.5


class Prospect(NamedTuple):
    """Where a move leaves a seat."""

    points: float
    win: float
    holding: Holding
    """The hand between its turns. After a claim, it has made the best discard."""
    targets: Targets | None = None
    """Those of the hand before its discard."""
    discarded: int | None = None
    promise: float = 0
    """What the hand is worth beyond folding."""
    prize: float = 0
    """The likely gain from a win. The seat's own riichi stick is no gain."""
    deal_in: float = 0
    missing: int = 0
    """The tiles that it lacks for the nearest of the targets that matter."""


Prospects = dict[tuple[int | None, bool], Prospect]
"""By the kind that is discarded, if any, and by whether the hand declares riichi."""


class Weigher:
    """Weighs the moves of one view, in points or with the worth of places."""

    def __init__(self, view: SeatView, *, for_place: bool = False) -> None:
        self.view, self.style = view, style_for(view.setting.rules.scoring.scorer)
        self.planner = planner_for(view)
        self.payoffs = Payoffs(self.planner, for_place=for_place)
        self.rivals = Rivals(self.planner, self.payoffs)
        self._is_declared = has_declared(view, view.seat)
        self._now = self._look(holding_of(view))

    def moves(self) -> dict[Action, Prospect]:
        view, found = self.view, {}
        declarable = {one.tiles[0] // 4 for one in view.choices if one.kind is ActionKind.RIICHI}
        staying = self.staying(declarable)
        by_set: dict[tuple[ActionKind, int], Prospect] = {}
        for action in view.choices:
            if action.kind in DISCARDING:
                prospect = staying[action.tiles[0] // 4, action.kind is ActionKind.RIICHI]
                if action.tiles[0] in view.red_fives and not self._is_declared:
                    if count(view.counts, action.tiles[0] // 4) > 1:
                        lost = _RED_FIVE * prospect.promise + 1e-3
                        prospect = prospect._replace(points=prospect.points - lost)
            elif action.kind is ActionKind.PASS:
                prospect = _best(staying.values())
            elif action.kind is ActionKind.ABORT:
                prospect = Prospect(0, 0, holding_of(view))
            elif action.kind is ActionKind.WIN:
                prospect = self._win()
            else:
                key = action.kind, counts_of(tile // 4 for tile in action.tiles)
                prospect = by_set[key] = by_set.get(key) or self._after_melding(action, staying)
            found[action] = prospect
        return found

    def staying(self, declarable: Collection[int | None]) -> Prospects:
        """The prospects of the hand as it is, by its discard and by whether it declares riichi."""
        view, seats = self.view, len(self.view.shown)
        if holding_of(view).must_discard:
            return self._weigh(*self._now, seats - 1, declarable)
        last = view.offer.seat if view.offer else view.setting.players[0]
        if not view.offer and view.public_moves:
            last = view.public_moves[-1].seat
        return self._weigh(*self._now, (view.seat.turn - last.turn - 1) % seats, {None})

    def _look(self, holding: Holding) -> tuple[Stock, Targets]:
        stock = Stock(holding, self.planner.hidden, self.planner.supply)
        return stock, targets_near(self.planner, stock, self.payoffs)

    def _win(self) -> Prospect:
        view, tradition = self.view, self.view.setting.tradition
        hand = view.winning_hand(view.offer)
        value = win_by_flowers(view) if isinstance(tradition, Tabled) and not view.offer else None
        if hand is None:  # its flowers win, whatever its tiles
            hand = WinningHand(0, 0, (), view.seat, view.seat, view.seat, None)
        paid = changes_of_win(tradition, hand, value or tradition.value(hand), None)
        paid[view.seat] += STICK * view.riichi.sticks if view.riichi else 0
        prize = float(self.payoffs.of_changes(np.array(list(paid.values()), float)))
        own_stick = self._is_declared * self.payoffs.stick
        return Prospect(prize, 1, holding_of(view), prize=prize - own_stick)

    def _after_melding(self, action: Action, staying: Prospects) -> Prospect:
        view, rivals, cost = self.view, self.rivals, 0.0
        holding = after_melding(view, action)
        if is_kong(action):
            best = _best(self._weigh(*self._look(holding), 0, {None}).values())
            if view.riichi:  # a new dora may fall to any hand
                at_stake = float(rivals.risk_cost[0, 0, 0] - rivals.ending[0, 0, 0])
                cost = _NEW_DORA_RISK * at_stake - _NEW_DORA_GAIN * best.promise
                cost += _CLAIM_MARGIN * self.payoffs.spared
        else:
            barred = _barred_after(view, action, holding)
            after = self._weigh(*self._look(holding), len(view.shown) - 1, ())
            allowed = [one for (kind, _), one in after.items() if kind not in barred]
            best = _best(allowed or after.values())
        if view.offer:
            cost += self._cost_of_claiming(action, best, staying[None, False])
        return best._replace(points=float(best.points - cost))

    def _cost_of_claiming(self, action: Action, claimed: Prospect, passing: Prospect) -> float:
        """What the race leaves out: a set shows the plan, and its tiles cannot be used again."""
        cost, opens = _FEWER_TO_FOLD_WITH * self.rivals.present_cost, self._now[0].is_concealed
        scores = self.planner.leaning[NUMBER_OF[set_of(claimed.holding.melds[-1])]] > 0
        gets_ready = claimed.missing == 1 and passing.missing > 1
        if not (scores or gets_ready or (is_kong(action) and not opens)):
            cost += _CLAIM_COST * claimed.promise + _CLAIM_MARGIN * self.payoffs.spared
        if claimed.missing >= passing.missing > 1 and not is_kong(action):
            cost += _STEP_BACK * claimed.promise
        if opens and self.planner.may_declare and not scores and claimed.missing > DEPTH:
            cost += _ON_SPEC * claimed.promise
        # A claim is never a way to fold, though it may save the hand a draw.
        saved = (claimed.points - claimed.promise) - (passing.points - passing.promise)
        return cost + max(0, saved - claimed.promise)

    def _weigh(
        self, stock: Stock, targets: Targets, turns_first: int, declarable: Collection[int | None]
    ) -> Prospects:
        """The prospects of a holding, by its discard and by whether that declares riichi."""
        holding, rivals, payoffs = stock.holding, self.rivals, self.payoffs
        discards: list[int | None] = [None]
        kept = np.ones((len(targets.chance), 1), bool)
        if holding.must_discard:
            kinds = members(held_once(holding.counts))
            discards, kept = [*kinds], targets.tiles[:, kinds] < stock.held[kinds]
        left = [holding if kind is None else holding.without(kind) for kind in discards]
        # What the search does not follow goes on the ladder.
        is_searched = kept[targets.missing < DEPTH].any(axis=0)
        distant = kept & ~(is_searched & (targets.missing <= DEPTH)[:, None])
        ladders = [Ladder(rivals, stock, targets, distant)]
        if stock.is_concealed and self.planner.may_declare:  # the slow way may well pay best
            ladders.append(Ladder(rivals, stock, targets.in_riichi(), distant))
        graphs, roots = [ladder.graph for ladder in ladders], {}
        if self._is_declared or is_searched.any() or (holding.must_discard and declarable):
            search = Search(rivals, stock, targets, discards)
            for place, kind in enumerate(discards):
                roots[place, False] = search.root(kind, declares=self._is_declared)
                if kind in declarable and (kind is not None or search.may_declare):
                    roots[place, True] = search.root(kind, declares=True)
            graphs.append(search.graph)
        raced, folded = race(rivals, *reduce(_joined, graphs), holding, turns_first=turns_first)
        *on_rungs, outlooks = np.split(raced, RUNGS * np.arange(1, len(ladders) + 1), axis=1)
        by_ladder = np.array(
            [one.outlooks(rungs, folded) for one, rungs in zip(ladders, on_rungs, strict=True)]
        )
        from_afar = np.choose(by_ladder[:, POINTS].argmax(axis=0), by_ladder)

        company = _COMPANY @ stock.hidden * np.exp(self.planner.leaning[FIRST_PAIR:])
        lost = _COMPANY_SHARE * company[[kind or 0 for kind in discards]]
        missing = _missing(targets, kept)
        lost += _STEP_BACK * (missing > missing.min())
        found = {}
        for place, declares in roots or [(place, False) for place in range(len(discards))]:
            kind, (points, win, winnings) = discards[place], from_afar[:, place]
            if roots:
                searched = outlooks[:, roots[place, declares]]
                if declares or self._is_declared or searched[POINTS] >= points:
                    points, win, winnings = searched
            stick = declares * payoffs.stick
            points, deal_in = points - stick, 0.0
            promise = float(max(0, points - folded))
            if kind is not None:
                deal_in = float(rivals.deal_in[kind])
                points -= lost[place] * promise + 1e-6 * payoffs.spared * company[kind]
                points = (1 - deal_in) * points - rivals.cost[kind]
            found[kind, declares] = Prospect(
                float(points),
                float(win * (1 - deal_in)),
                left[place],
                targets,
                kind,
                promise,
                max(0, float(winnings / win)) if win > 0 else 0,
                deal_in,
                int(missing[place]),
            )
        return found


def _missing(targets: Targets, kept: Flags) -> Ints:
    """The tiles that each discard leaves missing, but no fewer than a target that matters lacks."""
    weights = targets.chance * targets.prize**2
    nearest = targets.missing[weights >= _MATTERS * weights.max(initial=0)].min(initial=_FAR)
    missing = np.where(kept, targets.missing[:, None], _FAR).min(axis=0, initial=_FAR)
    return np.asarray(np.maximum(missing, nearest))


def _best(prospects: Iterable[Prospect]) -> Prospect:
    return max(prospects, key=lambda one: one.points)


def _joined(one: Graph, other: Graph) -> Graph:
    size, steps = len(one.nodes.is_ready), other.steps
    steps = steps._replace(
        children=steps.children + size,
        starts=steps.starts + len(one.steps.children),
        parents=steps.parents + size,
    )
    return Graph(
        Nodes._make(map(np.hstack, zip(one.nodes, other.nodes, strict=True))),
        Steps._make(map(np.hstack, zip(one.steps, steps, strict=True))),
    )


def _barred_after(view: SeatView, action: Action, holding: Holding) -> set[int]:
    """The kinds that may not be discarded straight after this claim."""
    assert view.offer is not None
    tradition = view.setting.tradition
    if view.riichi:
        return swap_calls(view.offer.tile // 4, [tile // 4 for tile in action.tiles])
    if isinstance(tradition, Tabled):
        return set(members(tradition.barred_discards(holding.melds[-1].tiles, view.offer.tile)))
    return set()
