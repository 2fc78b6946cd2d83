"""The basic entries of kit.json: printed copies, bought items, zones of a part, and plates."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import MAX_LENGTH, Point, exact
from stammtisch.printing.beds import Rectangle

# This is far above any real kit. It keeps a damaged kit.json from asking for endless work.
MAX_ENTRIES = 500
# A lettering zone reaches this far beyond its letters on every side.
ZONE_MARGIN = 0.2


def _validate_rigid_motion(rows: object) -> Array:
    try:
        matrix = np.array(rows, dtype=np.float64)
    except (TypeError, OverflowError):
        raise ValueError("must hold numbers") from None
    if matrix.shape != (4, 4) or not (np.abs(matrix) <= MAX_LENGTH).all():
        raise ValueError("must be four rows of four numbers")
    rotation = matrix[:3, :3]
    if np.abs(rotation @ rotation.T - np.eye(3)).max() > 1e-3 or np.linalg.det(rotation) < 0:
        raise ValueError("must only turn and move")
    if matrix[3].tolist() != [0, 0, 0, 1]:
        raise ValueError("must end in the row 0, 0, 0, 1")
    matrix = matrix.round(9) + 0.0
    matrix.flags.writeable = False
    return matrix


def _validate_direction(vector: tuple[float, float, float]) -> tuple[float, float, float]:
    if not np.linalg.norm(vector) > 0:
        raise ValueError("must not be zero")
    return frames.triple(frames.unit(vector))


Matrix = Annotated[
    Array, PlainValidator(_validate_rigid_motion), PlainSerializer(lambda matrix: matrix.tolist())
]
Coordinate = Annotated[float, Field(ge=-MAX_LENGTH, le=MAX_LENGTH)]
Length = Annotated[float, Field(ge=0.01, le=MAX_LENGTH)]
Play = Annotated[float, Field(ge=0, le=100)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Direction = Annotated[Position, AfterValidator(_validate_direction)]
Ids = Annotated[tuple[str, ...], Field(max_length=MAX_ENTRIES)]


class Record(BaseModel):
    """A frozen entry of kit.json. Keys that this release does not know are ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False, defer_build=True)

    def changed(self, **changes: object) -> Self:
        """Return a validated copy with these fields changed."""
        return self.model_validate(dict(self) | changes)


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
    """An item that is not printed. `item` says what it is: die, felt, pad, filament or rod."""

    id: str
    item: str

    @property
    def is_die(self) -> bool:
        return self.item == "die"

    @property
    def is_stuck_on(self) -> bool:
        """Whether it sticks to the outside of a part, wherever an edit has moved that."""
        return self.item == "pad"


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

    @property
    def is_level(self) -> bool:
        return math.isclose(abs(self.matrix[2, 2]), 1)

    @property
    def depth(self) -> float:
        """How deep the letters of a lettering zone are sunk."""
        return exact(self.size[2] - 2 * ZONE_MARGIN)


def die_id(number: int) -> str:
    """Return the id of a die, counted from 1. It is the same whether the die is bought or printed."""
    return f"die-{number}"


def bought_die(number: int, edge: float, x: float, y: float, floor: float, degrees: float = 0) -> Bought:
    """Return a die that stands at (x, y) on the height `floor`, and is then turned about the z axis."""
    matrix = frames.turn(degrees) @ frames.move(x, y, floor + edge / 2)
    return Bought(id=die_id(number), item="die", size=(edge, edge, edge), matrix=matrix)


class Spot(Record):
    """A copy's position on a plate: the middle of its footprint, and whether it is turned by 90°.

    `extruders` are those of its body and its inlay, counted from 1.
    """

    id: str
    part: str
    x: float
    y: float
    turned: bool
    extruders: tuple[int, ...] = (1,)

    def matrix(self, middle: Point = (0, 0)) -> Array:
        """Return the matrix that puts a mesh on this spot, given the middle of the mesh's footprint."""
        centring = frames.move(-middle[0], -middle[1])
        return frames.move(self.x, self.y) @ frames.turn(90 if self.turned else 0) @ centring


class FilamentChange(Record):
    """A pause after the layer that ends at `height`, after which the print goes on in `colour`."""

    height: float
    colour: str


class Plate(Record):
    """One print job. `colours` go by extruder, and `cautions` name what stock settings would get wrong.

    If the printer's speed is unknown, the time lies between `least_minutes` and `minutes`. Both include
    `swap_minutes`. `purged_grams` go by colour.
    """

    spots: tuple[Spot, ...]
    colours: tuple[str, ...] = ()
    tower: Rectangle | None = None
    filament_changes: tuple[FilamentChange, ...] = ()
    cautions: tuple[str, ...] = ()
    minutes: int = 0
    least_minutes: int | None = None
    swaps: int = 0
    swap_minutes: int = 0
    purged_grams: Mapping[str, float] = {}

    @property
    def total_purged_grams(self) -> float:
        return sum(self.purged_grams.values())

    @property
    def fastest_minutes(self) -> int:
        return self.least_minutes or self.minutes

    @property
    def filaments(self) -> dict[int, str]:
        """The colour of each extruder that the plate uses."""
        used = sorted({extruder for spot in self.spots for extruder in spot.extruders})
        return {extruder: self.colours[extruder - 1] for extruder in used}

    def colours_of(self, spot: Spot) -> tuple[str, ...]:
        return tuple(self.colours[extruder - 1] for extruder in spot.extruders)
