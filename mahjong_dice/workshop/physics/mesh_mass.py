"""The centre of mass of what a mesh encloses. trimesh finds it, once each piece is known whole."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull, KDTree
from trimesh import Trimesh, unitize
from trimesh.geometry import faces_to_edges
from trimesh.graph import connected_component_labels
from trimesh.grouping import group_rows

from mahjong_dice import limits
from mahjong_dice.errors import InputError
from mahjong_dice.workshop.physics.solid import Floats, solid_angles

_WELD = 1e-6
"""Vertices this near, as a share of the mesh's width, are one vertex rounded in two ways."""
_PROBING_STEPS = 5_000_000
_OVERLAP = "The mesh has pieces that overlap"


def weigh(mesh: Trimesh) -> tuple[Floats, int]:
    """The centre of mass, and how many of the pieces are hollows."""
    pieces = _pieces(_closed(mesh))
    if _lie_apart(pieces, mesh.extents.max() / 100):
        raise InputError("The mesh has pieces that lie apart, like several dice")
    densities = _densities(pieces)
    masses = densities * [piece.volume for piece in pieces]
    centre = np.average([piece.center_mass for piece in pieces], axis=0, weights=masses)
    return centre, int((densities < 0).sum())


def _closed(mesh: Trimesh) -> Trimesh:
    """With every edge crossed as often one way as the other, even where pieces touch."""
    if not mesh.is_watertight:
        mesh = _welded(mesh)
    if not mesh.is_winding_consistent:
        _wind_alike(mesh)
    if np.bincount(mesh.edges_unique_inverse, np.sign(np.diff(mesh.edges))[:, 0]).any():
        raise InputError("The mesh is not closed, or has no clear inside")
    return mesh


def _wind_alike(mesh: Trimesh) -> None:
    """Turn over the fewer triangles of each surface. trimesh's own repair can take a minute."""
    one, other = group_rows(mesh.edges_sorted, require_count=2).T
    count, clash = len(mesh.faces), mesh.edges[one, 0] == mesh.edges[other, 0]
    # Triangle t is node t, and turned over it is node t + count. Linking the nodes that agree
    # leaves two components for each surface, one for each way that it could face.
    links = np.column_stack((one // 3, other // 3 + count * clash))
    sides = connected_component_labels(np.vstack((links, (links + count) % (2 * count))), 2 * count)
    front, back = sides.reshape(2, -1)
    votes = np.bincount(front, minlength=2 * count)
    turned = np.where(votes[front] == votes[back], front > back, votes[front] < votes[back])
    mesh.faces = np.where(turned[:, None], mesh.faces[:, ::-1], mesh.faces)


def _welded(mesh: Trimesh) -> Trimesh:
    # trimesh's own welding misses two near points that round to different cells.
    cells = np.round(mesh.vertices / (_WELD * mesh.extents.max()))
    cells, first, cell_of = np.unique(cells, axis=0, return_index=True, return_inverse=True)
    near = KDTree(cells).query_pairs(1, p=np.inf, output_type="ndarray")
    groups = connected_component_labels(near, len(cells))
    kept = first[np.unique(groups, return_index=True)[1]]
    faces = groups[cell_of.ravel()][mesh.faces]
    whole = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
    return Trimesh(mesh.vertices[kept], faces[whole], process=False)


def _pieces(mesh: Trimesh) -> list[Trimesh]:
    """The closed surfaces, each facing outwards. Those that share an edge are one."""
    sides = mesh.edges_unique_inverse.reshape(-1, 3)
    piece_of = connected_component_labels(faces_to_edges(sides), sides.size)[sides[:, 0]]
    if len(labels := np.unique(piece_of)) > limits.MESH_SHELLS:
        raise InputError(f"The mesh is in more than {limits.MESH_SHELLS} pieces")
    pieces = [Trimesh(mesh.vertices, mesh.faces[piece_of == at], process=False) for at in labels]
    for piece in pieces:
        piece.remove_unreferenced_vertices()
        if piece.volume < 0:
            piece.invert()
    if not (pieces := [piece for piece in pieces if piece.volume > 1e-9 * mesh.extents.prod()]):
        raise InputError("The mesh encloses nothing")
    return pieces


def _lie_apart(pieces: list[Trimesh], gap: float) -> bool:
    """Whether gaps split them, each along an axis or on the line between two centres."""
    centres = np.array([piece.center_mass for piece in pieces])
    reaches = []
    for piece, centre in zip(pieces, centres, strict=True):
        points = np.asarray(piece.vertices)
        reaches.append([(points @ towards).max() for towards in unitize(centres - centre)])
    low, high = np.array([piece.bounds for piece in pieces]).transpose(1, 0, 2)
    boxes = (low[:, None] < high + gap).all(axis=2)
    meet = boxes & boxes.T & (reaches + np.transpose(reaches) > -gap)
    return bool(connected_components(meet)[0] > 1)


def _densities(pieces: list[Trimesh]) -> Floats:
    """1 for a piece of material, and -1 for a hollow: one inside an odd number of others."""
    steps = len(pieces) * sum(len(piece.faces) for piece in pieces)
    probes = [_just_inside(piece, min(max(_PROBING_STEPS // steps, 2), 64)) for piece in pieces]
    densities = np.ones(len(pieces))
    for outer, piece in enumerate(pieces):
        low, high = piece.bounds
        for inner, points in enumerate(probes):
            boxed = points[((low < points) & (points < high)).all(axis=1)]
            # From inside, a surface fills the whole view; from outside, its two sides cancel.
            views = (solid_angles(piece.triangles - point).sum() for point in boxed)
            held = 0 if inner == outer else sum(view > 2 * np.pi for view in views)
            if 0 < held < len(points):
                raise InputError(_OVERLAP)
            if held:
                densities[inner] *= -1
    # A pip that stands just proud of its face can slip between the probes.
    material = [piece for piece, density in zip(pieces, densities, strict=True) if density > 0]
    if len(material) < len(pieces) and _hull_volume(pieces) > 1.00001 * _hull_volume(material):
        raise InputError(_OVERLAP)
    return densities


def _hull_volume(pieces: list[Trimesh]) -> float:
    return ConvexHull(np.concatenate([piece.vertices for piece in pieces])).volume if pieces else 0


def _just_inside(piece: Trimesh, count: int) -> Floats:
    """Points under some of the triangles, where a piece that only touches does not hold them."""
    some = np.flatnonzero(piece.area_faces > 0)[:: len(piece.faces) // count + 1]
    depths = 1e-3 * np.sqrt(piece.area_faces[some, None])
    return np.asarray(piece.triangles_center[some] - depths * piece.face_normals[some])
