"""STL, OBJ and 3MF. trimesh reads them, once rid of what it would misread in silence."""

import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO, StringIO
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from charset_normalizer import from_bytes
from trimesh import Trimesh, load_mesh, load_scene

from mahjong_dice import limits
from mahjong_dice.errors import InputError

_STL_HEADER_BYTES, _STL_TRIANGLE_BYTES = 84, 50
_OTHER_PART = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"


def read_stl(data: bytes) -> Trimesh:
    count = int.from_bytes(data[80:_STL_HEADER_BYTES], "little")
    size = _STL_HEADER_BYTES + count * _STL_TRIANGLE_BYTES
    if len(data) >= size and not data[size:].strip(b"\0\r\n\x1a "):  # some programs pad the end
        return load_mesh(BytesIO(data[:size]), "stl", process=False)
    # Without their names, which trimesh would search for keywords, the solids read as one.
    plain, keyword = ["solid"], ""
    for keyword, *words in _lines(data):
        if keyword == "vertex":
            plain.append("vertex {} {} {}".format(*words))
    if not keyword.startswith("endsolid"):
        raise ValueError("cut short, perhaps just after a closed piece")
    return load_mesh(StringIO("\n".join((*plain, "endsolid"))), "stl", process=False)


def read_obj(data: bytes) -> Trimesh:
    """trimesh sees only vertices and faces, so it has no other file to open."""
    vertices, faces, triangles = [], [], 0
    for keyword, *words in _lines(data):
        if keyword == "v":
            vertices.append("v {} {} {}".format(*words))
        if keyword == "f":
            numbers = [int(word.partition("/")[0]) for word in words]
            # Negative numbers count back from this line; trimesh would count from the file's end.
            numbers = [n + len(vertices) + 1 if n < 0 else n for n in numbers]
            faces.append("f " + " ".join(map(str, numbers)))
            triangles += max(len(numbers) - 2, 1)
            check_triangles(triangles)
    plain = StringIO("\n".join((*vertices, *faces)))
    return load_mesh(plain, "obj", process=False, maintain_order=True)


def read_3mf(data: bytes) -> Trimesh:
    parts = _unpacked(data)
    pieces = _count_pieces(parts)
    if pieces > limits.MESH_SHELLS:
        raise InputError(f"It places more than the limit of {limits.MESH_SHELLS} pieces.")
    checked = BytesIO()
    with ZipFile(checked, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    scene = load_scene(checked, "3mf", process=False, postprocess=False)
    placed = [scene.geometry[scene.graph[node][1]] for node in scene.graph.nodes_geometry]
    if len(placed) != pieces:
        raise InputError("Some of its pieces cannot be read. Export it as STL.")
    check_triangles(sum(len(piece.faces) for piece in placed))
    mesh: Trimesh = scene.to_mesh()
    return mesh.convert_units("millimeter")


def check_triangles(count: int) -> None:
    if count > limits.MESH_TRIANGLES:
        raise InputError(
            f"It has more than the limit of {limits.MESH_TRIANGLES:,} triangles. Simplify the mesh."
        )


def _lines(data: bytes) -> Iterator[list[str]]:
    """The words of each line that has any, in whatever encoding."""
    text = re.sub(r"\\\r?\n", " ", str(from_bytes(data).best() or ""))
    for line in text.lower().splitlines():
        if words := line.partition("#")[0].split():
            yield words


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The parts of a 3MF that hold its shape. trimesh would unpack all, with no useful limit."""
    parts, room = {}, limits.MESH_UNPACKED_BYTES
    with ZipFile(BytesIO(data)) as archive:
        for entry in archive.infolist():
            if entry.filename.lower().endswith((".model", ".rels")):
                if entry.compress_type > ZIP_DEFLATED:
                    raise ValueError("3MF allows only deflate, and no other can stop part way")
                room -= entry.file_size
                if room < 0:
                    most = limits.MESH_UNPACKED_BYTES
                    raise InputError(f"It unpacks to more than the limit of {most:,} bytes.")
                parts[entry.filename.lower()] = archive.open(entry).read(entry.file_size)
    # Each tag takes much memory, and a triangle needs its own and at most three vertices'.
    check_triangles(sum(part.count(b"<") for part in parts.values()) // 4)
    return parts


def _count_pieces(parts: dict[str, bytes]) -> int:
    """How many meshes a 3MF builds. Components of components multiply, and trimesh drops some."""
    within, built = {}, []
    for name, part in parts.items():
        model = ElementTree.fromstring(part)
        built += _references(name, model, "item")
        for thing in model.iterfind(".//{*}object"):
            within[name, thing.attrib["id"]] = _references(name, thing, "component")

    @cache
    def count(key: tuple[str, str]) -> int:
        return sum(map(count, within[key])) or 1

    return sum(map(count, built))


def _references(part: str, parent: ElementTree.Element, tag: str) -> list[tuple[str, str]]:
    return [
        (found.get(_OTHER_PART, part).strip("/").lower(), found.attrib["objectid"])
        for found in parent.iterfind(".//{*}" + tag)
    ]
