"""Read an STL or OBJ file as a solid: its hull, with the mesh's own centre of mass."""

import warnings
from pathlib import Path

import numpy as np

from mahjong_dice import limits
from mahjong_dice.errors import InputError, option, printable
from mahjong_dice.storage.disk import read_bytes
from mahjong_dice.workshop.physics.mesh_formats import read_obj, read_stl
from mahjong_dice.workshop.physics.mesh_mass import NoCentreError, centre_of_mass
from mahjong_dice.workshop.physics.solid import FLATNESS, Floats, Indices, Solid, hull

_READERS = {".stl": read_stl, ".obj": read_obj}


def read_mesh(path: Path, *, as_hull: bool = False) -> Solid:
    """The solid, moved to the origin. With `as_hull` the hull is taken as evenly dense."""
    data = read_bytes(path, limits.MESH_BYTES)
    try:
        return _solid(*_parse(data, path.suffix.lower()), as_hull)
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None


def _parse(data: bytes, suffix: str) -> tuple[Floats, Indices]:
    if suffix not in _READERS:
        raise InputError("A mesh must be an .stl or .obj file.")
    if not data:
        raise InputError("The file is empty.")
    damaged = InputError("It has a vertex or a face that cannot be read. Export it again.")
    try:
        with warnings.catch_warnings(action="ignore"):
            points, triangles = _READERS[suffix](data)
    except InputError:
        raise
    except Exception:  # trimesh has no error of its own for a bad file
        raise damaged from None
    if points.shape[1:] != (3,) or triangles.max() >= len(points):
        raise damaged
    if not (np.abs(points) <= limits.MESH_COORDINATE).all():
        raise InputError(
            f"It has a coordinate that is not a number, or is over {limits.MESH_COORDINATE:,}."
        )
    return points, triangles


def _solid(points: Floats, triangles: Indices, as_hull: bool) -> Solid:
    used, renumbered = np.unique(triangles, return_inverse=True)
    middle = (points[used].min(axis=0) + points[used].max(axis=0)) / 2
    corners = points[used] - middle
    if as_hull and len(used) == len(points):
        return _checked_hull(corners, middle)
    _check_width(corners)
    try:
        centre = centre_of_mass(corners, renumbered.reshape(-1, 3))
    except NoCentreError as error:
        # Faces are missing, so vertices that no face uses are part of the solid and no strays.
        solid = _checked_hull(points - middle, middle)
        if as_hull:
            return solid
        raise InputError(
            f"{error}, so its centre of mass is unknown. "
            f"Repair it, or pass {option('hull', True)} to take its hull as evenly dense."
        ) from None
    solid = _checked_hull(corners, middle)
    return solid if as_hull else solid.with_centre(centre)


def _check_width(points: Floats) -> float:
    width = float(np.ptp(points, axis=0).max())
    if not 1 / limits.LENGTH_MM <= width <= limits.LENGTH_MM:
        raise InputError(
            f"It is {width:g} mm across, and must be from {1 / limits.LENGTH_MM:g} to "
            f"{limits.LENGTH_MM:,}. Export it in millimetres."
        )
    return width


def _checked_hull(points: Floats, offset: Floats) -> Solid:
    width = _check_width(points)
    solid = hull(np.unique(points, axis=0))
    # Files hold about seven digits. Far from the origin, that can crease a flat face into several.
    rounding = np.abs(offset).max() * np.finfo(np.float32).eps / width
    if rounding > FLATNESS:
        near, far = solid.normals[solid.edges[:, :2].T]
        creased = np.linalg.norm(near - far, axis=1).min() < min(20 * rounding, 0.2)
        single_precision = ((points + offset).astype(np.float32) == points + offset).all()
        if creased or (single_precision and rounding > 5 * FLATNESS):
            raise InputError(
                "It lies so far from the origin that rounding may have bent its faces. "
                "Move it to the origin and export it again."
            )
    return solid
