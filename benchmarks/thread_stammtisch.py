"""The thread job with Stammtisch's own feature."""

import math
from pathlib import Path

import thread_job as job

from stammtisch.cad.meshing import mesh_of
from stammtisch.cad.shapes import revolved
from stammtisch.cad.sizes import ThreadSize
from stammtisch.cad.thread import Screw
from stammtisch.cad.workpiece import Workpiece
from stammtisch.printing.rules import MESH_TOLERANCE


def write_both(folder: Path) -> None:
    screw = Screw(ThreadSize(job.DIAMETER, job.PITCH), 0, job.CLEARANCE)
    assert math.isclose(screw.end, job.LENGTH)
    assert MESH_TOLERANCE == job.TOLERANCE
    for name, thread, inner, outer in (
        ("post", screw.thread_post, 0, screw.size.minor_radius),
        ("lid", screw.thread_nut, screw.bore_radius, job.LID_RADIUS),
    ):
        blank = revolved([(inner, 0), (outer, 0), (outer, job.LENGTH), (inner, job.LENGTH)])
        (folder / f"{name}.stl").write_bytes(mesh_of(thread(Workpiece(blank)).solid).stl)


job.report(write_both)
