"""A print of samples, which are tried one by one on a gauge."""

from collections.abc import Sequence
from typing import NamedTuple

from stammtisch.base.frames import Array
from stammtisch.cad.samples import Sample
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.beside import beside
from stammtisch.kit.joints import Joint
from stammtisch.kit.placements import Placement
from stammtisch.kit.plan import Part, Plan


class Trial(NamedTuple):
    """A sample, its place on the gauge, and its joint there."""

    sample: Sample
    part: Part
    place: Array
    joint: Joint

    @property
    def pose(self) -> str:
        return f"{self.part.name} on the {self.joint.fixed}"


def trial_plan(gauges: Sequence[tuple[Part, Array]], trials: Sequence[Trial], least_edge: float = 0) -> Plan:
    """The samples lie to the right of x = `least_edge`, and each has a pose in which it is tried."""
    samples = [trial.part for trial in trials]
    edge = max(least_edge, *(part.bounds.high[0] for part in samples))
    layout = Assembly(
        assembly=(
            *(Placement(id=part.name, part=part.name, matrix=place) for part, place in gauges),
            *beside([(part.name, part) for part in samples], edge),
        ),
        poses={trial.pose: {trial.part.name: trial.place} for trial in trials},
        joints=tuple(trial.joint.changed(pose=trial.pose, sample=True) for trial in trials),
    )
    return Plan((*(part for part, _ in gauges), *samples), layout)
