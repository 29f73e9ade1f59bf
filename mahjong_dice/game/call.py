"""The call behind the `deal` command."""

from collections.abc import Sequence
from random import Random

from mahjong_dice.dice.die import Face
from mahjong_dice.dice.throws import parse_throws, split_tosses
from mahjong_dice.errors import InputError, quote
from mahjong_dice.game.opening import Opening, open_hand
from mahjong_dice.game.tiles import shuffled_wall
from mahjong_dice.rules.call import DiceLike, RulesLike, load_dice, load_rules
from mahjong_dice.rules.checks import check_dice
from mahjong_dice.rules.loading import DEFAULT
from mahjong_dice.seeds import seed_or_new


def deal(
    dice: DiceLike = "standard",
    rules: RulesLike = DEFAULT,
    *,
    throws: str | Sequence[Face] | None = None,
    wall: Sequence[int] | None = None,
    seed: int | None = None,
) -> Opening:
    """Open one hand. The faces and the wall that are not given come from `seed`."""

    rules = load_rules(rules)
    dice = load_dice(dice, rules)
    check_dice(rules, dice, seating=False)
    seed = seed_or_new(seed)
    if throws is None:
        random = Random(f"{seed}/dice")
        tosses = tuple(dice.toss(random) for _ in range(rules.tosses))
    else:
        faces = parse_throws(throws if isinstance(throws, str) else ",".join(map(str, throws)))
        if len(faces) != (due := rules.tosses * len(dice)):
            raise InputError(
                f"The throws must give {due} faces, not {len(faces)}: {quote(rules.name)} "
                f"tosses these {len(dice)} dice {('once', 'twice')[rules.tosses - 1]}."
            )
        tosses = split_tosses(dice, faces)
    if wall is None:
        wall = shuffled_wall(rules.tiles, Random(f"{seed}/wall"))
    return open_hand(rules, tosses, wall)
