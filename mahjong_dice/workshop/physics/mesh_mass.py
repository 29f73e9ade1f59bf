"""The centre of mass of what a mesh encloses, however its triangles are wound."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mahjong_dice import limits
from mahjong_dice.errors import InputError
from mahjong_dice.workshop.physics.solid import Floats, Indices

_WELD = 1e-6
"""Vertices this near, as a share of the mesh's width, are one vertex rounded in two ways."""
_PROBING_STEPS = 5_000_000


class NoCentreError(InputError):
    """The mesh has no clear inside, though it has a hull."""


def centre_of_mass(points: Floats, triangles: Indices) -> Floats:
    """`points` should lie about the origin, or rounding swamps the volumes."""
    triangles = _closed(points, triangles)
    triangles, shell_of = _wound_alike(triangles)
    if shell_of.max() >= limits.MESH_SHELLS:
        raise NoCentreError(f"The mesh is in more than {limits.MESH_SHELLS} pieces")
    corners = points[triangles]
    inside_out = (np.bincount(shell_of, np.linalg.det(corners)) < 0)[shell_of]
    corners[inside_out] = corners[inside_out, ::-1]
    volumes = np.linalg.det(corners) * _shell_signs(corners, shell_of)[shell_of]
    if volumes.sum() <= 1e-9 * np.ptp(points, axis=0).prod():
        raise NoCentreError("The mesh encloses nothing")
    centre: Floats = volumes @ corners.sum(axis=1) / 4 / volumes.sum()
    return centre


def _closed(points: Floats, triangles: Indices) -> Indices:
    """The triangles with shared vertices, as the file has them or else welded."""
    cell = _WELD * np.ptp(points, axis=0).max()
    same = np.arange(len(points))
    # Each grid is shifted, so that two near points fall in one cell of at least one of them.
    for shift in (None, 0, 0.25, 0.5, 0.75):
        if shift is not None:
            cells = np.floor(points / cell + shift).astype(np.int64)
            cells -= cells.min(axis=0)
            keys = cells @ (1, 1 << 21, 1 << 42)
            _, first, group = np.unique(keys, return_index=True, return_inverse=True)
            links = np.tile(np.arange(len(points)), 2), np.concatenate((same, first[group]))
            labels = _components(len(points), *links)
            same = np.unique(labels, return_index=True)[1][labels]
        joined = same[triangles]
        joined = joined[(joined != np.roll(joined, 1, axis=1)).all(axis=1)]
        loose = (np.unique(_edges(joined)[0], return_counts=True)[1] % 2).sum()
        if len(joined) and not loose:
            return np.asarray(joined, dtype=np.intp)
    raise NoCentreError(f"The mesh is not closed ({loose:,} edges are loose)")


def _edges(triangles: Indices) -> tuple[Indices, Indices]:
    """A key for each side of each triangle, and the direction it runs in: 1 or -1."""
    start, end = triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()
    return np.minimum(start, end) << 32 | np.maximum(start, end), np.sign(end - start)


def _components(count: int, first: Indices, second: Indices) -> Indices:
    graph = coo_array((np.ones(len(first)), (first, second)), shape=(count, count))
    return connected_components(graph.tocsr(), directed=False)[1].astype(np.intp)


def _wound_alike(triangles: Indices) -> tuple[Indices, Indices]:
    """The triangles, each wound like its neighbours, and the shell that each is part of."""
    keys, directions = _edges(triangles)
    _, edge_of, uses = np.unique(keys, return_inverse=True, return_counts=True)
    order, count = np.argsort(keys, kind="stable"), len(triangles)
    one, other = order[uses[edge_of[order]] == 2].reshape(-1, 2).T
    # Triangle t is node t, and turned over it is node t + count. Linking the nodes that agree
    # leaves two components for each surface: its inside and its outside.
    near, far = one // 3, other // 3 + count * (directions[one] == directions[other])
    links = (np.concatenate((nodes, (nodes + count) % (2 * count))) for nodes in (near, far))
    front, back = _components(2 * count, *links).reshape(2, -1)
    surface, turned = np.minimum(front, back), front > back
    # Where pieces touch, more than two triangles share an edge and only the file says which way
    # each faces, so every surface keeps the winding of most of its triangles.
    turned ^= (np.bincount(surface, np.where(turned, 1, -1)) > 0)[surface]
    wound = np.where(turned[:, None], triangles[:, ::-1], triangles)
    if np.bincount(edge_of, directions * np.repeat(np.where(turned, -1, 1), 3)).any():
        raise NoCentreError("The mesh has no clear inside and outside")
    shared = keys[order[1:]] == keys[order[:-1]]
    return wound, _components(count, order[1:][shared] // 3, order[:-1][shared] // 3)


def _shell_signs(corners: Floats, shell_of: Indices) -> Floats:
    """1 for a shell of material, and -1 for a cavity: one inside an odd number of others."""
    shells = [corners[shell_of == shell] for shell in range(shell_of.max() + 1)]
    each = int(np.clip(_PROBING_STEPS // (len(corners) * len(shells)), 2, 64))
    probes = [_just_inside(shell, each) for shell in shells]
    signs = np.ones(len(shells))
    for outer, shell in enumerate(shells):
        low, high = shell.min(axis=(0, 1)), shell.max(axis=(0, 1))
        for inner, points in enumerate(probes):
            boxed = points[((low < points) & (points < high)).all(axis=1)]
            held = 0 if inner == outer else sum(_encloses(shell, point) for point in boxed)
            if 0 < held < len(points):
                raise NoCentreError("The mesh has pieces that overlap")
            if held:
                signs[inner] *= -1
    return signs


def _just_inside(shell: Floats, count: int) -> Floats:
    """Points under some of the triangles, where a shell that only touches does not hold them."""
    a, b, c = shell[:: len(shell) // count + 1].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    real = lengths[:, 0] > 0
    points: Floats = (a + b + c)[real] / 3 - 1e-3 * normals[real] / np.sqrt(lengths[real])
    return points


def _encloses(shell: Floats, point: Floats) -> bool:
    """Whether the shell's solid angle from `point` is the whole sphere rather than nothing."""
    rays = (shell - point).transpose(1, 0, 2)
    (a, b, c), (la, lb, lc) = rays, np.linalg.norm(rays, axis=2)
    below = la * lb * lc + np.vecdot(a, b) * lc + np.vecdot(b, c) * la + np.vecdot(c, a) * lb
    return bool(np.arctan2(np.vecdot(a, np.cross(b, c)), below).sum() > np.pi)
