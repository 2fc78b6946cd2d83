"""Turn the calibration samples that fitted into a saved printer profile."""

from collections.abc import Mapping

from stammtisch.base import names
from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.games.calibration.plan import trials_by_joint
from stammtisch.games.calibration.settings import Settings
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import Profile, find_printer, save_profile, saved_profiles

_SETTINGS = {"thread": "clearance", "hinge": "hinge_clearance", "slide": "slide_clearance"}


def samples_of(settings: Settings) -> dict[str, dict[float, str]]:
    """Return, for each setting that is calibrated, its samples' clearances and the numbers marked on them."""
    return {
        _SETTINGS[joint]: {trial.sample.clearance: trial.sample.text for trial in row}
        for joint, row in trials_by_joint(settings).items()
    }


def save_calibration(name: str, settings: GameSettings, found: Mapping[str, float]) -> str:
    """Save the print's printer with the clearances that were `found`, and return the profile's name."""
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
    values |= settings.model_dump(include={"filaments", "filament_price"}, exclude_none=True)
    return save_profile(name, {**values, **found}).stem
