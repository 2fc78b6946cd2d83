"""The result of a part's function: its solid, and the lettering that is sunk into it."""

from __future__ import annotations

from dataclasses import dataclass, field

from stammtisch.artwork.inscription import Lettering
from stammtisch.artwork.outlines import Extent
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import placed, subtract
from stammtisch.cad.surfaces import faces_of
from stammtisch.kit.records import ZONE_MARGIN, Zone
from stammtisch.printing.process import Process


@dataclass(frozen=True)
class Relief:
    """The solids that sunk lettering or pips take out of a part, and the zones that they occupy."""

    solids: tuple[cq.Shape, ...] = ()
    zones: tuple[Zone, ...] = ()

    def __add__(self, other: Relief) -> Relief:
        return Relief(self.solids + other.solids, self.zones + other.zones)

    def moved(self, matrix: Array) -> Relief:
        solids = tuple(placed(solid, matrix) for solid in self.solids)
        return Relief(solids, tuple(zone.moved(matrix) for zone in self.zones))

    def cut_from(self, solid: cq.Shape) -> cq.Shape:
        return subtract(solid, *self.solids)


def sunk(lettering: Lettering, process: Process) -> Relief:
    """Return the cutters for a few characters in a level face. They may be moved and repeated."""
    depth = max(lettering.face.depth, process.letter_depth)
    relief = Relief()
    for outlines, matrix in lettering.patches:
        pieces = [piece for outline in outlines for piece in faces_of(outline)]
        solids = tuple(func.extrude(piece, (0, 0, -depth)) for piece in pieces)
        relief += Relief(solids, (sunk_zone(Extent.of(outlines), depth),)).moved(matrix)
    return relief.moved(lettering.face.matrix)


def sunk_zone(extent: Extent, depth: float) -> Zone:
    """Return the zone round something that is sunk `depth` below z = 0."""
    size = frames.triple([side + 2 * ZONE_MARGIN for side in (extent.width, extent.height, depth)])
    return Zone(kind="lettering", size=size, matrix=frames.move(*extent.middle, -depth / 2))


@dataclass(frozen=True)
class Workpiece:
    """A solid, the `relief` that has been cut from it already, and the `zones` of its threads and springs.

    `repeat` is a transform that maps many of its faces onto others, so that few of them need be meshed.
    """

    solid: cq.Shape
    relief: Relief = field(default_factory=Relief)
    zones: tuple[Zone, ...] = ()
    repeat: Array | None = None

    @classmethod
    def engraved(cls, blank: cq.Shape, relief: Relief) -> Workpiece:
        return cls(relief.cut_from(blank), relief)
