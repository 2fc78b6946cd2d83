"""Read the shapes of a 3MF file.

trimesh's reader follows nested components without a limit, and needs networkx, which slows every start.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

import numpy as np

from stammtisch.base import frames
from stammtisch.base.errors import BadValueError
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.base.zip_files import unzipped
from stammtisch.measuring import budget
from stammtisch.measuring.meshes import Mesh, make_mesh

_BYTES_PER_STEP = 1500
_MOST_OBJECTS, _DEEPEST_NESTING = 2000, 20
_LARGEST_IN_A_TRANSFORM = 1e9
_MILLIMETRES = {
    "micron": 0.001,
    "millimeter": 1,
    "centimeter": 10,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1000,
}
_OTHER_FILE = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"
# PrusaSlicer, Bambu Studio and OrcaSlicer store these as meshes, and only their settings say what they are.
_NOT_PRINTED = re.compile(
    rb'value="(NegativeVolume|ParameterModifier|Support(Enforcer|Blocker))"|subtype="(negative|modifier|support)_'
)
_ARCHIVE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_CONTENT_ERRORS = (ElementTree.ParseError, LookupError, ValueError, OverflowError)


class ThreeMF:
    """The objects of a 3MF file. Raises BadValueError if it is damaged, or unpacks to over `most_bytes`."""

    def __init__(self, data: bytes, most_bytes: int) -> None:
        budget.spend(points=len(data))
        try:
            self._read(_unpack(data, most_bytes))
        except BadValueError:
            raise
        except (*_ARCHIVE_ERRORS, *_CONTENT_ERRORS):
            raise BadValueError(Message("meshes.damaged")) from None

    def _read(self, members: dict[str, bytes]) -> None:
        self.has_helper_shapes = any(
            _NOT_PRINTED.search(text) for name, text in members.items() if name.endswith(".config")
        )
        models = {
            name: ElementTree.fromstring(text) for name, text in members.items() if name.endswith(".model")
        }
        self.meshes: dict[tuple[str, str], Mesh] = {}
        self._components: dict[tuple[str, str], list[tuple[tuple[str, str], Array]]] = {}
        self._items: list[tuple[tuple[str, str], Array]] = []
        for name, model in models.items():
            for element in model.iterfind("{*}resources/{*}object"):
                key = name, element.attrib["id"]
                self._components[key] = [
                    _reference(each, name) for each in element.iterfind("{*}components/*")
                ]
                if element.find("{*}mesh/{*}triangles/*") is not None:
                    self.meshes[key] = _parse_mesh(element)
            to_millimetres = np.diag([*3 * [_MILLIMETRES[model.get("unit", "millimeter")]], 1])
            for key, matrix in (_reference(each, name) for each in model.iterfind("{*}build/{*}item")):
                self._items.append((key, to_millimetres @ matrix))

    def placed_meshes(self) -> Iterator[tuple[Mesh, Array]]:
        """Yield each mesh on the plate, with the matrix that puts it there in millimetres."""
        level, count = self._items, 0
        for _ in range(_DEEPEST_NESTING):
            yield from ((self.meshes[key], matrix) for key, matrix in level if key in self.meshes)
            count += len(level)
            if count + sum(len(self._components.get(key, ())) for key, _ in level) > _MOST_OBJECTS:
                break
            level = [
                (part, outer @ inner) for key, outer in level for part, inner in self._components.get(key, ())
            ]
            if not level:
                return
        raise BadValueError(Message("meshes.too_many_objects", most=_MOST_OBJECTS))


def _unpack(data: bytes, most_bytes: int) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = [
            each for each in archive.infolist() if each.filename.lower().endswith((".model", ".config"))
        ]
        size = sum(entry.file_size for entry in entries)
        if size > most_bytes:
            raise BadValueError(Message("meshes.unpacks_too_large", mib=most_bytes >> 20))
        budget.spend(steps=len(archive.infolist()) + size / _BYTES_PER_STEP)
        return {each.filename.lower(): unzipped(archive, each) for each in entries}


def _reference(element: ElementTree.Element, file: str) -> tuple[tuple[str, str], Array]:
    """Return the file and id of the object that an item or a component places, and its matrix."""
    matrix = frames.move()
    if transform := element.get("transform"):
        matrix[:3] = np.array(transform.split(), np.float64).reshape(4, 3).T
    if not (np.abs(matrix) <= _LARGEST_IN_A_TRANSFORM).all():
        raise ValueError("a transform has a number that is not finite, or far too large")
    return (element.get(_OTHER_FILE, file).lstrip("/").lower(), element.attrib["objectid"]), matrix


def _parse_mesh(element: ElementTree.Element) -> Mesh:
    budget.spend()
    vertices = [each.attrib[key] for each in element.iterfind("{*}mesh/{*}vertices/*") for key in "xyz"]
    faces = [
        each.attrib[key] for each in element.iterfind("{*}mesh/{*}triangles/*") for key in ("v1", "v2", "v3")
    ]
    indices = np.array(faces, np.int64).reshape(-1, 3)
    if not 0 <= indices.min() <= indices.max() < len(vertices) // 3:
        raise IndexError("a triangle names a vertex that is not there")
    return make_mesh(np.array(vertices, np.float64).reshape(-1, 3), indices)
