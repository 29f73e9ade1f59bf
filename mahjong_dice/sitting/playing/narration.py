"""A hand in play, in plain sentences that never name a hidden tile."""

from collections.abc import Iterable, Sequence

from mahjong_dice.dice.winds import Wind
from mahjong_dice.game.actions import Action, ActionKind
from mahjong_dice.game.kinds import FIRST_WIND, KINDS, kind_of, tile_of
from mahjong_dice.game.play.position import Automatic, HandResult, Move, Win
from mahjong_dice.game.scoring.tradition import in_units
from mahjong_dice.game.scoring.traditions import tradition_of
from mahjong_dice.game.tiles import tile_set
from mahjong_dice.sitting.playing.view import NearMiss
from mahjong_dice.sitting.state import State


def moves_sentence(state: State, moves: Iterable[Move]) -> str:
    """What happened. Only the user's own draws are told."""
    told = [_move_sentence(state, move) for move in moves]
    if state.hand and state.hand.result:
        told.append(result_sentence(state, state.hand.result))
    return " ".join(filter(None, told))


def position_sentence(state: State) -> str:
    """The moves from the last one that somebody chose."""
    chosen = [at for at, move in enumerate(state.moves) if not isinstance(move.kind, Automatic)]
    if not chosen:
        return f"The tiles are dealt. {_does(state, Wind.EAST, 'start')}."
    return moves_sentence(state, state.moves[chosen[-1] :])


def result_sentence(state: State, result: HandResult) -> str:
    if not result.wins:
        return "The wall is used up, and nobody wins."
    return " ".join(_win_sentence(state, win) for win in result.wins)


def worth(state: State, total: int) -> str:
    return in_units(total, tradition_of(state.rules).unit)


def near_miss_sentence(state: State, miss: NearMiss) -> str:
    """What most confuses a beginner: a complete hand that may not win."""
    minimum = state.rules.scoring.minimum
    return (
        f"The {_name(miss.tile)} completes your hand, but for only "
        f"{worth(state, minimum - miss.value.short_by)}. A win needs {minimum}, without flowers."
    )


def action_words(action: Action) -> str:
    """'discard 5 dots', 'chow with 3 4 dots', 'pass'."""
    if action.kind is ActionKind.DISCARD:
        return f"discard {_name(action.tiles[0])}"
    if action.kind is ActionKind.CHOW:
        return f"chow with {tiles_words(action.tiles)}"
    if action.tiles:
        return f"{action.kind.words} of {_name(action.tiles[0])}"
    return action.kind.words


def tiles_words(tiles: Sequence[int]) -> str:
    """Ordinary tiles as they are read aloud: '1 2 3 dots, East wind, East wind'."""
    parts: list[str] = []
    for at, tile in enumerate(tiles):
        kind = kind_of(tile)
        if at and kind < FIRST_WIND and kind // 9 == kind_of(tiles[at - 1]) // 9:
            parts[-1] = f"{parts[-1].rpartition(' ')[0]} {_name(tile)}"
        else:
            parts.append(_name(tile))
    return ", ".join(parts)


def player_title(state: State, player: int) -> str:
    """'Ann (you)' or 'Player 2 (basic bot)'."""
    is_user = player == 0 and not state.is_watched
    return f"{state.name(player)} ({'you' if is_user else f'{state.level(player)} bot'})"


def _move_sentence(state: State, move: Move) -> str:
    seat, kind, tiles = move
    is_user = _is_user(state, seat)
    match kind:
        case Automatic.FLOWER:
            flower = tile_set(state.rules.tiles)[tiles[0]].name
            return f"{_does(state, seat, 'lay')} {flower} aside."
        case Automatic.DRAW | Automatic.REPLACE if is_user and kind_of(tiles[0]) < KINDS:
            return f"You draw {_name(tiles[0])}."
        case ActionKind.DISCARD:
            return f"{_does(state, seat, 'discard')} {_name(tiles[0])}."
        case ActionKind.CHOW:
            return f"{_does(state, seat, 'call')} chow: {tiles_words(tiles)}."
        case ActionKind.PUNG | ActionKind.KONG:
            return f"{_does(state, seat, 'call')} {kind} on {_name(tiles[0])}."
        case ActionKind.ADDED_KONG:
            return f"{_does(state, seat, 'add')} {_name(tiles[0])} to a pung, for a kong."
        case ActionKind.CONCEALED_KONG:
            which = f" of {_name(tiles[0])}" if is_user else ""
            return f"{_does(state, seat, 'declare')} a concealed kong{which}."
    return ""


def _win_sentence(state: State, win: Win) -> str:
    if win.discarder is None:
        how = f"by drawing the {_name(win.tile)}"
    else:
        whose = "your" if _is_user(state, win.discarder) else f"{win.discarder.title()}'s"
        how = f"on {whose} {_name(win.tile)}"
    return f"{_does(state, win.seat, 'win')} {how}: {worth(state, win.total)}."


def _does(state: State, seat: Wind, verb: str) -> str:
    return f"You {verb}" if _is_user(state, seat) else f"{seat.title()} {verb}s"


def _is_user(state: State, seat: Wind) -> bool:
    return seat is state.own_seat and not state.is_watched


def _name(tile: int) -> str:
    return tile_of(kind_of(tile)).name
