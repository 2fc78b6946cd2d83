"""What holds for every kit whose settings are accepted."""

import numpy as np

from stammtisch.engine.cache import CACHE
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for


def excused_warnings(manifest):
    """Only an unusual clearance or a thick layer may bring one."""
    layer = manifest.process.layer_height
    for joint in (each for kit in (manifest, *manifest.variants().values()) for each in kit.joints):
        if joint.kind == "screw" and joint.clearance < 0.8 * layer + 0.09:
            yield from ("thread", "flanks")
        if joint.kind == "screw" and not joint.automatic and joint.clearance > 0.42 + min(0.8 * layer, 0.23):
            yield from ("far side", "engaged")
        if joint.kind == "hinge" and joint.clearance < 0.3 * layer + 0.04:
            yield "axle hole"
        if joint.kind in ("slide", "seam") and joint.clearance < 0.42 * layer + 0.1:
            yield "guides"
    if layer > 0.575 * manifest.process.nozzle:
        yield "thread step"
    if layer > 0.2 and manifest.settings.get("disc_thickness") != 3:
        yield "printed stack"


def assert_sound(game, values, formats=(), twice=False):
    built = make(request_for(game, values))
    assert [each.message for each in built.manifest.checks if each.status == "fail"] == [], values
    warned = {each.aspect: each.message for each in built.manifest.checks if each.status == "warn"}
    assert {key: warned[key] for key in warned.keys() - set(excused_warnings(built.manifest))} == {}, values
    machine = built.request.settings.machine
    assert all(machine.excess(part.size, radius=part.radius) <= 0.001 for part in built.manifest.parts), (
        values
    )
    for planned, part in zip(built.request.plan.parts, built.manifest.parts, strict=True):
        spare = np.subtract(planned.bounds, part.bounds) * [[-1], [1]]
        assert spare.min() > -0.011, (part.name, "reaches out of its planned bounds", values)
        # A flute's hollow may lie where the bounds have their side.
        assert spare.max() < 1.8, (part.name, "is far smaller than planned", values)
    files = files_of(built, set(formats))
    if twice:
        CACHE.clear()
        again = files_of(make(request_for(game, values)), set())
        assert [part.name for part in built.manifest.parts if files[part.stl] != again[part.stl]] == [], (
            values
        )
