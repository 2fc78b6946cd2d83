"""A small print that tells a stranger which lid to take: the tip of the M12 post, and a nut for each."""

from collections.abc import Iterator
from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.messages import Message
from stammtisch.joints.samples import Sample, trial_plan
from stammtisch.joints.screw.lid_advice import lid_choices
from stammtisch.joints.screw.samples import TrialScrew, has_the_trial_thread
from stammtisch.kit.plan import Plan
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MESH_TOLERANCE

MOST_GRAMS = 7.0

# A slicer may use more than the estimate.
_AIMED_GRAMS = 6.6
_FEWER_TURNS = (3.5, 2.5, 1.5)
_THIN_WALL = 1.2
_FACETS = 4 * MESH_TOLERANCE


def make_thread_test(kit: BuiltKit) -> BuiltKit | None:
    """Many nuts or a wide nozzle make it heavier, and then its nuts get thinner and shorter."""
    if not (kit.manifest.spares and has_the_trial_thread(kit.manifest)):
        return None
    process = kit.manifest.process
    samples = {lid.number: Sample(lid.clearance, process) for lid in lid_choices(kit.manifest)}
    in_one_colour = kit.request.settings.changed(inlay=False, colour={}, plates="fewest", filaments=1)
    for screw in _ever_lighter(process):
        test = make(
            replace(kit.request, settings=in_one_colour, plan=_plan(screw, [*samples.values()], process))
        )
        if test.manifest.grams <= _AIMED_GRAMS:
            break
    if not test.manifest.passed:
        raise GeometryError("the thread's test piece fails its checks")
    return test


def weight_notices(test: BuiltKit | None) -> Iterator[Message]:
    if test and test.manifest.grams > MOST_GRAMS:
        yield Message("share.heavy_test", grams=test.manifest.grams, most=MOST_GRAMS)


def _ever_lighter(process: Process) -> list[TrialScrew]:
    thin_wall = max(_THIN_WALL, process.min_wall + _FACETS)
    return [TrialScrew.sturdy(process), *(TrialScrew(turns, thin_wall) for turns in _FEWER_TURNS)]


def _plan(screw: TrialScrew, samples: list[Sample], process: Process) -> Plan:
    return trial_plan([(screw.post_part(process), frames.move())], list(map(screw.trial, samples)))
