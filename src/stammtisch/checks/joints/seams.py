"""Do the pieces of a board go together, step by step, and is its floor flush then?"""

from collections.abc import Iterator, Sequence

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.checks.joints.holding import check_holding
from stammtisch.checks.joints.sides import Sides
from stammtisch.checks.joints.springs import Spring, check_springs, spring_zones, window_of_springs
from stammtisch.checks.measuring import effort, probes
from stammtisch.checks.measuring.probes import FINE_RESOLUTION, SHIFT_RESOLUTION, TOUCH
from stammtisch.checks.measuring.scene import Scene
from stammtisch.checks.printed.guides import Squeeze, check_guides
from stammtisch.checks.report import Report, fails, place, warns
from stammtisch.kit.assembly import JoiningStep
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import SlideJoint
from stammtisch.printing.process import Process
from stammtisch.printing.windows import FitWindow

MAX_FLOOR_STEP = 0.1

_TRAVEL_STEPS = 8
# From the side, so far out and in these steps: past the depth of a tongue, and then of a clasp.
_APPROACH = (0.5, 1.0, 2.0, 4.0, 6.0, 8.0)
# The floor is felt for so far from the seam, which is past a latch, and so far above and below it.
_BESIDE_THE_SEAM = 6.0
_FLOOR_SEARCH = 3.0


def check_seams(scene: Scene) -> Iterator[Finding]:
    for step in scene.manifest.joining_steps():
        yield from _check_step(scene, step)
        yield from (_check_floor(scene, joint, step.across) for joint in step.joints)
    yield from check_holding(scene)


def _check_step(scene: Scene, step: JoiningStep) -> Iterator[Finding]:
    joint = step.joints[0]
    report, across = Report("seam", joint.moving), np.array(step.across)
    sides = Sides.of(scene, step.moving, step.fixed, reach=joint.travel + 1)
    moving_springs, fixed_springs = _springs(scene, step.moving, sides), _springs(scene, step.fixed, sides)
    rigid = Sides(sides.moving - probes.union(moving_springs), sides.fixed - probes.union(fixed_springs))

    along = [np.multiply(joint.axis, way) for way in np.linspace(0, joint.travel, _TRAVEL_STEPS)]
    overlaps = []
    for shift in (*along, *(along[-1] + way * across for way in _APPROACH)):
        springs_yield = 0 < np.linalg.norm(shift) < joint.detent - TOUCH
        solids = rigid if springs_yield else sides
        found = probes.overlap(probes.shifted(solids.moving, shift), solids.fixed)
        overlaps.append((found, float(np.linalg.norm(shift))))
    worst, way = max(overlaps)
    about = {"moving": step.moving, "fixed": step.fixed, "setting": joint.clearance_setting}
    jams = fails("jams", step=step.number, way=way, place=place(worst.centre), **about)
    yield report.at_most("way in", worst.depth, TOUCH, "mm", jams)

    play = sum(probes.free_shift(rigid.moving, rigid.fixed, side * across) for side in (1, -1)) / 2
    yield report.at_least(
        "side play", play, joint.clearance - SHIFT_RESOLUTION, "mm", warns("tight_seam", **about)
    )

    # Seen from a latch, the other side is what comes off, whichever of the two moves.
    process, windows = scene.manifest.process, []
    latches = (
        (moving_springs, sides, rigid.moving, joint, -across),
        (fixed_springs, Sides(sides.fixed, sides.moving), rigid.fixed, joint.reversed(), across),
    )
    for zones, seen, stiff, motion, towards in latches:
        if zones:
            springs = _latches(motion, zones, seen, stiff, towards)
            yield from check_springs(motion, springs, process)
            loose, tight = window_of_springs(motion, springs, _squeeze(motion, process), process)
            windows.append(FitWindow(loose, min(tight, _latching_until(motion, seen, springs))))

    to_joint = frames.inverse(joint.frame)
    moving, fixed = probes.moved(rigid.moving, to_joint), probes.moved(rigid.fixed, to_joint)
    sideways = [to_joint[:3, :3] @ (side * across) for side in (1, -1)]
    yield from check_guides(joint, moving, fixed, sideways, _squeeze(joint, process), windows)


def _latches(
    joint: SlideJoint, zones: list[Manifold], sides: Sides, stiff: Manifold, towards: Array
) -> list[Spring]:
    """Measure the latches of the moving side in the joint's frame. Their barbs point `towards` the other."""
    to_joint = frames.inverse(joint.frame)
    stiff, other = probes.moved(stiff, to_joint), probes.moved(sides.fixed, to_joint)
    solids = (probes.moved(sides.moving ^ zone, to_joint) for zone in zones)
    return [Spring.measured(each, to_joint[:3, :3] @ towards, stiff, other, joint.detent) for each in solids]


def _latching_until(joint: SlideJoint, sides: Sides, springs: Sequence[Spring]) -> float:
    """Return the printer error at which the pieces meet their stop before a barb has reached its notch.

    The error narrows two gaps, which make up for each other: that at the stop, and that behind the barb.
    """
    at_the_stop = probes.free_shift(sides.moving, sides.fixed, np.negative(joint.axis), FINE_RESOLUTION)
    at_the_barb = min(
        probes.free_shift(each.solid, each.guide, np.array(frames.Z), FINE_RESOLUTION) for each in springs
    )
    return (at_the_stop + at_the_barb) / 2 - TOUCH


def _squeeze(joint: SlideJoint, process: Process) -> Squeeze:
    """All pieces are printed as they stand on the table."""
    to_joint = frames.inverse(joint.frame)
    return Squeeze.between(to_joint, to_joint, process.layer_height)


def _springs(scene: Scene, pieces: Sequence[str], sides: Sides) -> list[Manifold]:
    """The zones of those that lie at these seams."""
    zones = (
        zone for piece in pieces for zone in spring_zones(scene.part(piece).zones, scene.matrix(piece, None))
    )
    return [
        zone for zone in zones if probes.collides(zone, sides.moving) and probes.collides(zone, sides.fixed)
    ]


def _check_floor(scene: Scene, joint: SlideJoint, across: tuple[float, float, float]) -> Finding:
    def floor_of(piece: str, side: int) -> float:
        """Where it has none, that is as far down as is searched."""
        effort.spend(rays=1)
        x, y, z = np.add(joint.origin, np.multiply(across, side * _BESIDE_THE_SEAM)).tolist()
        solid = scene.solid(piece, None)
        hits = solid.ray_cast((x, y, probes.bounds(solid)[1, 2] + 1), (x, y, z - _FLOOR_SEARCH))
        return float(hits[0].position[2] if hits else z - _FLOOR_SEARCH)

    step = abs(floor_of(joint.moving, 1) - floor_of(joint.fixed, -1))
    uneven = fails("floor_step", fixed=joint.fixed, step=step, place=place(joint.origin))
    return Report("seam", joint.moving).at_most("flush", step, MAX_FLOOR_STEP, "mm", uneven)
