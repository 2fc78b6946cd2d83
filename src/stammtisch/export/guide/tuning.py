"""What to do when a joint is tight or loose."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from stammtisch.base.phrases import Phrases
from stammtisch.base.sizes import exact, rounded_down
from stammtisch.export.guide.style import CELL, HEADING, SMALL, STRONG, grid, text
from stammtisch.kit.joints import Fit, HingeJoint, ScrewJoint, SlideJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.play import CLEARANCE_STEP, MIN_PRINTED_PLAY
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE, MIN_HINGE_CLEARANCE, MIN_SLIDE_CLEARANCE
from stammtisch.settings.declarations import as_flag

_TUNING_STEP = 0.1


def tight_or_loose(manifest: Manifest, phrases: Phrases, width: float) -> list[Flowable]:
    rows = [[text(symptom, STRONG), text(remedy, CELL)] for symptom, remedy in _remedies(manifest, phrases)]
    if not rows:
        return []
    return [
        text(phrases("fit.heading"), HEADING),
        grid(rows, [width * 0.25, width * 0.75]),
        text(_caveat(manifest, phrases), SMALL),
    ]


def _remedies(manifest: Manifest, phrases: Phrases) -> Iterator[tuple[str, str]]:
    """Once for each kind of joint that the kit has. Samples are meant to be tight or loose."""
    fits = {_kind(joint): joint for joint in manifest.joints if isinstance(joint, Fit) and not joint.sample}
    for joint in fits.values():
        if isinstance(joint, ScrewJoint) and joint.retains:
            gap = manifest.finding(joint.moving, "thread gap", "flanks")
            figure = round(gap.measured, 2) if gap else 0
            yield from _tuning(joint, _least_that_turns(joint, manifest), phrases, gap=figure)
        elif isinstance(joint, HingeJoint):
            yield from _tuning(joint, MIN_HINGE_CLEARANCE, phrases, hole=joint.axle + 2 * joint.clearance)
        elif isinstance(joint, SlideJoint):
            yield from _tuning(joint, MIN_SLIDE_CLEARANCE, phrases)


def _kind(joint: Fit) -> str:
    return "seam" if isinstance(joint, SlideJoint) and joint.seam else joint.kind


def _least_that_turns(screw: ScrewJoint, manifest: Manifest) -> float:
    play = manifest.finding(screw.moving, "printed play", "thread")
    to_spare = rounded_down(play.measured - MIN_PRINTED_PLAY, CLEARANCE_STEP) if play else 0
    # Whoever has asked for a thread that binds means to re-cut it.
    return exact(screw.clearance - to_spare) if to_spare > 0 else 0


def _tuning(joint: Fit, least: float, phrases: Phrases, **figures: float) -> Iterator[tuple[str, str]]:
    """Each remedy has the command for the next clearance to try, where the setting's range has one."""
    next_tries = {
        "tight": min(joint.clearance + _TUNING_STEP, MAX_CLEARANCE),
        "loose": max(joint.clearance - _TUNING_STEP, least),
    }
    for trouble, value in next_tries.items():
        symptom, remedy = phrases.each(
            f"fit.{_kind(joint)}.{trouble}",
            setting=joint.clearance_setting,
            clearance=joint.clearance,
            **figures,
        )
        if value == joint.clearance:
            yield symptom, f"{remedy} {phrases('fit.at_the_limit')}"
        else:
            flag = f"{as_flag(joint.clearance_setting)} {round(value, 3):g}"
            yield symptom, f"{remedy} {phrases(f'fit.{_kind(joint)}.rebuild', flag=flag)}"


def _caveat(manifest: Manifest, phrases: Phrases) -> str:
    """It names the calibration print that is made as this kit is."""
    axles = {joint.axle for joint in manifest.joints if isinstance(joint, HingeJoint)}
    flags = [f" --axle {axle:g}" for axle in axles]
    flags += [
        f" {as_flag(name)} {value}" for name, value in manifest.process if (name, value) not in Process()
    ]
    return phrases("fit.caveat", flags="".join(flags))
