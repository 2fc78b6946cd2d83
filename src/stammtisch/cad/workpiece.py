"""What the function of a part returns."""

from __future__ import annotations

from dataclasses import dataclass, field

from stammtisch.cad.kernel import cq
from stammtisch.cad.relief import Relief
from stammtisch.kit.placements import Zone


@dataclass(frozen=True)
class Workpiece:
    """`relief` has been cut from the solid already. `zones` are its threads and springs."""

    solid: cq.Shape
    relief: Relief = field(default_factory=Relief)
    zones: tuple[Zone, ...] = ()

    @classmethod
    def engraved(cls, blank: cq.Shape, relief: Relief) -> Workpiece:
        return cls(relief.cut_from(blank), relief)
