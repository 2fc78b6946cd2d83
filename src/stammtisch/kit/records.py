"""What all entries of kit.json are made of."""

from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from stammtisch.base import frames
from stammtisch.base.frames import Array

# Far above any real kit. They keep a damaged kit.json from asking for endless work.
MAX_LENGTH = 10_000
MAX_ENTRIES = 500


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
