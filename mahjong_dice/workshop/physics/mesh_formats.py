"""STL and OBJ to triangles. trimesh reads them, after checks for what it would let pass."""

import re
from io import BytesIO, StringIO
from typing import Any

import numpy as np
from charset_normalizer import from_bytes
from trimesh.exchange.obj import load_obj
from trimesh.exchange.stl import load_stl_ascii, load_stl_binary

from mahjong_dice import limits
from mahjong_dice.errors import InputError, quote
from mahjong_dice.workshop.physics.solid import Floats, Indices

_STL_HEADER_BYTES, _STL_TRIANGLE_BYTES = 84, 50
_CUT_SHORT = "It is cut short, or is not an {} file. Export it again."
_EMPTY = "It has no faces: it is empty, cut short or not a mesh."


def read_stl(data: bytes) -> tuple[Floats, Indices]:
    count = int.from_bytes(data[80:_STL_HEADER_BYTES], "little")
    size = _STL_HEADER_BYTES + count * _STL_TRIANGLE_BYTES
    if len(data) >= size and not data[size:].strip(b"\0\r\n\x1a "):  # some programs pad the end
        _check_count(count)
        return _arrays(load_stl_binary(BytesIO(data[:size])))
    lines = [words for line in _text(data).lower().splitlines() if (words := line.split())]
    if not lines or not lines[-1][0].startswith("endsolid"):
        raise InputError(_CUT_SHORT.format("STL"))
    corners = [words for words in lines if words[0] == "vertex"]
    count = sum(words[0] == "facet" for words in lines)
    _check_count(count)
    if len(corners) != 3 * count or any(len(words) != 4 for words in corners):
        raise InputError("Each facet needs three vertices of three numbers. Export it again.")
    # Without their names, which trimesh would search for keywords, the solids read as one.
    plain = "\n".join(("solid", *map(" ".join, corners), "endsolid"))
    return _arrays(load_stl_ascii(BytesIO(plain.encode())))


def read_obj(data: bytes) -> tuple[Floats, Indices]:
    """trimesh sees only vertices and triangles, so it has no other file to open."""
    vertices: list[str] = []
    faces: list[str] = []
    last = ""
    for line in re.sub(r"\\\r?\n", " ", _text(data)).splitlines():
        keyword, *words = line.partition("#")[0].split() or [""]
        if keyword not in ("v", "f"):
            continue
        if len(words) < 3:
            raise InputError(f"The line {quote(line)} is cut short. Export it again.")
        last = keyword
        if keyword == "v":
            vertices.append("v " + " ".join(words[:3]))
            continue
        _check_count(len(faces) + len(words) - 2)
        numbers = [int(word.partition("/")[0]) for word in words]
        # Negative numbers count back from this line; trimesh would count from the file's end.
        first, *rest = (n + len(vertices) + 1 if n < 0 else n for n in numbers)
        if min(first, *rest) < 1:
            raise InputError(f"The face {quote(line)} names a vertex that is not there.")
        faces.extend(f"f {first} {rest[i - 1]} {rest[i]}" for i in range(1, len(rest)))
    _check_count(len(faces))
    if last == "v":
        raise InputError("It ends with vertices that have no faces, so it looks cut short.")
    plain = StringIO("\n".join((*vertices, *faces, "")))
    points, triangles = _arrays(load_obj(plain, skip_materials=True, maintain_order=True))
    if len(points) != len(vertices) or len(triangles) != len(faces):
        raise InputError(_CUT_SHORT.format("OBJ"))
    return points, triangles


def _text(data: bytes) -> str:
    return str(from_bytes(data).best() or "")


def _check_count(triangles: int) -> None:
    if not triangles:
        raise InputError(_EMPTY)
    if triangles > limits.MESH_TRIANGLES:
        raise InputError(
            f"It has more than the limit of {limits.MESH_TRIANGLES:,} triangles. Simplify the mesh."
        )


def _arrays(loaded: dict[str, Any]) -> tuple[Floats, Indices]:
    (mesh,) = loaded["geometry"].values() if "geometry" in loaded else [loaded]
    return np.asarray(mesh["vertices"], dtype=float), np.asarray(mesh["faces"], dtype=np.intp)
