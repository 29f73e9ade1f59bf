"""The mandarin-duck pairs that pass some filters."""

from collections.abc import Iterable

from mahjong_dice.dice.catalogue import fair_pairs
from mahjong_dice.dice.classes import catalogue_twin, faces_from_standard
from mahjong_dice.dice.die import DiceSet, Die


def find_pairs(
    *, one_face: bool = False, two_numbers: bool = False, containing: Iterable[Die] = ()
) -> list[DiceSet]:
    """The fair pairs that pass every filter given, in the paper's order."""
    wanted = [catalogue_twin(die) for die in containing]
    return [
        pair
        for pair in fair_pairs()
        if all(pair.dice.count(die) >= wanted.count(die) for die in wanted)
        and (not one_face or faces_from_standard(pair) == 1)
        and (not two_numbers or all(len(die.ways) == 2 for die in pair))
    ]
