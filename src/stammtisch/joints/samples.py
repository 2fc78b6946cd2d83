"""Numbered samples with a row of clearances, which the user tries one by one on a gauge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Lettering, Mark
from stammtisch.base.frames import Array
from stammtisch.base.names import format_clearance
from stammtisch.base.sizes import Point
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import chamfer_ends, prism, rounded_rectangle
from stammtisch.cad.workpiece import Relief, sunk
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.joint import Joint
from stammtisch.kit.plan import Part, Plan
from stammtisch.kit.records import Placement
from stammtisch.kit.table_layout import beside
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MIN_PRINTED_PLAY

THIN_PLATE = 1.6
# A sample with less play gets a warning sign. That is decided before there is a mesh, so it has a margin.
DOUBTFUL_PLAY = MIN_PRINTED_PLAY + 0.005

_WARNING = "!"
_TAG_CORNER = 1.0
_LEAST_MARK_HEIGHT = 3.8
_LEAST_MARK_MARGIN = 1.0
_ROUND_DIGITS_OVERSHOOT = 0.1
# These are fractions of the mark's height.
_FINEST_STROKE = 0.145
_DIGIT_WIDTH = 0.96
_SIGN_WIDTHS = {".": 0.5, _WARNING: 0.6}


@dataclass(frozen=True)
class Sample:
    """One clearance to try, and the sizes of the tag that carries its number."""

    clearance: float
    process: Process
    is_doubtful: bool = False

    @property
    def number(self) -> str:
        return format_clearance(self.clearance)

    @property
    def text(self) -> str:
        return self.number + (_WARNING if self.is_doubtful else "")

    @property
    def mark_height(self) -> float:
        return max(_LEAST_MARK_HEIGHT, self.process.nozzle / _FINEST_STROKE)

    @property
    def margin(self) -> float:
        return max(_LEAST_MARK_MARGIN, self.process.min_wall + _ROUND_DIGITS_OVERSHOOT)

    @property
    def tag_length(self) -> float:
        widths = (_SIGN_WIDTHS.get(sign, _DIGIT_WIDTH) for sign in self.text)
        return self.mark_height * sum(widths) + 2 * self.margin

    @property
    def tag_width(self) -> float:
        return self.mark_height + 2 * self.margin

    def mark(self, room: float) -> Mark:
        """Return the sample's text as a mark of length `room`, centred on the origin and reading along x."""
        height = self.mark_height
        face = FlatFace(centre=(0, -height / 2, 0), length=room, breadth=height, tallest=height)
        return Mark(self.text, face, is_condensed=True)


def tag_thickness(process: Process) -> float:
    return max(THIN_PLATE, process.lettered_floor)


def tag(low: Point, high: Point, process: Process) -> cq.Shape:
    """Return a thin plate between two corners, to carry a mark."""
    outline = rounded_rectangle(low, high, _TAG_CORNER)
    return chamfer_ends(prism(outline, "xy", 0, tag_thickness(process)), top=0)


def sunk_mark(sign: Mark, process: Process) -> Relief:
    return sunk(Lettering.on_baseline(sign.text, sign.face), process)


class Trial(NamedTuple):
    """A sample, its place on the gauge, its joint there, and the ids of what is bought for the trial."""

    sample: Sample
    part: Part
    place: Array
    joint: Joint
    bought: tuple[str, ...] = ()

    @property
    def pose(self) -> str:
        return f"{self.part.name} on the {self.joint.fixed}"


def trial_plan(gauges: Sequence[tuple[Part, Array]], trials: Sequence[Trial], least_edge: float = 0) -> Plan:
    """Plan the gauges, the samples to the right of x = `least_edge`, and a pose for trying each sample."""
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
