"""Store a whole design in the query of the page's URL, and read it back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from stammtisch.base import names
from stammtisch.base.errors import BadValueError
from stammtisch.base.files import Attachment
from stammtisch.base.message_arguments import TypedValue
from stammtisch.base.messages import Message
from stammtisch.games import all_games
from stammtisch.pipeline.targets import find_game, standard_set
from stammtisch.settings.declarations import Declaration
from stammtisch.studio.state.design import PRINTER_KEYS, SETUP, Design, Value
from stammtisch.studio.state.loading import recipe_that_ships, shipped_file
from stammtisch.studio.state.user import Uploads, User
from stammtisch.studio.words import as_text

THREAD_ADDRESS = "/thread"

_GAME, _STORED_PRINTER = "game", "stored_printer"
# This key lists the settings that are the user's, and not the design's.
_OF_THE_USER = "yours"
# A file setting's name plus this suffix is the key for its content: a checksum, or a ready-made recipe.
_SOURCE_SUFFIX = "_from"
# The fields for these kinds of setting can show only valid values.
_PICKED_KINDS = ("switch", "choice", "choices", "colours")


@dataclass(frozen=True)
class Address:
    """The design that an address holds. An entry that no field could correct is `left_out`."""

    design: Design
    of_the_user: Sequence[str]
    left_out: Sequence[Message]


def first_game() -> str:
    game, _ = next(iter(standard_set().values()))
    return game.name


def address_of(design: Design, user: User) -> str:
    """Return the address of a design on the user's printer, and keep its files for that address."""
    given = design.on(user.setup).given
    query = {_GAME: design.game} | {name: str(value) for name, value in given.items()}
    for name, file in given.items():
        if isinstance(file, Attachment):
            query[name + _SOURCE_SUFFIX] = recipe_that_ships(name, file) or user.uploads.keep(file.data)
    if design.stored_printer:
        query[_STORED_PRINTER] = json.dumps(design.stored_printer, separators=(",", ":"))
    if of_the_user := [name for name in SETUP if name in given and name not in design.values]:
        query[_OF_THE_USER] = ",".join(of_the_user)
    return "/?" + urlencode(query)


def read_address(query: Mapping[str, str], uploads: Uploads) -> Address:
    entries = dict(query)
    left_out: list[Message] = []
    asked = entries.pop(_GAME, first_game())
    game, implied = find_game(asked) or (all_games()[first_game()], {})
    if not find_game(asked):
        suggestion = names.suggestion(asked, all_games())
        left_out.append(Message("studio.unknown_game", game=names.quote(asked), suggestion=suggestion))
    of_the_user = [name for name in entries.pop(_OF_THE_USER, "").split(",") if name in SETUP]
    sources = {name: entries.pop(name + _SOURCE_SUFFIX, "") for name in game.settings.of_kind("file")}
    stored_printer = {}
    if (stored := entries.pop(_STORED_PRINTER, None)) is not None:
        stored_printer = _read_stored_printer(stored)
        if not stored_printer:
            left_out.append(Message("studio.bad_stored_printer"))
    declarations = game.settings.declarations()
    values: dict[str, Value] = {name: as_text(value) for name, value in implied.items()}
    for key, text in entries.items():
        name = names.find(key, declarations)
        if name is None:
            left_out.append(Message("studio.unknown_in_address", key=names.quote(key)))
        elif objection := _objection(declarations[name], text):
            left_out.append(objection)
        else:
            values[name] = _file(name, text, sources[name], uploads) if text and name in sources else text
    return Address(Design(game.name, values, stored_printer), of_the_user, left_out)


def _file(setting: str, name: str, source: str, uploads: Uploads) -> Value:
    """Return the file that an address names, or only its name if its content is not at hand."""
    if (shipped := shipped_file(source, setting)) and shipped.name == name:
        return shipped
    data = uploads.get(source)
    return name if data is None else Attachment(name, data)


def _objection(declared: Declaration, text: str) -> Message | None:
    """Return the reason to leave out a value of the query, or None."""
    if text and declared.kind in _PICKED_KINDS:
        try:
            declared.read(text)
        except BadValueError as error:
            entry = TypedValue(declared.name, names.quote(text))
            return Message("studio.refused_in_address", entry=entry, objection=error.detail)
    return None


def _read_stored_printer(text: str) -> dict[str, object]:
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(stored, dict) or not isinstance(stored.get("printer"), str):
        return {}
    return {key: value for key, value in stored.items() if key in PRINTER_KEYS}
