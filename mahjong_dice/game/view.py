"""A hand as one seat sees it. Bots and the screen get nothing else."""

from typing import NamedTuple

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import Action, ActionKind, Meld
from mahjong_dice.game.kinds import ONE, Counts, count
from mahjong_dice.game.position import Automatic, HandResult, Move, Offer, Position, Setting, Shown
from mahjong_dice.game.riichi_table import RiichiTable
from mahjong_dice.game.tiles import flower_ranks, tile_set
from mahjong_dice.game.tradition import RiichiWin, Value, WinningHand
from mahjong_dice.game.wall import TileIds, build

FACE_DOWN: frozenset[ActionKind | Automatic] = frozenset(
    {Automatic.DRAW, Automatic.REPLACE, ActionKind.CONCEALED_KONG}
)
"""The moves whose tiles the other seats may not get to see."""


class SeatView(NamedTuple):
    setting: Setting
    seat: Wind
    tiles: TileIds
    """The seat's concealed tiles, in ascending order."""
    counts: Counts
    melds: tuple[Meld, ...]
    choices: tuple[Action, ...]
    """Empty unless this seat must decide."""
    drawn: int | None
    """The one of `tiles` that has just come from the wall."""
    after_kong: bool
    offer: Offer | None
    """The tile that this seat is being asked about."""
    shown: tuple[Shown, ...]
    """The sets, flowers and discards of each seat, from East."""
    seen_counts: Counts
    tiles_left: int
    """Those still to be drawn."""
    result: HandResult | None
    riichi: RiichiTable | None = None
    after_flower: bool = False
    public_moves: tuple[Move, ...] = ()
    """All that has happened since the deal, without the tiles that only one seat saw."""
    own_secrets: tuple[Move, ...] = ()
    """Those moves of this seat whose tiles the others did not see, in full."""
    passed: Counts = 0  # the kinds that it may not win on, since it has let a win pass

    @property
    def events(self) -> tuple[Move, ...]:
        """What this seat has seen happen, in order. Another seat's draw has no tiles."""
        secrets, events = iter(self.own_secrets), []
        for move in self.public_moves:
            if move.seat is self.seat and not move.tiles and move.kind in FACE_DOWN:
                move = next(secrets)
            events.append(move)
        return tuple(events)

    @property
    def scores(self) -> dict[Wind, int]:
        """Each seat's score in the match, less a riichi stick that it has just put down."""
        scores = dict(zip(self.setting.players, self.setting.scores, strict=False))
        for seat in scores:
            if self.result:
                scores[seat] += self.result.changes[seat]
            elif self.riichi:
                scores[seat] -= self.riichi.stake(seat.turn)
        return scores

    @property
    def indicators(self) -> TileIds:
        """The dora indicators that lie face up."""
        if self.riichi:
            return self.riichi.indicators
        return () if self.setting.dora_indicator is None else (self.setting.dora_indicator,)

    @property
    def red_fives(self) -> frozenset[int]:
        return self.riichi.red_fives if self.riichi else frozenset()

    @property
    def is_first_turn(self) -> bool:
        """Whether this seat has yet to discard, with no set laid down by anybody."""
        if self.shown[self.seat.turn].discards:
            return False
        return not any(shown.melds for shown in self.shown)

    @property
    def seen(self) -> TileIds:
        """All the tiles that lie face up."""
        tiles = list(self.indicators)
        for shown in self.shown:
            tiles += [*shown.discards, *shown.flowers]
            tiles += [tile for meld in shown.melds for tile in meld.tiles]
        return tuple(sorted(tiles))

    def value_if_won(self, offer: Offer | None = None) -> Value | None:
        """What the hand is worth with the tile on `offer`, or else with the one just drawn.

        None if that does not complete it. A value that is not `enough` is why it cannot win.
        """
        hand = self.winning_hand(offer)
        return None if hand is None else self.setting.tradition.value(hand)

    def winning_hand(self, offer: Offer | None = None) -> WinningHand | None:
        if offer:
            kind, concealed = offer.tile // 4, self.counts
            others_seen = count(self.seen_counts, kind) - 1  # the offer itself lies face up
        elif self.drawn is not None:
            kind = self.drawn // 4
            concealed, others_seen = self.counts - ONE[kind], count(self.seen_counts, kind)
        else:
            return None
        setting, turn = self.setting, self.seat.turn
        if not setting.tradition.is_complete(concealed + ONE[kind], len(self.melds)):
            return None
        return WinningHand(
            concealed,
            kind,
            self.melds,
            self.seat,
            setting.seat_winds[turn],
            setting.prevailing,
            discarder=offer.seat if offer else None,
            flowers=flower_ranks(setting.rules.tiles, self.shown[turn].flowers),
            last_of_wall=not self.tiles_left,
            after_kong=self.after_kong and not offer,
            robs_kong=offer is not None and offer.is_added_to_kong,
            last_of_kind=others_seen == 3,
            after_flower=self.after_flower and not offer,
            first_turn=self.is_first_turn,
            carried=setting.carried,
            riichi=self.riichi.win(turn, self._all_tiles(offer)) if self.riichi else RiichiWin(),
        )

    def _all_tiles(self, offer: Offer | None) -> list[int]:
        tiles = [*self.tiles, *(tile for meld in self.melds for tile in meld.tiles)]
        return [*tiles, offer.tile] if offer else tiles

    def __repr__(self) -> str:
        tiles = tile_set(self.setting.rules.tiles)
        labels = " ".join(tiles[tile].label for tile in self.tiles)
        kinds = ", ".join(dict.fromkeys(choice.kind for choice in self.choices)) or "nothing"
        return f"<SeatView: {self.seat.title()} holds {labels}; can choose {kinds}>"


def view_of(
    position: Position,
    seat: int,
    public_moves: tuple[Move, ...] = (),
    own_secrets: tuple[Move, ...] = (),
) -> SeatView:
    setting, held = position.setting, position.held[seat]
    choices: tuple[Action, ...] = ()
    drawn, after_kong, after_flower, offer = None, False, False, None
    if seat == position.turn:
        choices, drawn, after_kong = position.choices, position.drawn, position.after_kong
        after_flower = position.after_flower
        offer = position.asking.offer if position.asking else None
    fields = (
        setting,
        setting.players[seat],
        held.tiles,
        held.counts,
        held.melds,
        choices,
        drawn,
        after_kong,
        offer,
        position.shown,
        position.seen,
        len(position.wall.live),
        position.result,
        position.riichi,
        after_flower,
        public_moves,
        own_secrets,
        position.passed[seat],
    )
    return build(SeatView, fields)
