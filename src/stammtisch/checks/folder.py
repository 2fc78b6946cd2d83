"""Read a kit from disk without trusting it: nothing outside its folder, and nothing past the limits."""

import io
import json
from pathlib import Path, PureWindowsPath

import numpy as np
from pydantic import ValidationError
from trimesh.exchange.stl import load_stl

from stammtisch.core.assembly import MAX_LENGTH
from stammtisch.core.errors import InputError, Problem, refuse
from stammtisch.core.kitfolder import JOURNAL_FILE, MANIFEST_FILE, MAX_MANIFEST_BYTES
from stammtisch.core.manifest import KIT_FORMAT, Manifest
from stammtisch.core.mesh import STL_HEADER_BYTES, STL_TRIANGLE, Mesh
from stammtisch.core.names import quote
from stammtisch.core.textfile import decode, read_limited
from stammtisch.core.values import format_objection

MAX_STL_BYTES = 50 * 1024 * 1024
MAX_KIT_BYTES = 4 * MAX_STL_BYTES
_AGAIN = "Build the kit again."


def read_manifest(folder: Path) -> Manifest:
    if (folder / JOURNAL_FILE).exists():
        raise InputError(f"The last build of {folder} was cut short, so its files may be mixed. {_AGAIN}")
    if not (folder / MANIFEST_FILE).exists():
        raise InputError(
            f"{folder} holds no {MANIFEST_FILE}. Name a kit's own folder, such as output/schocken."
        )
    path = _inside(folder, MANIFEST_FILE)
    text = decode(read_limited(path, MAX_MANIFEST_BYTES), str(path))
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged or cut short: {error}. {_AGAIN}") from None
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError(f"{path} was not written by Stammtisch. Name a kit's own folder.")
    if objection := format_objection(stored["format"], KIT_FORMAT):
        raise InputError(f"{path}: format {quote(stored['format'])} {objection}")
    try:
        # Stored verdicts are not even read.
        return Manifest.model_validate(stored | {"format": KIT_FORMAT, "checks": []})
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the kit"
        raise InputError(f"{path} is damaged: {quote(where)}: {first['msg']}. {_AGAIN}") from None


def read_meshes(folder: Path, manifest: Manifest) -> dict[str, Mesh]:
    """Each part's mesh as it is on disk. All files that cannot be read are reported at once."""
    meshes, total = {}, 0
    problems: list[Problem] = []
    for part in manifest.parts:
        try:
            data = read_limited(_inside(folder, part.stl), MAX_STL_BYTES)
            total += len(data)
            if total > MAX_KIT_BYTES:
                break
            meshes[part.name] = _parse_stl(data, folder / part.stl)
        except InputError as error:
            problems += error.problems
    if total > MAX_KIT_BYTES:
        raise InputError(
            f"The meshes of {folder} exceed the limit of {MAX_KIT_BYTES >> 20} MiB. Export them coarser."
        )
    refuse(problems)
    return meshes


def _inside(folder: Path, name: str) -> Path:
    """The file's path, unless its name or a link leads out of the folder."""
    try:
        stays = not PureWindowsPath(name).anchor and (folder / name).resolve().is_relative_to(
            folder.resolve()
        )
    except (OSError, ValueError, RuntimeError):
        stays = False
    if not stays:
        raise InputError(
            f"{quote(name)} lies outside the kit's folder {folder} and is not read. Put the file inside."
        )
    return folder / name


def _parse_stl(data: bytes, path: Path) -> Mesh:
    start = STL_HEADER_BYTES + 4
    count = int.from_bytes(data[STL_HEADER_BYTES:start], "little")
    triangles = np.empty((0, 3, 3))
    if len(data) == start + count * STL_TRIANGLE.itemsize:
        triangles = np.frombuffer(data, STL_TRIANGLE, offset=start)["corners"]
    elif data.lstrip()[:5].lower() == b"solid" and b"endsolid" in data[-1024:].lower():
        try:
            loaded = load_stl(io.BytesIO(data.decode("ascii", "ignore").encode()))
            bodies = loaded["geometry"].values() if "geometry" in loaded else [loaded]
            triangles = np.concatenate([body["vertices"][body["faces"]] for body in bodies])
        except (ValueError, KeyError):
            pass
    if len(triangles) and (np.abs(triangles) <= MAX_LENGTH).all():
        mesh = Mesh.from_triangles(triangles)
        if len(mesh.faces):
            return mesh
    raise InputError(
        f"{path} is cut short, empty or not an STL file in millimetres. Export it again, or rebuild the kit."
    )
