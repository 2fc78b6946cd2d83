"""Turn the calibration samples that fitted into a saved printer profile."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.base.messages import Message
from stammtisch.games.calibration.plan import trials_by_joint
from stammtisch.games.calibration.settings import CALIBRATED, Settings
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.settings.profiles import (
    CLEARANCES,
    Profile,
    find_printer,
    readable_profile,
    save_profile,
    saved_profiles,
)
from stammtisch.studio.state.workspace import Workspace
from stammtisch.studio.words import Wording, printer_title, problems_of

_OF_THE_OWNER = ("filaments", "filament_price")


def samples_of(settings: Settings) -> dict[str, dict[float, str]]:
    """Return, for each setting that is calibrated, its samples' clearances and the numbers marked on them."""
    return {
        CALIBRATED[joint]: {trial.sample.clearance: trial.sample.text for trial in row}
        for joint, row in trials_by_joint(settings).items()
    }


@dataclass(frozen=True)
class Saving:
    """All that a click on Save would store. The user must agree to lose the profile that it `replaces`."""

    name: str
    values: Mapping[str, object]
    replaces: Profile | None = None


class Answer(NamedTuple):
    """What became of a click on Save. It is shown only while another click would do the same `saving`."""

    saving: Saving | None
    kind: Literal["saved", "asks", "refused"]
    problems: tuple[Problem, ...] = ()


class Calibration:
    """The user's results from the calibration print that a workspace shows."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # Picks hold for one printer and process. None stands for a sample that was deselected.
        self._picks_by_print: dict[object, dict[str, float | None]] = {}
        self._name: str | None = None
        self._answer: Answer | None = None

    @property
    def settings(self) -> Settings | None:
        settings = self._workspace.effect.settings
        return settings if isinstance(settings, Settings) else None

    @property
    def name(self) -> str:
        """The name that the user has typed, or else one that replaces no result for another material."""
        if self._name is not None or not (settings := self.settings):
            return self._name or ""
        if saved := readable_profile(settings.printer):
            is_another = saved.is_calibrated and saved.calibrated_at.material != settings.material
            return f"{settings.printer} {settings.process.material_name}" if is_another else settings.printer
        is_a_model = settings.printer in known_models() and settings.printer != DEFAULT_PRINTER
        kind = "calibration.my" if is_a_model else "calibration.my_printer"
        return Wording(self._workspace.language)(kind, model=printer_title(settings.printer))

    @property
    def found(self) -> dict[str, float | None]:
        """The clearances that would be saved: those that were picked, or else those of an earlier round."""
        found: dict[str, float | None] = dict.fromkeys(CLEARANCES)
        if not (settings := self.settings):
            return found
        if (saved := readable_profile(settings.printer)) and saved.calibrated_at == settings.process:
            found |= saved.model_dump(include=set(CLEARANCES))
        samples = samples_of(settings)
        return found | {
            name: each
            for name, each in self._picks.items()
            if name in samples and each in (None, *samples[name])
        }

    @property
    def answer(self) -> Answer | None:
        return self._answer if self._answer and self._answer.saving == self._saving() else None

    def pick(self, setting: str, clearance: float | None) -> None:
        self._picks[setting] = clearance

    def type_name(self, name: str) -> None:
        self._name = name

    def restore_from(self, earlier: "Calibration") -> None:
        self._picks_by_print, self._name = earlier._picks_by_print, earlier._name

    def save(self, agreed_to: Saving | None = None) -> None:
        """Save the results as a printer and choose it, or ask first if that would replace other results."""
        saving = self._saving()
        try:
            if saving is None:
                raise InputError(Message("studio.calibration.refused"))
            if all(saving.values[name] is None for name in CLEARANCES) and not self._renews(saving.name):
                raise InputError(Message("studio.calibration.nothing_picked"))
            if not saving.name:
                raise InputError(Message("studio.calibration.no_name"))
            if saving.replaces and saving != agreed_to:
                self._answer = Answer(saving, "asks")
                return
            name = save_profile(saving.name, saving.values).stem
        except StammtischError as error:
            self._answer = Answer(saving, "refused", problems_of(error))
            return
        self._picks.clear()
        self._name = None
        self._workspace.choose_printer(name)
        self._answer = Answer(self._saving(), "saved")

    @property
    def _picks(self) -> dict[str, float | None]:
        settings = self.settings
        return self._picks_by_print.setdefault((settings.printer, settings.process) if settings else None, {})

    def _renews(self, name: str) -> bool:
        """Say whether this is the name of the chosen printer, whose results the user has just changed."""
        settings = self.settings
        return bool(self._picks and settings and names.find(name, saved_profiles()) == settings.printer)

    def _saving(self) -> Saving | None:
        if not (settings := self.settings):
            return None
        _, profile = find_printer(settings.printer) or ("", Profile(like=DEFAULT_PRINTER))
        has_its_own_bed = profile.bed or settings.bed != known_models()[profile.like].settings["bed"]
        values = {"like": profile.like, "bed": settings.bed if has_its_own_bed else None}
        # A design may have set these for one kit, and then they say nothing of the printer.
        own = profile.model_dump(include=set(_OF_THE_OWNER))
        own |= settings.model_dump(include=set(_OF_THE_OWNER) - self._workspace.design.values.keys())
        name = self.name.strip()
        earlier = readable_profile(name)
        if earlier and names.find(name, [settings.printer]):
            earlier = earlier if earlier.is_calibrated and earlier.calibrated_at != settings.process else None
        return Saving(name, {**values, **settings.process.model_dump(), **own, **self.found}, earlier)
