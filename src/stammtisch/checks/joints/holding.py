"""Does a board in pieces hold together once its axles are in, and can it be lifted by one edge?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from manifold3d import Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.checks.joints.sides import Sides
from stammtisch.checks.joints.slide import MAX_SHIFT
from stammtisch.checks.measuring import probes
from stammtisch.checks.measuring.probes import FURTHEST_SHIFT, SHIFT_RESOLUTION
from stammtisch.checks.measuring.scene import Scene
from stammtisch.checks.report import Report, fails
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import SeamJoint

MAX_FOLD_DEGREES = 5.0

# Towards the faces, edges and corners of a cube.
_DIRECTIONS = [frames.unit(way) for way in product((0, 1, -1), repeat=3) if any(way)]
_FOLD_RESOLUTION = 0.2
_PIVOTS = 6
# Enough for a divider on either side of a seam.
_REACH = 3.0


@dataclass(frozen=True)
class _Pin:
    """An axle, with what each side has round it."""

    axle: Manifold
    holes: Sides

    @classmethod
    def of(cls, axle: Manifold, sides: Sides) -> Self:
        around = probes.bounds(axle) + np.array([[-FURTHEST_SHIFT], [FURTHEST_SHIFT]])
        return cls(axle, Sides(probes.crop(sides.moving, *around), probes.crop(sides.fixed, *around)))

    @property
    def passes_both(self) -> bool:
        return not (self.holes.moving.is_empty() or self.holes.fixed.is_empty())

    def way(self, direction: Array) -> float:
        """How far it lets the moving side go. It lies loose in the holes of both, so their plays add up."""
        until_it_is_taken_along = probes.free_shift(self.axle, self.holes.moving, -direction)
        return until_it_is_taken_along + probes.free_shift(self.axle, self.holes.fixed, direction)


def check_holding(scene: Scene) -> Iterator[Finding]:
    """Each piece is moved by itself, and so is all that lies on one side of a seam."""
    cuts = {_beyond(scene, joint): joint for joint in reversed(scene.manifest.seams)}
    singles: dict[tuple[str, ...], SeamJoint] = {
        (piece,): joint for joint in scene.manifest.seams for piece in (joint.moving, joint.fixed)
    }
    is_measured: set[frozenset[str]] = set()
    for group, joint in {**singles, **cuts}.items():
        rest = [piece for piece in scene.manifest.joined_to(joint.fixed) if piece not in group]
        sides = Sides.of(scene, group, rest, _REACH)
        if frozenset(rest) not in is_measured:
            is_measured.add(frozenset(group))
            yield _check_shift(scene, group, sides, joint)
        if group in cuts:
            yield _check_fold(group, sides, joint)


def _beyond(scene: Scene, joint: SeamJoint) -> tuple[str, ...]:
    """The pieces on the moving side of the plane that a seam lies in."""
    across = joint.seam.across

    def is_beyond(piece: str) -> bool:
        return bool((scene.stored_bounds(piece, None).mean(axis=0) - joint.origin) @ across > 0)

    return tuple(
        sorted({joint.moving, *filter(is_beyond, scene.manifest.joined_to(joint.moving))} - {joint.fixed})
    )


def _check_shift(scene: Scene, group: Sequence[str], sides: Sides, joint: SeamJoint) -> Finding:
    axles = [_Pin.of(scene.solid(item.id, None), sides) for item in scene.manifest.axles]
    pins = [axle for axle in axles if axle.passes_both]
    furthest, worst = 0.0, _DIRECTIONS[0]
    for direction in _DIRECTIONS:
        if not sides.meet_after(direction * (furthest + SHIFT_RESOLUTION)):
            way = probes.free_shift(sides.moving, sides.fixed, direction)
            for pin in pins:
                way = min(way, pin.way(direction)) if way > furthest else way
            if way > furthest:
                furthest, worst = way, direction
    towards = tuple(np.sign(worst).astype(int).tolist())
    loose = fails("comes_apart", pieces=group, direction=towards, setting=joint.clearance_setting)
    return Report("seam", group[0]).at_most("held", furthest, MAX_SHIFT, "mm", loose)


def _check_fold(group: Sequence[str], sides: Sides, joint: SeamJoint) -> Finding:
    """The board is bent about its seam, up and down, and at whichever height that goes furthest."""
    x, y, _ = joint.origin
    bottom, top = probes.bounds(sides.moving)[:, 2] if not sides.moving.is_empty() else (0, 0)
    most = 0.0
    for height, sense in product(np.linspace(bottom, top, _PIVOTS + 2)[1:-1].tolist(), (1, -1)):

        def is_blocked(degrees: float, pivot: float = height, sense: int = sense) -> bool:
            bent = probes.moved(sides.moving, frames.turn(sense * degrees, joint.axis, (x, y, pivot)))
            return probes.collides(bent, sides.fixed)

        if not is_blocked(most + _FOLD_RESOLUTION):
            most = max(most, probes.free_way(is_blocked, 2 * MAX_FOLD_DEGREES, _FOLD_RESOLUTION))
    return Report("seam", group[0]).at_most("fold", most, MAX_FOLD_DEGREES, "°", fails("folds", pieces=group))
