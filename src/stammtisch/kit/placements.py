"""Where printed copies, bought things and a part's special regions lie."""

from typing import Literal, Self

from stammtisch.base import frames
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

    @property
    def is_die(self) -> bool:
        return self.item == "die"


class Zone(Volume):
    """A region of a part, in the part's coordinates, with its own rules. A cylinder may have a bore."""

    kind: str
    bore: Coordinate = 0

    @property
    def is_thread(self) -> bool:
        return self.kind == "thread"

    @property
    def is_spring(self) -> bool:
        return self.kind == "spring"

    @property
    def is_lettering(self) -> bool:
        return self.kind == "lettering"


def die_id(number: int) -> str:
    """Counted from 1. A die keeps its id whether it is bought or printed."""
    return f"die-{number}"


def bought_die(number: int, edge: float, x: float, y: float, floor: float, degrees: float = 0) -> Bought:
    """A die that stands on `floor` at (x, y), with all of that turned by `degrees` about z."""
    matrix = frames.turn(degrees) @ frames.move(x, y, floor + edge / 2)
    return Bought(id=die_id(number), item="die", size=(edge, edge, edge), matrix=matrix)
