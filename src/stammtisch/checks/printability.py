"""Will a part print as it lies?"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Vector
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.base.memo import Memo
from stammtisch.checks.mesh import is_solid
from stammtisch.checks.overhangs import Overhangs, find_overhangs
from stammtisch.checks.walls import thinnest_wall
from stammtisch.joints.screw.printed_checks import check_flanks
from stammtisch.kit.findings import Finding, Report, fails, place
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.records import Zone
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_BRIDGE, MAX_OVERHANG_DEGREES, MESH_TOLERANCE

MIN_CONTACT = 25.0
MIN_CONTACT_SHARE = 0.1

_EXEMPT_KINDS = ("thread", "lettering")


class _Shape(NamedTuple):
    contact: float
    wall: float
    wall_place: Vector
    overhangs: Overhangs


def check_printability(
    part: PartEntry, mesh: Mesh, inlay: Mesh | None, manifest: Manifest, is_edited: bool, memo: Memo
) -> Iterator[Finding]:
    size = frames.triple(np.ptp(mesh.bounds, axis=0))
    room = -manifest.printer.excess(size, margin=0, radius=mesh.radius)
    yield Report("printability", part.name).at_least("bed room", room, 0, "mm", fails("too_large", size=size))
    exempt = tuple(zone for zone in part.zones if zone.kind in _EXEMPT_KINDS)
    is_carried = (
        inlay is not None and abs(inlay.bounds[0, 2] - mesh.bounds[0, 2]) < MESH_TOLERANCE and is_solid(inlay)
    )
    report, process = Report("printability", part.name), manifest.process
    shape = _measure(mesh, inlay if is_carried else None, exempt, process, is_edited, memo)
    found = shape.overhangs
    least_contact = max(MIN_CONTACT, MIN_CONTACT_SHARE * size[0] * size[1])
    yield report.at_least("bed contact", shape.contact, least_contact, "mm²", fails("small_foot"))
    thin_wall = fails("thin_wall", place=place(shape.wall_place))
    yield report.at_least("wall", shape.wall, process.min_wall - MESH_TOLERANCE, "mm", thin_wall)
    overhang = fails("overhang", place=place(found.steepest_place))
    yield report.at_most("overhang", found.steepest, MAX_OVERHANG_DEGREES, "°", overhang)
    bridge = fails(
        "long_bridge", length=found.longest_bridge, place=place(found.bridge_place), limit=MAX_BRIDGE
    )
    yield report.at_most("bridge", found.longest_bridge, MAX_BRIDGE, "mm", bridge)
    if threads := tuple(zone for zone in exempt if zone.is_thread):
        yield check_flanks(part.name, mesh, threads, process)


@kept_with_mesh
def _measure(
    mesh: Mesh,
    inlay: Mesh | None,
    exempt: tuple[Zone, ...],
    process: Process,
    allows_relief: bool,
    memo: Memo,
) -> _Shape:
    """An `inlay` that lies on the bed carries what is printed over it."""
    contact = mesh.solid.slice(mesh.bounds[0, 2] + process.layer_height / 2).area()
    wall, wall_place = thinnest_wall(mesh, exempt, process, allows_relief)
    return _Shape(
        contact, wall, wall_place, find_overhangs(mesh, inlay, exempt, process, allows_relief, memo)
    )
