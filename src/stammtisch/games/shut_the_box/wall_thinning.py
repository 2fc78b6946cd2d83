"""Thin a board's outer walls below their top edge, which saves weight and gives a cover its hold."""

from __future__ import annotations

from stammtisch.artwork.inscription import Inscription
from stammtisch.cad.kernel import cq
from stammtisch.cad.shapes import (
    OVERSHOOT,
    chamfer_ends,
    prism,
    rectangle,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.games.shut_the_box.dimensions import DIVIDER, THIN_WALL
from stammtisch.games.shut_the_box.solo_size import SoloSize
from stammtisch.joints.hinge.solids import flap_stop
from stammtisch.printing.rules import BED_CHAMFER

_PLAQUE_MARGIN = 4.2
_LEAST_PLAQUE_MARGIN = 0.6
_THINNED_BELOW_STOPS = 1.0
# The cutter reaches this far past the outline, to take in the corners.
_BEYOND_THE_OUTLINE = 3.0
# The corners are a little thicker than the sides, which makes up for the facets of a mesh.
_SQUARER = 0.1


def thinning_cutters(size: SoloSize, top: float, label: Inscription) -> list[cq.Shape]:
    """Return cutters that thin the outer walls below `top`, except at the cheeks and the label's plaque."""
    half, front = size.well_width / 2, size.well_front
    ledge = size.BORDER - THIN_WALL

    def round_the_well(offset: float, bottom: float, chamfer: float) -> cq.Shape:
        low, high = (-half - offset, front - offset), (half + offset, size.depth)
        outline = rounded_rectangle(low, high, size.WELL_RADIUS + offset - _SQUARER)
        return chamfer_ends(prism(outline, "xy", bottom, size.height + size.BORDER), chamfer, top=0)

    wall = round_the_well(THIN_WALL, -OVERSHOOT, OVERSHOOT + BED_CHAMFER)
    slope = OVERSHOOT + ledge + _BEYOND_THE_OUTLINE
    cornice = round_the_well(size.BORDER + _BEYOND_THE_OUTLINE, top - ledge - OVERSHOOT, slope)
    reach = size.BORDER + 2 * _BEYOND_THE_OUTLINE
    block = rectangle((-half - reach, front - reach), (half + reach, size.row.deck_front))
    spared = [unite(wall, cornice)]
    if not label.is_blank:
        spared.append(_plaque(size, label))
    return [subtract(prism(block, "xy", -OVERSHOOT / 2, size.height), *spared), _back_wall_cutter(size)]


def _plaque(size: SoloSize, label: Inscription) -> cq.Shape:
    """Make the plaque that is spared for the label. Its ends slope into the wall, short of the corners."""
    front, wall = -size.depth / 2 - OVERSHOOT, size.well_front
    (middle, _, _), text_width = label.face.centre, label.lettering.extent.width
    to_the_corner = size.well_width / 2 - size.WELL_RADIUS - abs(middle) - text_width / 2
    half = text_width / 2 + max(min(_PLAQUE_MARGIN, to_the_corner), _LEAST_PLAQUE_MARGIN) - OVERSHOOT
    root = half + wall - front
    outline = [(-half, front), (half, front), (root, wall), (-root, wall)]
    return prism([(middle + x, y) for x, y in outline], "xy", -OVERSHOOT, size.height + OVERSHOOT)


def _back_wall_cutter(size: SoloSize) -> cq.Shape:
    """Return the cutter that thins the back wall. It ends below the stops, which lean into the wall."""
    (inside, foot_of_the_stops), _ = flap_stop(size.flap, size.row.axle, size.stop_top)
    wall, beyond = inside + THIN_WALL, size.depth / 2 + OVERSHOOT
    top = foot_of_the_stops - _THINNED_BELOW_STOPS
    section = [
        (wall - BED_CHAMFER - OVERSHOOT, -OVERSHOOT),
        (wall, BED_CHAMFER),
        (wall, top),
        (beyond, top + beyond - wall),
        (beyond, -OVERSHOOT),
    ]
    half = size.inner_width / 2 - DIVIDER
    return prism(section, "yz", -half, half)
