"""Lay a kit's plates out side by side for a picture, each on its bed."""

import math
from dataclasses import replace

from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.drawing.line_drawing import Body
from stammtisch.drawing.stage import Stage, digit_outlines
from stammtisch.kit.colours import INK, contrast
from stammtisch.measuring.meshes import Mesh, as_mesh
from stammtisch.printing.printers import Printer

_DARK_BED, _LIGHT_BED = "#55595f", "#d5d2cb"
_BED_THICKNESS = 2.0
_BED_SIDES = 96
# These two are fractions of the bed's width.
_BED_GAP = 0.08
_NUMBER_HEIGHT = 0.07


def plates_on_beds(stage: Stage, number_height: float = _NUMBER_HEIGHT) -> list[Body]:
    """Return the bodies of all plates and beds in reading order, numbered if there are several."""
    plates, bed = stage.manifest.plates, _bed_mesh(stage.manifest.printer)
    width, depth, _ = stage.manifest.printer.bed
    gap, letters = _BED_GAP * width, number_height * width
    columns = math.ceil(math.sqrt(len(plates)))
    filaments = {colour for plate in plates for colour in plate.filaments.values()}
    colour = max(_DARK_BED, _LIGHT_BED, key=lambda bed: min(contrast(bed, each) for each in filaments))
    bodies = []
    for index, plate in enumerate(plates):
        row, column = divmod(index, columns)
        corner = frames.move(column * (width + gap), -row * (depth + 2 * gap + letters))
        bodies.append(Body(bed, corner @ frames.move(z=-_BED_THICKNESS), colour))
        for part in stage.plated(plate).values():
            bodies += [replace(body, matrix=corner @ body.matrix) for body in part]
        if len(plates) > 1:
            digits = as_mesh(digit_outlines(str(index + 1), letters).extrude(1))
            bodies.append(Body(digits, corner @ frames.move(width / 2, -letters - gap / 2), INK))
    return bodies


def _bed_mesh(printer: Printer) -> Mesh:
    width, depth, _ = printer.bed
    if not printer.is_round:
        return as_mesh(Manifold.cube((width, depth, _BED_THICKNESS)))
    slab = Manifold.cylinder(_BED_THICKNESS, width / 2, width / 2, _BED_SIDES)
    return as_mesh(slab.translate((width / 2, depth / 2, 0)))
