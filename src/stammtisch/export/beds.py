"""A kit's plates side by side, each on its bed."""

from collections.abc import Iterator
from dataclasses import replace

from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.export.pictures import Stage
from stammtisch.export.raster import Body
from stammtisch.printing.printers import Printer

DARK_BED = "#55595f"

_BED_THICKNESS = 2.0
_BED_SIDES = 96


def on_beds(stage: Stage, corners: list[Array], colour: str = DARK_BED) -> Iterator[tuple[str, list[Body]]]:
    """By id. `corners` has the place of each plate's front left corner."""
    bed = _bed(stage.manifest.printer)
    for number, (plate, corner) in enumerate(zip(stage.manifest.plates, corners, strict=True), start=1):
        yield f"plate {number}", [Body(bed, corner @ frames.move(z=-_BED_THICKNESS), colour)]
        for name, bodies in stage.plated(plate).items():
            yield name, [replace(body, matrix=corner @ body.matrix) for body in bodies]


def _bed(printer: Printer) -> Mesh:
    width, depth, _ = printer.bed
    if not printer.is_round:
        return Mesh.from_solid(Manifold.cube((width, depth, _BED_THICKNESS)))
    slab = Manifold.cylinder(_BED_THICKNESS, width / 2, width / 2, _BED_SIDES)
    return Mesh.from_solid(slab.translate((width / 2, depth / 2, 0)))
