"""From the break to the hands: the dead wall, the deal and the replacement of flowers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.rules.choices import Finish, ReplaceFrom
from mahjong_dice.rules.schema import Rules

TileIds = tuple[int, ...]


class Take(NamedTuple):
    """A seat takes tiles from the wall, perhaps in place of a flower."""

    seat: Wind
    tiles: TileIds
    laid_aside: int | None = None


@dataclass(frozen=True, repr=False)
class Deal:
    """Every tile is in exactly one of `hands`, `flowers`, `live_wall` and `dead_wall`."""

    takes: tuple[Take, ...]
    replacements: tuple[Take, ...]
    dealt: Mapping[Wind, TileIds]
    """In the order taken, before any replacement."""
    hands: Mapping[Wind, TileIds]
    flowers: Mapping[Wind, TileIds]
    live_wall: TileIds
    """In the order they will be drawn."""
    dead_wall: TileIds
    """From the break backwards, top tile first."""
    dead_wall_at_break: TileIds
    loose_tiles: TileIds
    dora_indicator: int | None

    def __repr__(self) -> str:
        hands = ", ".join(f"{seat.title()} {len(tiles)}" for seat, tiles in self.hands.items())
        return f"<Deal: {hands} tiles; {len(self.live_wall)} to draw, {len(self.dead_wall)} dead>"


def deal_tiles(rules: Rules, wall: Sequence[int], first_stack: int) -> Deal:
    remaining = _Remaining(rules, [*wall[2 * first_stack :], *wall[: 2 * first_stack]])
    dead_at_break = tuple(remaining.dead)
    takes = [
        Take(seat, tuple(remaining.front() for _ in range(size)))
        for seat, size in rules.deal.turns(rules.players)
    ]
    if rules.deal.finish is Finish.JUMP:
        last = takes.pop()
        takes[-rules.seats] = Take(last.seat, takes[-rules.seats].tiles + last.tiles)
    dealt = {
        seat: tuple(tile for take in takes if take.seat is seat for tile in take.tiles)
        for seat in rules.players
    }
    bonus = {
        id_ for id_, tile in tile_set(rules.tiles).items() if tile.suit in rules.deal.replaced_suits
    }
    hands, replacements = {}, []
    for seat, tiles in dealt.items():
        held = list(tiles)
        for tile in held:  # grows as it goes, so a replacement that is a flower is replaced too
            if tile in bonus:
                held.append(remaining.replacement())
                replacements.append(Take(seat, (held[-1],), tile))
        hands[seat] = held
    return Deal(
        takes=tuple(takes),
        replacements=tuple(replacements),
        dealt=dealt,
        hands={seat: tuple(sorted(set(held) - bonus)) for seat, held in hands.items()},
        flowers={seat: tuple(t for t in held if t in bonus) for seat, held in hands.items()},
        live_wall=tuple(remaining.live),
        dead_wall=tuple(remaining.dead),
        dead_wall_at_break=dead_at_break,
        loose_tiles=dead_at_break[:2] if rules.dead_wall.loose_tiles else (),
        dora_indicator=remaining.indicator_stack[0] if remaining.indicator_stack else None,
    )


class _Remaining:
    """The tiles still standing while a deal is worked out."""

    def __init__(self, rules: Rules, draw_order: list[int]) -> None:
        self.rules = rules
        stacks = [draw_order[at : at + 2] for at in range(0, len(draw_order), 2)]
        self.backwards = [tile for stack in reversed(stacks) for tile in stack]
        self.dead = self.backwards[: rules.dead_wall.tiles]
        self.live = [tile for tile in draw_order if tile not in self.dead]
        indicator = rules.dead_wall.dora_indicator
        self.indicator_stack = stacks[-indicator] if indicator else []

    def front(self) -> int:
        return self.live.pop(0)

    def back(self) -> int:
        tile = next(tile for tile in self.backwards if tile in self.live)
        self.live.remove(tile)
        return tile

    def replacement(self) -> int:
        source = self.rules.deal.replace_from
        if source is ReplaceFrom.FRONT:
            return self.front()
        spare = [tile for tile in self.dead if tile not in self.indicator_stack]
        if source is ReplaceFrom.BACK or not spare:
            return self.back()
        self.dead.remove(spare[0])
        if self.rules.dead_wall.refilled:
            self.dead.append(self.back())
        return spare[0]
