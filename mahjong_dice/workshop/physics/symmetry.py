"""Point groups, and the test of whether a solid's symmetries make all its faces alike."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from mahjong_dice.workshop.physics.solid import Floats, Indices, Solid

TOLERANCE = 2e-4
"""As a share of the solid's radius: more than files' rounding, less than calipers can measure."""


def reflection(normal: ArrayLike) -> Floats:
    across = np.asarray(normal, dtype=float)
    matrix: Floats = np.eye(3) - 2 * np.outer(across, across) / (across @ across)
    return matrix


def point_group(generators: Iterable[Floats]) -> Floats:
    """Every product of `generators`, which must make a finite group. The identity comes first."""
    steps, group = list(generators), np.eye(3)[None]
    done = 0
    while done < len(group):
        for step in steps:
            product = step @ group[done]
            if np.abs(group - product).max(axis=(1, 2)).min() > 1e-9:
                group = np.concatenate((group, product[None]))
        done += 1
    return group


def is_isohedral(solid: Solid) -> bool:
    """Whether symmetries about the centre of mass carry one face to every other."""
    middles = solid.middles - solid.centre
    radius = np.linalg.norm(solid.vertices - solid.centre, axis=1).max()
    if np.ptp(solid.heights) > TOLERANCE * radius:
        return False
    # Normals are halved because rounding tilts a small face further than it moves it.
    faces = np.stack((solid.normals / 2, middles / radius), axis=1)
    tree = KDTree(faces.reshape(-1, 6))
    symmetries: list[list[int]] = []
    reached = {0}
    for target in range(len(faces)):
        if target in reached:
            continue
        symmetry = _symmetry_onto(target, solid.normals, faces, tree)
        if symmetry is None:
            return False
        symmetries.append(symmetry.tolist())
        # Products of symmetries are symmetries, so a few searches reach every face.
        growing = list(reached)
        for face in growing:
            new = {images[face] for images in symmetries} - reached
            reached |= new
            growing.extend(new)
    return True


def _symmetry_onto(target: int, normals: Floats, faces: Floats, tree: KDTree) -> Indices | None:
    """Where each face goes under a symmetry that takes face 0 to `target`, if there is one.

    The images of two faces fix a symmetry up to a reflection, so there are few to try.
    """
    cosines = normals @ normals[0]
    second = np.abs(cosines).argmin()
    start = _frame(normals[0], normals[second])
    alike = np.abs(normals @ normals[target] - cosines[second]) < 4 * TOLERANCE
    for image in np.flatnonzero(alike):
        for hand in (1, -1):
            motion = start @ (_frame(normals[target], normals[image]) * (1, 1, hand)).T
            for tried in (faces[:: len(faces) // 16 + 1], faces):  # a sample fails sooner
                gaps, images = tree.query((tried @ motion).reshape(-1, 6))
                if np.max(gaps) > 2 * TOLERANCE:
                    break
            else:
                return np.asarray(images, dtype=np.intp)
    return None


def _frame(first: Floats, second: Floats) -> Floats:
    across = np.cross(first, second)
    across /= np.linalg.norm(across)
    return np.column_stack((first, np.cross(across, first), across))
