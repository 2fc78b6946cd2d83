"""How parts go together: placements, joints and contents, as kit.json stores them."""

from collections.abc import Container, Mapping
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    PlainValidator,
    Tag,
)

from stammtisch.base import frames
from stammtisch.base.frames import Array

# Far above any real kit. They keep a damaged kit.json from asking for endless work.
MAX_LENGTH = 10_000
MAX_ENTRIES = 500
# A lettering zone reaches so far beyond its letters on every side.
ZONE_MARGIN = 0.2


def _rigid(rows: object) -> Array:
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


def _direction(vector: tuple[float, float, float]) -> tuple[float, float, float]:
    if not np.linalg.norm(vector) > 0:
        raise ValueError("must not be zero")
    return frames.triple(frames.unit(vector))


Matrix = Annotated[Array, PlainValidator(_rigid), PlainSerializer(lambda matrix: matrix.tolist())]
Coordinate = Annotated[float, Field(ge=-MAX_LENGTH, le=MAX_LENGTH)]
Length = Annotated[float, Field(ge=0.01, le=MAX_LENGTH)]
Play = Annotated[float, Field(ge=0, le=100)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Direction = Annotated[Position, AfterValidator(_direction)]
Ids = Annotated[tuple[str, ...], Field(max_length=MAX_ENTRIES)]


class Record(BaseModel):
    """A frozen entry of kit.json. Keys that this release does not know are ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False, defer_build=True)

    def changed(self, **changes: object) -> Self:
        """A validated copy with other values."""
        return self.model_validate(dict(self) | changes)


class Placement(Record):
    """One printed copy of a part."""

    id: str
    part: str
    matrix: Matrix


class Volume(Record):
    """A box, or a cylinder along z, centred on its matrix's origin."""

    shape: Literal["box", "cylinder"] = "box"
    size: tuple[Length, Length, Length]
    matrix: Matrix


class Bought(Volume):
    """Something that is not printed. `item` says what it is: die, felt, filament or rod."""

    id: str
    item: str


class Zone(Volume):
    """A region of a part, in the part's coordinates, with its own rules. A cylinder may have a bore."""

    kind: str
    bore: Coordinate = 0


class Joint(Record):
    """Two placed parts that move against each other. This base stands for kinds that are not known."""

    kind: str
    moving: str = ""
    fixed: str = ""
    pose: str | None = None


class Motion(Joint):
    origin: Position = frames.ORIGIN
    axis: Direction

    @property
    def frame(self) -> Array:
        return frames.frame(self.origin, self.axis)

    def motion(self, fraction: float) -> Array:
        """What happens to the moving part, from its place (0) to the end of its way (1)."""
        raise NotImplementedError


class ScrewJoint(Motion):
    """The moving part is the nut. Its thread starts at `origin`."""

    kind: Literal["screw"] = "screw"
    pitch: Annotated[float, Field(ge=0.1, le=100)]
    turns: Annotated[float, Field(gt=0, le=50)]
    diameter: Length
    clearance: Play
    retains: bool = True

    def motion(self, fraction: float) -> Array:
        turns = fraction * self.turns
        advance = np.multiply(self.axis, turns * self.pitch)
        return frames.move(*advance) @ frames.turn(360 * turns, self.axis, self.origin)


class HingeJoint(Motion):
    kind: Literal["hinge"] = "hinge"
    degrees: Annotated[float, Field(gt=0, le=360)]
    axle: Length
    clearance: Play
    lean: Annotated[float, Field(ge=0, le=90)] = 18

    def motion(self, fraction: float) -> Array:
        return frames.turn(fraction * self.degrees, self.axis, self.origin)


class SlideJoint(Motion):
    """The detent acts in the first `detent` millimetres, where the moving part's springs may yield."""

    kind: Literal["slide"] = "slide"
    travel: Length
    detent: Play = 5

    def motion(self, fraction: float) -> Array:
        return frames.move(*np.multiply(self.axis, fraction * self.travel))


def _joint_kind(joint: object) -> str:
    kind = joint.get("kind") if isinstance(joint, Mapping) else getattr(joint, "kind", None)
    return str(kind) if kind in ("screw", "hinge", "slide") else "other"


AnyJoint = Annotated[
    Annotated[ScrewJoint, Tag("screw")]
    | Annotated[HingeJoint, Tag("hinge")]
    | Annotated[SlideJoint, Tag("slide")]
    | Annotated[Joint, Tag("other")],
    Discriminator(_joint_kind),
]


class Contents(Record):
    """Things that a container holds, with z up.

    `held` says how they are kept in: "captive" things can only shift, "loose" ones tumble freely, and
    "open" ones need room but are not shut in. With `lifts_out` they come out upwards once the `lids` are
    off. `reach` lists the spaces that fingers need. `setting` is what a user changes if they do not fit.
    """

    name: str
    items: Annotated[Ids, Field(min_length=1)]
    container: Annotated[Ids, Field(min_length=1)]
    lids: Ids = ()
    pose: str | None = None
    held: Literal["captive", "loose", "open"]
    headroom: Play = 0
    lifts_out: bool = False
    reach: Annotated[tuple[Volume, ...], Field(max_length=MAX_ENTRIES)] = ()
    setting: str


class Assembly(Record):
    """A kit without its shapes."""

    assembly: Annotated[tuple[Placement, ...], Field(min_length=1, max_length=MAX_ENTRIES)]
    bought: Annotated[tuple[Bought, ...], Field(max_length=MAX_ENTRIES)] = ()
    poses: Annotated[Mapping[str, Mapping[str, Matrix]], Field(max_length=50)] = {}
    joints: Annotated[tuple[AnyJoint, ...], Field(max_length=MAX_ENTRIES)] = ()
    contents: Annotated[tuple[Contents, ...], Field(max_length=50)] = ()

    def matrices(self, pose: str | None = None) -> dict[str, Array]:
        """Where everything is, by id."""
        placed: tuple[Placement | Bought, ...] = (*self.assembly, *self.bought)
        return {each.id: each.matrix for each in placed} | dict(self.poses.get(pose or "", {}))

    def moved(self, matrices: Mapping[str, Array], pose: str | None) -> Self:
        """A copy in which these ids lie elsewhere in a pose, and in all others that share their place."""
        overrides = self.poses.get(pose or "", {})
        shared = {name: matrix for name, matrix in matrices.items() if name not in overrides}

        def anew(each: Placement | Bought) -> Placement | Bought:
            return each.changed(matrix=shared[each.id]) if each.id in shared else each

        changes: dict[str, object] = {
            "assembly": tuple(map(anew, self.assembly)),
            "bought": tuple(map(anew, self.bought)),
        }
        if pose:
            posed = {name: matrices.get(name, matrix) for name, matrix in overrides.items()}
            changes["poses"] = {**self.poses, pose: posed}
        return self.model_copy(update=changes)

    def copies_of(self, parts: Container[str]) -> set[str]:
        return {copy.id for copy in self.assembly if copy.part in parts}

    def quantity(self, part: str) -> int:
        return sum(placement.part == part for placement in self.assembly)
