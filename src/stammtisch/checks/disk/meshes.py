"""The meshes of a kit on disk, within the limits on their size."""

import os
from pathlib import Path

from stammtisch.base.errors import InputError, Problem, refuse
from stammtisch.base.mesh import Mesh
from stammtisch.base.messages import Message
from stammtisch.base.reading import read_limited
from stammtisch.checks.disk.stl import parse_stl
from stammtisch.checks.measuring import effort
from stammtisch.kit.folder.files import digest
from stammtisch.kit.folder.reading import path_inside
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import MAX_LENGTH

MAX_STL_BYTES = 50 * 1024 * 1024
MAX_KIT_BYTES = 4 * MAX_STL_BYTES


def read_meshes(folder: Path, manifest: Manifest) -> tuple[dict[str, Mesh], frozenset[str]]:
    """Each part's mesh as it is on disk, and which were edited. All faulty files are reported at once."""
    files: dict[str, bytes] = {}
    problems: list[Problem] = []
    for part in manifest.parts:
        try:
            files[part.name] = read_limited(path_inside(folder, part.stl), MAX_STL_BYTES)
        except InputError as error:
            problems += error.problems
        if sum(map(len, files.values())) > MAX_KIT_BYTES:
            raise InputError(Message("folder.meshes_too_large", folder=folder, mib=MAX_KIT_BYTES >> 20))
    effort.allow_for(sum(map(len, set(files.values()))))
    effort.spend(points=sum(map(len, files.values())))
    meshes, edited = {}, set()
    for name, data in files.items():
        file = manifest.part(name).stl
        if mesh := parse_stl(data):
            meshes[name] = mesh
        else:
            problems.append(Problem(Message("folder.not_an_stl", path=folder / file, length=MAX_LENGTH)))
        if digest(data) != manifest.files.get(file):
            edited.add(name)
    refuse(problems)
    return meshes, frozenset(edited)


def read_optional(folder: Path, name: str) -> bytes | None:
    """A file that a kit can do without."""
    path = path_inside(folder, name)
    if not os.path.lexists(path):
        return None
    data = read_limited(path, MAX_STL_BYTES)
    effort.spend(points=len(data))
    return data
