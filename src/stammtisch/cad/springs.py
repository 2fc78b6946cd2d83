"""What the springs of slides, caps and seams have in common."""

from stammtisch.base import frames
from stammtisch.base.sizes import Point
from stammtisch.cad.shapes import OVERSHOOT
from stammtisch.kit.placements import Zone
from stammtisch.printing.process import REFERENCE_PROCESS, Process


def toughness(process: Process) -> float:
    """How much more strain its plastic bears than the one that the springs' lengths are given for."""
    return process.allowed_strain_percent / REFERENCE_PROCESS.allowed_strain_percent


def spring_zone(corner: Point, opposite: Point, height: float) -> Zone:
    """Round the free length of a spring that stands on the bed."""
    (x, y), (far_x, far_y) = corner, opposite
    size = frames.triple((abs(far_x - x), abs(far_y - y), height + 2 * OVERSHOOT))
    return Zone(kind="spring", size=size, matrix=frames.move((x + far_x) / 2, (y + far_y) / 2, height / 2))
