"""What an audit found, in a player's words."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from mahjong_dice.dice.notation import dice_label
from mahjong_dice.errors import listing
from mahjong_dice.fairness.effect import SeatEffect
from mahjong_dice.fairness.report.odds import bias_words
from mahjong_dice.fairness.report.verdict import verdict_words
from mahjong_dice.fairness.verdict import ALPHA, Finding
from mahjong_dice.render.words import clipped, share_instead_of
from mahjong_dice.workshop.audit.judge import DieAudit, Sample
from mahjong_dice.workshop.audit.result import Audit

NAMED_DICE = 4
BEYOND_LUCK = 0.001
"""The p-value under which a test outside Holm's correction makes the headline."""


def dice_answer(dice: Sequence[DieAudit]) -> list[str]:
    """A sentence for each die; or for many dice a count, and then the first few biased ones."""
    if len(dice) <= NAMED_DICE:
        return [_die_sentence(die) for die in dice]
    findings = Counter(die.verdict.finding for die in dice)
    counts = listing(
        f"{count:,} {'is' if count == 1 else 'are'} {finding}"
        for finding, count in findings.items()
    )
    biased = [die for die in dice if die.verdict.finding is Finding.BIASED]
    things = "dice" if any(die.sample.is_one_die for die in dice) else "sets"
    overall = f"Of {len(dice):,} {things}, {counts}."
    if len(findings) == 1:
        overall = f"All {len(dice):,} {things} are {dice[0].verdict.finding}."
    return [overall, *map(_die_sentence, biased[:NAMED_DICE])]


def together_answer(together: DieAudit | None) -> str:
    """What many like dice show when pooled, if that is plain."""
    if together is None or not together.sample.is_one_die or together.p_value > BEYOND_LUCK:
        return ""
    return f"{together.name} are biased: {_furthest_face(together)}."


def table_answer(audit: Audit) -> str:
    """What a biased toss does at the table. For dice that passed, the estimate is mostly noise."""
    if len(audit.seats) != 1 or all(die.adjusted_p_value > ALPHA for die in audit.dice):
        return ""
    odds = audit.seats[0].actual
    if odds is None or odds.is_fair is not False:
        return ""
    return f"Going by these throws, under {audit.rules.name} {bias_words(odds)}."


def rules_name(audit: Audit, effect: SeatEffect) -> str:
    """The sets of a record may have been thrown under different rules."""
    return (effect.ideal or audit).rules.name


def p_words(p_value: float) -> str:
    return "< 0.0001" if p_value < 0.0001 else f"= {p_value:.2g}"


def counted_things(sample: Sample) -> str:
    """What one count of the sample is of: 'face', 'total' or 'seat'."""
    if sample.by_seat:
        return "seat"
    return "total" if sample.totals_of else "face"


def repeats_words(die: DieAudit) -> str:
    """Nothing, unless the die failed the test of repeats."""
    again = die.adjusted_repeats_p_value
    if not die.repeats or again is None or again > ALPHA:
        return ""
    return f"it repeats too {'often' if die.repeats.observed > die.repeats.expected else 'seldom'}"


def _die_sentence(die: DieAudit) -> str:
    name = clipped(die.name, 30)
    if die.verdict.finding is Finding.UNDECIDED:
        so_far = "too few throws to tell"
        if dice := die.sample.totals_of:
            so_far = f"like true {clipped(dice_label(dice), 30)} so far, but {so_far}"
        return f"{name}: {so_far}. It takes about {die.verdict.more_throws:,} more, at the least."
    causes = [_furthest_face(die) if die.adjusted_p_value <= ALPHA else "", repeats_words(die)]
    why = f": {listing(filter(None, causes))}" if any(causes) else ""
    return f"{name} is {verdict_words(die.verdict)}{why}."


def _furthest_face(die: DieAudit) -> str:
    seen = {face: Fraction(count, die.throws) for face, count in die.counts.items()}
    ideal = die.sample.die.chance
    face = max(seen, key=lambda face: (abs(seen[face] - ideal(face)), seen[face]))
    name = f"a total of {face}" if die.sample.totals_of else str(face).title()
    return f"{name} comes up {share_instead_of(seen[face], ideal(face))}"
