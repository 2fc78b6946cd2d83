"""Store a design, all but its uploads, in the query of the page's URL, and read it back."""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from stammtisch.base import names
from stammtisch.base.errors import BadValueError
from stammtisch.base.message_arguments import TypedValue
from stammtisch.base.messages import Message
from stammtisch.games import all_games
from stammtisch.pipeline.targets import find_game, standard_set
from stammtisch.studio.state.design import PRINTER_KEYS, Design
from stammtisch.studio.state.loading import shipped_file
from stammtisch.studio.words import as_text

_GAME, _STORED_PRINTER = "game", "stored_printer"
# A file setting's name plus this suffix is the key for the ready-made recipe that the file ships with.
_SHIPPED_SUFFIX = "_from"
# The fields for these kinds of setting can show only valid values.
_PICKED_KINDS = ("switch", "choice", "choices", "colours")


def first_game() -> str:
    game, _ = next(iter(standard_set().values()))
    return game.name


def address_of(design: Design) -> str:
    query = {_GAME: design.game} | design.given
    query |= {name + _SHIPPED_SUFFIX: recipe for name, recipe in design.shipped_with.items() if name in query}
    if design.stored_printer:
        query[_STORED_PRINTER] = json.dumps(design.stored_printer, separators=(",", ":"))
    return "/?" + urlencode(query)


def read_address(query: Mapping[str, str]) -> tuple[Design, list[Message]]:
    """Parse a URL's query. An entry that no field could correct is left out, with a message for each."""
    entries = dict(query)
    left_out: list[Message] = []
    asked = entries.pop(_GAME, first_game())
    game, implied = find_game(asked) or (all_games()[first_game()], {})
    if not find_game(asked):
        suggestion = names.suggestion(asked, all_games())
        left_out.append(Message("studio.unknown_game", game=names.quote(asked), suggestion=suggestion))
    design = Design(game.name)
    recipes = {name: entries.pop(name + _SHIPPED_SUFFIX, "") for name in game.settings.of_kind("file")}
    if (stored := entries.pop(_STORED_PRINTER, None)) is not None:
        design.stored_printer = _read_stored_printer(stored)
        if not design.stored_printer:
            left_out.append(Message("studio.bad_stored_printer"))
    typed = {name: as_text(value) for name, value in implied.items()}
    for key, text in entries.items():
        name = names.find(key, design.declarations)
        if objection := _objection(design, name, key, text):
            left_out.append(objection)
        elif name:
            typed[name] = text
    design.fill_in(typed)
    for name, recipe in recipes.items():
        if (file := shipped_file(recipe, name)) and file.name == typed.get(name):
            design.change(name, file)
            design.shipped_with[name] = recipe
    return design, left_out


def _objection(design: Design, name: str | None, key: str, text: str) -> Message | None:
    """Return the reason to leave out an entry of the query, or None."""
    if name is None:
        return Message("studio.unknown_in_address", key=names.quote(key))
    declared = design.declarations[name]
    if text and declared.kind in _PICKED_KINDS:
        try:
            declared.read(text)
        except BadValueError as error:
            entry = TypedValue(name, names.quote(text))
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
