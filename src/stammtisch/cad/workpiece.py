"""What the function of a part returns."""

from __future__ import annotations

from dataclasses import dataclass, field

from stammtisch.base.frames import Array
from stammtisch.cad.kernel import cq
from stammtisch.cad.relief import Relief
from stammtisch.kit.placements import Zone


@dataclass(frozen=True)
class Workpiece:
    """`relief` has been cut from the solid already. `zones` are its threads and springs.

    `repeat` is a motion that takes many of its faces onto others, so that few of them need be meshed.
    """

    solid: cq.Shape
    relief: Relief = field(default_factory=Relief)
    zones: tuple[Zone, ...] = ()
    repeat: Array | None = None

    @classmethod
    def engraved(cls, blank: cq.Shape, relief: Relief) -> Workpiece:
        return cls(relief.cut_from(blank), relief)
