"""What the worker process does. Only plain data comes back from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import ImageColor

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.host import start_afresh
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.base.mesh import Mesh, without_inlays
from stammtisch.base.messages import Message
from stammtisch.checks.measuring.scene import Scene
from stammtisch.export.advice import shopping_list
from stammtisch.export.archive import zipped
from stammtisch.export.beds import on_beds
from stammtisch.export.pictures import Stage
from stammtisch.export.raster import RECESS_SHADE, Body
from stammtisch.kit.assembly import APART
from stammtisch.kit.folder.files import FORMATS, digest
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import Request
from stammtisch.studio.section import Section, section_of

# The ids of views. A pose that has a view of its own gives it its id.
ASSEMBLED, PLATES = "assembled", "plates"
_BED_GAP = 20.0
_BEDS_IN_A_ROW = 3


@dataclass(frozen=True)
class Piece:
    """One mesh of one colour in the 3D view. It moves with the copy `owner`."""

    owner: str
    shape: str
    colour: str
    matrix: Array


@dataclass(frozen=True)
class View:
    pieces: tuple[Piece, ...]
    bounds: Array
    pose: str | None = None
    has_joints: bool = False


@dataclass(frozen=True)
class Snapshot:
    """What the page shows. `shapes` are the view's STL files by digest, `parts` the printed ones."""

    manifest: Manifest
    views: Mapping[str, View]
    shapes: Mapping[str, bytes]
    parts: Mapping[str, bytes]
    section: Section | None
    shopping: tuple[Message, ...]
    plate_notices: tuple[Message, ...]


def archive(request: Request) -> bytes:
    """The files that `build` would write, in a folder of the kit's name."""
    start_afresh()
    files = files_of(make(request), set(FORMATS))
    return zipped({f"{request.name}/{path}": data for path, data in files.items()})


def snapshot(request: Request) -> Snapshot:
    start_afresh()
    built = make(request)
    manifest, stage = built.manifest, Stage(built.manifest, built.meshes)
    shapes: dict[str, bytes] = {}

    def view(bodies: Mapping[str, list[Body]], pose: str | None = None, has_joints: bool = False) -> View:
        pieces, corners = [], []
        for owner, body in ((owner, body) for owner, each in bodies.items() for body in each):
            corners.append(frames.apply(body.matrix, body.mesh.corners))
            for stl, name, colour in _coloured(body):
                shapes[name] = stl
                pieces.append(Piece(owner, name, colour, body.matrix))
        points = np.concatenate(corners)
        return View(tuple(pieces), np.array([points.min(axis=0), points.max(axis=0)]), pose, has_joints)

    posed_joints = list(dict.fromkeys(joint.pose for joint in manifest.joints))
    # A kit whose joints all work in poses of their own is shown in the first of them.
    first, *others = posed_joints or [None]
    views = {ASSEMBLED: view(stage.posed(first), first, bool(posed_joints))}
    if others and first is None:
        views[str(others[0])] = view(stage.posed(others[0]), others[0], has_joints=True)
    views[APART] = view(stage.posed(APART if APART in manifest.poses else None))
    views[PLATES] = view(dict(on_beds(stage, _bed_corners(manifest))))
    meshes = without_inlays(built.meshes)
    return Snapshot(
        manifest,
        views,
        shapes,
        {name: mesh.stl for name, mesh in meshes.items()},
        section_of(Scene(manifest, meshes)),
        tuple(shopping_list(manifest, request.plan.dice)),
        built.plate_notices,
    )


def _coloured(body: Body) -> Iterator[tuple[bytes, str, str]]:
    """The view casts no shadows, so sunk lettering is a darker mesh of its own."""
    if body.recessed is None or not body.recessed.any():
        yield *_stl(body.mesh, b""), body.colour
        return
    shaded = "#" + bytes(round(channel * RECESS_SHADE) for channel in ImageColor.getrgb(body.colour)).hex()
    yield *_stl(body.mesh, (~body.recessed).tobytes()), body.colour
    yield *_stl(body.mesh, body.recessed.tobytes()), shaded


@kept_with_mesh
def _stl(mesh: Mesh, chosen_faces: bytes) -> tuple[bytes, str]:
    stl = Mesh(mesh.vertices, mesh.faces[np.frombuffer(chosen_faces, bool)]).stl if chosen_faces else mesh.stl
    return stl, digest(stl)


def _bed_corners(manifest: Manifest) -> list[Array]:
    width, depth, _ = manifest.printer.bed
    places = (divmod(index, _BEDS_IN_A_ROW) for index in range(len(manifest.plates)))
    return [frames.move(column * (width + _BED_GAP), row * (depth + _BED_GAP)) for row, column in places]
