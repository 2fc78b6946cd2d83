"""The plan of the calibration print. Each sample has a pose in which it is tried."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from stammtisch.base import frames
from stammtisch.games.calibration.settings import SERIES, Settings
from stammtisch.joints.hinge.samples import HolderSize, flap_size, flap_trials, holder_part
from stammtisch.joints.hinge.solids import Hinge
from stammtisch.joints.samples import Sample, Trial, trial_plan
from stammtisch.joints.screw.samples import TrialScrew, nut_trials
from stammtisch.joints.slide.samples import channel_part, keeper_trials
from stammtisch.kit.plan import Plan
from stammtisch.settings.inscriptions import inscription_on

# Keepers slide out towards the front, and flaps fall towards the post.
_CHANNEL_PLACE = frames.move(y=-25) @ frames.turn(180)
_HOLDER_PLACE = frames.move(y=55)


def plan(settings: Settings) -> Plan:
    process, size = settings.process, _holder_size(settings)
    holder = holder_part(size, inscription_on(size.label_face, settings, settings.label))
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
    rows: dict[str, Callable[[Sequence[float]], list[Trial]]] = {
        "thread": partial(nut_trials, settings.process),
        "hinge": partial(flap_trials, _holder_size(settings), _HOLDER_PLACE),
        "slide": partial(keeper_trials, settings.process, _CHANNEL_PLACE),
    }
    return {
        joint: [
            trial._replace(joint=trial.joint.changed(clearance_setting=f"{SERIES[joint]}_from"))
            for trial in row(settings.series(SERIES[joint]))
        ]
        for joint, row in rows.items()
        if joint in settings.joints
    }


def _holder_size(settings: Settings) -> HolderSize:
    """Size the flaps' gauge. Its strip is as long as their numbers in a row, or stored labels would fail."""
    tag_lengths = [Sample(each, settings.process).tag_length for each in settings.series("hinge")]
    label_length = max(tag_lengths) * len(tag_lengths)
    return HolderSize(flap_size(settings.axle), settings.process, label_length, bool(settings.label))
