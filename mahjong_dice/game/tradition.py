"""What the turn engine asks of a tradition, and the values that pass between them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import Meld
from mahjong_dice.game.kinds import Counts
from mahjong_dice.game.shapes import is_sets_and_pair, possible_waits
from mahjong_dice.render.words import counted
from mahjong_dice.rules.choices import BreakEffect
from mahjong_dice.rules.schema import Rules


class Carried(NamedTuple):
    """What earlier hands leave on the table."""

    repeats: int = 0
    """The hands that the dealer has stayed for."""
    counters: int = 0
    """In riichi, the hands since somebody other than the dealer won."""
    sticks: int = 0
    """In riichi, the stakes of declarations that nobody has won yet."""


class RiichiWin(NamedTuple):
    """What only riichi asks about a win. Indicators are given by kind."""

    declared: bool = False
    double: bool = False
    """Declared with the first discard."""
    ippatsu: bool = False
    indicators: tuple[int, ...] = ()
    ura_indicators: tuple[int, ...] = ()
    red_fives: int = 0
    liable: Wind | None = None
    """The seat that gave the last set of Big Three Dragons or Big Four Winds."""


class WinningHand(NamedTuple):
    """A complete hand, and all about its winning that a tradition may count."""

    concealed: Counts
    """Without the winning tile, and without concealed kongs, which are among the melds."""
    kind: int
    """That of the winning tile."""
    melds: tuple[Meld, ...]
    seat: Wind
    seat_wind: Wind
    """The seat's own wind, unless the break has set the scoring winds."""
    prevailing: Wind
    discarder: Wind | None
    """None if it is self-drawn. For a robbed kong, the seat that was robbed."""
    flowers: tuple[int, ...] = ()
    """Their ranks: flowers are 1 to 4, seasons 5 to 8, and any kings and queens 9 to 16."""
    last_of_wall: bool = False
    """Nothing is left to draw."""
    after_kong: bool = False
    """The winning tile is a kong's replacement."""
    robs_kong: bool = False
    last_of_kind: bool = False
    """The other three of its kind lie face up."""
    after_flower: bool = False
    """The winning tile is a flower's replacement."""
    first_turn: bool = False
    """The winner has not yet discarded, and nobody has laid down a set."""
    carried: Carried = Carried()
    riichi: RiichiWin = RiichiWin()


class Pattern(NamedTuple):
    """One thing that a hand scores for."""

    name: str
    value: int
    """For all the `times` that it counts."""
    meaning: str
    times: int = 1

    @property
    def title(self) -> str:
        return self.name if self.times == 1 else f"{self.name} x{self.times}"


class Value(NamedTuple):
    patterns: tuple[Pattern, ...]
    total: int
    short_by: int = 0
    """How far it falls short of the minimum for a win."""
    limit: str = ""
    """The name of the limit that it has reached, such as "mangan"."""
    fu: int = 0
    working: str = ""
    """How the total becomes points, where the patterns alone do not show it."""

    @property
    def enough(self) -> bool:
        return self.short_by == 0


class Payment(NamedTuple):
    payer: Wind
    payee: Wind
    points: int
    bonus: int = 0
    """Paid on top, and never doubled: riichi's counters."""


class Tradition(ABC):
    unit: ClassVar[str]
    """What a hand's total is counted in."""
    shows_concealed_kongs: ClassVar[bool] = False
    possible_waits: Callable[[Counts], Counts] = staticmethod(possible_waits)
    """A group with every kind that `is_complete` would accept beside these concealed tiles.

    Every discard asks this of every other seat, so it has to be quick, and may give too many.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tradition) and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self.rules)

    def is_complete(self, concealed: Counts, melds: int) -> bool:
        """Whether the concealed tiles, the winning one among them, finish a hand beside `melds`."""
        return is_sets_and_pair(concealed)

    @property
    def requirement(self) -> str:
        """The end of the sentence "A win needs ...". Empty if every complete hand wins."""
        minimum = self.rules.scoring.minimum
        return in_units(minimum, self.unit) if minimum else ""

    @property
    @abstractmethod
    def lesson(self) -> str:
        """How a hand is won and paid, in two or three sentences for a beginner."""

    @abstractmethod
    def value(self, hand: WinningHand) -> Value:
        """What a complete hand is worth, read in the way that is worth most."""

    def is_enough(self, hand: WinningHand) -> bool:
        return self.value(hand).enough

    @abstractmethod
    def payments(self, hand: WinningHand, value: Value) -> Iterable[Payment]:
        """Who pays the winner what, before wareme."""

    def stated(self, hand: WinningHand, total: int, fu: int = 0) -> Value:
        """The value of a hand that the players have added up themselves. Its tiles are unknown."""
        minimum = self.rules.scoring.minimum if self.requirement else 0
        return Value((), total, max(0, minimum - total))

    def from_the_table(self, hand: WinningHand) -> int:
        """The points that the winner collects from nobody: stakes that lay on the table."""
        return 0


def in_units(number: int, unit: str) -> str:
    """'8 fan' or '2 points'. Units from Chinese and Japanese have no plural."""
    return counted(number, unit, "points" if unit == "point" else unit)


def worth_words(total: int, unit: str, fu: int, limit: str) -> str:
    """'8 fan', '3 han, 30 fu' or '6 han (haneman)'."""
    if limit:
        return f"{in_units(total, unit)} ({limit})"
    return f"{in_units(total, unit)}, {fu} fu" if fu else in_units(total, unit)


def changes_of_win(
    tradition: Tradition, hand: WinningHand, value: Value, broken_wall: Wind | None
) -> dict[Wind, int]:
    changes = score_changes(tradition.rules, tradition.payments(hand, value), broken_wall)
    changes[hand.seat] += tradition.from_the_table(hand)
    return changes


def score_changes(
    rules: Rules, payments: Iterable[Payment], broken_wall: Wind | None
) -> dict[Wind, int]:
    """What each seat gains. Under wareme the broken wall's owner wins and pays double."""
    doubled = broken_wall if rules.break_decides is BreakEffect.WAREME else None
    changes = dict.fromkeys(rules.players, 0)
    for payer, payee, points, bonus in payments:
        if doubled in (payer, payee):
            points *= 2
        changes[payer] -= points + bonus
        changes[payee] += points + bonus
    return changes


def working_of_win(
    tradition: Tradition, hand: WinningHand, value: Value, broken_wall: Wind | None
) -> str:
    """The value's own working, and what wareme does to it."""
    if tradition.rules.break_decides is not BreakEffect.WAREME or broken_wall is None:
        return value.working
    payments = tradition.payments(hand, value)
    if not any(broken_wall in (payment.payer, payment.payee) for payment in payments):
        return value.working
    verb = "wins" if broken_wall is hand.seat else "pays"
    return f"{value.working} Wareme: {broken_wall.title()} {verb} double.".strip()
