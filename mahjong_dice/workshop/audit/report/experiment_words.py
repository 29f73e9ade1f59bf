"""What an experiment shows, in words that the terminal and the slide share."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, gcd
from typing import NamedTuple

from mahjong_dice.dice.notation import dice_label
from mahjong_dice.errors import option
from mahjong_dice.fairness.odds import exact_odds
from mahjong_dice.fairness.report.pick import counting_words
from mahjong_dice.fairness.verdict import ALPHA, Finding
from mahjong_dice.render.words import clipped, counted, percent, share_instead_of
from mahjong_dice.rules.choices import Outcome, WallChoice
from mahjong_dice.workshop.audit.experiment import Experiment
from mahjong_dice.workshop.audit.judge import DieAudit
from mahjong_dice.workshop.audit.report.answer import BEYOND_LUCK, p_words

_MOST_WAYS_NAMED = 999
_TOO_RARE_TO_SHOW = 1 / 1_000  # of the likeliest total's chance


class Bar(NamedTuple):
    """A total in a histogram, or a run of them where they are many."""

    label: str
    seat: int | None
    """The turn of the seat that it counts to, if that is one seat."""
    seen: int
    chance: float


def dice_name(experiment: Experiment) -> str:
    return clipped(dice_label(experiment.dice), 30)


def tosses_words(experiment: Experiment) -> str:
    return counted(experiment.tosses, "toss", "tosses")


def seats_answer(experiment: Experiment) -> str:
    """Whether the seats came up evenly."""
    if experiment.even_p_value > ALPHA:
        return f"The seats show no clear bias in {tosses_words(experiment)}."
    even = Fraction(1, len(experiment.seats))
    seen = {seat: Fraction(count, experiment.tosses) for seat, count in experiment.seats.items()}
    seat = max(seen, key=lambda seat: (abs(seen[seat] - even), seen[seat]))
    return (
        f"The seats are not even: in {tosses_words(experiment)}, "
        f"{seat.title()} came up {share_instead_of(seen[seat], even)}."
    )


def fit_sentence(experiment: Experiment) -> str:
    """Whether the seats came up as true dice would have them."""
    return f"The seats {_fit_words(experiment, experiment.exact_p_value)}."


def totals_sentence(experiment: Experiment) -> str:
    """Whether the totals of all the sets came up as true dice would have them."""
    if (p_value := experiment.totals_p_value) is None:
        return ""
    return f"The totals {_fit_words(experiment, p_value)}."


def _fit_words(experiment: Experiment, p_value: float) -> str:
    fit = "fit" if p_value > ALPHA else "do not fit"
    return f"{fit} the exact odds of {dice_name(experiment)} (p {p_words(p_value)})"


def totals_warning(experiment: Experiment, dice: Sequence[DieAudit]) -> str:
    """A plain misfit that no one verdict shows: all sets are off, or the dice fall together."""
    p_value = experiment.totals_p_value
    if p_value is None or p_value > BEYOND_LUCK:
        return ""
    if len(experiment.sets) > 1:
        return f"Taken together, the totals {_fit_words(experiment, p_value)}."
    if any(die.verdict.finding is Finding.BIASED for die in dice):
        return ""
    return f"{totals_sentence(experiment)} The dice may not fall independently."


def enough_sentence(experiment: Experiment) -> str:
    """Whether this many tosses can show the bias that true dice have."""
    needed, dice = experiment.tosses_needed, dice_name(experiment)
    is_uneven = experiment.even_p_value <= ALPHA
    if needed is None:
        so = "this is chance, or these dice are off" if is_uneven else "there is no bias to show"
        return f"With true dice, {dice} is exactly fair here, so {so}."
    ways = experiment.pick.ways
    named = (
        "-".join(str(one // gcd(*ways)) for one in ways) if sum(ways) <= _MOST_WAYS_NAMED else ""
    )
    bias = f"the {named} bias of {dice}" if named else f"the bias of {dice}"
    tosses = f"{tosses_words(experiment)} {'is' if experiment.tosses == 1 else 'are'}"
    if experiment.tosses >= needed:
        return f"{tosses} enough to show {bias}: that takes about {_count_words(needed)}."
    if is_uneven:
        return (
            f"Uneven seats showed after only {tosses_words(experiment)}; "
            f"{bias} can take about {_count_words(needed)} to show."
        )
    return f"{tosses} too few to count on showing {bias}: that takes about {_count_words(needed)}."


def power_sentence(experiment: Experiment) -> str:
    if experiment.power is None:
        return ""
    often = "over 99%" if experiment.power > 0.99 else f"about {percent(experiment.power, 0)}"
    return f"True dice show it {often} of the time in so many; 80% counts as enough."


def _count_words(count: int) -> str:
    return f"{count:,}" if count < 10**12 else f"10^{len(str(count)) - 1}"


def seats_title(experiment: Experiment) -> str:
    picked = {Outcome.WALL: "Walls picked", Outcome.SECOND_THROWER: "Seats picked by the toss"}
    return picked.get(experiment.pick.outcome or Outcome.SEAT, "Seats counted to")


def counting_sentence(experiment: Experiment) -> str:
    """How a toss leads to a seat, and what that seat means under the rule."""
    rules, outcome = experiment.rules, experiment.pick.outcome
    if outcome is Outcome.WALL:
        meaning = "picks the wall"
    elif outcome is Outcome.SECOND_THROWER:
        meaning = "picks who throws second"
    elif rules.wall.chosen_by is WallChoice.WIND_DIE:
        meaning = "picks the wall by one die, which the total hides"
    else:
        meaning = "picks no seat, so this count is only for show"
    toss = "a hand's first toss" if rules.tosses == 2 else "the toss"
    # The words for a rule of two tosses end with the count, which is all that is wanted here.
    count = counting_words(experiment.pick).rpartition(". ")[2].replace("Its total", "The total")
    return f"Under {rules.name} {toss} {meaning}. {count}"


def seat_doubts(experiment: Experiment) -> list[str]:
    """What else counts by seat may mean, as the log cannot say."""
    if experiment.total_chances:
        return []
    doubts, seats = [], list(experiment.seats.values())
    if len(seats) == 4 and not seats[-1] and experiment.even_p_value <= ALPHA:
        doubts.append(f"North never came up. For a table of three, give its {option('rules')}.")
    if experiment.pick.outcome is Outcome.SECOND_THROWER:
        walls = exact_odds(experiment.rules, experiment.dice).outcomes[Outcome.WALL]
        if dict(walls) != experiment.seat_chances and all(walls.values()):
            shares = ", ".join(map(percent, walls.values()))
            doubts.append(
                f"If these are the walls after both tosses, their exact odds are {shares} "
                f"(p {p_words(experiment.p_value_against(walls))})."
            )
    return doubts


def histogram(experiment: Experiment, most: int) -> list[Bar]:
    """At most so many bars. To get there, the far tails go, and then totals are put in runs."""
    seen, pick = experiment.totals, experiment.pick
    chances = {total: float(chance) for total, chance in experiment.total_chances.items()}
    totals = list(chances)
    if len(totals) > most:
        least = max(chances.values()) * _TOO_RARE_TO_SHOW
        shown = [at for at, total in enumerate(totals) if seen[total] or chances[total] >= least]
        totals = totals[shown[0] : shown[-1] + 1]
    step, bars = ceil(len(totals) / most), []
    by_total = step == 1 and pick.dice == experiment.dice.dice
    for run in (totals[at : at + step] for at in range(0, len(totals), step)):
        label = str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"
        seat = pick.seat_of(run[0]) if by_total else None
        bars.append(Bar(label, seat, sum(seen[t] for t in run), sum(chances[t] for t in run)))
    return bars
