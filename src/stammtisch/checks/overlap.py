"""Nothing may be inside anything else, in any pose."""

from collections.abc import Iterator, Set

import numpy as np

from stammtisch.base.messages import named
from stammtisch.checks.measuring.probes import TOUCH
from stammtisch.checks.measuring.scene import Scene, boxes_meet
from stammtisch.checks.report import Report, fails, place
from stammtisch.kit.assembly import APART
from stammtisch.kit.findings import Finding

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
        cause = "overlap_in_pose" if pose else "overlap"
        remark = fails(
            cause, first=first, second=second, pose=named("poses", pose or ""), place=place(found.centre)
        )
        yield Report("overlap", pose or "assembly").at_most("between parts", found.depth, TOUCH, "mm", remark)


def _belong_together(scene: Scene, pair: tuple[str, str], pose: str | None) -> bool:
    """A part that has grown may reach whatever was laid beside it for a picture. That is no fault."""
    first, second = (scene.stored_bounds(name, pose) for name in pair)
    return pose != APART and boxes_meet(first + np.array([[-_TOGETHER], [_TOGETHER]]), second)
