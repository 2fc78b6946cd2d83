"""What lies above the things in a container."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from manifold3d import CrossSection

from stammtisch.engine.cache import cached
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Placed
from stammtisch.measuring.queries import TOUCH, Overlap
from stammtisch.measuring.rays import first_hit
from stammtisch.printing.rules import MOVING_GAP

# The headroom of things that have nothing above them.
OPEN_SKY = 200.0

_SHAFT_HEIGHT = 1000.0
_OUTLINE_TOLERANCE = 0.005
_AS_LOW = 1e-5


def headroom(items: tuple[Placed, ...], roofs: Iterable[Placed]) -> float:
    highest = max(item.bounds[1, 2] for item in items)
    room = OPEN_SKY
    for roof in sorted(roofs, key=lambda each: each.bounds[0, 2]):
        if roof.bounds[0, 2] - highest < room:
            room = min(room, _room_under(items, roof))
    return room


@cached()
def _room_under(items: tuple[Placed, ...], roof: Placed) -> float:
    outlines_by_top = defaultdict(list)
    for outline, _, top in _stacks(items):
        outlines_by_top[round(top, 6)].append(outline)
    room = OPEN_SKY
    for top, outlines in outlines_by_top.items():
        covered = queries.offset(queries.union_of_regions(outlines), -2 * TOUCH)
        room = min(room, _lowest_above(covered, top, roof) - top)
    return room


def _lowest_above(outline: CrossSection, level: float, roof: Placed) -> float:
    solid = roof.solid
    _, _, lowest = queries.bounds(solid)[0].tolist()
    # Most roofs are flat, and then one ray shows that their lowest point is overhead.
    for x, y in (polygon[0].tolist() for polygon in outline.to_polygons()) if lowest > level else ():
        if first_hit(solid, (x, y, level), (x, y, lowest + _AS_LOW)):
            return float(lowest)
    above = outline.extrude(OPEN_SKY).translate((0, 0, level)) ^ solid
    return math.inf if above.is_empty() else float(queries.bounds(above)[0, 2])


@cached()
def lift_obstacle(items: tuple[Placed, ...], wall: Placed) -> Overlap:
    """Where the wall reaches furthest into the shaft that the items need to come out."""
    shafts = (
        queries.offset(outline, MOVING_GAP).extrude(_SHAFT_HEIGHT).translate((0, 0, bottom + 2 * TOUCH))
        for outline, bottom, _ in _stacks(items)
    )
    return max(queries.overlap(shaft, wall.solid) for shaft in shafts)


def _stacks(items: Iterable[Placed]) -> Iterator[tuple[CrossSection, float, float]]:
    """Each stack of like items: its outline from above, its lowest point and its highest."""
    heights: dict[Placed, list[float]] = defaultdict(list)
    for item in items:
        lowered = item.matrix
        lowered[2, 3] = 0
        heights[Placed.at(item.mesh, lowered)].extend(item.bounds[:, 2])
    for item, spans in heights.items():
        yield _shadow(item), min(spans), max(spans)


@cached()
def _shadow(item: Placed) -> CrossSection:
    return queries.silhouette(item.solid).simplify(_OUTLINE_TOLERANCE)
