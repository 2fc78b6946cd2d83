"""A smooth plaque that stands out of the pattern on a round wall, to carry lettering."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator

from stammtisch.artwork.faces import WrappedFace
from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.sizes import Point, exact
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import enclosed, placed, unite
from stammtisch.cad.workpiece import sunk_zone
from stammtisch.kit.records import Zone
from stammtisch.printing.process import Process

# It stands a little above the wall's bands, so that no boolean meets coinciding faces.
_LEAST_PROUD = 0.1
# What the mesh of a lettered round wall may take off its thickness.
_FACETS = 0.06

# Its back lies inside the wall, below the deepest pattern.
_BELOW_PATTERN = 0.3
_ROOT = Finish.UNDER_PATTERN - _BELOW_PATTERN
_BEVEL = 2.0
_MARGIN = 2.5
# Tried in turn, until one misses the pattern's corners.
_MARGINS = (_MARGIN, 2.37, 2.21, 2.06)
_MOST_DEGREES = 300
_FRONT_DEGREES = -90
_TALLEST = 10.0
# What can be seen of a round wall at one glance.
_LOGO_DEGREES = 85
# A flat zone follows the wall within this.
_ZONE_SAG = 0.05


def plaque_proud(process: Process) -> float:
    """Further out where deep letters would leave a wide nozzle less than its two beads."""
    return max(_LEAST_PROUD, exact(process.min_wall + process.letter_depth + _FACETS - RoundWall.FULL))


def wrapped_face(wall: RoundWall, process: Process, degrees: float = _MOST_DEGREES) -> WrappedFace:
    """At the wall's front. Its plaque takes up at most so many degrees."""
    middle = (wall.bottom + wall.top) / 2
    radius = wall.inner_radius(middle) + wall.FULL + plaque_proud(process)
    return WrappedFace(
        centre=(0, -radius, middle),
        length=max(math.radians(degrees) * radius - 2 * _MARGIN, 0),
        breadth=max(wall.height - 2 * (_BEVEL + _MARGIN), 0),
        tallest=_TALLEST,
        largest_logo=math.radians(_LOGO_DEGREES) * radius,
        taper=wall.taper,
    )


def with_plaque(body: cq.Shape, face: WrappedFace, lettered: Extent) -> cq.Shape:
    """Where it grazes a corner of the pattern, the union may fail silently. A smaller one misses it."""
    for margin in _MARGINS:
        with contextlib.suppress(GeometryError):
            united = unite(body, _plaque(face, lettered, margin))
            front = (0, -face.radius - face.taper * lettered.middle[1], face.centre[2] + lettered.middle[1])
            if (
                cq.Vertex.makeVertex(*front).distance(united.Shells()[0]) < _LEAST_PROUD / 2
                and united.isValid()
            ):
                return united
    raise GeometryError("no plaque could be joined to the wall")


def _plaque(face: WrappedFace, lettered: Extent, margin: float) -> cq.Shape:
    """It has a margin round the lettering, and its upper and lower edges slope into the wall."""
    lean, depth = math.atan(face.taper), RoundWall.FULL + _LEAST_PROUD - _ROOT

    def corner(up: float, deeper: float) -> Point:
        return face.radius + up * math.sin(lean) - deeper, face.centre[2] + up * math.cos(lean)

    bottom, top = lettered.bottom - margin, lettered.top + margin
    section = [corner(bottom - _BEVEL, depth), corner(bottom, 0), corner(top, 0), corner(top + _BEVEL, depth)]
    half = math.degrees((max(-lettered.left, lettered.right) + margin) / face.radius)
    sector = func.revolve(enclosed(section, "xz"), frames.ORIGIN, frames.Z, 2 * half)
    return placed(sector, frames.turn(_FRONT_DEGREES - half))


def wrapped_zones(face: WrappedFace, extent: Extent, depth: float) -> Iterator[Zone]:
    """Narrow upright strips, each of which lies flat against the wall."""
    count = math.ceil(extent.width / math.sqrt(8 * face.radius * _ZONE_SAG))
    width = extent.width / count
    widest = width * (1 + face.taper * max(extent.top, 0) / face.radius)
    strip = sunk_zone(Extent(-widest / 2, extent.bottom, widest / 2, extent.top), depth)
    leaning = face.matrix @ frames.turn(math.degrees(math.atan(face.taper)), frames.X)
    for index in range(count):
        along = extent.left + (index + 0.5) * width
        yield strip.moved(frames.turn(math.degrees(along / face.radius)) @ leaning)
