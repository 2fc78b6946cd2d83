"""Read an STL or a 3MF file within limits, and find its threads."""

import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from stammtisch.base import frames
from stammtisch.base.errors import BadValueError, InputError
from stammtisch.base.files import Attachment, read_limited
from stammtisch.base.messages import Message
from stammtisch.base.sizes import MAX_LENGTH, show_size
from stammtisch.joints.screw.finding.search import find_threads
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.measuring.mesh_files import parse_stl, triangles_in_binary_stl
from stammtisch.measuring.meshes import Mesh, make_mesh, weld
from stammtisch.measuring.repair import facing_outwards
from stammtisch.measuring.threemf_files import ThreeMF
from stammtisch.pipeline.threads.limits import MAX_MESH_BYTES, MAX_THREADS, MAX_TRIANGLES

_ZIP = b"PK\x03\x04"
# A part that is smaller than this was probably saved in inches or metres.
_SUSPICIOUSLY_SMALL = 3.0


@dataclass(frozen=True, eq=False)
class ThreadedFile:
    """A file's mesh and its threads: the posts and then the nuts, each from left to right."""

    name: str
    mesh: Mesh
    threads: tuple[Thread, ...]


def open_file(path: Path) -> Attachment:
    """Return a file's bytes. Raises InputError, without reading it, if it is too large."""
    if not os.path.isfile(path):  # noqa: PTH113 (It does not raise for a name that is too long.)
        raise InputError(Message("meshes.missing", file=path))
    return Attachment(str(path), read_limited(path, MAX_MESH_BYTES), path)


def read_threads(file: Attachment) -> ThreadedFile:
    """Measure the threads of a file. Raises InputError if it is no mesh, is too large, or has no thread."""
    try:
        mesh = facing_outwards(_read_3mf(file.data) if file.data.startswith(_ZIP) else _read_stl(file.data))
    except BadValueError as error:
        raise InputError(Message("meshes.refused", file=file.name, cause=error.detail)) from None
    threads = list(islice(find_threads(mesh), MAX_THREADS + 1))
    if len(threads) > MAX_THREADS:
        raise InputError(Message("threads.too_many", file=file.name, most=MAX_THREADS))
    if not threads:
        is_tiny = mesh.extents.max() < _SUSPICIOUSLY_SMALL
        size = show_size(tuple(mesh.extents.tolist()))
        raise InputError(Message("threads.tiny" if is_tiny else "threads.none", file=file.name, size=size))
    threads.sort(key=lambda each: (each.internal, *np.round(each.origin)))
    return ThreadedFile(file.name, mesh, tuple(threads))


def _read_stl(data: bytes) -> Mesh:
    _check_count(triangles_in_binary_stl(data))
    if (mesh := parse_stl(data)) is None:
        raise BadValueError(Message("meshes.damaged"))
    return mesh


def _read_3mf(data: bytes) -> Mesh:
    """Return all that stands on a 3MF's plate as one mesh, in which objects that touch stay apart."""
    model = ThreeMF(data, MAX_MESH_BYTES)
    if model.has_helper_shapes:
        raise BadValueError(Message("meshes.helper_shapes"))
    placed = list(model.placed_meshes())
    _check_count(sum(len(mesh.faces) for mesh, _ in placed))
    vertices, faces = np.empty((0, 3)), np.empty((0, 3), np.int64)
    for mesh, matrix in placed:
        with np.errstate(all="ignore"):
            triangles = frames.apply(matrix, mesh.triangles)
        if not (np.abs(triangles) <= MAX_LENGTH).all():
            raise BadValueError(Message("meshes.damaged"))
        is_mirrored = np.linalg.det(matrix) < 0
        welded = weld(triangles[:, ::-1] if is_mirrored else triangles)
        faces, vertices = (
            np.vstack([faces, welded.faces + len(vertices)]),
            np.vstack([vertices, welded.vertices]),
        )
    if not len(faces):
        raise BadValueError(Message("meshes.no_model"))
    return make_mesh(vertices, faces)


def _check_count(triangles: int) -> None:
    if triangles > MAX_TRIANGLES:
        raise BadValueError(Message("meshes.too_many_triangles", count=triangles, most=MAX_TRIANGLES))
