"""Is a printed die fair? Its mass must lie in its middle, and it must offer six like faces to land on."""

from collections.abc import Iterator

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.base.sizes import show_size
from stammtisch.checks.parts.soundness import centre_of_mass
from stammtisch.checks.report import Report
from stammtisch.kit.manifest import Finding
from stammtisch.printing.rules import MESH_TOLERANCE

MAX_IMBALANCE = 0.01
MAX_SIDE_DIFFERENCE = 0.05
MAX_FACE_DIFFERENCE_PERCENT = 3.0


def check_die(name: str, mesh: Mesh) -> Iterator[Finding]:
    report = Report("balance", name)
    offset = float(np.linalg.norm(centre_of_mass(mesh) - mesh.bounds.mean(axis=0)))
    loaded = (
        f"{name} is unbalanced: its centre of mass is {offset:.3f} mm off its middle. "
        "Take as much from each face as from the opposite one, or use the pips as they were built."
    )
    yield report.at_most("centre of mass", offset, MAX_IMBALANCE, "mm", loaded)

    sides = np.ptp(mesh.bounds, axis=0)
    no_cube = (
        f"{name} measures {show_size(tuple(sides))} mm. It is no cube, so it favours its largest faces. "
        "Scale it alike in all directions, or change dice_size."
    )
    yield report.at_most("sides", float(np.ptp(sides)), MAX_SIDE_DIFFERENCE, "mm", no_cube)

    areas = _landing_areas(mesh)
    difference = 100 * (1 - min(areas) / max(areas)) if max(areas) else 100
    unlike = (
        f"The faces that {name} lands on measure {min(areas):.0f} to {max(areas):.0f} mm², so it favours "
        "some. Keep it a cube, with all edges and corners alike."
    )
    yield report.at_most("faces", difference, MAX_FACE_DIFFERENCE_PERCENT, "%", unlike)


def _landing_areas(mesh: Mesh) -> list[float]:
    """What each side of the bounding box touches of the die, with its pips filled."""
    hull = Mesh.from_solid(mesh.solid.hull())
    return [
        float(hull.areas[(np.abs(hull.triangles[:, :, axis] - level) < MESH_TOLERANCE).all(axis=1)].sum())
        for axis in range(3)
        for level in mesh.bounds[:, axis]
    ]
