"""What lies above the things in a container."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from manifold3d import CrossSection

from stammtisch.base.frames import Array
from stammtisch.base.measurements import kept_with_mesh
from stammtisch.kit.scene import Placed
from stammtisch.measuring import budget, queries
from stammtisch.measuring.queries import TOUCH, Overlap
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


@kept_with_mesh
def _room_under(items: tuple[Placed, ...], roof: Placed) -> float:
    levels: dict[float, CrossSection] = defaultdict(CrossSection)
    for outline, _, top in _stacks(items):
        budget.spend(rays=levels[round(top, 6)].num_vert())
        levels[round(top, 6)] += outline
    room = OPEN_SKY
    for top, outline in levels.items():
        budget.spend(rays=10 * outline.num_vert())
        room = min(room, _lowest_above(outline.offset(-2 * TOUCH), top, roof) - top)
    return room


def _lowest_above(outline: CrossSection, level: float, roof: Placed) -> float:
    solid = roof.solid
    _, _, lowest = queries.bounds(solid)[0].tolist()
    # Most roofs are flat, and then one ray shows that their lowest point is overhead.
    for x, y in (polygon[0].tolist() for polygon in outline.to_polygons()) if lowest > level else ():
        if solid.ray_cast((x, y, level), (x, y, lowest + _AS_LOW)):
            return float(lowest)
    above = outline.extrude(OPEN_SKY).translate((0, 0, level)) ^ solid
    return math.inf if above.is_empty() else float(queries.bounds(above)[0, 2])


@kept_with_mesh
def lift_obstacle(items: tuple[Placed, ...], wall: Placed) -> Overlap:
    """Where the wall reaches furthest into the shaft that the items need to come out."""
    shafts = (
        outline.offset(MOVING_GAP).extrude(_SHAFT_HEIGHT).translate((0, 0, bottom + 2 * TOUCH))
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
        yield CrossSection.non_zero(_shadow(item)), min(spans), max(spans)


@kept_with_mesh
def _shadow(item: Placed) -> list[Array]:
    budget.spend(rays=len(item.mesh.faces))
    return list(item.solid.project().simplify(_OUTLINE_TOLERANCE).to_polygons())
