"""Printer profiles: a user's printer and its calibration, stored as TOML in the configuration folder."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, WriteError, refuse
from stammtisch.base.files import decode, format_version_refusal, is_portable, read_limited
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.message_arguments import Change, SettingValue, TypedValue
from stammtisch.base.messages import Message
from stammtisch.base.safe_writing import locked, rename, write_atomically
from stammtisch.base.sizes import exact, rounded_up, show_size
from stammtisch.joints.hinge.sizes import HOLE_LOSS_PER_LAYER
from stammtisch.joints.screw.sizes import THREAD_LOSS_PER_LAYER
from stammtisch.kit.migrations import FIRST_MODELS
from stammtisch.printing.models import (
    DEFAULT_PRINTER,
    DETAILS,
    find_model,
    known_models,
    printer_spellings,
    printer_suggestion,
    printers_near,
)
from stammtisch.printing.printers import Bed, Printer
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.printing.rules import CLEARANCE_STEP
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import (
    ProcessSettings,
    clearance_setting,
    filament_price_setting,
    filaments_setting,
    hinge_clearance_setting,
    slide_clearance_setting,
)
from stammtisch.settings.tomlfile import MAX_TOML_BYTES, parse_toml

if TYPE_CHECKING:
    import tomlkit
else:
    tomlkit = LazyModule("tomlkit")

PROFILE_FORMAT = 1
_NAME = re.compile(r"\w[\w .+-]{0,59}")
_USUAL_HEIGHT = 250
CALIBRATED_AT = "calibrated_at"
# A slide's guides are upright, so layers take nothing from it.
LOSS_PER_LAYER = {
    "clearance": THREAD_LOSS_PER_LAYER,
    "hinge_clearance": HOLE_LOSS_PER_LAYER,
    "slide_clearance": 0,
}
CLEARANCES = tuple(LOSS_PER_LAYER)


class Profile(ProcessSettings):
    like: str = setting(DEFAULT_PRINTER, "The listed model that has the same bed and speed.")
    bed: Bed | None = setting(None, "Usable size, if no listed model has it.")
    filaments: int | None = filaments_setting("How many filaments it holds at once.")
    filament_price: float | None = filament_price_setting("What one kilogram of its filament costs.")
    clearance: float | None = clearance_setting("The number on the nut that turned best.")
    hinge_clearance: float | None = hinge_clearance_setting("The number on the flap that fell best.")
    slide_clearance: float | None = slide_clearance_setting("The number on the keeper that slid best.")
    calibrated_at: Process = REFERENCE_PROCESS

    @property
    def is_calibrated(self) -> bool:
        return any(getattr(self, name) is not None for name in CLEARANCES)

    def values(self) -> dict[str, Any]:
        """Return the settings that this printer implies."""
        own = self.model_dump(exclude={"like", CALIBRATED_AT}, exclude_none=True)
        return dict(known_models()[self.like].settings) | own

    def machine(self, name: str) -> Printer:
        values = self.values()
        return Printer.described(name, **{key: values[key] for key in ("bed", *DETAILS)})


class ListedModel(Profile):
    def values(self) -> dict[str, Any]:
        """Return the model's settings without a process, because it can print with any."""
        return {key: value for key, value in super().values().items() if key not in Process.model_fields}


def profile_folder() -> Path:
    return platformdirs.user_config_path("stammtisch", appauthor=False) / "printers"


def saved_profiles() -> dict[str, Path]:
    return {path.stem: path for path in sorted(profile_folder().glob("*.toml"))}


def find_profile(name: str) -> tuple[str, Profile] | None:
    """Return the stored name and the profile of a saved printer, if there is one."""
    saved = saved_profiles()
    if found := names.find(name, saved):
        return found, read_profile(saved[found])
    return None


def readable_profile(name: str) -> Profile | None:
    """Return a saved printer's profile, or None if there is none or it is broken."""
    with contextlib.suppress(InputError):
        if found := find_profile(name):
            return found[1]
    return None


def read_profile(path: Path) -> Profile:
    return Profile(**_validate(_read_document(path).unwrap(), str(path)))


def find_printer(name: str) -> tuple[str, Profile] | None:
    """Look up a saved or listed printer. Saved ones win, so that a new model never hides one."""
    if found := find_profile(name):
        return found
    if model := find_model(name):
        # A recipe stores the id, and must mean the same printer when it is built again.
        return find_profile(model.id) or (model.id, ListedModel(like=model.id))
    return None


def search_printers(typed: str) -> list[str]:
    """Return the printers that a text may mean: the one it names and those that hold it, or near ones."""
    spellings = printer_spellings(saved_profiles())
    wanted = names.normalise_name(typed)
    holding = [name for spelling, name in spellings.items() if wanted in names.normalise_name(spelling)]
    named = printer_named(typed)
    found = list(dict.fromkeys([named, *holding] if named else holding))
    return found or printers_near(typed, saved_profiles())


def printer_named(typed: str) -> str | None:
    """Return the name of the saved or listed printer that `find_printer` would find, without reading it."""
    model = find_model(typed)
    saved = saved_profiles()
    return names.find(typed, saved) or (names.spelling(model.id, saved) if model else None)


def bed_warnings(bed: Bed | None) -> list[Message]:
    """Warn if two lengths may mean width and depth: printers with a round bed are higher than wide."""
    if bed and len(bed) == 2 and bed[1] <= bed[0]:
        entry = TypedValue("bed", show_size(bed, "x"))
        way = Change("bed", (*bed, _USUAL_HEIGHT))
        return [Message("notice.round_bed", entry=entry, diameter=bed[0], height=bed[1], way=way)]
    return []


def save_profile(name: str, typed: Mapping[str, object]) -> Path:
    """Store a profile. Values and comments that it already has stay, unless `typed` replaces them."""
    name = _checked_name(name)
    changes = _validate(typed, "")
    if "like" in changes:
        changes.setdefault("bed", None)  # A bed that was saved earlier would hide the model's.
    path = profile_folder() / f"{name}.toml"
    with _changing(path):
        path = path.with_stem(names.spelling(name, saved_profiles()))
        write_atomically(path, _updated_profile_file(path, changes))
    return path


def rename_profile(name: str, new_name: str) -> Path:
    """Give a saved profile another name, which no other may have."""
    path = _saved_path(name)
    renamed = path.with_stem(_checked_name(new_name))
    with _changing(path):
        if taken := names.find(renamed.stem, saved_profiles().keys() - {path.stem}):
            raise InputError(Message("printer.name_taken", name=names.quote(taken)))
        rename(path, renamed)
    return renamed


def delete_profile(name: str) -> Path:
    path = _saved_path(name)
    with _changing(path):
        path.unlink()
    return path


def _saved_path(name: str) -> Path:
    saved = saved_profiles()
    if found := names.find(name, saved):
        return saved[found]
    suggestion = names.suggestion(name, saved) if saved else ""
    raise InputError(Message("printer.not_saved", name=names.quote(name), suggestion=suggestion))


def _checked_name(name: str) -> str:
    name = names.without_invisible_characters(name)
    if not _NAME.fullmatch(name):
        raise InputError(Message("printer.bad_name", name=names.quote(name)))
    if model := names.find(name, FIRST_MODELS):
        raise InputError(Message("printer.name_is_a_model", model=model))
    if not (is_portable(f"{name}.toml") or names.find(name, saved_profiles())):
        raise InputError(Message("printer.reserved_name", name=name))
    return name


@contextlib.contextmanager
def _changing(path: Path) -> Iterator[None]:
    """Lock the profiles, and raise WriteError if this one cannot be changed."""
    try:
        # Two saves at once would each write back what they read before the other's change.
        with locked(profile_folder()):
            yield
    except OSError as error:
        trouble = Message("printer.not_written", path=os.path.realpath(path), cause=error.strerror)
        raise WriteError(trouble) from None


def _updated_profile_file(path: Path, changes: Mapping[str, Any]) -> bytes:
    if path.exists():
        document = _read_document(path)
    else:
        document = tomlkit.parse(f"format = {PROFILE_FORMAT}\n")
        # The profile will hide a model of its name, and must not take that model's bed away.
        if (namesake := find_model(path.stem)) and not (changes.get("like") or changes.get("bed")):
            changes = {"like": namesake.id, **changes}
    for key, value in changes.items():
        spelling = names.spelling(key, document)
        if value is None:
            document.pop(spelling, None)
        else:
            document[spelling] = show_size(value, "x") if key == "bed" else value
    profile = Profile(**_validate(document.unwrap(), str(path)))
    refuse(profile.process_conflicts())
    # The thread's clearance depends most on the layers, so [calibrated_at] stays that of the thread.
    keeps_its_thread = profile.clearance is not None and "clearance" not in changes
    if any(changes.get(name) is not None for name in CLEARANCES) and not keeps_its_thread:
        table = document.setdefault(names.spelling(CALIBRATED_AT, document), tomlkit.table())
        for key, value in profile.process:
            table[names.spelling(key, table)] = value
    return tomlkit.dumps(document).encode()


def _read_document(path: Path) -> "tomlkit.TOMLDocument":
    document, problems = parse_toml(decode(read_limited(path, MAX_TOML_BYTES), str(path)).text, str(path))
    refuse(problems)
    version = document.get(names.spelling("format", document), PROFILE_FORMAT)
    if objection := format_version_refusal("format =", version, PROFILE_FORMAT):
        raise InputError(Problem(objection, "printer", str(path)))
    return document


def _validate(typed: Mapping[str, object], source: str) -> dict[str, Any]:
    """Parse a profile's entries, and raise InputError if any is invalid."""
    entries = {key: value for key, value in typed.items() if names.normalise_name(key) != "format"}
    table = entries.pop(names.spelling(CALIBRATED_AT, entries), None)
    values, problems = Profile.read(entries, source)
    if table is not None:
        values[CALIBRATED_AT], table_problems = read_calibrated_at(table, source)
        problems += table_problems
    if like := values.get("like"):
        if model := find_model(like):
            values["like"] = model.id
        else:
            advice = printer_suggestion(like)
            unknown = Message("printer.unknown_model", name=names.quote(like), suggestion=advice)
            problems.append(Problem(unknown, "like", source))
    elif "like" in values:
        del values["like"]
    refuse(problems)
    return values


def read_calibrated_at(table: object, source: str) -> tuple[Process, list[Problem]]:
    if not isinstance(table, Mapping):
        problem = Problem(Message("printer.calibrated_at_is_no_table"), CALIBRATED_AT, source)
        return REFERENCE_PROCESS, [problem]
    values, problems = ProcessSettings.read(table, f"{source} [{CALIBRATED_AT}]")
    return Process(**dict(REFERENCE_PROCESS) | values), problems


def corrected_for_layers(found_at: Mapping[str, Process], settings: GameSettings) -> dict[str, float]:
    """Return the calibrated clearances, raised by what thicker layers take out of them.

    `found_at` maps each to its calibration's process. Clearances are never lowered: more play is safer.
    """
    corrected = {}
    for name, process in found_at.items():
        loss = LOSS_PER_LAYER[name] * max(settings.layer_height - process.layer_height, 0)
        raised = exact(getattr(settings, name) + rounded_up(loss, CLEARANCE_STEP))
        corrected[name] = min(raised, settings.declarations()[name].high)
    return corrected


def calibration_warnings(found_at: Mapping[str, Process], settings: GameSettings) -> list[Message]:
    """Warn of clearances that were calibrated with another nozzle or material, which no rule corrects."""
    notices = []
    for process in dict.fromkeys(found_at.values()):
        if (process.nozzle, process.material) != (settings.nozzle, settings.material):
            affected = [name for name in found_at if found_at[name] == process]
            found = [SettingValue(name, getattr(settings, name)) for name in affected]
            then, now = process.description, settings.process.description
            notices.append(Message("printer.other_process", found=found, then=then, now=now))
    return notices
