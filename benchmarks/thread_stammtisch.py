"""The thread job with Stammtisch's own feature."""

import math
from pathlib import Path

import thread_job as job

from stammtisch.core.dimensions import ThreadSize
from stammtisch.core.printing import MESH_TOLERANCE
from stammtisch.export.meshing import mesh_of
from stammtisch.features.shapes import turned
from stammtisch.features.thread import Screw


def write_both(folder: Path) -> None:
    screw = Screw(ThreadSize(job.DIAMETER, job.PITCH), 0, job.CLEARANCE)
    assert math.isclose(screw.end, job.LENGTH)
    assert MESH_TOLERANCE == job.TOLERANCE
    for name, thread, inner, outer in (
        ("post", screw.thread_post, 0, screw.size.minor_radius),
        ("lid", screw.thread_nut, screw.bore_radius, job.LID_RADIUS),
    ):
        blank = turned([(inner, 0), (outer, 0), (outer, job.LENGTH), (inner, job.LENGTH)])
        (folder / f"{name}.stl").write_bytes(mesh_of(thread(blank)).stl)


job.report(write_both)
