"""Check that a part's mesh is one closed body, and that it prints as it lies."""

from collections.abc import Iterator

import numpy as np

from stammtisch.base import frames
from stammtisch.base.arrays import Integers
from stammtisch.base.frames import Vector
from stammtisch.checks.overhangs import Overhangs, check_flanks, find_overhangs
from stammtisch.checks.walls import thinnest_wall
from stammtisch.engine.cache import cached
from stammtisch.kit.findings import Finding, Report, fails, place
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.records import Zone
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, as_solid, count_shells, is_solid, radius_from_above
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_BRIDGE, MAX_OVERHANG_DEGREES, MESH_TOLERANCE

MIN_CONTACT = 25.0
MIN_CONTACT_SHARE = 0.1


def check_printability(
    part: PartEntry, mesh: Mesh, inlay: Mesh | None, manifest: Manifest, is_edited: bool
) -> Iterator[Finding]:
    """Check a part's size, bed contact, walls, overhangs, bridges and thread flanks."""
    report, process = Report("printability", part.name), manifest.process
    size = frames.triple(np.ptp(mesh.bounds, axis=0))
    room = -manifest.printer.excess(size, margin=0, radius=radius_from_above(mesh))
    yield report.at_least("bed room", room, 0, "mm", fails("too_large", size=size))
    exempt = tuple(zone for zone in part.zones if zone.is_thread or zone.is_lettering)
    # An inlay that lies on the bed carries what is printed over it.
    is_on_the_bed = inlay is not None and abs(inlay.bounds[0, 2] - mesh.bounds[0, 2]) < MESH_TOLERANCE
    support = inlay if inlay is not None and is_on_the_bed and is_solid(inlay) else None
    contact, wall, wall_place, found = _measure(mesh, support, exempt, process, is_edited)
    least_contact = max(MIN_CONTACT, MIN_CONTACT_SHARE * size[0] * size[1])
    yield report.at_least("bed contact", contact, least_contact, "mm²", fails("small_foot"))
    thin_wall = fails("thin_wall", place=place(wall_place))
    yield report.at_least("wall", wall, process.min_wall - MESH_TOLERANCE, "mm", thin_wall)
    overhang = fails("overhang", place=place(found.steepest_place))
    yield report.at_most("overhang", found.steepest, MAX_OVERHANG_DEGREES, "°", overhang)
    span = found.longest_bridge
    bridge = fails("long_bridge", length=span, place=place(found.bridge_place), limit=MAX_BRIDGE)
    yield report.at_most("bridge", span, MAX_BRIDGE, "mm", bridge)
    if threads := tuple(zone for zone in exempt if zone.is_thread):
        yield check_flanks(part.name, mesh, threads, process)


@cached()
def _measure(
    mesh: Mesh, inlay: Mesh | None, exempt: tuple[Zone, ...], process: Process, allows_relief: bool
) -> tuple[float, float, Vector, Overhangs]:
    """Return a part's area on the bed, its thinnest wall and that wall's place, and its overhangs."""
    contact = queries.section(as_solid(mesh), mesh.bounds[0, 2] + process.layer_height / 2).area()
    wall, wall_place = thinnest_wall(mesh, exempt, process, allows_relief)
    return contact, wall, wall_place, find_overhangs(mesh, inlay, exempt, process, allows_relief)


def check_soundness(name: str, mesh: Mesh, is_edited: bool) -> Iterator[Finding]:
    """Check that a mesh is watertight, faces outwards, is one body and lies on the bed."""
    report, open_edges = Report("mesh", name), _open_edges(mesh)
    leak = fails("leaks", place=place(mesh.vertices[open_edges[0, 0]] if len(open_edges) else frames.ORIGIN))
    yield report.at_most("watertight", len(open_edges), 0, "open edges", leak)
    if mesh.is_watertight:
        yield report.at_most("winding", not is_solid(mesh), 0, "faults", fails("inside_out"))
    bodies = count_shells(mesh)
    if is_edited and bodies > 1 and is_solid(mesh):
        # A closed pocket, as for a magnet, is a shell but no piece.
        bodies = sum(shell.volume() > 0 for shell in as_solid(mesh).decompose())
    yield report.at_most("one body", bodies, 1, "count", fails("in_pieces"))
    if is_edited:
        return  # Editors leave a part at any height, and every slicer lowers it onto the bed.
    lowest = mesh.bounds[0, 2]
    yield report.at_most("on the bed", abs(lowest), MESH_TOLERANCE, "mm", fails("floats", height=lowest))


def _open_edges(mesh: Mesh) -> Integers:
    """Return the edges that do not have exactly two triangles, as pairs of vertex indices."""
    if mesh.is_watertight:
        return np.empty((0, 2), dtype=np.int64)
    edges, uses = np.unique(mesh.edges_sorted, axis=0, return_counts=True)
    return np.asarray(edges[uses != 2])
