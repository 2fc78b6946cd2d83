"""STL has no unit, and editors differ in which they assume."""

from collections.abc import Iterator

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.base.sizes import show_size
from stammtisch.checks.report import Report
from stammtisch.kit.manifest import Finding, PartEntry

_MM_PER_INCH = 25.4
_SCALES = {
    10: "is in centimetres",
    _MM_PER_INCH: "is in inches",
    1000: "is in metres",
    1 / 10: "is 10 times too large, as if its millimetres were read as centimetres",
    1 / _MM_PER_INCH: "is 25.4 times too large, as if its millimetres were read as inches",
}
# No two scales are so close that both could come within this factor of a part's size.
_SAME_SIZE = 1.55
_NO_REMIX_SHRINKS_MORE = 4
_SAME_SCALE = 0.003


def scale_of(part: PartEntry, mesh: Mesh) -> tuple[float, Finding | None]:
    """What takes the mesh to millimetres, with a finding unless it is in them."""
    report, size = Report("mesh", part.name), np.ptp(mesh.bounds, axis=0)
    shrunk = float(np.linalg.norm(part.size) / np.linalg.norm(size))
    for scale, cause in _SCALES.items():
        if 1 / _SAME_SIZE < shrunk / scale < _SAME_SIZE:
            message = (
                f"{part.stl} {cause}, and was measured at {100 * scale:g} % of its size. "
                "Export it in millimetres, or scale it so in the slicer."
            )
            return scale, report.finding("units", "warn", scale, 1, "×", message)
    if shrunk > _NO_REMIX_SHRINKS_MORE:
        message = (
            f"{part.stl} measures {show_size(tuple(size))} where {show_size(part.size)} mm were built, "
            "which no common unit explains. Export it in millimetres, without scaling."
        )
        return 1, report.finding("units", "fail", shrunk, _NO_REMIX_SHRINKS_MORE, "×", message)
    return 1, None


def scaling_of(part: PartEntry, mesh: Mesh) -> Iterator[Finding]:
    """Width and depth that have changed by the same factor show that a part was scaled."""
    x_scale, y_scale, _ = np.ptp(mesh.bounds, axis=0) / part.size
    if abs(x_scale - y_scale) < _SAME_SCALE < abs(x_scale - 1):
        message = (
            f"{part.stl} is {100 * x_scale:.1f} % as wide and deep as it was built. Scaling changes every "
            "thread, hole and gap with it. Export it at 100 %, and set sizes in the recipe instead."
        )
        yield Report("mesh", part.name).finding("scale", "warn", 100 * x_scale, 100, "%", message)
