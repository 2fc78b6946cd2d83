"""Is a printed die fair? Its mass must lie in its middle, and it must offer six like faces to land on."""

from collections.abc import Iterator

import numpy as np

from stammtisch.artwork.regions import first_moment, signed_area
from stammtisch.engine.cache import cached
from stammtisch.kit.findings import Finding, Report, fails, warns
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, as_mesh, as_solid
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MESH_TOLERANCE

MAX_IMBALANCE = 0.01
MAX_PRINTED_IMBALANCE = 0.1
# A slicer's bridges and gap fill move the centre of mass by up to the larger of these.
SLICER_IMBALANCE = 0.05
SLICER_IMBALANCE_PER_EDGE = 0.0025
MAX_SIDE_DIFFERENCE = 0.05
MAX_FACE_DIFFERENCE_PERCENT = 3.0


def check_die(name: str, mesh: Mesh, process: Process) -> Iterator[Finding]:
    report = Report("balance", name)
    offset = float(np.linalg.norm(mesh.center_mass - mesh.bounds.mean(axis=0)))
    loaded = fails("loaded", offset=offset)
    yield report.at_most("centre of mass", offset, MAX_IMBALANCE, "mm", loaded)

    sides = np.ptp(mesh.bounds, axis=0)
    by_the_slicer = max(SLICER_IMBALANCE, SLICER_IMBALANCE_PER_EDGE * float(sides.max()))
    printed = _offset_in_layers(mesh, process.layer_height) + by_the_slicer
    yield report.at_most(
        "if printed solid", printed, MAX_PRINTED_IMBALANCE, "mm", warns("uneven", offset=printed)
    )

    no_cube = fails("no_cube", size=tuple(sides))
    yield report.at_most("sides", float(np.ptp(sides)), MAX_SIDE_DIFFERENCE, "mm", no_cube)

    areas = _landing_areas(mesh)
    difference = 100 * (1 - min(areas) / max(areas)) if max(areas) else 100
    unlike = fails("unlike_faces", least=min(areas), most=max(areas))
    yield report.at_most("faces", difference, MAX_FACE_DIFFERENCE_PERCENT, "%", unlike)


@cached()
def _offset_in_layers(mesh: Mesh, layer_height: float) -> float:
    """From the middle of the printed stack to its centre of mass. Each layer is cut at its own middle."""
    bottom, top = mesh.bounds[:, 2]
    heights = np.arange(bottom + layer_height / 2, top, layer_height)
    area, moment = 0.0, np.zeros(3)
    for height in heights:
        for outline in queries.section(as_solid(mesh), height).to_polygons():
            own = signed_area(outline)
            area += own
            moment += (*first_moment(outline), own * height)
    if area <= 0:
        return 0
    return float(np.linalg.norm(moment / area - (*mesh.bounds.mean(axis=0)[:2], heights.mean())))


@cached()
def _landing_areas(mesh: Mesh) -> tuple[float, ...]:
    """What each side of the bounding box touches of the die, with its pips filled."""
    hull = as_mesh(as_solid(mesh).hull())
    areas = []
    for axis in range(3):
        for level in mesh.bounds[:, axis]:
            is_on_the_side = np.abs(hull.triangles[:, :, axis] - level) < MESH_TOLERANCE
            areas.append(float(hull.area_faces[is_on_the_side.all(axis=1)].sum()))
    return tuple(areas)
