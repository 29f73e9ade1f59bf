from mahjong_dice.dice.catalogue import catalogue, fair_pairs, search_pairs
from mahjong_dice.dice.notation import format_dice, parse_dice

# Tables 1 and 2 of *Construction of Fair Dice Pairs*: R1 to R20, and B1 to B100, ten to a line.
RED = """
    444666 344566 334556 333555 244466 234456 233455 224446 223445 222444
    134466 133456 133355 123446 123345 122344 113346 113335 112334 111333
"""
BLUE = """
    555666 455566 445556 444555 355666 345566 344556 344455 335666 334566
    334456 334445 333666 333466 333446 333444 255566 245556 244555 235566
    234556 234455 233566 233456 233445 233366 233346 233344 225556 224555
    223556 223455 223356 223345 223336 223334 222555 222355 222335 222333
    155666 145566 144556 144455 135666 134566 134456 134445 133666 133466
    133446 133444 125566 124556 124455 123566 123456 123445 123366 123346
    123344 122556 122455 122356 122345 122336 122334 122255 122235 122233
    115666 114566 114456 114445 113666 113466 113446 113444 112566 112456
    112445 112366 112346 112344 112256 112245 112236 112234 112225 112223
    111666 111466 111446 111444 111266 111246 111244 111226 111224 111222
"""


def test_the_dice_are_those_of_tables_1_and_2():
    paper = {
        f"{letter}{number}": tuple(map(int, faces))
        for letter, dice in (("R", RED), ("B", BLUE))
        for number, faces in enumerate(dice.split(), 1)
    }
    assert {name: die.faces for name, die in catalogue().items()} == paper


def test_every_pair_can_be_named():
    assert len({format_dice(pair) for pair in fair_pairs()}) == 2000
    assert all(parse_dice(format_dice(pair)) == pair for pair in fair_pairs())


def test_search_by_name_or_faces():
    assert [format_dice(pair) for pair in search_pairs("r15 + 1,2,3,4,5,6")] == ["R15+B57"]
    assert len(search_pairs("B5")) == 20
    assert len(search_pairs("")) == 2000
