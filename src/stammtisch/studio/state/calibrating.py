"""From the samples that fitted to a saved printer."""

from collections.abc import Mapping
from typing import NamedTuple

from stammtisch.base import names
from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.kit.joints import Fit
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import Profile, find_printer, save_profile, saved_profiles

# The setting that each kind of sample finds.
SETTING_OF = {"screw": "clearance", "hinge": "hinge_clearance", "slide": "slide_clearance"}


class PrintedSample(NamedTuple):
    clearance: float
    has_a_warning: bool


def samples_in(manifest: Manifest) -> dict[str, list[PrintedSample]]:
    """By the setting that they find."""
    doubtful = {finding.subject for finding in manifest.checks if finding.status != "pass"}
    joints = [joint for joint in manifest.joints if isinstance(joint, Fit) and joint.sample]
    return {
        setting: [
            PrintedSample(each.clearance, each.moving in doubtful) for each in joints if each.kind == kind
        ]
        for kind, setting in SETTING_OF.items()
    }


def save_calibration(name: str, settings: GameSettings, found: Mapping[str, float]) -> str:
    """Store the printer that the print is set up for, with what was `found`. Gives its proper name."""
    if not found:
        raise InputError(Message("studio.calibration.nothing_picked"))
    if not (name := name.strip()):
        raise InputError(Message("studio.calibration.no_name"))
    if (taken := names.find(name, saved_profiles())) and taken != settings.printer:
        raise InputError(Message("studio.calibration.name_taken", name=names.quote(taken)))
    _, profile = find_printer(settings.printer) or ("", Profile(like=DEFAULT_PRINTER))
    values: dict[str, object] = {"like": profile.like, **settings.process.model_dump()}
    if settings.bed and (profile.bed or settings.bed != known_models()[profile.like].settings["bed"]):
        values["bed"] = settings.bed
    if settings.filaments:
        values["filaments"] = settings.filaments
    return save_profile(name, {**values, **found}).stem
