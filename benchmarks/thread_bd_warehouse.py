"""The thread job with bd_warehouse. It runs in an environment of its own."""

from pathlib import Path

import thread_job as job
from bd_warehouse.thread import IsoThread
from build123d import Compound, Solid
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.StlAPI import StlAPI_Writer


def write_both(folder: Path) -> None:
    bore = job.DIAMETER + 2 * job.CLEARANCE
    outside = IsoThread(job.DIAMETER, job.PITCH, job.LENGTH, external=True, end_finishes=("fade", "fade"))
    inside = IsoThread(bore, job.PITCH, job.LENGTH, external=False, end_finishes=("fade", "fade"))
    ring = Solid.make_cylinder(job.LID_RADIUS, job.LENGTH) - Solid.make_cylinder(bore / 2, job.LENGTH)
    for name, fused in (
        ("post", Solid.make_cylinder(outside.min_radius, job.LENGTH) + outside),
        ("lid", ring + inside),
    ):
        shape = Compound(fused.solids()).wrapped
        # build123d's own exporter takes the tolerance as relative.
        BRepMesh_IncrementalMesh(shape, job.TOLERANCE, False, job.FACET_RADIANS, True)
        writer = StlAPI_Writer()
        writer.ASCIIMode = False
        writer.Write(shape, str(folder / f"{name}.stl"))


job.report(write_both)
