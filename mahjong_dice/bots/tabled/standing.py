"""What a seat's sets, flowers and winds are worth, whatever it goes on to hold."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, cast

from mahjong_dice.bots.distance import Reach, nearest, reach
from mahjong_dice.bots.kind_sets import HONOURS, KindSet, held_once, held_thrice, members
from mahjong_dice.bots.seat import Holding, set_of
from mahjong_dice.bots.tabled.shapes import SHAPES, HandShape, without_honours
from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, ONE, SUITS, Counts, count
from mahjong_dice.game.tiles import flower_ranks
from mahjong_dice.game.tradition import WinningHand
from mahjong_dice.game.view import SeatView
from mahjong_dice.game.wall import TileIds
from mahjong_dice.rules.patterns import PatternName as Name
from mahjong_dice.rules.scoring import Scorer
from mahjong_dice.traditions.tabled import finding
from mahjong_dice.traditions.tabled.scorer import Tabled

_MOST_PUNGS = 3  # of honours, that a plan counts on


class SeatWorth(NamedTuple):
    tradition: Tabled
    shapes: tuple[HandShape, ...]
    """The shapes that the rule gives a value and that the sets laid down still allow."""
    is_concealed: bool
    banked: int
    """The faan or tai that the hand has already."""
    short_by: int
    """How many more faan or tai the hand needs to meet the minimum."""


class Honours(NamedTuple):
    """The winds and dragons whose pung scores for a seat."""

    kinds: KindSet
    worth: Mapping[int, int]

    def likeliest(self, counts: Counts, hidden: Counts, sets: int) -> list[int]:
        """The scoring honours held that can still become pungs, the most nearly made first."""
        kinds = members(self.kinds & held_once(counts) & held_thrice(counts + hidden))
        kinds.sort(key=lambda kind: (-count(counts, kind), -self.worth[kind], -count(hidden, kind)))
        return kinds[: min(sets, _MOST_PUNGS)]


def tradition_in(view: SeatView) -> Tabled:
    return cast(Tabled, view.setting.tradition)


def standing_of(view: SeatView, melds: tuple[Meld, ...], seat: Wind | None = None) -> SeatWorth:
    """What these sets are worth to a seat, by default the view's own, with its flowers."""
    setting, turn = view.setting, (seat or view.seat).turn
    winds = setting.seat_winds[turn], setting.prevailing
    return _standing(tradition_in(view), *winds, melds, view.shown[turn].flowers)


def worth_shown(view: SeatView, seat: Wind) -> int:
    """The faan or tai in another seat's sets and flowers."""
    face_up = tuple(meld for meld in view.shown[seat.turn].melds if meld.tiles)
    return standing_of(view, face_up, seat).banked


def any_shape(view: SeatView, holding: Holding) -> Reach:
    """How near concealed tiles are to any shape that the table allows, whatever it is worth."""
    tradition, counts, sets = tradition_in(view), holding.counts, holding.sets
    ways = [reach(counts, sets)]
    if sets == tradition.sets:
        ways += [shape.special(counts) for shape in valued_shapes(tradition) if shape.special]
    return nearest(ways)


def scoring_honours(view: SeatView) -> Honours:
    winds = view.setting.seat_winds[view.seat.turn], view.setting.prevailing
    return _honours(tradition_in(view), *winds)


@lru_cache(maxsize=1 << 12)
def _standing(
    tradition: Tabled, own: Wind, prevailing: Wind, melds: tuple[Meld, ...], aside: TileIds
) -> SeatWorth:
    scoring, flowers = tradition.rules.scoring, flower_ranks(tradition.rules.tiles, aside)
    hand = WinningHand(0, 0, melds, own, own, prevailing, None, flowers)  # no tiles are asked about
    pungs = tuple(meld.tiles[0] // 4 for meld in melds if meld.kind is not ActionKind.CHOW)
    in_sets = worth_of(tradition, (*finding.in_pungs(hand, pungs), *finding.in_kongs(hand)))
    sets_count = Name.FLOWER_SET in tradition.values
    in_flowers = worth_of(tradition, tuple(finding.in_flowers(hand, sets_count=sets_count)))
    towards_minimum = in_sets + in_flowers if scoring.flowers_in_minimum else in_sets
    melded = held_once(sum(map(set_of, melds)))
    shapes = _shapes_beside(tradition, _groups(melded), len(pungs) < len(melds), bool(pungs))
    short_by = max(0, scoring.minimum - towards_minimum)
    return SeatWorth(
        tradition, shapes, tradition.is_concealed(hand), in_sets + in_flowers, short_by
    )


@lru_cache(maxsize=1 << 6)
def _honours(tradition: Tabled, own: Wind, prevailing: Wind) -> Honours:
    hand, worth = WinningHand(0, 0, (), own, own, prevailing, None), {}
    for kind in range(FIRST_WIND, KINDS):
        if value := worth_of(tradition, tuple(finding.in_pungs(hand, (kind,)))):
            worth[kind] = value
    return Honours(sum(ONE[kind] for kind in worth), worth)


@lru_cache(maxsize=1 << 12)
def worth_of(tradition: Tabled, patterns: tuple[Name, ...]) -> int:
    return sum(tradition.values[name] for name in tradition.counted(list(patterns)))


def _groups(kinds: KindSet) -> KindSet:
    """All the kinds of each suit, or of the honours, that has one of the `kinds`."""
    return sum(group for group in (*SUITS, HONOURS) if group & kinds)


@lru_cache(maxsize=1 << 8)
def _shapes_beside(
    tradition: Tabled, melded: KindSet, chows: bool, pungs: bool
) -> tuple[HandShape, ...]:
    valued = valued_shapes(tradition)
    return tuple(shape for shape in valued if shape.allows(melded, chows=chows, pungs=pungs))


@lru_cache(maxsize=1 << 4)
def valued_shapes(tradition: Tabled) -> tuple[HandShape, ...]:
    valued = set(tradition.values)
    if tradition.rules.scoring.scorer is Scorer.TAIWANESE:
        valued.discard(Name.ALL_CHOWS)  # it hangs on the wait, so only a ready hand counts on it
    shapes = []
    for shape in SHAPES:
        if not valued.issuperset(shape.patterns):
            continue
        if shape.has_pungs or tradition.rules.scoring.all_chows_with_honours:
            shapes.append(shape)
        elif Name.HALF_FLUSH not in shape.patterns:  # whose pair would have to be honours
            shapes.append(without_honours(shape))
    return tuple(shapes)
