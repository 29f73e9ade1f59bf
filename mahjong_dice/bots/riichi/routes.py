"""The ways in which a hand can come by a yaku, and how far it is along each."""

from collections.abc import Iterator

from mahjong_dice.bots.distance import (
    ALL_PUNGS,
    HALF_FLUSHES,
    Reach,
    Uses,
    nearest,
    reach,
    thirteen_orphans,
)
from mahjong_dice.bots.kind_sets import (
    CHOWS,
    EVERY_KIND,
    copies,
    held_once,
    held_thrice,
    held_twice,
    members,
)
from mahjong_dice.bots.seat import Holding, set_of, value_honours
from mahjong_dice.bots.suits import Use
from mahjong_dice.game.actions import ActionKind
from mahjong_dice.game.kinds import ONE, ORPHANS, SUITS, Counts, count
from mahjong_dice.game.riichi_table import RiichiTable
from mahjong_dice.game.view import SeatView


def table_of(view: SeatView) -> RiichiTable:
    assert view.riichi is not None
    return view.riichi


def any_shape(counts: Counts, sets: int) -> Reach:
    """How near concealed tiles are to `sets` sets and a pair, seven pairs or thirteen orphans."""
    usual = reach(counts, sets)
    if sets < 4:
        return usual
    # Most hands are plainly further from the special shapes.
    fewest_for_pairs = 7 - held_twice(counts).bit_count()
    fewest_for_orphans = 13 - (held_once(counts) & ORPHANS).bit_count()
    if usual.missing < fewest_for_pairs and usual.missing < fewest_for_orphans:
        return usual
    return nearest((usual, seven_pairs(counts), thirteen_orphans(counts)))


def seven_pairs(counts: Counts) -> Reach:
    """How near 13 or 14 tiles are to seven pairs, which must all differ."""
    pairs = held_twice(counts)
    singles = held_once(counts) - pairs
    lacking = 7 - pairs.bit_count()
    if singles.bit_count() < lacking:  # some pair must be started from nothing
        return Reach(2 * lacking - singles.bit_count(), EVERY_KIND - pairs, held_thrice(counts))
    spare_singles = singles if singles.bit_count() > lacking else 0
    return Reach(lacking, singles, held_thrice(counts) | spare_singles)


_ALL_SIMPLES: Uses = (Use.SIMPLES, Use.SIMPLES, Use.SIMPLES, Use.NOTHING)
_THREE_CHOWS = (
    *((CHOWS[low::7], sum(CHOWS[low::7])) for low in range(7)),
    *((CHOWS[at : at + 7 : 3], SUITS[at // 7]) for at in (0, 7, 14)),
)
"""The chows of each Mixed Triple Chow and Pure Straight, and their tiles."""


def open_routes(view: SeatView, holding: Holding) -> Iterator[tuple[int, Reach]]:
    """The yaku that an open hand's sets allow and its tiles suggest: the han and reach of each."""
    counts, sets, honours = holding.counts, holding.sets, value_honours(view, view.seat.turn)
    laid = [set_of(meld) for meld in holding.melds]
    in_melds = held_once(sum(laid))
    if not in_melds & ORPHANS and copies(counts, ORPHANS) <= 4:
        yield int(view.setting.rules.scoring.open_all_simples), reach(counts, sets, _ALL_SIMPLES)
    if sets:
        for kind in members(held_once(honours) & held_twice(counts) & ~held_thrice(counts)):
            rest = reach(counts - 2 * ONE[kind], sets - 1)
            yield count(honours, kind), Reach(1 + rest.missing, rest.useful | ONE[kind], rest.spare)
    for others, uses in HALF_FLUSHES.items():
        if not in_melds & others and copies(counts, others) <= 4:
            yield 2, reach(counts, sets, uses)
    pairs = held_twice(counts).bit_count()
    if pairs >= sets and all(meld.kind is not ActionKind.CHOW for meld in holding.melds):
        yield 2, reach(counts, sets, ALL_PUNGS)
    for lacking in three_chows_near(holding):
        core = sum(lacking)
        held = held_once(counts) & core
        missing, useful, spare = reach(counts - held, sets - len(lacking))
        yield 1, Reach((core - held).bit_count() + missing, useful | core - held, spare)


def three_chows_near(holding: Holding) -> Iterator[list[Counts]]:
    """For each yaku of three chows that lacks at most two tiles, the chows not yet laid down."""
    laid = [set_of(meld) for meld in holding.melds]
    held = held_once(holding.counts + sum(laid))
    for chows, tiles in _THREE_CHOWS:
        if (tiles & held).bit_count() >= 7:
            lacking = [chow for chow in chows if chow not in laid]
            if len(lacking) <= holding.sets:
                yield lacking
