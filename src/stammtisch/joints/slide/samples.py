"""Keepers with a tag, and one channel in which they are tried."""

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

_HOME = frames.move(z=_FLOOR)


def channel_part(process: Process) -> Part:
    half_width = KEEPER.width / 2 + MOVING_GAP + KEEPER.DETENT + process.handled_wall
    front = -MOVING_GAP - process.handled_wall
    bounds = Box((-half_width, front, 0), (half_width, KEEPER.length, _FLOOR + KEEPER.recess))
    return Part("slide-gauge", Role.BOARD, Spec(channel, bounds), bounds)


def channel(bounds: Box) -> Workpiece:
    """Build the test channel. It lies level, as a cover's does: overhanging lips are the harder case."""
    (left, front, _), (right, back, top) = bounds
    block = chamfer_ends(prism(rounded_rectangle((left, front), (right, back), _CORNER), "xy", 0, top), top=0)
    return Workpiece(func.clean(subtract(block, *(placed(each, _HOME) for each in Slide(KEEPER).channel()))))


def keeper(sample: Sample) -> Workpiece:
    """Build a test keeper, with a numbered tag on a neck."""
    process, half_width = sample.process, sample.tag_width / 2
    start = KEEPER.length + _NECK_LENGTH
    neck_front, neck_back = KEEPER.length - _NECK_OVERLAP, start + _NECK_OVERLAP
    neck = tag((-_NECK_WIDTH / 2, neck_front), (_NECK_WIDTH / 2, neck_back), process)
    plate = tag((-half_width, start), (half_width, start + sample.tag_length), process)
    along_the_tag = frames.move(0, start + sample.tag_length / 2, tag_thickness(process)) @ frames.turn(90)
    relief = sunk_mark(sample.mark(sample.tag_length), process).moved(along_the_tag)
    slide = Slide(KEEPER, sample.clearance, process)
    body = func.clean(unite(slide.plate(grips=0), neck, plate))
    return Workpiece(relief.cut_from(body), relief, slide.springs())


def keeper_trials(process: Process, place: Array, clearances: Sequence[float]) -> list[Trial]:
    """Return a keeper for each clearance, to be tried in a channel that stands at `place`."""
    (left, front, _), (right, back, top) = KEEPER.bounds
    home, height, trials = place @ _HOME, max(top, tag_thickness(process)), []
    for clearance in clearances:
        sample = Sample(clearance, process, clearance < GOOD_PRINTED_PLAY)
        bounds = Box((left, front, 0), (right, back + _NECK_LENGTH + sample.tag_length, height))
        part = Part(f"keeper-{sample.number}", Role.KEEPER, Spec(keeper, sample), bounds, series="keeper")
        joint = Slide(KEEPER, clearance, process).joint(part.name, "slide-gauge", home)
        trials.append(Trial(sample, part, home, joint))
    return trials
