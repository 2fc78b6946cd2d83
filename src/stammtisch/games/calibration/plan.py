"""The calibration print, laid out. Each sample has a pose in which it is tried."""

from dataclasses import replace

from stammtisch.base import frames
from stammtisch.games.calibration.settings import Settings
from stammtisch.joints.hinge import samples
from stammtisch.joints.hinge.solids import Hinge, flap_hinge, flap_standing
from stammtisch.joints.samples import Sample, Trial, trial_plan
from stammtisch.joints.screw.samples import TrialScrew
from stammtisch.joints.screw.sizes import M12, holding_clearance, thread_play
from stammtisch.joints.slide.samples import HOME, channel_part, keeper_part, slide
from stammtisch.kit.plan import Plan
from stammtisch.printing.rules import GOOD_PRINTED_PLAY, MIN_PRINTED_PLAY
from stammtisch.settings.inscriptions import inscription_on

# The marks are chosen before there is a mesh to measure, and so err on the safe side.
_DOUBTFUL_PLAY = MIN_PRINTED_PLAY + 0.005
# Keepers slide out towards the front, and flaps fall towards the post.
_CHANNEL_PLACE = frames.move(y=-25) @ frames.turn(180)
_HOLDER_PLACE = frames.move(y=55)


def plan(settings: Settings) -> Plan:
    process, size = settings.process, _holder_size(settings)
    holder = samples.holder_part(size, inscription_on(size.label_face, settings, settings.label))
    gauges = {
        "thread": (TrialScrew.sturdy(process).post_part(process), frames.move()),
        "hinge": (holder, _HOLDER_PLACE),
        "slide": (channel_part(process), _CHANNEL_PLACE),
    }
    rows = trials_by_joint(settings)
    chosen, trials = [gauges[joint] for joint in rows], [trial for row in rows.values() for trial in row]
    if "hinge" not in rows:
        return trial_plan(chosen, trials)
    kit = trial_plan(chosen, trials, least_edge=max(size.axle_length / 2, holder.bounds.high[0]))
    axle = Hinge(size.flap.hinge, size.axle).axle(size.axle_length).moved(_HOLDER_PLACE)
    return replace(kit, layout=kit.layout.changed(bought=(axle,)))


def trials_by_joint(settings: Settings) -> dict[str, list[Trial]]:
    """Return the row of samples for each joint that is to be printed."""
    rows = {"thread": _nut_trials, "hinge": _flap_trials, "slide": _keeper_trials}
    return {joint: row(settings) for joint, row in rows.items() if joint in settings.joints}


def _nut_trials(settings: Settings) -> list[Trial]:
    screw, trials = TrialScrew.sturdy(settings.process), []
    for clearance in settings.series("clearance"):
        binds = thread_play(clearance, settings.layer_height) < _DOUBTFUL_PLAY
        may_skip = clearance > holding_clearance(M12.pitch, settings.layer_height)
        sample = Sample(clearance, settings.process, binds or may_skip)
        part = screw.nut_part(sample)
        joint = screw.joint(part.name, clearance).changed(clearance_setting="clearance_from")
        trials.append(Trial(sample, part, screw.onto_the_post, joint))
    return trials


def _flap_trials(settings: Settings) -> list[Trial]:
    axle, trials = _holder_size(settings).axle, []
    for clearance in settings.series("hinge"):
        size = samples.flap_size(settings.axle, clearance)
        # A hole loses at most half a layer.
        may_bind = clearance - settings.layer_height / 2 < _DOUBTFUL_PLAY
        binds = may_bind and flap_hinge(size).printed_play(settings.process) < _DOUBTFUL_PLAY
        sample = Sample(clearance, settings.process, binds)
        part = samples.flap_part(sample, settings.axle)
        joint = (
            Hinge(size.hinge, axle).joint(part.name, "axle-gauge", 0, size.SWING_DEGREES).moved(_HOLDER_PLACE)
        )
        place = _HOLDER_PLACE @ flap_standing(size, 0, axle)
        trials.append(Trial(sample, part, place, joint.changed(clearance_setting="hinge_from")))
    return trials


def _keeper_trials(settings: Settings) -> list[Trial]:
    place, trials = _CHANNEL_PLACE @ HOME, []
    for clearance in settings.series("slide"):
        sample = Sample(clearance, settings.process, clearance < GOOD_PRINTED_PLAY)
        part = keeper_part(sample)
        joint = slide(sample).joint(part.name, "slide-gauge", place)
        trials.append(Trial(sample, part, place, joint.changed(clearance_setting="slide_from")))
    return trials


def _holder_size(settings: Settings) -> samples.HolderSize:
    """Its strip is as long as the flaps' numbers in a row. A shorter one would refuse stored labels."""
    tag_lengths = [Sample(each, settings.process).tag_length for each in settings.series("hinge")]
    label_length = max(tag_lengths) * len(tag_lengths)
    return samples.HolderSize(
        samples.flap_size(settings.axle), settings.process, label_length, bool(settings.label)
    )
