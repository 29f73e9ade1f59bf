"""The parts of a typed hand, and the checks that it could have been won."""

import re
from collections import Counter
from collections.abc import Sequence

from mahjong_dice.errors import InputError, option, quote
from mahjong_dice.game.actions import ActionKind, Meld
from mahjong_dice.game.kinds import FIRST_WIND, ONE, count, kinds_in
from mahjong_dice.game.scoring.notation import format_kinds, named, parse_kinds
from mahjong_dice.game.scoring.tradition import Tradition, WinningHand
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.render.words import counted
from mahjong_dice.rules.arguments import items_of, whole_number, wrong_type
from mahjong_dice.rules.playing import hand_size
from mahjong_dice.rules.schema import Rules
from mahjong_dice.spelling import fold


def read_tiles(name: str, text: object) -> list[int]:
    if not isinstance(text, str):
        raise wrong_type(name, "tiles written like 123m", text)
    return parse_kinds(text)


def read_winning_tile(text: object) -> int:
    kinds = read_tiles("win", text)
    if len(kinds) != 1:
        raise InputError(f"{option('win')} takes one tile, but {quote(text)} is {len(kinds)}.")
    return kinds[0]


def read_melds(melds: object, concealed_kongs: object) -> tuple[Meld, ...]:
    """The sets that were laid down. Their ids are those of the first copies of each kind."""
    found = []
    for text in _texts("melds", melds):
        kinds = sorted(read_tiles("melds", text))
        if (kind := _set_kind(kinds)) is None:
            raise InputError(
                f"{quote(text)} in {option('melds')} is no set. Give one set at a time: "
                "a chow like 123m, a pung like 555p or a kong like 7777z."
            )
        found.append(_meld(kind, kinds))
    for text in _texts("concealed_kongs", concealed_kongs):
        kinds = read_tiles("concealed_kongs", text)
        if _set_kind(kinds) is not ActionKind.KONG:
            raise InputError(
                f"{quote(text)} in {option('concealed_kongs')} is no kong. "
                "Give four of one tile, like 7777z."
            )
        found.append(_meld(ActionKind.CONCEALED_KONG, kinds))
    return tuple(found)


def read_flowers(rules: Rules, flowers: object) -> tuple[int, ...]:
    wanted = "the flowers' numbers, like 1,5"
    if isinstance(flowers, str):
        if not re.fullmatch(r"[0-9,\s]*", fold(flowers)):
            raise InputError(f"{option('flowers')} takes {wanted}, not {quote(flowers)}.")
        flowers = [int(word) for word in re.findall("[0-9]{1,9}", fold(flowers))]
    ranks = [whole_number("flowers", one, wanted) for one in items_of("flowers", flowers, wanted)]
    for rank, times in Counter(ranks).items():
        if not rules.tiles.flowers:
            raise InputError(
                f"{rules.name} has no flowers. Leave out {option('flowers')}, "
                f"or use {option('rules', 'mcr')}."
            )
        if not 1 <= rank <= rules.tiles.flowers:
            raise InputError(
                f"There is no flower {quote(rank)} under {rules.name}: "
                f"its flowers and seasons are numbered 1 to {rules.tiles.flowers}."
            )
        if times > 1:
            raise InputError(f"Flower {rank} is given {times} times, but there is one of each.")
    return tuple(sorted(ranks))


def check_tiles(rules: Rules, concealed: Sequence[int], win: int, melds: Sequence[Meld]) -> None:
    _check_size(hand_size(rules), concealed, win, len(melds))
    in_play = tile_set(rules.tiles)
    for kind, copies in Counter([*concealed, win, *_kinds(melds)]).items():
        if 4 * kind not in in_play:
            raise InputError(f"{named(kind)} is not among the tiles of {rules.name}.")
        if copies > 4:
            raise InputError(
                f"There are only four of {named(kind)}, but the hand, its sets "
                f"and the winning tile hold {copies}."
            )


def check_complete(tradition: Tradition, hand: WinningHand) -> None:
    def wins_with(kind: int) -> bool:
        return tradition.is_complete(hand.concealed + ONE[kind], len(hand.melds))

    if wins_with(hand.kind):
        return
    held = kinds_in(hand.concealed)
    copies = Counter([*held, *_kinds(hand.melds)])
    in_play = {tile // 4 for tile in tile_set(tradition.rules.tiles)}
    waits = [k for k in range(len(ONE)) if k in in_play and copies[k] < 4 and wins_with(k)]
    advice = f"It waits for {format_kinds(waits)}." if waits else "No one tile would complete it."
    raise InputError(f"{named(hand.kind)} does not complete {format_kinds(held)}. {advice}")


def check_occasion(hand: WinningHand) -> None:
    """Refuse options that cannot hold together, or with these tiles."""
    discarder, after_kong, robs_kong = map(option, ("discarder", "after_kong", "robs_kong"))
    held = count(hand.concealed, hand.kind)
    if hand.discarder is hand.seat:
        raise InputError(
            f"{hand.seat.title()} cannot win on its own discard. Give the winner in "
            f"{option('seat')}, or leave out {discarder} for a self-drawn win."
        )
    if hand.after_kong and hand.robs_kong:
        raise InputError(f"{after_kong} and {robs_kong} cannot both hold. Leave out one.")
    if hand.after_kong and hand.discarder:
        raise InputError(
            f"A kong's replacement is self-drawn. Leave out {after_kong} or {discarder}."
        )
    if hand.after_kong and not any(len(meld.tiles) == 4 for meld in hand.melds):
        raise InputError(
            f"{after_kong} needs a kong in {option('melds')} or {option('concealed_kongs')}."
        )
    if hand.robs_kong and not hand.discarder:
        raise InputError(f"{robs_kong} needs the seat that was robbed. Give it in {discarder}.")
    if hand.robs_kong and hand.last_of_wall:
        raise InputError(
            "No kong is made once the wall has run out. "
            f"Leave out {robs_kong} or {option('last_of_wall')}."
        )
    if hand.robs_kong and (held or hand.kind in _kinds(hand.melds)):
        raise InputError(
            f"A robbed kong has all four of {named(hand.kind)}, but the hand holds another. "
            f"Leave out {robs_kong}."
        )
    if hand.last_of_kind and held:
        raise InputError(
            f"The other three of {named(hand.kind)} cannot be face up, since the hand conceals "
            f"{held}. Leave out {option('last_of_kind')}."
        )


def shows_the_other_three(melds: Sequence[Meld], win: int) -> bool:
    return _kinds(melds).count(win) == 3


def _check_size(size: int, concealed: Sequence[int], win: int, melds: int) -> None:
    due = size - 3 * melds
    if due < 1:
        raise InputError(f"A hand has at most {counted(size // 3, 'set')}, but {melds} are given.")
    if len(concealed) == due:
        return
    beside = f" beside {counted(melds, 'set')} laid down" if melds else ""
    if len(concealed) == due + 1 and win in concealed:
        fix = f"Leave the winning {format_kinds([win])} out of it, since {option('win')} gives it."
    elif len(concealed) > due:
        fix = "Leave out the winning tile, and any sets that were laid down."
    else:
        fix = f"Sets that were laid down go in {option('melds')} or {option('concealed_kongs')}."
    raise InputError(
        f"The hand has {counted(len(concealed), 'tile')}, but needs {due}{beside}. {fix}"
    )


def _texts(name: str, sets: object) -> list[object]:
    return [sets] if isinstance(sets, str) else items_of(name, sets, "a list of sets")


def _set_kind(kinds: list[int]) -> ActionKind | None:
    if len(set(kinds)) == 1:
        return {3: ActionKind.PUNG, 4: ActionKind.KONG}.get(len(kinds))
    if kinds and kinds[0] < FIRST_WIND and kinds[0] % 9 <= 6:
        if kinds == list(range(kinds[0], kinds[0] + 3)):
            return ActionKind.CHOW
    return None


def _meld(kind: ActionKind, kinds: list[int]) -> Meld:
    return Meld(kind, tuple(4 * one + kinds[:place].count(one) for place, one in enumerate(kinds)))


def _kinds(melds: Sequence[Meld]) -> list[int]:
    return [tile // 4 for meld in melds for tile in meld.tiles]
