from contextlib import suppress

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from mahjong_dice import limits
from mahjong_dice.errors import InputError
from mahjong_dice.workshop.physics.meshes import read_mesh

pytestmark = pytest.mark.filterwarnings("error")

CORNERS = [(x, y, z) for x in (-6, 6) for y in (-6, 6) for z in (-6, 6)]
QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
CUBE = np.array(CORNERS, float)[[t for a, b, c, d in QUADS for t in ((a, b, c), (a, c, d))]]
# A pyramid 3 deep, sunk into the top: 144 of the cube's 1728, with its centroid at z = 5.25.
DENTED = np.array(
    [
        *CUBE[:10],
        *([CORNERS[a], CORNERS[b], (0, 0, 3)] for a, b in ((1, 5), (5, 7), (7, 3), (3, 1))),
    ]
)
DENTED_DROP = 144 * 5.25 / (1728 - 144)
TURN = Rotation.from_rotvec((0.3, 1.1, -0.7)).as_matrix()
FORMATS = ["stl", "stl_ascii", "obj"]


def encoded(triangles, kind):
    faces = np.arange(3 * len(triangles)).reshape(-1, 3)
    data = trimesh.Trimesh(triangles.reshape(-1, 3), faces, process=False).export(file_type=kind)
    return data.encode() if isinstance(data, str) else data


@pytest.fixture
def read(tmp_path, capfd, caplog):
    def read(mesh, kind="stl", **options):
        path = tmp_path / f"die.{kind[:3].upper()}"
        path.write_bytes(mesh if isinstance(mesh, bytes) else encoded(mesh, kind))
        return read_mesh(path, **options)

    yield read
    assert capfd.readouterr() == ("", "")
    assert not caplog.get_records("call")


def assert_cube(solid, drop=0.0):
    assert sorted(solid.heights) == pytest.approx([6 - drop, 6, 6, 6, 6, 6 + drop], abs=2e-3)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("flipped", [slice(0), slice(None), slice(0, None, 2)])
def test_a_dent_counts_however_the_mesh_is_wound_and_placed(read, kind, flipped):
    mesh = DENTED @ TURN + 5000
    mesh[flipped] = mesh[flipped, ::-1]
    assert_cube(read(mesh, kind), DENTED_DROP)
    assert_cube(read(mesh, kind, as_hull=True))


def test_finer_triangles_change_nothing(read):
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(DENTED @ TURN)).subdivide().subdivide()
    assert_cube(read(mesh.triangles), DENTED_DROP)


@pytest.mark.parametrize("winding", [1, -1])
def test_a_cavity_counts(read, winding):
    cavity = CUBE[:, ::winding] / 3 + (0, 0, 3)
    assert_cube(read(np.concatenate((CUBE, cavity))), 64 * 3 / (1728 - 64))


def test_pieces_that_touch_are_one_solid(read):
    half = CUBE * (1, 1, 0.5)
    assert_cube(read(np.concatenate([half + np.array((0, 0, z)) for z in (-3, 3)])))


def test_obj_with_quads_objects_materials_and_relative_indices(read):
    lines = ["mtllib absent.mtl", "vt 0 0", "vn 0 0 1"]
    for quad in QUADS:
        lines += ["o side", "usemtl red", *("v\t{} {} {} 1 0 0".format(*CORNERS[i]) for i in quad)]
        lines += ["f -4/1/1 -3/1/1 \\", "-2/1/1 -1/1/1  # 骰子"]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert_cube(read("\r\n".join(lines).encode(encoding), "obj"))


def test_an_open_mesh_needs_the_hull_option(read):
    with pytest.raises(InputError, match=r"not closed.*hull=True"):
        read(CUBE[1:])
    assert_cube(read(CUBE[1:], as_hull=True))


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("as_hull", [False, True])
def test_a_cut_file_is_never_a_smaller_solid(read, kind, as_hull):
    data = encoded(CUBE, kind)
    for size in range(0, len(data), 17):
        with suppress(InputError):
            assert_cube(read(data[:size], kind, as_hull=as_hull))


@pytest.mark.parametrize(
    ("mesh", "kind", "message"),
    [
        (b"", "stl", "empty"),
        (bytes(84), "stl", "no faces"),
        (b"a shopping list", "stl", "not an STL"),
        (b"a shopping list", "obj", "no faces"),
        (b"ply", "ply", "must be an .stl or .obj"),
        (b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", "obj", "cannot be read"),
        (b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3", "obj", "not a number"),
        (CUBE * (1, 1, 0), "stl", "flat"),
        (CUBE * 1e12, "stl", "is over"),
        (CUBE * 1e-9, "stl", "across"),
        ((CUBE + 0.37) @ TURN + 1e6, "stl", "far from the origin"),
        (np.concatenate((CUBE, CUBE + 3)), "stl", "overlap"),
    ],
)
def test_bad_meshes(read, mesh, kind, message):
    with pytest.raises(InputError, match=rf"die\.{kind.upper()}: .*{message}"):
        read(mesh, kind)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("limit", ["MESH_BYTES", "MESH_TRIANGLES"])
def test_limits(read, monkeypatch, limit, kind):
    monkeypatch.setattr(limits, limit, 11)
    with pytest.raises(InputError, match="limit of 11"):
        read(CUBE, kind)


@given(
    st.sampled_from(FORMATS), st.integers(0, 900), st.integers(0, 9) | st.just(9999), st.binary()
)
def test_any_bytes_give_a_solid_or_an_input_error(read, kind, start, length, noise):
    data = encoded(DENTED, kind)
    for mesh in (noise, data[:start] + noise + data[start + length :]):
        with suppress(InputError):
            assert (read(mesh, kind).heights > 0).all()
