"""Where printed copies, bought things and a part's special regions lie."""

from typing import Literal, Self

from stammtisch.base.frames import Array
from stammtisch.kit.records import Coordinate, Length, Matrix, Record

# A lettering zone reaches so far beyond its letters on every side.
ZONE_MARGIN = 0.2


class Placement(Record):
    """One printed copy of a part. It may have colours of its own in place of the part's."""

    id: str
    part: str
    matrix: Matrix
    colour: str | None = None
    inlay_colour: str | None = None


class Volume(Record):
    """A box, or a cylinder along z, centred on its matrix's origin."""

    shape: Literal["box", "cylinder"] = "box"
    size: tuple[Length, Length, Length]
    matrix: Matrix

    def moved(self, matrix: Array) -> Self:
        return self.changed(matrix=matrix @ self.matrix)


class Bought(Volume):
    """Something that is not printed. `item` says what it is: die, felt, filament or rod."""

    id: str
    item: str


class Zone(Volume):
    """A region of a part, in the part's coordinates, with its own rules. A cylinder may have a bore."""

    kind: str
    bore: Coordinate = 0
