"""The kinds of solid that `shape` takes: each one's arguments and options, and its body."""

from dataclasses import asdict, dataclass

from mahjong_dice.errors import InputError, listing, printable, quote, suggest
from mahjong_dice.storage.disk import user_path
from mahjong_dice.workshop.physics import shapes
from mahjong_dice.workshop.physics.body import Body
from mahjong_dice.workshop.physics.isohedra import named_solid
from mahjong_dice.workshop.physics.pips import drilled

# Each kind's arguments, and the options that only some kinds take.
KINDS = {
    "box": ("X Y Z", "axes pips weight squash along"),
    "prism": ("SIDES EDGE HEIGHT", "solve weight squash along"),
    "coin": ("DIAMETER THICKNESS", "solve heights"),
    "solid": ("NAME", "n size weight squash along"),
    "mesh": ("FILE", "hull size weight squash along"),
}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """A solid as the options describe it, short of the arguments, which `--solve` varies."""

    kind: str
    numbers: str | None
    axes: str | None
    pips: str | None
    weight: str | None
    squash: str | None
    along: str | None
    size: str | None
    heights: str | None
    n: int | None
    hull: bool
    solve: bool

    def check(self, given: list[str]) -> None:
        kind = self.kind
        if kind not in KINDS:
            raise InputError(f"There is no shape {quote(kind)}. {suggest(kind, KINDS)}")
        if unknown := [word for word in given if word.startswith("--")]:
            raise InputError(
                f"There is no option {quote(unknown[0])}. See 'mahjong-dice shape --help'."
            )
        for name, value in asdict(self).items():
            takers = [other for other, (_, names) in KINDS.items() if name in names.split()]
            if value is not None and value is not False and takers and kind not in takers:
                raise InputError(f"--{name} is for a {listing(takers, 'or')}, not a {kind}.")
        wanted = KINDS[kind][0]
        if not 0 <= len(wanted.split()) - len(given) <= self.solve:
            raise InputError(f"Write 'shape {kind} {wanted}'.")

    def make(self, *given: str | float) -> Body:
        body = shapes.squashed(self._plain(given).numbered(self.numbers), self.squash, self.along)
        return shapes.weighted(drilled(body, self.pips), self.weight)

    def _plain(self, given: tuple[str | float, ...]) -> Body:
        first = str(given[0])
        if self.kind == "box":
            axes = shapes.AXES if self.axes is None else self.axes
            return shapes.box(first, given[1], given[2], axes)
        if self.kind == "prism":
            return shapes.prism(first, given[1], given[2])
        if self.kind == "coin":
            return shapes.coin(first, given[1], self.heights)
        if self.kind == "solid":
            name = f"the {printable(first.lower())} solid"
            return shapes.body_of(name, named_solid(first, self.n), self.size or shapes.USUAL_SIZE)
        from mahjong_dice.workshop.physics.meshes import read_mesh

        mesh = read_mesh(user_path(first), as_hull=self.hull)
        return shapes.body_of(f"the mesh {printable(first)}", mesh, self.size)
