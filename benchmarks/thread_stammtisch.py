"""The thread job with Stammtisch's own feature, and then every check of its two parts."""

import math
from dataclasses import replace
from pathlib import Path

import thread_job as job

from stammtisch import toolkit as tk
from stammtisch.cad.kernel import load_kernel
from stammtisch.cad.parts import make_part
from stammtisch.checks.suite import run_checks
from stammtisch.joints.screw.sizes import ThreadSize
from stammtisch.joints.screw.solids import Screw
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.measuring.meshes import make_mesh
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for
from stammtisch.printing.rules import MESH_TOLERANCE

SCREW = Screw(ThreadSize(job.DIAMETER, job.PITCH), 0, job.CLEARANCE)


def tube(inner: float, outer: float) -> tk.Workpiece:
    return tk.Workpiece(tk.revolved([(inner, 0), (outer, 0), (outer, job.LENGTH), (inner, job.LENGTH)]))


def post() -> tk.Workpiece:
    return SCREW.thread_post(tube(0, SCREW.size.minor_radius))


def lid() -> tk.Workpiece:
    return SCREW.thread_nut(tube(SCREW.bore_radius, job.LID_RADIUS))


def plan() -> tk.Plan:
    bounds = tk.Box.round_a_cylinder(job.LID_RADIUS, job.LENGTH)
    parts = (
        tk.Part("post", tk.Role.BASE, tk.Spec(post), bounds),
        tk.Part("lid", tk.Role.LID, tk.Spec(lid), bounds),
    )
    copies = tuple(tk.Placement(id=part.name, part=part.name, matrix=tk.frames.move()) for part in parts)
    return tk.Plan(parts, tk.Assembly(assembly=copies, joints=(SCREW.joint("lid", "post"),)))


def write_both(folder: Path) -> None:
    for part in plan().parts:
        (arrays,) = make_part(part.name, part.spec, with_inlay=False).meshes
        (folder / f"{part.name}.stl").write_bytes(stl_bytes(make_mesh(*arrays)))


def check_both(_: Path) -> None:
    """On new meshes, which have no measurements yet. A bare pair has no seat, and that is all that fails."""
    meshes = {name: [make_mesh(mesh.vertices, mesh.faces)] for name, (mesh,) in kit.meshes.items()}
    assert [each.aspect for each in run_checks(kit.manifest, meshes) if each.status == "fail"] == ["seat"]


assert math.isclose(SCREW.end, job.LENGTH)
assert MESH_TOLERANCE == job.TOLERANCE
load_kernel()
kit = make(replace(request_for("five-dice", {}), plan=plan()))
job.report(write_both, check_both)
