"""Nothing may be inside anything else, in any pose."""

from collections.abc import Iterator, Set

import numpy as np

from stammtisch.checks.measuring.probes import TOUCH
from stammtisch.checks.measuring.scene import Scene, boxes_meet
from stammtisch.checks.report import Report, place
from stammtisch.kit.manifest import Finding
from stammtisch.kit.plan import APART

# Parts that were built further apart than this only lie beside each other on the table.
_TOGETHER = 3.0


def check_overlap(scene: Scene, edited: Set[str]) -> Iterator[Finding]:
    remixed = scene.manifest.copies_of(edited)
    for pose in (None, *scene.manifest.poses):
        pairs = (
            pair
            for pair in scene.near_pairs(scene.ids, scene.ids, pose)
            if remixed.isdisjoint(pair) or _belong_together(scene, pair, pose)
        )
        found, first, second = scene.worst_overlap(pairs, pose)
        when = f" when {pose}" if pose else ""
        message = (
            f"{first} and {second} overlap{when} {place(found.centre)}. Make room there, or build them again."
        )
        yield Report("overlap", pose or "assembly").at_most(
            "between parts", found.depth, TOUCH, "mm", message
        )


def _belong_together(scene: Scene, pair: tuple[str, str], pose: str | None) -> bool:
    """A part that has grown may reach whatever was laid beside it for a picture. That is no fault."""
    first, second = (scene.stored_bounds(name, pose) for name in pair)
    return pose != APART and boxes_meet(first + np.array([[-_TOGETHER], [_TOGETHER]]), second)
