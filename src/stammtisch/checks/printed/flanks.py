"""How far each layer of a thread's lower flank steps out over the one below."""

from collections.abc import Sequence

import numpy as np

from stammtisch.base.measurements import kept_with_mesh
from stammtisch.base.mesh import Mesh
from stammtisch.base.terms import Change
from stammtisch.checks.report import Report, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.placements import Zone
from stammtisch.kit.volumes import inside_any
from stammtisch.printing.process import THINNEST_LAYER, Process

# By the upward part of their normals: faces that hang over, but are no ceiling.
_UPRIGHT, _LEVEL = -0.1, -0.99


@kept_with_mesh
def check_flanks(name: str, mesh: Mesh, threads: Sequence[Zone], process: Process) -> Finding:
    slope = _run_per_rise(mesh, threads)
    better = next((each for each in process.usual_layers if slope * each <= process.nozzle), THINNEST_LAYER)
    step = slope * process.layer_height
    droops = warns("droops", step=step, nozzle=process.nozzle, thinner_layers=Change("layer_height", better))
    return Report("printability", name).at_most("thread step", step, process.nozzle, "mm", droops)


def _run_per_rise(mesh: Mesh, threads: Sequence[Zone]) -> float:
    """The median by area, which neither a chamfer nor a stray facet moves."""
    upwards = mesh.normals[:, 2]
    hanging = np.flatnonzero((upwards < _UPRIGHT) & (upwards > _LEVEL))
    flanks = hanging[inside_any(threads, mesh.triangles[hanging]).all(axis=1)]
    if not len(flanks):
        return 0
    median = np.quantile(-upwards[flanks], 0.5, weights=mesh.areas[flanks], method="inverted_cdf")
    return float(np.tan(np.arcsin(median)))
