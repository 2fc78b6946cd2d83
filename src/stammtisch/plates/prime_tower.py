"""The patch that a slicer's prime tower needs. docs/reference/printing.md has the figures' sources."""

import math

from stammtisch.base.sizes import Point
from stammtisch.printing.beds import Area, Footprint
from stammtisch.printing.process import Process

# Sizes include brims. PrusaSlicer's tower is the wider one, and that of Bambu Studio can be square.
_WIDTH = 66.0
_WIDTH_IN_PRUSASLICER = 60.0
_ROOMY_DEPTH = 42.0
_LEAST_DEPTH = 28.0
_BRIMS = 4.0
# The depth that one change of filament fills in PrusaSlicer, times the layer's height.
_PURGE_SECTION = 3.2
# Prusa's own profiles fill less: about 2.4 with an MMU3, and 0.8 on an XL.
_STOCK_PURGE_SECTION = 1.7
# Prusa's newer profiles brace a tower with a cone.
_CONE_DEGREES = 25.0


def tower_patches(filaments: int, height: float, process: Process) -> list[Footprint]:
    """Return footprints for a tower of this height: one that suits every slicer, then the smallest."""
    purge = (filaments - 1) * _PURGE_SECTION / process.layer_height
    cone = 2 * height * math.tan(math.radians(_CONE_DEGREES / 2))
    needed = math.ceil(max(purge, cone) + _BRIMS)
    depths = dict.fromkeys(max(needed, each) for each in (_ROOMY_DEPTH, _LEAST_DEPTH))
    return [Footprint(_WIDTH, depth) for depth in depths]


def tower_corner(patch: Area, filaments: int, process: Process) -> Point:
    """Return the front left corner of a PrusaSlicer tower that stands in the middle of its patch."""
    (x, y), depth = patch.middle, (filaments - 1) * _STOCK_PURGE_SECTION / process.layer_height
    return x - _WIDTH_IN_PRUSASLICER / 2, y - depth / 2
