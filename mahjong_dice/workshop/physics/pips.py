"""Drilled pips: spherical caps whose missing mass moves a box's centre."""

from dataclasses import replace
from math import pi
from typing import NamedTuple

import numpy as np

from mahjong_dice.errors import InputError, option, quote
from mahjong_dice.spelling import fold
from mahjong_dice.workshop.physics.body import Body
from mahjong_dice.workshop.physics.lengths import parse_length
from mahjong_dice.workshop.physics.solid import Solid

# Assumed, not measured; for a die of 14 mm, and scaled with it.
STYLES = {"chinese": "1:6.5x2.5,4:3.2x1.1,2.8x1", "western": "2.8x1"}
_STYLE_SIZE = 14
_ACROSS = {1: 1, 2: 1.71, 3: 2.42, 4: 2, 5: 2.42, 6: 3}  # widths of a pip that each pattern spans
REMARK = "The effect of pips is predicted from their sizes. No measurement has checked it."


class Cap(NamedTuple):
    width: float
    depth: float

    @property
    def volume(self) -> float:
        return pi * self.depth * (3 * self.width**2 / 4 + self.depth**2) / 6

    @property
    def centroid(self) -> float:
        """How far below the face the removed mass was centred."""
        radius = (self.width**2 / 4 + self.depth**2) / (2 * self.depth)
        return self.depth * (4 * radius - self.depth) / (4 * (3 * radius - self.depth))


def drilled(body: Body, pips: str | None) -> Body:
    """With pips in a named style, or sized as WIDTHxDEPTH, perhaps by number: '1:6x2,3x1'."""
    solid = body.shape
    if pips is None or not isinstance(solid, Solid):
        return body
    style = fold(pips).strip()
    scale = solid.volume ** (1 / 3) / _STYLE_SIZE if style in STYLES else 1
    caps = _parse_caps(STYLES.get(style, style), scale)
    volume, moment = solid.volume, np.zeros(3)
    for number, normal, height in zip(body.painted, solid.normals, solid.heights, strict=True):
        if not isinstance(number, int) or not 0 <= number <= 6:
            raise InputError(f"Pips can show 0 to 6, not {number}. Leave out {option('pips')}.")
        if number and (cap := caps.get(number) or caps.get(None)):
            room = 2 * solid.heights[np.abs(solid.normals @ normal) < 0.5].min()
            if cap.width * _ACROSS[number] > room or cap.depth > min(height, cap.width):
                raise InputError(
                    f"Pips {cap.width:.3g} mm wide and {cap.depth:.3g} mm deep do not fit the "
                    f"face with the {number}, or are deeper than wide. Give smaller ones."
                )
            # Every pattern is symmetric about the face's middle, so only the depth counts.
            volume -= number * cap.volume
            moment -= number * cap.volume * (height - cap.centroid) * normal
    return replace(
        body,
        name=f"{body.name}, with {style.title() if style in STYLES else 'drilled'} pips",
        shape=solid.with_centre(solid.centre + moment / volume),
        remarks=(*body.remarks, REMARK),
    )


def _parse_caps(text: str, scale: float) -> dict[int | None, Cap]:
    caps: dict[int | None, Cap] = {}
    for part in text.replace("×", "x").split(","):
        number, _, size = (piece.strip() for piece in part.rpartition(":"))
        key = int(number) if number in list("123456") else None
        if size.count("x") != 1 or not all(size.split("x")) or (number and not key) or key in caps:
            raise InputError(
                f"{quote(text)} is no pip size. Use chinese, western, or width x depth in mm, "
                "once for each number or for the rest: 1:6.5x2.5,2.8x1."
            )
        caps[key] = Cap(*(scale * parse_length(length, "pip size") for length in size.split("x")))
    return caps
