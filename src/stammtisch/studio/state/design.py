"""The contents of one tab's form, for the game that it shows and for those that it has shown."""

import contextlib
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Any

from stammtisch.base.errors import InputError
from stammtisch.base.files import Attachment
from stammtisch.base.message_arguments import Change
from stammtisch.base.messages import Message
from stammtisch.games import all_games
from stammtisch.pipeline.request import Request, resolve
from stammtisch.printing.models import DETAILS
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import Declaration
from stammtisch.settings.precedence import Resolution, resolve_settings
from stammtisch.settings.profiles import CALIBRATED_AT, LOSS_PER_LAYER, Profile, find_printer
from stammtisch.settings.recipes import FROM_PROFILE, Recipe
from stammtisch.settings.values import BY_PLAYER, as_colour_list
from stammtisch.studio.words import as_text

CALIBRATION = "calibration"
_PROFILE_SETTINGS = tuple(name for name in Profile.declarations() if name != "like")
_STORED_DETAILS = (*DETAILS, CALIBRATED_AT, FROM_PROFILE)
# The keys in a recipe's [resolved] table that describe its printer.
PRINTER_KEYS = ("printer", *_PROFILE_SETTINGS, *_STORED_DETAILS)

# A field's text is stored under the name of one game, or under one of these shared scopes.
_EVERY_GAME, _EVERY_KIT = "*", "kits"
_USER_SETTINGS = ("paper", "language")
# Every game has these settings, but with parts of its own.
_BY_PART = ("colour", "logo_on")


@dataclass(frozen=True)
class Entries:
    """The form's values at one moment. A file's name is only ever text here, so no path can be read."""

    game: str
    values: Mapping[str, str | Attachment]
    stored_printer: Mapping[str, object]

    def request(self) -> Request:
        return resolve(self._recipe, self.values)

    def resolution(self) -> Resolution:
        return resolve_settings(all_games()[self.game].settings, self._recipe, self.values)

    def without(self, settings: Container[str]) -> "Entries":
        return replace(self, values={key: each for key, each in self.values.items() if key not in settings})

    @property
    def _recipe(self) -> Recipe:
        known = (*all_games()[self.game].settings.declarations(), *_STORED_DETAILS)
        resolved = {key: each for key, each in self.stored_printer.items() if key in known}
        return Recipe(self.game, resolved=resolved)


@dataclass
class Answers:
    """The user's results from the calibration print. `name` is None until they have typed one."""

    found: dict[str, float] = field(default_factory=dict)
    name: str | None = None


class Design:
    """The texts and uploads in a tab's form, for all games.

    `stored_printer` is the printer of a loaded recipe, if no printer on this computer matches it.
    `shipped_with` maps each of the `uploads` that came with a ready-made recipe to that recipe's name.
    """

    def __init__(self, game: str) -> None:
        self.game = game
        self.last_kit: str | None = None
        self.chosen_printer: str | None = None
        self.stored_printer: Mapping[str, object] = {}
        self.uploads: dict[str, Attachment] = {}
        self.shipped_with: dict[str, str] = {}
        self.answers = Answers()
        self._texts: dict[tuple[str, str], str] = {}
        self._loaded_clearances: set[tuple[str, str]] = set()

    @property
    def declarations(self) -> Mapping[str, Declaration]:
        return all_games()[self.game].settings.declarations()

    @property
    def typed(self) -> dict[str, str]:
        """The text of each of this game's fields that was set, including those that were emptied."""
        return {
            name: self._texts[key] for name in self.declarations if (key := self._key(name)) in self._texts
        }

    @property
    def given(self) -> dict[str, str]:
        """The texts that count as settings. An empty one counts only if it clears a default text."""
        clearable = {key for key, each in self.declarations.items() if each.kind == "lines" and each.default}
        return {name: text for name, text in self.typed.items() if text or name in clearable}

    @property
    def entries(self) -> Entries:
        given = self.given
        files = {name: file for name, file in self.uploads.items() if given.get(name) == file.name}
        return Entries(self.game, {**given, **files}, self.stored_printer)

    def change(self, name: str, value: str | Attachment) -> None:
        key = self._key(name)
        self._texts[key] = str(value)
        self._loaded_clearances.discard(key)
        self.shipped_with.pop(name, None)
        self.uploads.pop(name, None)
        if isinstance(value, Attachment):
            self.uploads[name] = value
        if name == all_games()[self.game].settings.seat_setting:
            self._colour_each_player(name)

    def fill_in(self, typed: Mapping[str, str]) -> None:
        self._texts |= {self._key(name): text for name, text in typed.items()}

    def restore_from(self, earlier: "Design") -> None:
        """Restore what the URL does not hold: the other games' settings, the uploads, and the answers."""
        of_this_game = {self._key(name)[0] for name in self.declarations}
        self._texts |= {key: text for key, text in earlier._texts.items() if key[0] not in of_this_game}
        self.last_kit = earlier.last_kit if earlier.game == CALIBRATION else earlier.game
        self.answers = earlier.answers
        named = {(name, text) for (_, name), text in self._texts.items()}
        for name, file in earlier.uploads.items():
            if name in self.uploads or (name, file.name) not in named:
                continue
            if name not in earlier.shipped_with:
                self.uploads[name] = file
            elif name not in self.given:  # Otherwise the URL would have named the recipe too.
                self.uploads[name], self.shipped_with[name] = file, earlier.shipped_with[name]

    def switch_to(self, game: str) -> None:
        if self.game != CALIBRATION:
            self.last_kit = self.game
        self.game = game

    def start_over(self, game: str, typed: Mapping[str, str], keeps_the_printer: bool) -> None:
        """Switch to a game, and replace its settings with those of a recipe."""
        self.switch_to(game)
        for name, declared in self.declarations.items():
            if not (keeps_the_printer and declared.topic == "printer"):
                self._texts.pop(self._key(name), None)
        if not keeps_the_printer:
            self.stored_printer = {}
        self.fill_in(typed)
        self._loaded_clearances |= {self._key(name) for name in typed if name in LOSS_PER_LAYER}
        self.uploads = {name: file for name, file in self.uploads.items() if name not in self.shipped_with}
        self.shipped_with = {}

    def choose_printer(self, printer: str) -> list[Message]:
        """Set the printer for every game. Return messages on the values that it replaces and leaves."""
        own = {"bed": None} | _profile_values(printer)
        lost = self._stored_overrides()
        for key in [key for key in self._texts if key[1] in own or key in self._loaded_clearances]:
            if text := self._texts.pop(key, ""):
                lost[key[1]] = text
        self.stored_printer, self._loaded_clearances = {}, set()
        self.change("printer", printer)
        self.chosen_printer = printer
        lost = {name: text for name, text in lost.items() if text != as_text(own.get(name), "bed")}
        kept = {name: text for (_, name), text in self._texts.items() if text and name in _PROFILE_SETTINGS}
        by_id = {"studio.printer_replaces": lost, "studio.printer_keeps": kept}
        changes = {id: [Change(*each) for each in texts.items()] for id, texts in by_id.items()}
        return [Message(id, entries=entries) for id, entries in changes.items() if entries]

    def _stored_overrides(self) -> dict[str, str]:
        """Return the stored printer's values that differ from the defaults and that no field overrides."""
        declared = self.declarations
        stored = {name: self.stored_printer.get(name) for name in _PROFILE_SETTINGS if name in declared}
        return {
            name: as_text(value, declared[name].kind)
            for name, value in stored.items()
            if value not in (None, declared[name].default) and name not in self.given
        }

    def _colour_each_player(self, seat_setting: str) -> None:
        """Repeat or trim the list of the players' colours, so that there is one for each player."""
        settings = all_games()[self.game].settings
        valid, _ = settings.read({key: self.given.get(key, "") for key in (seat_setting, "colour")})
        colours = valid.get("colour", {})
        if len(listed := as_colour_list(colours.get(BY_PLAYER))) > 1:
            seats = settings.model_construct(**valid).seats
            self.change("colour", as_text(colours | {BY_PLAYER: tuple(islice(cycle(listed), seats))}))

    def _key(self, name: str) -> tuple[str, str]:
        """Return the scope and name under which a field's text is stored.

        The printer, paper and language apply to every game. Lettering and patterns apply to all but the
        calibration.
        """
        if self.declarations[name].topic == "printer" or name in _USER_SETTINGS:
            return _EVERY_GAME, name
        is_common = name in GameSettings.declarations() and name not in _BY_PART
        return _EVERY_KIT if is_common and self.game != CALIBRATION else self.game, name


def _profile_values(printer: str) -> dict[str, Any]:
    with contextlib.suppress(InputError):  # A broken profile is refused with the rest of the form.
        if found := find_printer(printer):
            return found[1].values()
    return {}
