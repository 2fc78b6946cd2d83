"""The calibration print, laid out."""

from stammtisch.games.calibration import parts
from stammtisch.games.calibration.dimensions import mark, mark_length
from stammtisch.games.calibration.parts import FOOT_HEIGHT, FOOT_RADIUS, NUT_HEIGHT
from stammtisch.games.calibration.settings import Settings
from stammtisch.toolkit import (
    Assembly,
    Box,
    Joint,
    Part,
    Placement,
    Plan,
    Process,
    Role,
    Spec,
    beside,
    frames,
)


def plan(settings: Settings) -> Plan:
    clearances, size = settings.series("clearance"), settings.gauge
    post = Part(
        "post", Role.BASE, Spec(parts.post), Box.round_a_cylinder(FOOT_RADIUS, FOOT_HEIGHT + NUT_HEIGHT)
    )
    nuts = [_nut(clearance, settings.process) for clearance in clearances]
    gauge_spec = Spec(parts.gauge, size, settings.label, settings.process)
    gauge = Part("axle-gauge", Role.FLAP, gauge_spec, size.bounds, parts.label_face(size))

    longest_wing = FOOT_RADIUS + max(map(mark_length, clearances))
    copies = (
        Placement(id="post", part="post", matrix=frames.move()),
        *beside([(part.name, part) for part in (*nuts, gauge)], longest_wing),
    )
    poses = {on_the_post(nut.name): {nut.name: frames.move(z=FOOT_HEIGHT)} for nut in nuts}
    joints = tuple(_joint(clearance) for clearance in clearances)
    return Plan((post, *nuts, gauge), Assembly(assembly=copies, poses=poses, joints=joints))


def nut_name(clearance: float) -> str:
    return f"nut-{mark(clearance)}"


def on_the_post(nut: str) -> str:
    """The id of the pose in which this nut is tried."""
    return f"{nut} on the post"


def _nut(clearance: float, process: Process) -> Part:
    radius = parts.ring_radius(clearance, process)
    bounds = Box((-radius, -radius, 0), (radius + mark_length(clearance), radius, NUT_HEIGHT))
    return Part(nut_name(clearance), Role.LID, Spec(parts.nut, clearance, process), bounds, series="nut")


def _joint(clearance: float) -> Joint:
    nut = nut_name(clearance)
    joint = parts.assembled_screw(clearance).joint(nut, "post", on_the_post(nut), retains=False)
    return joint.changed(clearance_setting="clearance_from")
