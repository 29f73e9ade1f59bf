from random import Random

import pytest

from mahjong_dice.workshop.audit.logs.cells import Kind, classify, classify_all

WRITTEN = {
    "7": (Kind.WHOLE, 7),
    "-3": (Kind.WHOLE, -3),
    "5.0": (Kind.WHOLE, 5),
    "3,246": (Kind.WHOLE, 3246),
    "1.25E+02": (Kind.WHOLE, 125),
    "1.25E+01": (Kind.FIGURE, 0),
    "４": (Kind.WHOLE, 4),
    "2.5": (Kind.FIGURE, 0),
    "#DIV/0!": (Kind.FIGURE, 0),
    "Hand 70": (Kind.TEXT, 0),
    "n/a": (Kind.MISSING, 0),
    "": (Kind.EMPTY, 0),
}


def kinds_and_values(texts):
    kinds, values, _, _ = classify_all(texts)
    return list(zip(kinds.tolist(), values.tolist(), strict=True))


def test_cells_of_one_shape_keep_their_own_values():
    assert kinds_and_values(list(WRITTEN)) == list(WRITTEN.values())


@pytest.mark.parametrize("seed", range(5))
def test_cells_mean_together_what_each_means_alone(seed):
    random = Random(seed)
    signs = "00123456789.,-+e%:/ (]x"
    texts = ["".join(random.choices(signs, k=random.randint(0, 7))).strip() for _ in range(3000)]
    assert kinds_and_values(texts) == list(map(classify, texts))
