import logging
from contextlib import suppress
from zipfile import ZIP_BZIP2

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from mahjong_dice import limits
from mahjong_dice.errors import InputError
from mahjong_dice.workshop.physics.meshes import read_mesh
from tests.support.meshes import encoded, model_3mf, object_3mf, packed_3mf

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
FORMATS = ["stl", "stl_ascii", "obj", "3mf"]


@pytest.fixture
def read(tmp_path, capfd, caplog):
    def read(mesh, kind="stl", **options):
        path = tmp_path / f"die.{kind[:3].upper()}"
        path.write_bytes(mesh if isinstance(mesh, bytes) else encoded(mesh, kind))
        caplog.clear()
        solid, read.remarks = read_mesh(path, **options)
        return solid

    caplog.set_level(logging.DEBUG, "trimesh")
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
    assert "taken as hollows (1 here)" in read.remarks[0]


def test_pieces_that_touch_are_one_solid(read):
    half = CUBE * (1, 1, 0.5)
    assert_cube(read(np.concatenate([half + np.array((0, 0, z)) for z in (-3, 3)])))


def test_pieces_that_meet_at_a_point_add_up_though_one_is_inside_out(read):
    both = [read(np.concatenate((CUBE, CUBE[:, ::winding] / 2 + 9))) for winding in (1, -1)]
    assert sorted(both[1].heights) == pytest.approx(sorted(both[0].heights))


def test_an_obj_opens_no_other_file(read, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(trimesh.resolvers.FilePathResolver, "get", lambda *name: asked.append(name))
    (tmp_path / "red.mtl").write_text("newmtl red")
    assert_cube(read(b"mtllib red.mtl\nusemtl red\n" + encoded(CUBE, "obj"), "obj"))
    assert not asked


def test_obj_with_quads_objects_materials_and_relative_indices(read):
    lines = ["mtllib absent.mtl", "vt 0 0", "vn 0 0 1"]
    for quad in QUADS:
        lines += ["o side", "usemtl red", *("v\t{} {} {} 1 0 0".format(*CORNERS[i]) for i in quad)]
        lines += ["f -4/1/1 -3/1/1 \\", "-2/1/1 -1/1/1  # 骰子"]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert_cube(read("\r\n".join(lines).encode(encoding), "obj"))


@pytest.mark.parametrize("more", ["l 9 10", "l -2 -1", "p 9 10", "curv 0 1 9 10", ""])
@pytest.mark.parametrize("as_hull", [False, True])
def test_what_follows_the_faces_of_an_obj_is_left_out(read, more, as_hull):
    lines = ["v {} {} {}".format(*corner) for corner in CORNERS]
    lines += ["f {} {} {} {}".format(*np.add(quad, 1)) for quad in QUADS]
    lines += ["o Curve", "v 0 0 0", "v 50 50 50", more]
    assert_cube(read("\n".join(lines).encode(), "obj", as_hull=as_hull))
    # Vertices that nothing uses may be the start of a piece that was cut off.
    assert "no face uses are left out" in read.remarks[0]


def test_an_ascii_stl_with_keywords_in_its_names(read):
    halves = [encoded(half, "stl_ascii").splitlines()[1:-1] for half in (DENTED[:5], DENTED[5:])]
    name = b"my solid vertex normal"
    lines = [line for half in halves for line in (b"solid " + name, *half, b"endsolid " + name)]
    assert_cube(read(b"\r\n".join(lines).upper()), DENTED_DROP)


@pytest.mark.parametrize(
    ("unit", "mm"),
    [("micron", 1e-3), ("centimeter", 10), ("inch", 25.4), ("foot", 304.8), ("meter", 1000)],
)
def test_3mf_units(read, unit, mm):
    model = model_3mf(object_3mf(1, DENTED / mm), unit=unit)
    assert_cube(read(packed_3mf(model), "3mf"), DENTED_DROP)


def test_3mf_components_are_placed_and_mirrored_and_may_lie_in_another_part(read):
    half = model_3mf(object_3mf(1, CUBE * (0.5, 1, 0.5)) + object_3mf(2, CUBE * 9), build="")
    components = "".join(
        f'<component p:path="/3D/Objects/half.model" objectid="1" transform="{matrix}"/>'
        for matrix in ("1 0 0 0 1 0 0 0 1 0 0 3", "1 0 0 0 1 0 0 0 -1 0 0 -3")
    )
    whole = model_3mf(
        f'<object id="1"><components>{components}</components></object>',
        '<item objectid="1" transform="0 2 0 -1 0 0 0 0 1 120 120 6"/>',
    )
    assert_cube(read(packed_3mf(whole, {"3D/Objects/half.model": half}), "3mf"))


def doubling(first, last):
    return "".join(
        f'<object id="{n}"><components>{f"<component objectid={str(n + 1)!r}/>" * 2}'
        "</components></object>"
        for n in range(first, last)
    )


@pytest.mark.parametrize(
    ("objects", "build", "message"),
    [
        (doubling(1, 60) + object_3mf(60, CUBE), '<item objectid="1"/>', "limit of 200 pieces"),
        (doubling(1, 2) + doubling(2, 3).replace("3", "1"), '<item objectid="1"/>', "damaged"),
        (object_3mf(1, CUBE), '<item objectid="1"/><item objectid="7"/>', "damaged"),
        (object_3mf(1, CUBE), '<item objectid="1" partnumber="a"/>' * 2, "Some of its pieces"),
        (object_3mf(1, CUBE).replace('v1="0"', 'v1="-1"'), '<item objectid="1"/>', "damaged"),
        (object_3mf(1, CUBE), "", "empty"),
    ],
    ids=["multiplying", "circular", "missing", "dropped", "negative", "unbuilt"],
)
def test_bad_3mf_models(read, objects, build, message):
    with pytest.raises(InputError, match=message):
        read(packed_3mf(model_3mf(objects, build)), "3mf")


def test_only_the_models_of_a_3mf_are_unpacked_and_only_so_far(read, monkeypatch):
    monkeypatch.setattr(limits, "MESH_UNPACKED_BYTES", 5000)
    model = model_3mf(object_3mf(1, CUBE))
    assert_cube(read(packed_3mf(model, {"Metadata/plate.gcode": " " * 9000}), "3mf"))
    with pytest.raises(InputError, match="limit of 5,000 bytes"):
        read(packed_3mf(model + " " * 5000), "3mf")
    with pytest.raises(InputError, match="cannot be read as 3MF"):
        read(packed_3mf(model, packing=ZIP_BZIP2), "3mf")


@pytest.mark.parametrize("name", ["world", "1", "body"])
def test_the_names_in_a_3mf_lose_no_piece(read, name):
    objects = object_3mf(1, CUBE) + object_3mf(2, CUBE / 3 + (0, 0, 3))
    named = objects.replace("<object ", f'<object name="{name}" ')
    data = packed_3mf(model_3mf(named, '<item objectid="1"/><item objectid="2"/>'))
    assert_cube(read(data, "3mf"), 64 * 3 / (1728 - 64))


@pytest.mark.parametrize("kind", ["stl_ascii", "obj"])
def test_a_lost_line_is_refused_or_harmless(read, kind):
    lines = encoded(DENTED, kind).splitlines()
    for at in range(len(lines)):
        with suppress(InputError):
            assert_cube(read(b"\n".join(lines[:at] + lines[at + 1 :]), kind), DENTED_DROP)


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
        (bytes(84), "stl", "empty"),
        (b"a shopping list", "stl", "cannot be read as STL"),
        (b"a shopping list", "obj", "cannot be read as OBJ"),
        (b"ply", "ply", "must be an .stl, .obj or .3mf"),
        (b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", "obj", "cannot be read"),
        (b"a shopping list", "3mf", "cannot be read as 3MF"),
        (b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3", "obj", "not a number"),
        (CUBE * (1, 1, 0), "stl", "flat"),
        (CUBE * 1e12, "stl", "is over"),
        (CUBE * 1e-9, "stl", "across"),
        ((CUBE + 0.37) @ TURN + 1e6, "stl", "far from the origin"),
        (np.concatenate((CUBE, CUBE + 3)), "stl", "overlap"),
        (np.concatenate((CUBE, CUBE + np.array((14, 9, 0)))), "stl", "lie apart"),
        (np.concatenate((CUBE, CUBE + np.array((14, 0, 0)))) @ TURN, "stl", "lie apart"),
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
