"""Two groups of pieces that meet at seams, cut down to where they come near each other."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from manifold3d import Manifold

from stammtisch.base.frames import Array, Vector
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.scene import Scene, boxes_meet


@dataclass(frozen=True)
class Sides:
    """In the assembly's coordinates."""

    moving: Manifold
    fixed: Manifold

    @classmethod
    def of(cls, scene: Scene, moving: Iterable[str], fixed: Iterable[str], reach: float) -> Self:
        moving, fixed = list(moving), list(fixed)
        return cls(_near(scene, moving, fixed, reach), _near(scene, fixed, moving, reach))

    def meet_after(self, shift: Vector) -> bool:
        return probes.collides(probes.shifted(self.moving, shift), self.fixed)


def _near(scene: Scene, pieces: list[str], others: list[str], reach: float) -> Manifold:
    margin = np.array([[-reach], [reach]])
    boxes: list[Array] = [scene.bounds(other, None) + margin for other in others]
    crops = []
    for piece in pieces:
        if met := [box for box in boxes if boxes_meet(box, scene.bounds(piece, None))]:
            crops.append(probes.crop_to_any(scene.solid(piece, None), met))
    return probes.union(crops)
