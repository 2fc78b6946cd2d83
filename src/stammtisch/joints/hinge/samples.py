"""Whole flaps, and one pocket of a board in which they are tried. The axle lies along x, at y = 0."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Inscription, Mark
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Box, Point
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import OVERSHOOT, chamfer_ends, prism, rounded_rectangle, subtract, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.hinge.sizes import FlapSize, HingeSize
from stammtisch.joints.hinge.solids import (
    Hinge,
    flap_blank,
    flap_hinge,
    flap_standing,
    flap_stop,
    trough_front,
)
from stammtisch.joints.samples import DOUBTFUL_PLAY, THIN_PLATE, Sample, Trial, sunk_mark, tag, tag_thickness
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Part, Spec
from stammtisch.printing.process import Process
from stammtisch.printing.rules import mating_height

_FLAP_WIDTH = 18.0
_FLAP_HEIGHT = 34.0


def flap_size(axle: float, clearance: float = HingeSize.fixed_clearance) -> FlapSize:
    return FlapSize(_FLAP_WIDTH, _FLAP_HEIGHT, HingeSize(axle, clearance))


@dataclass(frozen=True)
class HolderSize:
    """The sizes of the gauge that holds a test flap. A label goes on a strip of `label_length` behind it."""

    flap: FlapSize
    process: Process
    label_length: float
    is_labelled: bool

    DECK_LENGTH = 6.0
    STOP_ABOVE_AXLE = 7.0
    CORNER = 1.0
    LEAST_LABEL_HEIGHT = 5.0
    LABEL_PER_STROKE = 8.0
    LABEL_BREADTH_PER_HEIGHT = 1.3
    LEAST_LABEL_MARGIN = 1.0
    # The axle sticks out, to be held. Otherwise a tight flap would turn it in the wide holes and still fall.
    AXLE_GRIP = 20.0

    @property
    def axle(self) -> Point:
        return 0, mating_height(THIN_PLATE + self.flap.hinge.swing_radius)

    @property
    def half_width(self) -> float:
        return self.flap.pocket_width / 2 + self.process.handled_wall

    @property
    def axle_length(self) -> int:
        return round(2 * (self.half_width + self.AXLE_GRIP))

    @property
    def height(self) -> float:
        return self.axle[1] + self.STOP_ABOVE_AXLE

    @property
    def front(self) -> float:
        return -trough_front(self.flap) - self.DECK_LENGTH

    @property
    def back(self) -> float:
        _, (stop_y, _) = flap_stop(self.flap, self.axle, self.height)
        return stop_y + self.process.handled_wall

    @property
    def label_margin(self) -> float:
        return max(self.LEAST_LABEL_MARGIN, self.process.min_wall)

    @property
    def label_face(self) -> FlatFace:
        tallest = max(self.LEAST_LABEL_HEIGHT, self.LABEL_PER_STROKE * self.process.min_stroke)
        breadth = self.LABEL_BREADTH_PER_HEIGHT * tallest
        middle = self.strip_front + self.label_margin + self.process.stroke_growth + breadth / 2
        centre = (0, middle, tag_thickness(self.process))
        length = self.label_length - 2 * self.label_margin
        return FlatFace(centre=centre, length=length, breadth=breadth, tallest=tallest)

    @property
    def strip_front(self) -> float:
        return self.back - self.label_margin / 2

    @property
    def strip_back(self) -> float:
        return (
            self.strip_front + self.label_face.breadth + 2 * (self.label_margin + self.process.stroke_growth)
        )

    @property
    def strip_half_length(self) -> float:
        return self.label_length / 2 + self.process.stroke_growth

    @property
    def bounds(self) -> Box:
        half_width = max(self.half_width, self.strip_half_length if self.is_labelled else 0)
        back = self.strip_back if self.is_labelled else self.back
        return Box((-half_width, self.front, 0), (half_width, back, self.height))


def holder_part(size: HolderSize, label: Inscription) -> Part:
    return Part("axle-gauge", Role.BOARD, Spec(holder, size, label), size.bounds, label)


def _flap_part(sample: Sample, size: FlapSize) -> Part:
    heel, tip = _blade_span(size)
    mark = sample.mark(tip - heel - 2 * sample.margin)
    spec = Spec(flap, size, mark, Spec(flap_blank, size), sample.process)
    return Part(f"flap-{sample.number}", Role.FLAP, spec, size.bounds, series="flap", mark=mark)


def flap(size: FlapSize, mark: Mark, blank: cq.Shape, process: Process) -> Workpiece:
    """Build a test flap by sinking its mark into the blank's blade."""
    along_the_blade = frames.move(0, sum(_blade_span(size)) / 2, size.BLADE) @ frames.turn(90)
    return Workpiece.engraved(blank, sunk_mark(mark, process).moved(along_the_blade))


def holder(size: HolderSize, label: Inscription) -> Workpiece:
    """Build the gauge: one pocket of a board, with holes for the axle."""
    half_width, half_pocket = size.half_width, size.flap.pocket_width / 2
    footprint = rounded_rectangle((-half_width, size.front), (half_width, size.back), size.CORNER)
    body = subtract(
        chamfer_ends(prism(footprint, "xy", 0, size.height), top=0),
        prism(_pocket_outline(size), "yz", -half_pocket, half_pocket),
        prism(_above_the_cheeks(size), "yz", -half_width - OVERSHOOT, half_width + OVERSHOOT),
    )
    if size.is_labelled:
        low, high = (-size.strip_half_length, size.strip_front), (size.strip_half_length, size.strip_back)
        body = unite(body, tag(low, high, size.process))
    fixed = Hinge(size.flap.hinge.fixed, size.axle)
    holes = fixed.hole(-half_width, -half_pocket), fixed.hole(half_pocket, half_width)
    return inscribed(subtract(func.clean(body), *holes), label)


def _blade_span(size: FlapSize) -> tuple[float, float]:
    """Return the y at which the blade's flat face begins and ends."""
    return trough_front(size), size.reach


def _pocket_outline(size: HolderSize) -> list[Point]:
    _, axle_z = size.axle
    hinge, start, top = size.flap.hinge, size.front - OVERSHOOT, size.height + OVERSHOOT
    deck, floor = axle_z + hinge.knuckle_radius - size.flap.BLADE, axle_z - hinge.swing_radius
    deck_end = -trough_front(size.flap)
    trough = [(deck_end, deck), (deck_end, floor), (hinge.swing_radius, floor)]
    return [(start, deck), *trough, *flap_stop(size.flap, size.axle, top), (start, top)]


def _above_the_cheeks(size: HolderSize) -> list[Point]:
    """Return the outline to cut off the pocket's side walls: from a wall above the hole up to the stop."""
    cheek = size.axle[1] + size.flap.hinge.fixed.roof_height + size.process.min_wall
    start, top = size.front - OVERSHOOT, size.height + OVERSHOOT
    stop_y = size.flap.hinge.swing_radius
    return [(start, cheek), (stop_y - (top - cheek), cheek), (stop_y, top), (start, top)]


def flap_trials(gauge: HolderSize, place: Array, clearances: Sequence[float]) -> list[Trial]:
    """Return a flap for each clearance, to be tried in a gauge that stands at `place`."""
    process, diameter, trials = gauge.process, gauge.flap.hinge.axle, []
    for clearance in clearances:
        size = flap_size(diameter, clearance)
        # A hole loses at most half a layer.
        may_bind = clearance - process.layer_height / 2 < DOUBTFUL_PLAY
        binds = may_bind and flap_hinge(size).printed_play(process) < DOUBTFUL_PLAY
        sample = Sample(clearance, process, binds)
        part = _flap_part(sample, size)
        joint = Hinge(size.hinge, gauge.axle).joint(part.name, "axle-gauge", 0, size.SWING_DEGREES)
        standing = place @ flap_standing(size, 0, gauge.axle)
        trials.append(Trial(sample, part, standing, joint.moved(place), bought=("axle",)))
    return trials
