"""STL has no unit, and editors differ in which they assume."""

import numpy as np

from stammtisch.checks.report import Report
from stammtisch.core.manifest import Finding, PartEntry
from stammtisch.core.mesh import Mesh
from stammtisch.core.values import show_size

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
