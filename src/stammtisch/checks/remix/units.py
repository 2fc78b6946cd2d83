"""STL has no unit, and editors differ in which they assume."""

from collections.abc import Iterator

import numpy as np

from stammtisch.base.mesh import Mesh
from stammtisch.base.messages import Message
from stammtisch.checks.report import Limit, Report, fails, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.manifest import PartEntry

_MM_PER_INCH = 25.4
_SCALES = {
    10: "scale.centimetres",
    _MM_PER_INCH: "scale.inches",
    1000: "scale.metres",
    1 / 10: "scale.read_as_centimetres",
    1 / _MM_PER_INCH: "scale.read_as_inches",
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
            remark = warns("other_unit", file=part.stl, cause=Message(cause), percent=100.0 * scale)
            return scale, report.finding("units", scale, Limit("about", 1), "×", remark)
    if shrunk > _NO_REMIX_SHRINKS_MORE:
        remark = fails("no_unit", file=part.stl, size=tuple(size), built=part.size)
        return 1, report.finding("units", shrunk, Limit("at most", _NO_REMIX_SHRINKS_MORE), "×", remark)
    return 1, None


def scaling_of(part: PartEntry, mesh: Mesh) -> Iterator[Finding]:
    """Width and depth that have changed by the same factor show that a part was scaled."""
    x_scale, y_scale, _ = np.ptp(mesh.bounds, axis=0) / part.size
    if abs(x_scale - y_scale) < _SAME_SCALE < abs(x_scale - 1):
        remark = warns("scaled", file=part.stl, percent=100 * x_scale)
        yield Report("mesh", part.name).finding("scale", 100 * x_scale, Limit("about", 100), "%", remark)
