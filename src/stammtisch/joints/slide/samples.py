"""Keepers with a tag, and one channel in which they are tried."""

from __future__ import annotations

from collections.abc import Sequence

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Box
from stammtisch.cad.kernel import func
from stammtisch.cad.shapes import chamfer_ends, placed, prism, rounded_rectangle, subtract, unite
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.samples import Sample, Trial, sunk_mark, tag, tag_thickness
from stammtisch.joints.slide.sizes import KEEPER
from stammtisch.joints.slide.solids import Slide
from stammtisch.kit.colours import Role
from stammtisch.kit.plan import Part, Spec
from stammtisch.printing.process import Process
from stammtisch.printing.rules import GOOD_PRINTED_PLAY, MOVING_GAP

_FLOOR = 1.2
_CORNER = 1.0
# The tag begins past the springs' tips, which need room to bend.
_NECK_LENGTH = 2.0
_NECK_WIDTH = 4.0
_NECK_OVERLAP = 2.0

HOME = frames.move(z=_FLOOR)


def slide(sample: Sample) -> Slide:
    return Slide(KEEPER, sample.clearance, sample.process)


def channel_part(process: Process) -> Part:
    half_width = KEEPER.width / 2 + MOVING_GAP + KEEPER.DETENT + process.handled_wall
    front = -MOVING_GAP - process.handled_wall
    bounds = Box((-half_width, front, 0), (half_width, KEEPER.length, _FLOOR + KEEPER.recess))
    return Part("slide-gauge", Role.BOARD, Spec(channel, bounds), bounds)


def keeper_part(sample: Sample) -> Part:
    (left, front, _), (right, back, top) = KEEPER.bounds
    high = (right, back + _NECK_LENGTH + sample.tag_length, max(top, tag_thickness(sample.process)))
    bounds = Box((left, front, 0), high)
    return Part(f"keeper-{sample.number}", Role.KEEPER, Spec(keeper, sample), bounds, series="keeper")


def channel(bounds: Box) -> Workpiece:
    """It lies level, as a cover's does: overhanging lips are the harder case."""
    (left, front, _), (right, back, top) = bounds
    block = chamfer_ends(prism(rounded_rectangle((left, front), (right, back), _CORNER), "xy", 0, top), top=0)
    return Workpiece(func.clean(subtract(block, *(placed(each, HOME) for each in Slide(KEEPER).channel()))))


def keeper(sample: Sample) -> Workpiece:
    process, half_width = sample.process, sample.tag_width / 2
    start = KEEPER.length + _NECK_LENGTH
    neck_low, neck_high = (
        (-_NECK_WIDTH / 2, KEEPER.length - _NECK_OVERLAP),
        (_NECK_WIDTH / 2, start + _NECK_OVERLAP),
    )
    neck = tag(neck_low, neck_high, process)
    plate = tag((-half_width, start), (half_width, start + sample.tag_length), process)
    along_the_tag = frames.move(0, start + sample.tag_length / 2, tag_thickness(process)) @ frames.turn(90)
    relief = sunk_mark(sample.mark(sample.tag_length), process).moved(along_the_tag)
    body = func.clean(unite(slide(sample).plate(grips=0), neck, plate))
    return Workpiece(relief.cut_from(body), relief, slide(sample).springs())


def keeper_trials(process: Process, place: Array, clearances: Sequence[float]) -> list[Trial]:
    """Return a keeper for each clearance, to be tried in a channel that stands at `place`."""
    home, trials = place @ HOME, []
    for clearance in clearances:
        sample = Sample(clearance, process, clearance < GOOD_PRINTED_PLAY)
        part = keeper_part(sample)
        trials.append(Trial(sample, part, home, slide(sample).joint(part.name, "slide-gauge", home)))
    return trials
