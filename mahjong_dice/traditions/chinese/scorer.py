"""Chinese Official scoring: a hand is worth the fans of its best reading."""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter

from mahjong_dice.game.tradition import Pattern, Payment, Tradition, Value, WinningHand
from mahjong_dice.rules.scoring import FanReading
from mahjong_dice.traditions.chinese import fans, readings
from mahjong_dice.traditions.chinese.fans import Fan, counted
from mahjong_dice.traditions.chinese.finding import fans_by_reading

_FROM_EVERYBODY = 8
_TABLES = {
    FanReading.CHINESE: (fans.VALUES, fans.EXCLUDES),
    FanReading.GREEN_BOOK: (fans.GREEN_BOOK_VALUES, fans.GREEN_BOOK_EXCLUDES),
}


class ChineseOfficial(Tradition):
    unit = "fan"
    is_complete = staticmethod(readings.is_complete)
    possible_waits = staticmethod(readings.possible_waits)

    @property
    def requirement(self) -> str:
        return f"{super().requirement}, without flowers" if self.rules.scoring.minimum else ""

    @property
    def lesson(self) -> str:
        return (
            f"A win must also be worth {self.rules.scoring.minimum} fan, so aim for a pattern: "
            "the same chow in all three suits, 1 to 9 in a row, or only pungs."
        )

    def value(self, hand: WinningHand) -> Value:
        values, excludes = _TABLES[self.rules.scoring.reading]
        by_reading = [counted(found, excludes) for found in fans_by_reading(hand)]
        best = max(by_reading, key=lambda found: _worth(found, values)) or [fans.CHICKEN_HAND]
        patterns = [_pattern(fan, values[fan], best.count(fan)) for fan in dict.fromkeys(best)]
        if hand.flowers:
            patterns.append(_pattern(fans.FLOWER_TILES, fans.FLOWER_TILES.value, len(hand.flowers)))
        patterns.sort(key=attrgetter("value"), reverse=True)
        worth = _worth(best, values)
        short_by = max(0, self.rules.scoring.minimum - worth)
        return Value(tuple(patterns), worth + len(hand.flowers), short_by)

    def payments(self, hand: WinningHand, value: Value) -> Iterator[Payment]:
        """8 from everybody, and the total from the discarder, or from everybody if self-drawn."""
        for seat in self.rules.players:
            if seat is hand.seat:
                continue
            points = _FROM_EVERYBODY
            if hand.discarder is None or hand.discarder is seat:
                points += value.total
            yield Payment(seat, hand.seat, points)


def _worth(found: list[Fan], values: dict[Fan, int]) -> int:
    return sum([values[fan] for fan in found])


@cache
def _pattern(fan: Fan, value: int, times: int) -> Pattern:
    return Pattern(fan.name, value * times, fan.meaning, times)
