"""What a hand plays for, in a player's words."""

from typing import NamedTuple

import numpy as np

from mahjong_dice.bots.danger import has_declared
from mahjong_dice.bots.kind_sets import KindSet, members
from mahjong_dice.bots.planner import DECLARED, OPEN
from mahjong_dice.bots.seat import Holding
from mahjong_dice.bots.sets import FIRST_KNIT, FIRST_PAIR, FIRST_PUNG, GROUPS
from mahjong_dice.bots.targets import Targets
from mahjong_dice.bots.waits import as_declared, value_of_wait
from mahjong_dice.bots.weighing import Prospect, Weigher
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import ONE, count, counts_of, kinds_in

_WORTH_NAMING = 0.04  # the share of the likeliest target's chance that another must have
_TARGETS_TRIED = 8


class Aim(NamedTuple):
    name: str = ""
    missing: int | None = None
    wanted: KindSet = 0


def aim_of(weigher: Weigher, prospect: Prospect, *, declares: bool) -> Aim:
    view, holding, targets = weigher.view, prospect.holding, prospect.targets
    if targets is None:
        return Aim()
    missing, waits, _ = weigher.style.reach(view, holding)
    if declares or has_declared(view, view.seat):
        return Aim("riichi", 1, waits)
    if missing == 1:
        hidden = weigher.planner.hidden
        values = {kind: value_of_wait(view, holding, kind, drawn=False) for kind in members(waits)}
        wins = [kind for kind in values if values[kind].enough]
        if hidden[wins].any():
            likeliest = max(wins, key=lambda kind: hidden[kind])
            return Aim(weigher.planner.name(values[likeliest]), 1, counts_of(wins))
    return _by_targets(weigher, prospect, targets)


def _by_targets(weigher: Weigher, prospect: Prospect, targets: Targets) -> Aim:
    """The aim at the best target that the scorer confirms, and at all that are as near."""
    is_kept = targets.chance > 0
    if (kind := prospect.discarded) is not None:
        is_kept &= targets.tiles[:, kind] <= count(prospect.holding.counts, kind)
    # A special shape has few targets, each heavy. It is the plan only if it outweighs all the rest.
    weights = targets.chance * targets.prize**2 * is_kept
    is_special = targets.groups[:, 0] >= FIRST_PAIR
    is_kept &= is_special == (weights[is_special].sum() > weights[~is_special].sum())
    rows = np.flatnonzero(is_kept)
    rows = rows[np.argsort(-(targets.chance * targets.prize)[rows], kind="stable")]
    for row in rows[:_TARGETS_TRIED]:
        waiting, last = _when_ready(prospect.holding, targets, row)
        view = as_declared(weigher.view) if targets.way[row] == DECLARED else weigher.view
        for drawn in (False, True):
            value = value_of_wait(view, waiting, last, drawn=drawn)
            if not value.enough:
                continue
            name = weigher.planner.name(value)
            if drawn:
                how = "self-drawn" if targets.way[row] == OPEN else "concealed and self-drawn"
                name = f"{name}, {how}" if name else f"a {how} win"
            near = rows[targets.missing[rows] <= targets.missing[row]]
            near = near[targets.chance[near] >= _WORTH_NAMING * targets.chance[row]]
            wanted = counts_of(set(targets.kinds[near][targets.lacks[near]].tolist()))
            return Aim(name, int(targets.missing[row]), wanted)
    return Aim()


def _when_ready(holding: Holding, targets: Targets, row: int) -> tuple[Holding, int]:
    """The hand one tile short of a target, with the sets claimed on the way, and that tile."""
    kinds, lacking = targets.kinds[row].tolist(), np.flatnonzero(targets.lacks[row]).tolist()
    counts, melds = counts_of(kinds) - ONE[kinds[lacking[-1]]], holding.melds
    if targets.way[row] == OPEN:
        for place in sorted({place // 3 for place in lacking} - {lacking[-1] // 3}):
            group = targets.groups[row, 3 * place]
            if group < FIRST_KNIT:
                kind = ActionKind.CHOW if group < FIRST_PUNG else ActionKind.PUNG
                melds += (Meld(kind, tuple(4 * one + 1 for one in kinds_in(GROUPS[group]))),)
                counts -= GROUPS[group]
    return Holding(counts, melds, holding.seen), kinds[lacking[-1]]
