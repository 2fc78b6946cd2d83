"""STL files as real programs write them."""

import re

import numpy as np

from stammtisch.base.errors import InputError
from stammtisch.base.frames import Array
from stammtisch.base.mesh import STL_HEADER_BYTES, STL_TRIANGLE, Mesh
from stammtisch.base.reading import decode
from stammtisch.kit.records import MAX_LENGTH

_FIRST_TRIANGLE = STL_HEADER_BYTES + 4
_VERTEX = re.compile(r"vertex((?:\s+[-+.\d]\S*){3})")
_NO_TRIANGLES = np.empty((0, 3, 3))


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
