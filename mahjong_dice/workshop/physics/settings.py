"""The models by name, and the settings that they take."""

from dataclasses import dataclass
from math import log

from mahjong_dice.errors import InputError
from mahjong_dice.spelling import Word

_PEGG_BOUNCINESS = 0.2
_SOLID_BOUNCINESS = 0.48
_COIN_BOUNCINESS = 0.05


class Model(Word):
    GEOMETRIC = "geometric"
    PEGG = "pegg"
    ENERGY = "energy"
    GIBBS = "gibbs"


class Surface(Word):
    MUD = "mud"
    FELT = "felt"
    WOOD = "wood"
    GLASS = "glass"


# On Pegg's scale. Mud and glass are his guesses, wood is his default, and felt is ours.
_SURFACES = {Surface.MUD: 0.01, Surface.FELT: 0.1, Surface.WOOD: 0.2, Surface.GLASS: 0.4}


@dataclass(frozen=True)
class Settings:
    model: Model = Model.ENERGY
    surface: Surface = Surface.WOOD
    bounciness: float | None = None
    """The share of its energy that a die keeps at each bounce; by default the surface's."""
    energy: float = 200
    """As a height in millimetres."""
    beta: float = 4

    def __post_init__(self) -> None:
        if self.bounciness is not None and not 0 < self.bounciness <= 0.95:
            raise InputError(f"Bounciness is above 0 and at most 0.95, not {self.bounciness}.")
        if not 0 < self.energy <= 1e6:
            raise InputError(f"Energy is a height above 0 and up to 1e6 mm, not {self.energy}.")
        if not 0 <= self.beta <= 100:
            raise InputError(f"Beta is 0 to 100, not {self.beta}.")

    def bounciness_for(self, *, coin: bool) -> float:
        """The bounciness that was given, or else the surface's on this model's own scale.

        The surfaces are known on Pegg's scale, where felt's 0.1 is wood's 0.2 to the power 1.43.
        The energy model raises its own value for wood to the same power.
        """
        if self.bounciness is not None:
            return self.bounciness
        if self.model is Model.PEGG:
            return _SURFACES[self.surface]
        power = log(_SURFACES[self.surface]) / log(_PEGG_BOUNCINESS)
        return float((_COIN_BOUNCINESS if coin else _SOLID_BOUNCINESS) ** power)
