"""Riichi as a tradition: what a hand is worth, and who pays."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.hand_calculating.hand_response import HandResponse
from mahjong.meld import Meld as PackageMeld

from mahjong_dice.dice.winds import Wind
from mahjong_dice.errors import InputError
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import FIRST_WIND, ONE, kinds_in
from mahjong_dice.game.match import STICK
from mahjong_dice.game.tradition import Pattern, Payment, Tradition, Value, WinningHand
from mahjong_dice.rules.scoring import BlessingOfMan, ScoringRule
from mahjong_dice.traditions.riichi import names, payments, shapes
from mahjong_dice.traditions.riichi.payments import YAKUMAN, YAKUMAN_LIMITS
from mahjong_dice.traditions.riichi.shapes import RED_FIVES

_MOST_SINGLE_YAKUMAN = 4  # Big Four Winds, All Honours, Four Concealed Pungs and Four Kongs


def calculate(scoring: ScoringRule, hand: WinningHand) -> HandResponse:
    """The yaku, dora and fu of the reading that pays most."""
    tiles = _ids(hand)
    drawn, is_dealer = hand.discarder is None, hand.seat is Wind.EAST
    is_blessed = hand.first_turn and not drawn and not is_dealer
    counted = HandConfig.KAZOE_LIMITED if scoring.counted_yakuman else HandConfig.KAZOE_SANBAIMAN
    config = HandConfig(
        is_tsumo=drawn,
        is_riichi=hand.riichi.declared,
        is_daburu_riichi=hand.riichi.double,
        is_ippatsu=hand.riichi.ippatsu,
        is_rinshan=hand.after_kong,
        is_chankan=hand.robs_kong,
        is_haitei=hand.last_of_wall and drawn and not hand.after_kong,
        is_houtei=hand.last_of_wall and not drawn,
        is_tenhou=hand.first_turn and drawn and is_dealer,
        is_chiihou=hand.first_turn and drawn and not is_dealer,
        is_renhou=is_blessed and scoring.blessing_of_man is BlessingOfMan.FIVE_HAN,
        player_wind=FIRST_WIND + hand.seat_wind.turn,
        round_wind=_round_wind(scoring, hand, tiles),
        options=OptionalRules(
            has_open_tanyao=scoring.open_all_simples,
            has_aka_dora=True,
            has_double_yakuman=scoring.double_yakuman,
            kazoe_limit=counted,
            kiriage=scoring.round_up_mangan,
        ),
    )
    melds = [_package_meld(meld) for meld in hand.melds]
    return HandCalculator.estimate_hand_value(
        tiles,
        next(tile for tile in tiles if tile // 4 == hand.kind),
        melds,
        [4 * kind for kind in hand.riichi.indicators],
        config,
        ura_dora_indicators=[4 * kind for kind in hand.riichi.ura_indicators],
    )


def _round_wind(scoring: ScoringRule, hand: WinningHand, tiles: list[int]) -> int | None:
    """The kind of the round's wind, or None if it must not count.

    The package always gives a pair of the double wind 4 fu. As the seat's wind alone it gets 2,
    and no yaku is lost, since the hand has no pung of it.
    """
    kind = FIRST_WIND + hand.prevailing.turn
    if scoring.double_wind_fu == 2 and hand.seat_wind is hand.prevailing:
        if sum(tile // 4 == kind for tile in tiles) == 2:
            return None
    return kind


def _package_meld(meld: Meld) -> PackageMeld:
    sets = {ActionKind.CHOW: PackageMeld.CHI, ActionKind.PUNG: PackageMeld.PON}
    opened = meld.kind is not ActionKind.CONCEALED_KONG
    return PackageMeld(sets.get(meld.kind, PackageMeld.KAN), list(meld.tiles), opened)


def _ids(hand: WinningHand) -> list[int]:
    """Ids for the hand's kinds. The package tells copies apart only to count the red fives."""
    kinds = kinds_in(hand.concealed + ONE[hand.kind])
    kinds += [tile // 4 for meld in hand.melds for tile in meld.tiles]
    ids, red_left = [], hand.riichi.red_fives
    for kind in kinds:
        if red_left and 4 * kind in RED_FIVES:
            ids.append(4 * kind)
            red_left -= 1
        else:
            ids.append(4 * kind + 1)
    return ids


_BLESSING_OF_MAN = Value(
    (Pattern(names.YAKU["Renhou"][0], 5, names.YAKU["Renhou"][1]),), 5, limit="mangan"
)


class Riichi(Tradition):
    unit = "han"
    shows_concealed_kongs = True
    is_complete = staticmethod(shapes.is_complete)

    @property
    def requirement(self) -> str:
        minimum = self.rules.scoring.minimum
        return f"{minimum} han from yaku, without dora" if minimum > 1 else "a yaku, such as riichi"

    @property
    def lesson(self) -> str:
        return (
            "A win also needs a yaku. The easiest is riichi: claim no set, and declare once one "
            "more tile would win. With claimed sets, try a pung of dragons or of your own wind. "
            "Each dora adds a han. You are furiten, and can win only by drawing, if you have "
            "discarded a tile that you wait for, or have just let one pass."
        )

    def value(self, hand: WinningHand) -> Value:
        scoring = self.rules.scoring
        value = _value(scoring, hand)
        if not value.enough:
            return value
        return value._replace(working=payments.working(scoring, hand, value))

    def is_enough(self, hand: WinningHand) -> bool:
        """A declaration is a yaku, which saves the slow count."""
        return (hand.riichi.declared and self.rules.scoring.minimum <= 1) or super().is_enough(hand)

    def stated(self, hand: WinningHand, total: int, fu: int = 0) -> Value:
        """A `total` of 13 is one yakuman, 26 two, and so on. Any other is counted han."""
        scoring = self.rules.scoring
        if total and total % YAKUMAN == 0:
            value = _stated_yakuman(scoring, total // YAKUMAN)
        else:
            limit = payments.limit_of(scoring, total, fu)
            value = super().stated(hand, total)._replace(limit=limit, fu=fu)
        return value._replace(working=payments.working(scoring, hand, value))

    def payments(self, hand: WinningHand, value: Value) -> Iterator[Payment]:
        return payments.payments(self.rules.scoring, hand, value, self.rules.players)

    def from_the_table(self, hand: WinningHand) -> int:
        return STICK * hand.carried.sticks


@lru_cache(maxsize=1 << 12)  # a win is valued when it is offered, and again when it is taken
def _value(scoring: ScoringRule, hand: WinningHand) -> Value:
    minimum = max(1, scoring.minimum)
    value = _read(scoring, calculate(scoring, hand), minimum)
    if scoring.blessing_of_man is not BlessingOfMan.MANGAN:
        return value
    # As a mangan, Blessing of Man adds to nothing, so it counts only if that is more.
    if hand.first_turn and hand.discarder and not (value.limit and value.enough):
        return _BLESSING_OF_MAN._replace(short_by=max(0, minimum - _BLESSING_OF_MAN.total))
    return value


def _stated_yakuman(scoring: ScoringRule, times: int) -> Value:
    """The value of a hand that is said to have so many yakuman, as far as the rule pays them."""
    if not scoring.yakuman_add_up:
        paid = min(times, 2 if scoring.double_yakuman else 1)
        return _yakuman((), paid, are_some_unpaid=paid < times)
    most = len(YAKUMAN_LIMITS) if scoring.double_yakuman else _MOST_SINGLE_YAKUMAN
    if times > most:
        raise InputError(f"No hand is worth more than {most} yakuman under these rules.")
    return _yakuman((), times, are_some_unpaid=False)


def _yakuman(patterns: tuple[Pattern, ...], times: int, *, are_some_unpaid: bool) -> Value:
    working = "Yakuman do not add up." if are_some_unpaid else ""
    return Value(patterns, times * YAKUMAN, limit=YAKUMAN_LIMITS[times - 1], working=working)


def _read(scoring: ScoringRule, response: HandResponse, minimum: int) -> Value:
    if not response.yaku:
        return Value((), 0, minimum)
    yaku, dora = [], []
    for found in response.yaku:
        han = found.han_open if response.is_open_hand and found.han_open else found.han_closed
        if found.name in names.DORA:
            name, meaning = names.DORA[found.name]
            dora.append(Pattern(name, han, meaning, times=han))
        else:
            name, meaning = names.YAKU[found.name]
            yaku.append(Pattern(name, han, meaning))
    if response.yaku[0].is_yakuman:
        times = [pattern.value // YAKUMAN for pattern in yaku]
        paid = sum(times) if scoring.yakuman_add_up else max(times)
        return _yakuman(tuple(yaku), paid, are_some_unpaid=paid < sum(times))
    yaku.sort(key=attrgetter("value"), reverse=True)
    total, fu = response.han or 0, response.fu or 0
    short_by = max(0, minimum - sum(pattern.value for pattern in yaku))
    limit = payments.limit_of(scoring, total, fu)
    return Value((*yaku, *dora), total, short_by, limit, fu, _fu_sum(response) if total < 5 else "")


def _fu_sum(response: HandResponse) -> str:
    """'Fu: 30 to start, 2 edge wait; rounded up to 40.'"""
    parts = response.fu_details or []
    if len(parts) == 1:
        return ""
    listed = ", ".join(f"{part['fu']} {names.FU[part['reason']]}" for part in parts)
    if sum(part["fu"] for part in parts) == response.fu:
        return f"Fu: {listed}."
    return f"Fu: {listed}; rounded up to {response.fu}."
