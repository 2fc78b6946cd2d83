"""Search a mesh for threads.

Small patches of the surface each suggest an axis. The likeliest are followed round it, and searched for a
helical wave (`guessing.py`). Cuts along the axis then correct that guess, or refute it (`tracing.py`).
"""

from collections.abc import Iterator

from stammtisch.joints.screw.finding.guessing import Cloud, guess_helix, likely_patches
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.joints.screw.finding.tracing import trace_thread
from stammtisch.measuring.meshes import Mesh

_MOST_FAILED_GUESSES = 80
_MOST_FAILED_TRACES = 20
_PATIENCE_FOR_THE_FIRST = 2


def find_threads(mesh: Mesh) -> Iterator[Thread]:
    """Yield the threads of a mesh, the most conspicuous first. Its triangles must face outwards."""
    cloud = Cloud.on(mesh)
    patches = likely_patches(cloud)
    found: list[Thread] = []
    failed_guesses = failed_traces = 0
    while patches:
        patience = 1 if found else _PATIENCE_FOR_THE_FIRST
        if failed_guesses > patience * _MOST_FAILED_GUESSES or failed_traces > patience * _MOST_FAILED_TRACES:
            return
        patch = patches.pop(0)
        guess = guess_helix(cloud, patch)
        thread = trace_thread(mesh, guess) if guess else None
        if thread and not any(map(thread.is_the_same_as, found)):
            found.append(thread)
            yield thread
            cloud = cloud.only(~thread.covers(*cloud))
            patches = [each for each in patches if not thread.covers(each.seed, each.normal)]
        else:
            failed_guesses, failed_traces = failed_guesses + 1, failed_traces + bool(guess)
