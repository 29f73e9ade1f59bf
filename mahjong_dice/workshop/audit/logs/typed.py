"""The tosses that people typed at the table, from its record."""

import io
from collections import defaultdict
from pathlib import Path

import numpy as np

from mahjong_dice.dice.die import DiceSet, Die, face_number
from mahjong_dice.dice.notation import dice_label, format_die
from mahjong_dice.errors import listing, printable, quote
from mahjong_dice.sitting.events import Tossed, Undone
from mahjong_dice.sitting.records import Playback
from mahjong_dice.workshop.audit.judge import Sample
from mahjong_dice.workshop.audit.logs.reading import Hints, Layout, Reading
from mahjong_dice.workshop.audit.logs.which_die import pooled, sample_of

_Looks = tuple[tuple[Die, str, str], ...]


def read_typed(data: bytes, hints: Hints, reading: Reading) -> list[list[Sample]]:
    """The samples of each set of dice that was thrown by hand."""
    playback = Playback(io.BytesIO(data), Path(reading.source))
    standing: list[tuple[Tossed, DiceSet] | None] = []
    undone = 0
    for event in playback.play():
        if isinstance(event, Undone):
            undone += standing.pop() is not None
        else:
            dice = playback.sitting.state.dice
            standing.append((event, dice) if isinstance(event, Tossed) else None)
    # Equal dice with other names or colours are other dice in the hand.
    tosses: defaultdict[tuple[str, _Looks], list[list[int]]] = defaultdict(list)
    drawn = other = 0
    for toss, dice in filter(None, standing):
        if not toss.typed:
            drawn += 1
        elif hints.dice and not _is_asked(dice, hints.dice):
            other += 1
        else:
            looks = tuple((die, die.name, die.colour) for die in dice)
            tosses[dice.name, looks].append(list(map(face_number, toss.faces)))
    if not tosses:
        which = f" of {quote(dice_label(hints.dice))}" if hints.dice else ""
        raise reading.fault(
            f"The record holds no typed tosses{which}. Only real dice, typed in, are audited."
        )
    reading.form, reading.layout = "table record", Layout.RECORD
    reasons = {"thrown by the program": drawn, "undone": undone, "of other dice": other}
    if left_out := [f"{count:,} {reason}" for reason, count in reasons.items() if count]:
        reading.notes.append(f"Tosses left out: {listing(left_out)}.")
    if playback.torn:
        reading.notes.append("The last line is torn, and is left out.")
    sets = []
    for (name, looks), thrown in tosses.items():
        label = dice_label(DiceSet((die for die, *_ in looks), name))
        sets.append(_samples(f"{label}: " * (len(tosses) > 1), looks, thrown, hints.seed, reading))
    reading.check_dice_count(sum(map(len, sets)))
    if any(sample.copies > 1 for samples in sets for sample in samples):
        reading.notes.append("Dice that look alike are typed in any order, so they are pooled.")
    return sets


def _is_asked(dice: DiceSet, asked: DiceSet) -> bool:
    return dice == asked or (len(asked) == 1 and set(dice) == set(asked))


def _samples(
    prefix: str, looks: _Looks, thrown: list[list[int]], seed: int, reading: Reading
) -> list[Sample]:
    tosses, samples = np.array(thrown), []
    for look in dict.fromkeys(looks):
        die, name, colour = look
        places = [place for place, other in enumerate(looks) if other == look]
        title = printable(prefix + (name or f"{colour} {format_die(die)}".strip()))
        series = pooled(title, tosses[:, places], np.zeros(len(tosses), np.int64), seed)
        samples.append(sample_of(series, die, reading))
    return samples
