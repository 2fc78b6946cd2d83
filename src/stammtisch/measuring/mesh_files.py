"""STL files as real programs write them."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self
from xml.etree import ElementTree

import numpy as np

from stammtisch.base.errors import InputError
from stammtisch.base.files import decode
from stammtisch.base.frames import Array
from stammtisch.folder.reading import MAX_STL_BYTES
from stammtisch.kit.records import MAX_LENGTH
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import STL_HEADER_BYTES, STL_TRIANGLE, Mesh

_FIRST_TRIANGLE = STL_HEADER_BYTES + 4
_VERTEX = re.compile(r"vertex((?:\s+[-+.\d]\S*){3})")
_NO_TRIANGLES = np.empty((0, 3, 3))


# Far finer than any edit, and coarser than what saving as text does to a mesh.
_SAME_AREA = 1e-4
_SAME_SURFACE = 0.0002
_BYTES_PER_STEP = 1500
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, OSError, RuntimeError)
_NONSENSE = (LookupError, ValueError, OverflowError)


def parse_stl(data: bytes) -> Mesh | None:
    """None, if it is cut short, empty or no STL."""
    triangles = _binary(data)
    if not len(triangles):
        triangles = _text(data)
    if not len(triangles) or not (np.abs(triangles) <= MAX_LENGTH).all():
        return None
    mesh = Mesh.from_triangles(triangles)
    return mesh if len(mesh.faces) else None


def _binary(data: bytes) -> Array:
    counted = int.from_bytes(data[STL_HEADER_BYTES:_FIRST_TRIANGLE], "little")
    present, spare_bytes = divmod(len(data) - _FIRST_TRIANGLE, STL_TRIANGLE.itemsize)
    # A program that streams its triangles may never come back to count them.
    if present > 0 and (counted == present or (counted == 0 and not spare_bytes)):
        return np.frombuffer(data, STL_TRIANGLE, present, _FIRST_TRIANGLE)["corners"]
    return _NO_TRIANGLES


def _text(data: bytes) -> Array:
    try:
        # Some programs write numbers as the user's language does.
        text = decode(data, "").text.strip().lower().replace(",", ".")
        if not text.startswith("solid") or "endsolid" not in text[-1024:]:
            return _NO_TRIANGLES
        numbers = " ".join(_VERTEX.findall(text)).split()
        return np.array(numbers, dtype=np.float64).reshape(text.count("endloop"), 3, 3)
    except (InputError, ValueError):
        return _NO_TRIANGLES


@dataclass(frozen=True)
class Fingerprint:
    """What stays of a mesh when it is moved or turned."""

    volume: float
    area: float

    @classmethod
    def of(cls, mesh: Mesh) -> Self:
        budget.spend(points=len(mesh.faces))
        heights = ((mesh.triangles[:, 0] - mesh.vertices.mean(axis=0)) * mesh.normals).sum(axis=1)
        return cls(float(heights @ mesh.areas) / 3, float(mesh.areas.sum()))

    def __add__(self, other: "Fingerprint") -> "Fingerprint":
        return Fingerprint(self.volume + other.volume, self.area + other.area)

    def is_among(self, others: Iterable["Fingerprint"]) -> bool:
        return any(
            math.isclose(self.area, other.area, rel_tol=_SAME_AREA)
            and abs(self.volume - other.volume) <= _SAME_SURFACE * self.area
            for other in others
        )


def fingerprints_in(data: bytes) -> list[Fingerprint]:
    """Nothing, if it is no 3MF file or unpacks past the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            models = [entry for entry in archive.infolist() if entry.filename.lower().endswith(".model")]
            size = sum(entry.file_size for entry in models)
            if size > MAX_STL_BYTES:
                return []
            budget.spend(steps=len(archive.infolist()) + size / _BYTES_PER_STEP)
            roots = [ElementTree.fromstring(archive.open(entry).read(entry.file_size)) for entry in models]
        meshes = [_mesh(element) for root in roots for element in root.iterfind(".//{*}mesh")]
        with np.errstate(all="ignore"):
            return [Fingerprint.of(mesh) for mesh in meshes if len(mesh.faces)]
    except (*_DAMAGE, *_NONSENSE):
        return []


def _mesh(element: ElementTree.Element) -> Mesh:
    budget.spend()
    vertices = [each.attrib[key] for each in element.iterfind("{*}vertices/*") for key in "xyz"]
    corners = [each.attrib[key] for each in element.iterfind("{*}triangles/*") for key in ("v1", "v2", "v3")]
    return Mesh(np.array(vertices, np.float64).reshape(-1, 3), np.array(corners, np.int64).reshape(-1, 3))
