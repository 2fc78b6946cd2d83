"""A short M12 post, and the numbered nuts that are tried on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from stammtisch.base import frames
from stammtisch.base.sizes import Box, Point
from stammtisch.cad.shapes import OVERSHOOT, chamfer_ends, fluted_circle, prism, revolved, subtract, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.samples import DOUBTFUL_PLAY, THIN_PLATE, Sample, Trial, sunk_mark, tag, tag_thickness
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.screw.sizes import M12, ThreadSize, holding_clearance, thread_play
from stammtisch.joints.screw.solids import Screw
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Part, Spec
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER

_POST = "post"
_FULL_TURNS = 3.5
_FOOT_RADIUS = 10.5
_FOOT_HEIGHT = 4.0
_FOOT_FLUTES = 6
_FOOT_FLUTE_DEPTH = 1.8


@dataclass(frozen=True)
class TrialScrew:
    """The sizes of the test post and its nuts."""

    full_turns: float
    nut_wall: float

    @classmethod
    def sturdy(cls, process: Process) -> Self:
        return cls(_FULL_TURNS, process.handled_wall)

    @property
    def thread(self) -> ThreadSize:
        return replace(M12, full_turns=self.full_turns)

    @property
    def nut_height(self) -> float:
        return self.thread.length + 2 * BED_CHAMFER

    def screw_on_foot(self, clearance: float = 0) -> Screw:
        return Screw(self.thread, _FOOT_HEIGHT + BED_CHAMFER, clearance)

    def nut_radius(self, sample: Sample) -> float:
        return self.screw_on_foot(sample.clearance).bore_radius + self.nut_wall

    def post_part(self, process: Process) -> Part:
        bounds = Box.round_a_cylinder(_FOOT_RADIUS, _FOOT_HEIGHT + self.nut_height)
        return Part(_POST, Role.BASE, Spec(post, self, process.solid_wall), bounds)

    def trial(self, sample: Sample) -> Trial:
        """Return the sample's nut, with its place and its joint on the post."""
        radius = self.nut_radius(sample)
        bounds = Box((-radius, -radius, 0), (radius + sample.tag_length, radius, self.nut_height))
        part = Part(f"nut-{sample.number}", Role.LID, Spec(nut, self, sample), bounds, series="nut")
        joint = self.screw_on_foot(sample.clearance).joint(part.name, _POST, retains=False)
        return Trial(sample, part, frames.move(z=_FOOT_HEIGHT), joint)


def post(size: TrialScrew, wall: float) -> Workpiece:
    """Build the test post. It is hollow like the box's, so that its walls run down to the bed."""
    screw = size.screw_on_foot()
    core, top = size.thread.minor_radius, _FOOT_HEIGHT + size.nut_height
    outline = fluted_circle(_FOOT_RADIUS, _FOOT_FLUTE_DEPTH, _FOOT_FLUTES)
    foot = chamfer_ends(prism(outline, "xy", 0, _FOOT_HEIGHT))
    stem = revolved(
        [(0, THIN_PLATE), (core, THIN_PLATE), (core, screw.end), (core - BED_CHAMFER, top), (0, top)]
    )
    below, above = -OVERSHOOT, top + OVERSHOOT
    bore = revolved([(0, below), (core - wall, below), (core - wall, above), (0, above)])
    return screw.thread_post(Workpiece(subtract(unite(foot, stem), bore)))


def nut(size: TrialScrew, sample: Sample) -> Workpiece:
    """Build a test nut: a ring with a wing, which carries the mark and serves to turn it."""
    process = sample.process
    screw = Screw(size.thread, BED_CHAMFER, sample.clearance, layer_height=process.layer_height)

    def wall(radius: float, inwards: int) -> list[Point]:
        eased = radius + inwards * BED_CHAMFER
        return [(eased, 0), (radius, BED_CHAMFER), (radius, screw.end), (eased, size.nut_height)]

    outer, length, half_width = size.nut_radius(sample), sample.tag_length, sample.tag_width / 2
    ring = revolved([*wall(outer, -1), *reversed(wall(screw.bore_radius, 1))])
    wing = tag((outer - size.nut_wall / 2, -half_width), (outer + length, half_width), process)
    on_the_wing = frames.move(outer + length / 2, 0, tag_thickness(process))
    relief = sunk_mark(sample.mark(length), process).moved(on_the_wing)
    return screw.thread_nut(Workpiece.engraved(unite(ring, wing), relief))


def nut_trials(process: Process, clearances: Sequence[float]) -> list[Trial]:
    """Return a nut for each clearance, to be tried on a post at the origin."""
    screw, trials = TrialScrew.sturdy(process), []
    for clearance in clearances:
        binds = thread_play(clearance, process.layer_height) < DOUBTFUL_PLAY
        may_skip = clearance > holding_clearance(M12.pitch, process.layer_height)
        trials.append(screw.trial(Sample(clearance, process, binds or may_skip)))
    return trials


def has_the_trial_thread(kit: Assembly) -> bool:
    """Say whether a kit has the thread of the trial screw, so that trying the nuts tells which lid fits."""
    return any(isinstance(joint, ScrewJoint) and joint.diameter == M12.diameter for joint in kit.joints)
