"""Rules of printing that hold for every process. docs/reference/checks.md gives their sources."""

from stammtisch.base.sizes import rounded_up

MAX_OVERHANG_DEGREES = 45.0
MAX_BRIDGE = 10.0
MOVING_GAP = 0.3
BED_CHAMFER = 0.4
EASED_EDGE = 0.6

# Knuckles, seams and trays have room for this, so it cannot change while printed ones are to fit.
MAX_CLEARANCE = 0.6

BED_MARGIN = 5.0
# The widest stock skirt is Cura's for the Ender-3: three lines, 10 mm from the parts.
SKIRT_MARGIN = 11.2
START_LINE_GAP = 1.0
PART_SPACING = 3.0
MESH_TOLERANCE = 0.01
# A face this near to a layer's middle may get that layer, or not.
SLICING_TOLERANCE = 0.001

# These are slicers' defaults. Strength and weight are judged by them, because people leave them as they are.
STOCK_WALLS = 2
# This is the mean of top and bottom layers: 5 and 3 in Prusa's and Bambu Lab's profiles, 4 and 4 in Cura's.
SKIN_LAYERS = 4
TOP_LAYERS = 5
INFILL_PERCENT = 15
# Prusa's and Bambu Lab's profiles start with this layer, whatever the height of the others.
STOCK_FIRST_LAYER = 0.2

# Heights at which two parts meet lie on this grid, whatever the process, so that any two prints fit.
_MATING_GRID = 0.2
FELT = 1.0
FELT_PLAY = 0.5

MIN_PRINTED_PLAY = 0.03
GOOD_PRINTED_PLAY = 0.08
CLEARANCE_STEP = 0.01


def mating_height(least: float) -> float:
    """Round a height up to the grid on which two parts meet."""
    return rounded_up(least, _MATING_GRID)
