"""The listed printers, and the names by which people know them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from stammtisch.base import names
from stammtisch.base.messages import Message
from stammtisch.printing.printers import Printer

DEFAULT_PRINTER = "generic"
# These settings describe a printer besides its bed. The values are the defaults for a listed model.
BED_DETAILS = {name: Printer.model_fields[name].default for name in ("origin", "excluded", "start_lines")}
DETAILS = BED_DETAILS | {name: Printer.model_fields[name].default for name in ("speed", "changer")}
_LIKENESS_OF_A_TYPO = 0.85


@dataclass(frozen=True)
class Model:
    """A listed printer. `settings` describe it, and `spellings` are the names it may be typed as."""

    id: str
    maker: str
    name: str
    settings: Mapping[str, Any]
    spellings: tuple[str, ...]

    @property
    def printer(self) -> Printer:
        return Printer.described(self.id, **self.settings)


@cache
def known_models() -> Mapping[str, Model]:
    """Return the listed printers by id, with each maker's models together."""
    makers = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    models = {}
    for maker, entries in makers.items():
        prefixes = [maker, *entries.pop("also", [])]
        for model_id, entry in entries.items():
            name = entry.pop("name")
            own = [name, *entry.pop("also", [])]
            spellings = [model_id, *(f"{prefix} {each}" for prefix in prefixes for each in own)]
            spellings += [each for each in own if any(map(str.isalpha, each))]
            settings = dict(DETAILS) | {key: _lists_to_tuples(value) for key, value in entry.items()}
            models[model_id] = Model(model_id, maker, name, settings, tuple(spellings))
    return models


def _lists_to_tuples(value: Any) -> Any:
    return tuple(map(_lists_to_tuples, value)) if isinstance(value, list) else value


def find_model(typed: str) -> Model | None:
    # A Combo is the same printer with a filament changer.
    name = names.normalise_name(typed).removesuffix("combo")
    return next((each for each in known_models().values() if names.find(name, each.spellings)), None)


def printer_spellings(profiles: Iterable[str] = ()) -> dict[str, str]:
    """Map each name that may be typed to the profile or the model's id that it means. Profiles come first."""
    own = {name: name for name in profiles}
    return own | {spelling: each.id for each in known_models().values() for spelling in each.spellings} | own


def printers_near(typed: str, profiles: Iterable[str] = ()) -> list[str]:
    """Return the ids and profiles that may be meant. Digits must match, or the bed would be another."""
    meanings = printer_spellings(profiles)
    near = names.nearest(typed, meanings, _LIKENESS_OF_A_TYPO)
    return list(dict.fromkeys(meanings[each] for each in near if _digits(each).startswith(_digits(typed))))


def printer_suggestion(typed: str, profiles: Iterable[str] = ()) -> Message:
    meant = printers_near(typed, profiles)
    return Message("suggestion.nearest", names=meant) if meant else Message("printer.see_list")


def _digits(name: str) -> str:
    return re.sub(r"\D", "", name)
