"""The fairness panel: what is known exactly, apart from what the throws show."""

from collections.abc import Iterator
from fractions import Fraction

from rich.cells import set_cell_size
from rich.text import Text

from mahjong_dice.fairness.odds import decided_by_dice
from mahjong_dice.fairness.report.odds import exact_sentence, group_title
from mahjong_dice.fairness.report.verdict import verdict_words
from mahjong_dice.fairness.verdict import Finding, noise_band
from mahjong_dice.game.counting import opening_outcomes
from mahjong_dice.render.bars import BAND, EXACT, bar_reach, gap_bar
from mahjong_dice.render.words import counted, short_count, short_fraction
from mahjong_dice.rules.choices import Outcome
from mahjong_dice.sitting.state import State
from mahjong_dice.sitting.tally import Tally
from mahjong_dice.tui.canvas import fit

_GOOD, _BAD = "#2fa35f", "#e0702a"
_FRACTION = 7
_FEWEST_FOR_A_BAR = 4  # with fewer throws, some bar must run off the scale


def draw_verdicts(tally: Tally) -> Text:
    verdict = tally.verdict()
    ink = {Finding.BIASED: _BAD, Finding.FAIR: _GOOD}.get(verdict.finding, "") if verdict else ""
    exact_ink = {True: _GOOD, False: _BAD, None: ""}[tally.odds.is_fair]
    return Text.assemble(
        (exact_sentence(tally.odds), f"bold {exact_ink}"),
        f"\n{counted(tally.hands, 'hand')} so far: ",
        (verdict_words(verdict, "hands"), ink),
        ".",
    )


class Bars:
    """Every outcome and seat, in as many columns as there are."""

    def __init__(self, state: State, tally: Tally, width: int, *, by_player: bool) -> None:
        self.state, self.tally, self.by_player = state, tally, by_player
        self.has_fractions = width >= 50
        self.label = 8 if by_player else 5
        self.share = 7 if width >= 50 else 5
        self.figures = self.label + 7 + 2 * self.share + 1
        if self.has_fractions:
            self.figures += _FRACTION + 1
        self.bar = max(5, min(width - self.figures, 37))
        self.bar -= 1 - self.bar % 2
        self.reach = bar_reach(float(self.tally.odds.largest_gap), self.bar)

    def draw(self, *, airy: bool) -> Text:
        rules = self.state.rules
        rows, space = [self._header()], [Text()] if airy else []
        for group in self.tally.odds.alike(opening_outcomes(rules)):
            rows += [*space, Text(group_title(group), "bold"), *self._rows(group[0])]
        rows += space
        if Outcome.FIRST_DEALER in decided_by_dice(rules):
            seatings = counted(sum(self.tally.first_dealers), "seating")
            rows.append(Text.assemble(("First dealer", "bold"), (f"  {seatings}", "dim")))
            rows += self._rows(Outcome.FIRST_DEALER)
        else:
            rows.append(
                Text.assemble(("First dealer", "bold"), f"  1/{rules.seats} each, any dice")
            )
        if airy or len(rows) < 15:
            rows += [*space, Text(f"{BAND} chance alone  {EXACT} exact gap", "dim")]
        return Text("\n").join(rows)

    def _header(self) -> Text:
        words = "player" if self.by_player else "seat"
        figures = f"{words:{self.label}}{'count':>7}{'%':>{self.share}}{'odds':>{self.share}}"
        end = f"{self.reach * 100:.0f}"
        middle = "gap".center(self.bar - 2 * len(end) - 2) if self.bar > 8 else " "
        return Text(f"{figures:{self.figures}}-{end}{middle}+{end}", "dim")

    def _rows(self, outcome: Outcome) -> Iterator[Text]:
        seats, state = self.tally.odds.outcomes[outcome], self.state
        if self.by_player:
            names = [*map(state.name, range(state.rules.seats)), "nobody"]
            counts = self.tally.by_player(outcome)
            chances = self.tally.expected_by_player(outcome, state.lineup)
        else:
            names = [seat.title() for seat in seats]
            counts, chances = self.tally.by_wind(outcome), tuple(seats.values())
        for name, count, chance in zip(names, counts, chances, strict=False):
            yield self._row(name, count, sum(counts), chance, 1 / len(counts))

    def _row(self, name: str, count: int, throws: int, chance: Fraction, even: float) -> Text:
        share = self._percent(count / throws) if throws else "-".rjust(self.share)
        fraction = ""
        if self.has_fractions:
            fraction = f" {short_fraction(chance, _FRACTION):>{_FRACTION}}"
        gap = count / throws - even if throws >= _FEWEST_FOR_A_BAR else None
        return Text.assemble(
            set_cell_size(fit(name, self.label), self.label),
            f"{short_count(count):>7}{share}{self._percent(float(chance))}",
            (f"{fraction} ", "dim"),
            gap_bar(gap, noise_band(throws, even), float(chance) - even, self.reach, self.bar),
        )

    def _percent(self, share: float) -> str:
        places = 2 if self.has_fractions else 1
        if share > 0.9994:
            places = 0  # 100.0 would not fit
        return f"{share * 100:{self.share}.{places}f}"
