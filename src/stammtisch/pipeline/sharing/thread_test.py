"""A small test print for choosing a lid: the tip of the M12 post, and one nut for each lid."""

from collections.abc import Iterator
from dataclasses import replace

from stammtisch.base import frames
from stammtisch.base.errors import GeometryError
from stammtisch.base.message_arguments import Miss
from stammtisch.base.messages import Message
from stammtisch.joints.samples import Sample, trial_plan
from stammtisch.joints.screw.lid_advice import lid_choices
from stammtisch.joints.screw.samples import TrialScrew, has_the_trial_thread
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.printing.rules import MESH_TOLERANCE

MOST_GRAMS = 7.0

# A slicer may use more than the estimate.
_AIMED_GRAMS = 6.6
_FEWER_TURNS = (3.5, 2.5, 1.5)
_THIN_WALL = 1.2
_FACETS = 4 * MESH_TOLERANCE


def make_thread_test(kit: BuiltKit) -> BuiltKit | None:
    """Make the test print, if the kit needs one. Its nuts get thinner and shorter if it is too heavy."""
    if not (kit.manifest.spares and has_the_trial_thread(kit.manifest)):
        return None
    process = kit.manifest.process
    samples = {lid.number: Sample(lid.clearance, process) for lid in lid_choices(kit.manifest)}
    in_one_colour = kit.request.settings.changed(inlay=False, colour={}, plates="fewest", filaments=1)
    thin_wall = max(_THIN_WALL, process.min_wall + _FACETS)
    # Many nuts or a wide nozzle add weight, so ever lighter screws are tried.
    for screw in [TrialScrew.sturdy(process), *(TrialScrew(turns, thin_wall) for turns in _FEWER_TURNS)]:
        post = (screw.post_part(process), frames.move())
        plan = trial_plan([post], list(map(screw.trial, samples.values())))
        test = make(replace(kit.request, settings=in_one_colour, plan=plan))
        if test.manifest.grams <= _AIMED_GRAMS:
            break
    if not test.manifest.passed:
        raise GeometryError("the thread's test piece fails its checks")
    return test


def weight_notices(test: BuiltKit | None) -> Iterator[Message]:
    if test and test.manifest.grams > MOST_GRAMS:
        yield Message("share.heavy_test", grams=Miss.of(test.manifest.grams, MOST_GRAMS), most=MOST_GRAMS)
