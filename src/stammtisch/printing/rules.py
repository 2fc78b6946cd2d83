"""What a 0.4 mm nozzle prints at 0.2 mm layers. docs/checks.md gives the sources."""

import math

NOZZLE = 0.4
LAYER = 0.2

MIN_WALL = 0.9
HANDLED_WALL = 1.8
MAX_OVERHANG_DEGREES = 45.0
MAX_BRIDGE = 10.0
MOVING_GAP = 0.3
BED_CHAMFER = 0.4
EASED_EDGE = 0.6
MIN_STROKE = 0.6
LETTER_DEPTH = 0.6

BED_MARGIN = 5.0
PART_SPACING = 3.0
MESH_TOLERANCE = 0.01

# The slicer settings that the guide recommends and the weights assume.
PERIMETERS = 3
SKIN_LAYERS = 4
INFILL_PERCENT = 15
PLA_GRAMS_PER_MM3 = 1.24e-3


MAX_CLEARANCE = 0.6
MIN_HINGE_CLEARANCE = 0.05


def whole_layers(height: float) -> float:
    """The next height that a slicer prints without rounding."""
    return round(math.ceil(round(height / LAYER, 6)) * LAYER, 6)
