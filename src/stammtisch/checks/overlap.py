"""Nothing may be inside anything else, in any pose."""

from collections.abc import Iterator
from itertools import combinations

from stammtisch.checks.probes import TOUCH
from stammtisch.checks.report import Report, place
from stammtisch.checks.scene import Scene
from stammtisch.core.manifest import Finding


def check_overlap(scene: Scene) -> Iterator[Finding]:
    for pose in (None, *scene.manifest.poses):
        found, first, second = scene.worst_overlap(combinations(scene.ids, 2), pose)
        message = f"{first} and {second} overlap {place(found.centre)}. Make room there, or build them again."
        yield Report("overlap", pose or "assembly").at_most(
            "between parts", found.depth, TOUCH, "mm", message
        )
