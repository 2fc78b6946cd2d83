"""A design: all that the form holds for one kit. It never changes, and an edit makes a new one."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from stammtisch.base import names
from stammtisch.base.errors import Problem
from stammtisch.base.files import Attachment
from stammtisch.games import all_games
from stammtisch.pipeline.request import Request, resolve
from stammtisch.printing.models import DETAILS
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import Declaration
from stammtisch.settings.precedence import Resolution, resolve_settings
from stammtisch.settings.profiles import CALIBRATED_AT, CLEARANCES, saved_profiles
from stammtisch.settings.recipes import FROM_PROFILE, Recipe
from stammtisch.settings.values import BY_PLAYER, as_colour_list
from stammtisch.studio.words import as_text

# A file's name is only ever text here, so no path can be read.
Value = str | Attachment

CALIBRATION = "calibration"
# These settings describe a printer, and how it is used. They are the user's, unless a design has its own.
SETUP = ("printer", "bed", "nozzle", "layer_height", "material", "filaments", "filament_price")
_STORED_DETAILS = (*DETAILS, CALIBRATED_AT, FROM_PROFILE)
# The keys in a recipe's [resolved] table that describe its printer.
PRINTER_KEYS = (*SETUP, *CLEARANCES, *_STORED_DETAILS)

OF_THE_GUIDE = ("paper", "language")
# Every game has these settings, but with parts of its own.
_BY_PART = ("colour", "logo_on")


@dataclass(frozen=True)
class Design:
    """A game, and the value of each field that was set, including those that were emptied.

    `stored_printer` is the printer of a loaded recipe, if no printer on this computer matches it.
    """

    game: str
    values: Mapping[str, Value] = field(default_factory=dict)
    stored_printer: Mapping[str, object] = field(default_factory=dict)

    @property
    def declarations(self) -> Mapping[str, Declaration]:
        return all_games()[self.game].settings.declarations()

    @property
    def given(self) -> dict[str, Value]:
        """The values that count as settings. An empty one counts only if it clears a default text."""
        return {
            name: self.values[name]
            for name, declared in self.declarations.items()
            if self.values.get(name)
            or (name in self.values and declared.kind == "lines" and declared.default)
        }

    @property
    def has_a_printer(self) -> bool:
        return bool(self.values.get("printer") or self.stored_printer)

    def shares(self, name: str) -> bool:
        """Say whether a setting means the same in other games. The calibration shares no decoration."""
        if name in (*SETUP, *OF_THE_GUIDE):
            return True
        return name in GameSettings.declarations() and name not in _BY_PART and self.game != CALIBRATION

    def with_values(self, values: Mapping[str, Value]) -> "Design":
        return replace(self, values={**self.values, **values})

    def without(self, settings: Container[str]) -> "Design":
        return replace(self, values={key: each for key, each in self.values.items() if key not in settings})

    def without_its_printer(self) -> "Design":
        """Return the design without a setup of its own, and without the clearances for its own printer."""
        dropped = (*SETUP, *CLEARANCES) if self.has_a_printer else SETUP
        return replace(self.without(dropped), stored_printer={})

    def on(self, setup: Mapping[str, str]) -> "Design":
        """Return the design on the user's setup. A printer of its own is never mixed with that."""
        return self if self.has_a_printer else replace(self, values={**setup, **self.values})

    def with_a_colour_for_each_player(self) -> "Design":
        """Return the design with the players' colours repeated or trimmed to their number."""
        settings = all_games()[self.game].settings
        wanted = (settings.seat_setting, "colour")
        valid, _ = settings.read({key: each for key, each in self.given.items() if key in wanted})
        colours = valid.get("colour", {})
        if len(listed := as_colour_list(colours.get(BY_PLAYER))) == 1:
            return self
        seats = settings.model_construct(**valid).seats
        return self.with_values(
            {"colour": as_text(colours | {BY_PLAYER: tuple(islice(cycle(listed), seats))})}
        )

    def request(self) -> Request:
        return resolve(self._recipe, self.given)

    def resolution(self) -> Resolution:
        return resolve_settings(all_games()[self.game].settings, self._recipe, self.given)

    @property
    def _recipe(self) -> Recipe:
        known = (*self.declarations, *_STORED_DETAILS)
        resolved = {key: each for key, each in self.stored_printer.items() if key in known}
        if resolved:
            resolved["printer"] = unlike_any_saved(str(resolved["printer"]))
        return Recipe(self.game, resolved=resolved)


def unlike_any_saved(printer: str) -> str:
    """Return a name for a recipe's printer under which no saved profile is mixed into it."""
    return f"{printer} (2)" if names.find(printer, saved_profiles()) else printer


def field_of(problem: Problem) -> str:
    """Return the field in which a problem is corrected. One in a profile or recipe belongs to the printer."""
    return "printer" if problem.source else problem.key
