"""Which die each series was thrown with: the one given, or one that is beyond doubt."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mahjong_dice import limits
from mahjong_dice.dice.die import Die, face_number
from mahjong_dice.dice.notation import format_die
from mahjong_dice.errors import listing, option, printable, quote
from mahjong_dice.workshop.audit.judge import Sample
from mahjong_dice.workshop.audit.logs.account import Hints, LogAccount, Numbers, Series

_USUAL = (4, 6, 8, 10, 12, 20)
_NEXT = dict(pairwise((*_USUAL, 30)))
_BEFORE = {sides: before for before, sides in pairwise((2, *_USUAL))}
_DOUBT = 0.01
_SORTED_BY_HAND = 20  # throws, or tosses, that are not all in order by luck


def may_be_faces(numbers: Sequence[int], hints: Hints) -> bool:
    """Whether `numbers` are all the faces of a die in question, each once."""
    if hints.dice:
        lists = [set(die.numbers) for die in hints.dice]
        return any(sorted(numbers) == sorted(faces) for faces in (*lists, set().union(*lists)))
    return len(numbers) in _USUAL and sorted(numbers) == list(range(1, len(numbers) + 1))


def highest_face(hints: Hints, otherwise: int) -> int:
    return max(max(die.numbers) for die in hints.dice) if hints.dice else otherwise


def identify(found: list[Series], hints: Hints, account: LogAccount) -> list[Sample]:
    account.check_dice_count(len(found))
    given = list(hints.dice or ())
    if len(set(given)) > 1 and len(given) != len(found):
        raise account.fault(
            f"{option('die')} gives {len(given)} dice, and the file holds {len(found)}. "
            "Give one die for all, or one for each in the file's order."
        )
    if len(set(given)) <= 1:
        found = _pooled_if_sorted(found, hints.seed, account)
    samples = []
    for place, series in enumerate(found):
        name = printable(series.name)[: limits.NAME_LENGTH]
        _check_counts(series, name, account)
        die = given[place % len(given)] if given else _infer(series, name, account)
        samples.append(sample_of(series._replace(name=name), die, account))
    if not given:
        kinds = listing(dict.fromkeys(format_die(sample.die) for sample in samples))
        account.notes.append(f"Taken for {kinds} from the faces; {option('die')} says otherwise.")
    return samples


def sample_of(series: Series, die: Die, account: LogAccount) -> Sample:
    numbers = np.array([face_number(face) for face in die.ways])
    thrown = np.ones(len(series.faces), np.int64) if series.counts is None else series.counts
    known = np.isin(series.faces, numbers)
    for at in np.flatnonzero(~known & (thrown > 0))[:1]:
        raise account.fault(
            f"{quote(format_die(die))} has no face {series.faces[at]}. Mend the line, "
            f"give the right {option('die')}, or name the throws with {option('columns')}.",
            series.lines[at],
        )
    places = np.searchsorted(numbers, series.faces[known])
    counts = np.bincount(places, thrown[known], len(numbers)).astype(np.int64)
    if series.counts is not None and (unlisted := np.setdiff1d(numbers, series.faces).tolist()):
        account.notes.append(f"Faces that the tally lacks count as 0: {listing(unlisted)}.")
    order = places if series.counts is None else None
    name = series.name or die.name or format_die(die)
    if order is not None and len(order) >= _SORTED_BY_HAND and _is_sorted(order):
        account.notes.append(f"The throws of {quote(name)} are sorted, so repeats are not tested.")
        order = None
    return Sample(name, die, tuple(counts.tolist()), order, series.copies)


def pooled(name: str, tosses: Numbers, lines: Numbers, seed: int) -> Series:
    """Dice that are not told apart, as one. Each toss is shuffled, as its order means nothing."""
    copies = tosses.shape[1]
    faces = np.random.default_rng(seed).permuted(tosses, axis=1).ravel()
    return Series(name, faces, np.repeat(lines, copies), copies=copies)


def _is_sorted(order: Numbers) -> bool:
    steps = np.diff(order)
    return bool(np.count_nonzero(steps) > 1 and ((steps >= 0).all() or (steps <= 0).all()))


def _pooled_if_sorted(found: list[Series], seed: int, account: LogAccount) -> list[Series]:
    first = found[0]
    tossed = all(s.counts is None and np.array_equal(s.lines, first.lines) for s in found)
    if len(found) < 2 or not tossed or len(first.lines) < _SORTED_BY_HAND:
        return found
    tosses = np.column_stack([series.faces for series in found])
    steps = np.diff(tosses)
    # The higher of two like dice still shares most faces with the lower.
    alike = len(np.intersect1d(tosses[:, 0], tosses[:, -1])) > 2
    if not (alike and steps.any() and ((steps >= 0).all() or (steps <= 0).all())):
        return found
    account.notes.append("Each toss is written in order of size, so its dice are pooled as one.")
    return [pooled(" and ".join(series.name for series in found), tosses, first.lines, seed)]


def _check_counts(series: Series, name: str, account: LogAccount) -> None:
    throws = len(series.faces)
    if series.counts is not None:
        for line in series.lines[series.counts < 0][:1]:
            raise account.fault("A count cannot be negative.", line)
        throws = sum(series.counts.tolist())
    if not 0 < throws <= limits.HANDS:
        raise account.fault(
            f"{quote(name) if name else 'The die'} has {throws:,} throws; it needs 1 to "
            f"{limits.HANDS:,}. Pick the others with {option('columns')}."
        )


def _infer(series: Series, name: str, account: LogAccount) -> Die:
    listed = series.listed if series.counts is None else np.unique(series.faces)
    if listed is not None and may_be_faces(listed.tolist(), Hints()):
        return Die.standard(len(listed))
    faces, of = series.faces, f" of {quote(name)}" if name else ""
    weights = np.ones(len(faces)) if series.counts is None else series.counts
    throws, low, high = int(weights.sum()), int(faces.min()), int(faces.max())
    sides = next((usual for usual in _USUAL if usual >= high), 0)
    # A short log may well lack the top face.
    if low == 1 and sides and (high / sides) ** throws > _DOUBT / 10:
        counts, before = np.bincount(faces, weights)[1:], _BEFORE[sides]
        # The top faces must come up about as the others do, or they may be slips of the pen.
        top = counts[before:]
        top_in_use = top.sum() >= 3 and top.mean() >= 0.4 * np.median(counts)
        most_seen = np.count_nonzero(counts) >= 0.75 * sides
        if top_in_use and most_seen and (high / _NEXT[sides]) ** throws < _DOUBT:
            return Die.standard(sides)
    for sides in _USUAL:
        strays = (faces < 1) | (faces > sides)
        if 0 < weights[strays].sum() <= max(1, throws / 20) and sides in faces and low != 2:
            at = np.argmax(strays)
            raise account.fault(
                f"The throws{of} look like a d{sides}'s, which has no face {faces[at]}. "
                f"Mend the line, or give the die with {option('die')}.",
                series.lines[at],
            )
    raise account.fault(
        f"The {throws:,} throws{of}, from {low} to {high}, leave the die in doubt. Give it, as in "
        f"{option('die', 'd6')} or {option('die', '0..9')}. If these are not single dice, "
        f"name those with {option('columns')}."
    )
