"""The ways in which a hand can reach the minimum, by the rule's own table of values."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from mahjong_dice.bots.distance import Reach
from mahjong_dice.bots.tabled.shapes import HandShape
from mahjong_dice.bots.tabled.standing import SeatWorth, worth_of
from mahjong_dice.game.kinds import ONE, Counts, count
from mahjong_dice.rules.patterns import PatternName as Name


class TabledPlan(NamedTuple):
    shape: HandShape
    pungs: int
    """How many of the hand's scoring honours, the likeliest first, must become pungs."""
    stays_concealed: bool
    must_draw: bool
    """It meets the minimum only if it is self-drawn."""

    def reach(self, counts: Counts, sets: int, honours: list[int]) -> Reach:
        if not self.pungs:
            return self.shape.reach(counts, sets)
        lacking = wanted = fourths = 0
        for kind in honours[: self.pungs]:
            held = count(counts, kind)
            counts -= held * ONE[kind]
            if held < 3:
                lacking, wanted = lacking + 3 - held, wanted | ONE[kind]
            elif held > 3:
                fourths |= ONE[kind]
        rest = self.shape.reach(counts, sets - self.pungs)
        return Reach(rest.missing + lacking, rest.useful | wanted, rest.spare | fourths)

    def asks_no_more_than(self, other: "TabledPlan") -> bool:
        return (
            self.pungs <= other.pungs
            and self.stays_concealed <= other.stays_concealed
            and self.must_draw <= other.must_draw
            and (self.shape is other.shape or _contains(self.shape, other.shape))
        )


def _contains(wide: HandShape, narrow: HandShape) -> bool:
    """Whether every hand of the one shape has the other too."""
    if wide.special or narrow.special or narrow.kinds & ~wide.kinds:
        return False
    return set(wide.patterns) - {Name.HALF_FLUSH} <= set(narrow.patterns)


def plans_for(standing: SeatWorth, pungs: tuple[int, ...]) -> tuple[TabledPlan, ...]:
    """The plans that meet the minimum. `pungs` has the worth of each pung of honours in sight."""
    concealment = (False, True) if standing.is_concealed else (False,)
    return tuple(
        plan
        for shape in standing.shapes
        for concealed in ((True,) if shape.special else concealment)
        for plan in _with_fewest_pungs(standing, shape, concealed, pungs)
    )


def _with_fewest_pungs(
    standing: SeatWorth, shape: HandShape, concealed: bool, pungs: tuple[int, ...]
) -> Iterator[TabledPlan]:
    """The plans for one shape that need fewest pungs of honours: self-drawn, then on a discard."""
    patterns, when_drawn = shape.patterns, (Name.SELF_DRAWN,)
    if concealed:
        patterns += (Name.CONCEALED_HAND,)
    fully = (Name.FULLY_CONCEALED,) if concealed else ()
    worth = worth_of(standing.tradition, patterns)
    worth_drawn = worth_of(standing.tradition, patterns + when_drawn + fully)
    if not shape.takes_honour_pungs:
        pungs = ()
    has_plan = False
    for number, added in enumerate(accumulate(pungs, initial=0)):
        must_draw = worth + added < standing.short_by
        if not must_draw or (worth_drawn + added >= standing.short_by and not has_plan):
            yield TabledPlan(shape, number, concealed, must_draw)
            has_plan = True
        if not must_draw:
            return
