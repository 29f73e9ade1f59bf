"""Logged Chinese Official hands, replayed through the public names alone."""

import json

import mahjong_dice as md


def logged_move(seat, kind, *tiles):
    """A claim is logged as the claimed tile and the seat's own; a move has the whole set."""
    flat = [tile for part in tiles for tile in (part if isinstance(part, list) else [part])]
    if kind == "added_kong":
        flat = range(flat[0] - flat[0] % 4, flat[0] - flat[0] % 4 + 4)
    return seat, kind, tuple(sorted(flat))


def replayed(game):
    opening = md.deal(rules="mcr", throws=game["throws"], wall=game["wall"])
    hand, moves = md.start_hand(opening, prevailing=game["prevailing"]), []
    while hand.result is None:
        seat, kind, *tiles = game["actions"][len(moves)]
        own = () if kind == "win" else logged_move(seat, "", tiles[-1])[2]
        action = (kind, own)
        if hand.turn != seat or action not in hand.choices:
            action = ("pass", ())
        hand = hand.act(action)
        moves += hand.moves
    return hand.result, moves


def test_every_hand_replays_to_its_scores(data):
    games = list(map(json.loads, (data / "mcr-games.jsonl").read_text().splitlines()))
    assert games
    for game in games:
        result, moves = replayed(game)
        assert moves == [logged_move(*action) for action in game["actions"]], game["id"]
        (win,) = result.wins
        for key in ("seat", "discarder", "tile", "total"):
            assert getattr(win, key) == game["win"][key], game["id"]
        assert result.changes == game["changes"], game["id"]
