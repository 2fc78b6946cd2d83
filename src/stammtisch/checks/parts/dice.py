"""Is a printed die fair? Its mass must lie in its middle, and it must offer six like faces to land on."""

from collections.abc import Iterator

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.checks.parts.soundness import centre_of_mass
from stammtisch.checks.report import Report, fails
from stammtisch.kit.findings import Finding
from stammtisch.printing.rules import MESH_TOLERANCE

MAX_IMBALANCE = 0.01
MAX_SIDE_DIFFERENCE = 0.05
MAX_FACE_DIFFERENCE_PERCENT = 3.0


def check_die(name: str, mesh: Mesh) -> Iterator[Finding]:
    report = Report("balance", name)
    offset = float(np.linalg.norm(centre_of_mass(mesh) - mesh.bounds.mean(axis=0)))
    loaded = fails("loaded", offset=offset)
    yield report.at_most("centre of mass", offset, MAX_IMBALANCE, "mm", loaded)

    sides = np.ptp(mesh.bounds, axis=0)
    no_cube = fails("no_cube", size=tuple(sides))
    yield report.at_most("sides", float(np.ptp(sides)), MAX_SIDE_DIFFERENCE, "mm", no_cube)

    areas = _landing_areas(mesh)
    difference = 100 * (1 - min(areas) / max(areas)) if max(areas) else 100
    unlike = fails("unlike_faces", least=min(areas), most=max(areas))
    yield report.at_most("faces", difference, MAX_FACE_DIFFERENCE_PERCENT, "%", unlike)


def _landing_areas(mesh: Mesh) -> list[float]:
    """What each side of the bounding box touches of the die, with its pips filled."""
    hull = Mesh.from_solid(mesh.solid.hull())
    areas = []
    for axis in range(3):
        for level in mesh.bounds[:, axis]:
            is_on_the_side = np.abs(hull.triangles[:, :, axis] - level) < MESH_TOLERANCE
            areas.append(float(hull.areas[is_on_the_side.all(axis=1)].sum()))
    return areas
