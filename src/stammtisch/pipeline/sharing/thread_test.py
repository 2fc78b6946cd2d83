"""A small test print for choosing a lid: the tip of the M12 post, and one nut for each lid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.message_arguments import Miss
from stammtisch.base.messages import Message
from stammtisch.base.names import format_clearance
from stammtisch.joints.samples import Sample, trial_plan
from stammtisch.joints.screw.samples import TrialScrew, has_the_trial_thread
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.pipeline.request import Request
from stammtisch.printing.rules import MESH_TOLERANCE

MOST_GRAMS = 7.0

# A slicer may use more than the estimate.
_AIMED_GRAMS = 6.6
_FEWER_TURNS = (3.5, 2.5, 1.5)
_THIN_WALL = 1.2
_FACETS = 4 * MESH_TOLERANCE


def thread_tests(kit: Request) -> list[Request]:
    """Return ever lighter test prints for a kit, or none if it needs none."""
    layout, process = kit.plan.layout, kit.settings.process
    if not (layout.spares and has_the_trial_thread(layout)):
        return []
    clearances = [layout.clearance_of(layout.spares[0].replaces), *(each.clearance for each in layout.spares)]
    samples = {format_clearance(each): Sample(each, process) for each in sorted(clearances)}
    in_one_colour = kit.settings.changed(inlay=False, colour={}, plates="fewest", filaments=1)
    thin_wall = max(_THIN_WALL, process.min_wall + _FACETS)

    def test_with(screw: TrialScrew) -> Request:
        post, nuts = (screw.post_part(process), frames.move()), list(map(screw.trial, samples.values()))
        return replace(kit, settings=in_one_colour, plan=trial_plan([post], nuts))

    screws = TrialScrew.sturdy(process), *(TrialScrew(turns, thin_wall) for turns in _FEWER_TURNS)
    return list(map(test_with, screws))


def make_thread_test(tests: Sequence[Request]) -> BuiltKit | None:
    """Make the first of these test prints that is light enough. Many nuts or a wide nozzle add weight."""
    test = None
    for test in map(make, tests):
        if test.manifest.grams <= _AIMED_GRAMS:
            break
    if test and not test.manifest.passed:
        raise GeometryError("the thread's test piece fails its checks")
    return test


def weight_notices(test: BuiltKit | None) -> Iterator[Message]:
    if test and test.manifest.grams > MOST_GRAMS:
        yield Message("share.heavy_test", grams=Miss.of(test.manifest.grams, MOST_GRAMS), most=MOST_GRAMS)
