"""Read and write STL files, and find out which shapes a 3MF file holds."""

import io
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Self

import numpy as np

from stammtisch.base.errors import BadValueError, InputError
from stammtisch.base.files import decode
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh, interned_mesh, weld
from stammtisch.measuring.threemf_files import ThreeMF

if TYPE_CHECKING:
    import trimesh
else:
    trimesh = LazyModule("trimesh")

MAX_STL_BYTES = 50 * 1024 * 1024
_TITLE_BYTES, _HEADER_BYTES, _TRIANGLE_BYTES = 80, 84, 50
_TITLE = b"Stammtisch, millimetres".ljust(_TITLE_BYTES)
# These tolerances are far finer than any edit, and coarser than the rounding of a mesh saved as text.
_AREA_TOLERANCE = 1e-4
_SURFACE_TOLERANCE = 0.0002


def stl_bytes(mesh: Mesh, title: bytes = _TITLE) -> bytes:
    """Return a binary STL. Its bytes stay the same from release to release, so a rebuild can compare them."""
    # trimesh takes the cross product of two other sides, which gives some zeros the other sign.
    a, b, c = mesh.triangles.transpose(1, 0, 2)
    crossed = np.cross(b - a, c - a)
    normals = crossed / np.linalg.norm(crossed, axis=1, keepdims=True).clip(1e-30)
    with_normals = SimpleNamespace(faces=mesh.faces, triangles=mesh.triangles, face_normals=normals)
    return title.ljust(_TITLE_BYTES) + bytes(trimesh.exchange.stl.export_stl(with_normals))[_TITLE_BYTES:]


def parse_stl(data: bytes) -> Mesh | None:
    """Parse a binary or a text STL. Return None if it is truncated, empty, too large in extent or no STL."""
    budget.spend(points=1.5 * len(data))
    try:
        loaded = trimesh.exchange.stl.load_stl(io.BytesIO(_normalise_binary(data) or _normalise_text(data)))
    except (InputError, ValueError):
        return None
    corners = [each["vertices"] for each in loaded.get("geometry", {"": loaded}).values()]
    if not corners or any(len(each) % 3 or not (np.abs(each) <= MAX_LENGTH).all() for each in corners):
        return None
    arrays = weld(np.concatenate(corners))
    return interned_mesh(arrays) if len(arrays.faces) else None


def triangles_in_binary_stl(data: bytes) -> int:
    """Return the true number of triangles in a binary STL, or 0 if it is not one."""
    counted = int.from_bytes(data[_TITLE_BYTES:_HEADER_BYTES], "little")
    present, spare_bytes = divmod(len(data) - _HEADER_BYTES, _TRIANGLE_BYTES)
    # A program that streams its triangles may never come back to count them.
    return max(present, 0) if counted == present or (counted == 0 and not spare_bytes) else 0


def _normalise_binary(data: bytes) -> bytes | None:
    """Return a binary STL with its true triangle count and no trailing bytes, or None if it is not one."""
    if not (count := triangles_in_binary_stl(data)):
        return None
    return (
        _TITLE + count.to_bytes(4, "little") + data[_HEADER_BYTES : _HEADER_BYTES + count * _TRIANGLE_BYTES]
    )


def _normalise_text(data: bytes) -> bytes:
    """Return a text STL as one solid in ASCII, with decimal points and a line for each corner."""
    text = decode(data, "").text.strip().lower().replace(",", ".")
    corners = re.findall(r"vertex(?:\s+[-+.\d]\S*){3}", text)
    is_complete = text.startswith("solid") and "endsolid" in text[-1024:]
    if not is_complete or len(corners) != 3 * text.count("endloop"):
        raise ValueError("it is no whole STL")
    return "\n".join(["solid", *(each.replace("\n", " ") for each in corners), "endsolid"]).encode("ascii")


@dataclass(frozen=True)
class Fingerprint:
    """A mesh's volume and area, which identify it however it is moved or turned."""

    volume: float
    area: float

    @classmethod
    def of(cls, mesh: Mesh) -> Self:
        budget.spend(points=5 * len(mesh.faces))
        return cls(float(mesh.volume), float(mesh.area))

    def __add__(self, other: "Fingerprint") -> "Fingerprint":
        return Fingerprint(self.volume + other.volume, self.area + other.area)

    def is_among(self, others: Iterable["Fingerprint"]) -> bool:
        return any(
            math.isclose(self.area, other.area, rel_tol=_AREA_TOLERANCE)
            and abs(self.volume - other.volume) <= _SURFACE_TOLERANCE * self.area
            for other in others
        )


def fingerprints_in_3mf(data: bytes) -> list[Fingerprint]:
    """Return a fingerprint of each mesh in a 3MF file, or none if it is invalid or unpacks past the limit."""
    try:
        meshes = ThreeMF(data, MAX_STL_BYTES).meshes.values()
    except BadValueError:
        return []
    with np.errstate(all="ignore"):
        return [Fingerprint.of(mesh) for mesh in meshes]
