"""Which shapes a 3MF file holds, wherever a slicer has put them."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self
from xml.etree import ElementTree

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.checks.disk.meshes import MAX_STL_BYTES
from stammtisch.checks.measuring import effort

# Far finer than any edit, and coarser than what saving as text does to a mesh.
_SAME_AREA = 1e-4
_SAME_SURFACE = 0.0002
_BYTES_PER_STEP = 1500
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, OSError, RuntimeError)
_NONSENSE = (LookupError, ValueError, OverflowError)


@dataclass(frozen=True)
class Fingerprint:
    """What stays of a mesh when it is moved or turned."""

    volume: float
    area: float

    @classmethod
    def of(cls, mesh: Mesh) -> Self:
        effort.spend(points=len(mesh.faces))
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
            effort.spend(steps=len(archive.infolist()) + size / _BYTES_PER_STEP)
            roots = [ElementTree.fromstring(archive.open(entry).read(entry.file_size)) for entry in models]
        meshes = [_mesh(element) for root in roots for element in root.iterfind(".//{*}mesh")]
        with np.errstate(all="ignore"):
            return [Fingerprint.of(mesh) for mesh in meshes if len(mesh.faces)]
    except (*_DAMAGE, *_NONSENSE):
        return []


def _mesh(element: ElementTree.Element) -> Mesh:
    effort.spend()
    vertices = [each.attrib[key] for each in element.iterfind("{*}vertices/*") for key in "xyz"]
    corners = [each.attrib[key] for each in element.iterfind("{*}triangles/*") for key in ("v1", "v2", "v3")]
    return Mesh(np.array(vertices, np.float64).reshape(-1, 3), np.array(corners, np.int64).reshape(-1, 3))
