"""Will a part print as it lies?"""

from collections.abc import Iterator

import numpy as np
from pydantic import TypeAdapter

from stammtisch.base import frames
from stammtisch.base.memo import kept_with_mesh
from stammtisch.base.mesh import Mesh
from stammtisch.base.sizes import show_size
from stammtisch.checks.parts.overhangs import find_overhangs
from stammtisch.checks.parts.walls import thinnest_wall
from stammtisch.checks.report import Report, place
from stammtisch.kit.assembly import Zone
from stammtisch.kit.manifest import Finding, PartEntry
from stammtisch.printing.printers import Printer
from stammtisch.printing.rules import LAYER, MAX_BRIDGE, MAX_OVERHANG_DEGREES, MESH_TOLERANCE, MIN_WALL

MIN_CONTACT = 25.0
MIN_CONTACT_SHARE = 0.1

_EXEMPT_KINDS = ("thread", "lettering")
_ZONES = TypeAdapter(list[Zone])


def check_printability(part: PartEntry, mesh: Mesh, printer: Printer, is_edited: bool) -> Iterator[Finding]:
    size = frames.triple(np.ptp(mesh.bounds, axis=0))
    message = f"{part.name} is too large at {show_size(size)} mm. Make it smaller, or change printer or bed."
    yield Report("printability", part.name).at_least(
        "bed room", -printer.excess(size, margin=0), 0, "mm", message
    )
    yield from _check_shape(
        part.name, mesh, _ZONES.dump_json([z for z in part.zones if z.kind in _EXEMPT_KINDS]), is_edited
    )


@kept_with_mesh
def _check_shape(name: str, mesh: Mesh, zones_json: bytes, allows_relief: bool) -> tuple[Finding, ...]:
    """Kept by mesh and zones, so that a rebuild measures only the parts that changed."""
    report, exempt = Report("printability", name), _ZONES.validate_json(zones_json)
    width, depth, _ = np.ptp(mesh.bounds, axis=0)
    contact = mesh.solid.slice(mesh.bounds[0, 2] + LAYER / 2).area()
    wall, wall_place = thinnest_wall(mesh, exempt, allows_relief)
    found = find_overhangs(mesh, exempt, allows_relief)
    return (
        report.at_least(
            "bed contact",
            contact,
            max(MIN_CONTACT, MIN_CONTACT_SHARE * width * depth),
            "mm²",
            f"{name} stands on too little to stay on the bed. Give it a flat underside.",
        ),
        report.at_least(
            "wall",
            wall,
            MIN_WALL - MESH_TOLERANCE,
            "mm",
            f"{name} has a wall that is too thin {place(wall_place)}. Thicken it, or build the part again.",
        ),
        report.at_most(
            "overhang",
            found.steepest,
            MAX_OVERHANG_DEGREES,
            "°",
            f"{name} would print into the air {place(found.steepest_place)}. Slope it, or rebuild it.",
        ),
        report.at_most(
            "bridge",
            found.longest_bridge,
            MAX_BRIDGE,
            "mm",
            f"{name} has a bridge of {found.longest_bridge:.1f} mm {place(found.bridge_place)}, and one over "
            f"{MAX_BRIDGE:g} would sag. Shorten it, or slope it.",
        ),
    )
