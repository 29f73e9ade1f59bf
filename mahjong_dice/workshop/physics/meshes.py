"""Read a mesh file as a solid: the faces that it rests on, with the mesh's own centre of mass."""

import logging
import warnings
from pathlib import Path

import numpy as np
from trimesh import Trimesh

from mahjong_dice import limits
from mahjong_dice.errors import InputError, listing, option, printable
from mahjong_dice.storage.disk import read_bytes
from mahjong_dice.workshop.physics.mesh_formats import check_triangles, read_3mf, read_obj, read_stl
from mahjong_dice.workshop.physics.mesh_mass import weigh
from mahjong_dice.workshop.physics.rounding import rounding_remarks, sharpened
from mahjong_dice.workshop.physics.solid import FLATNESS, Floats, Solid, hull

_READERS = {".stl": read_stl, ".obj": read_obj, ".3mf": read_3mf}


def read_mesh(path: Path, *, as_hull: bool = False) -> tuple[Solid, tuple[str, ...]]:
    """The solid, moved to the origin, and any remarks. `as_hull` makes its hull evenly dense."""
    data = read_bytes(path, limits.MESH_BYTES)
    log = logging.getLogger("trimesh")
    level = log.level
    try:
        log.setLevel(logging.CRITICAL)
        with warnings.catch_warnings(action="ignore"):
            mesh = _parse(data, path.suffix.lower())
            solid, hollows = _solid(mesh, as_hull)
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None
    finally:
        log.setLevel(level)
    remarks = list(rounding_remarks(solid))
    if not mesh.referenced_vertices.all():
        remarks.append("Vertices that no face uses are left out. Check that the die is all there.")
    if hollows:
        remarks.append(
            f"Pieces inside another are taken as hollows ({hollows} here). "
            f"If they are filled, pass {option('hull', True)}."
        )
    return solid, tuple(remarks)


def _parse(data: bytes, suffix: str) -> Trimesh:
    if suffix not in _READERS:
        raise InputError(f"A mesh must be an {listing(_READERS, 'or')} file.")
    try:
        mesh = _READERS[suffix](data)
        if mesh.is_empty or not 0 <= mesh.faces.min() <= mesh.faces.max() < len(mesh.vertices):
            raise ValueError("no faces, or a face names a vertex that is not there")
    except InputError:
        raise
    except Exception:  # trimesh has no error of its own for a bad file
        raise InputError(
            f"It cannot be read as {suffix[1:].upper()}: it is empty, damaged or cut short. "
            "Export it again."
        ) from None
    check_triangles(len(mesh.faces))
    if not (np.abs(mesh.vertices) <= limits.MESH_COORDINATE).all():
        raise InputError(
            f"It has a coordinate that is not a number, or is over {limits.MESH_COORDINATE:,}."
        )
    return mesh


def _solid(mesh: Trimesh, as_hull: bool) -> tuple[Solid, int]:
    """With the number of hollows that count."""
    width, middle = mesh.extents.max(), mesh.bounds.mean(axis=0)
    if not 1 / limits.LENGTH_MM <= width <= limits.LENGTH_MM:
        raise InputError(
            f"It is {width:g} mm across, and must be from {1 / limits.LENGTH_MM:g} to "
            f"{limits.LENGTH_MM:,}. Export it in millimetres."
        )
    used = np.asarray(mesh.vertices[mesh.referenced_vertices])
    outline = hull(np.unique(used, axis=0) - middle)
    solid = sharpened(outline)
    _check_digits(solid, used, width)
    if as_hull and mesh.referenced_vertices.all():
        return solid, 0
    try:
        centre, hollows = weigh(Trimesh(mesh.vertices - middle, mesh.faces, process=False))
    except InputError as error:
        if not as_hull:
            raise InputError(
                f"{error}, so its centre of mass is unknown. "
                f"Repair it, or pass {option('hull', True)} to take its hull as evenly dense."
            ) from None
        if hull(mesh.vertices - middle).volume > 1.0001 * outline.volume:
            raise InputError(f"{error}, and some corners have no faces. Export it again.") from None
        return solid, 0
    return (solid, 0) if as_hull else (solid.with_centre(centre), hollows)


def _check_digits(solid: Solid, points: Floats, width: float) -> None:
    """Files hold about seven digits. Far from the origin, that can crease a flat face."""
    rounding = np.abs(points).max() * np.finfo(np.float32).eps / width
    creased = solid.turns.min() < min(20 * rounding, 0.2)
    single_precision = (points.astype(np.float32) == points).all()
    if (creased and rounding > FLATNESS) or (single_precision and rounding > 5 * FLATNESS):
        raise InputError(
            "It lies so far from the origin that rounding may have bent its faces. "
            "Move it to the origin and export it again."
        )
