"""Recipes: the TOML files that say which kit to build."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem
from stammtisch.base.files import decode, format_version_refusal, is_portable
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.message_arguments import as_toml
from stammtisch.base.messages import Message
from stammtisch.base.names import read_count
from stammtisch.kit.migrations import from_recipe_2
from stammtisch.settings.tomlfile import parse_toml

if TYPE_CHECKING:
    import tomlkit
else:
    tomlkit = LazyModule("tomlkit")

RECIPE_FORMAT = 3
# This key of [resolved] says that the printer is a profile, although a listed model has the same name.
FROM_PROFILE = "from_profile"
# This key of [resolved] holds the kit's name in a shared recipe.
KIT_NAME = "kit_name"
_FIRST_FORMAT = 1
_RESOLVED_NOTE = "From the printer's profile and the defaults. Keys above this table win."


@dataclass(frozen=True)
class Recipe:
    """A recipe as it was typed. Its values are validated later, once its game is known.

    `was_built` means that it has a [resolved] table, so its owner may have printed the kit.
    """

    game: str
    choices: Mapping[str, object] = field(default_factory=dict)
    resolved: Mapping[str, object] = field(default_factory=dict)
    source: str = ""
    text: str = ""
    problems: tuple[Problem, ...] = ()
    format: int = RECIPE_FORMAT
    was_built: bool = False
    kit_name: str | None = None
    notices: tuple[Message, ...] = ()


def parse_recipe(data: bytes, source: str) -> Recipe:
    decoded = decode(data, source)
    document, problems = parse_toml(decoded.text, source)
    stated = document.get(names.spelling("recipe_format", document), _FIRST_FORMAT)
    if objection := format_version_refusal("recipe_format =", stated, RECIPE_FORMAT):
        raise InputError(Problem(objection, "recipe_format", source))
    if (version := read_count(stated)) <= 2:
        from_recipe_2(document)
    choices = document.unwrap()
    notices = () if decoded.is_unicode else _encoding_warnings(choices, source)

    def take(name: str, default: object) -> Any:
        spellings = [key for key in choices if names.normalise_name(key) == names.normalise_name(name)]
        if len(spellings) > 1:
            problems.append(Problem(Message("recipe.repeated", name=name), name, source))
        return next(iter([choices.pop(key) for key in spellings]), default)

    take("recipe_format", None)
    was_built = names.find("resolved", choices) is not None
    game, resolved = take("game", ""), take("resolved", {})
    if not isinstance(resolved, dict):
        problems.append(Problem(Message("recipe.resolved_is_no_table"), source=source))
        resolved = {}
    kit_name = resolved.pop(KIT_NAME, None)
    # The name may come from a stranger, and becomes the name of a folder.
    if not (kit_name is None or (isinstance(kit_name, str) and is_portable(kit_name))):
        problems.append(Problem(Message("recipe.bad_kit_name", name=names.quote(kit_name)), KIT_NAME, source))
    text = document.as_string()
    return Recipe(
        str(game), choices, resolved, source, text, tuple(problems), version, was_built, kit_name, notices
    )


def _encoding_warnings(values: Mapping[str, object], source: str) -> tuple[Message, ...]:
    """Warn of the texts that a code page other than Windows-1252 would have decoded differently."""
    ambiguous = [names.printable(as_toml(text)) for text in _nested_strings(values) if not text.isascii()]
    texts = list(dict.fromkeys(ambiguous))
    return (Message("recipe.not_unicode", source=source, texts=texts),) if texts else ()


def _nested_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _nested_strings(each)


def write_recipe(recipe: Recipe, flags: Mapping[str, object], resolved: Mapping[str, object]) -> str:
    """Return the recipe's text, comments included, with the flags as keys and [resolved] updated."""
    document = tomlkit.parse(recipe.text)
    _update(document, {"recipe_format": RECIPE_FORMAT})
    if not names.find("game", document):
        document["game"] = recipe.game
    _update(document, flags)
    table_name = names.spelling("resolved", document)
    if table_name not in document:
        document[table_name] = tomlkit.table().add(tomlkit.comment(_RESOLVED_NOTE))
    table: Any = document[table_name]
    _update(table, {key: None for key in table if not names.find(key, resolved)} | dict(resolved))
    return tomlkit.dumps(document)


def with_values(text: str, keys: Mapping[str, object], resolved: Mapping[str, object] = {}) -> str:
    """Set or remove values in a recipe that `write_recipe` wrote."""
    document = tomlkit.parse(text)
    _update(document, keys)
    _update(document[names.spelling("resolved", document)], resolved)
    return tomlkit.dumps(document)


def with_note_above(text: str, name: str, note: str) -> str:
    """Put a comment above a key. Each key must be on one line, as in a recipe that we generated."""
    lines = (f"# {note}\n{line}" if line.startswith(f"{name} = ") else line for line in text.split("\n"))
    return "\n".join(lines)


def without_its_printer(recipe: Recipe) -> Recipe:
    """Drop the printer's name, so that the stored values apply whatever has become of its profile."""

    def others(table: Mapping[str, object]) -> dict[str, object]:
        return {key: value for key, value in table.items() if not names.find(key, ("printer", FROM_PROFILE))}

    return replace(recipe, choices=others(recipe.choices), resolved=others(recipe.resolved))


def _update(table: Any, values: Mapping[str, object]) -> None:
    """Set a table's keys in the user's own spelling. A value of None removes the key."""
    for name, value in values.items():
        key = names.spelling(name, table)
        if value is None:
            table.pop(key, None)
        elif table.get(key) != (stored := _to_tomlkit_value(value)):
            table[key] = stored


def _to_tomlkit_value(value: object) -> object:
    if isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update({key: _to_tomlkit_value(each) for key, each in value.items()})
        return inline
    if isinstance(value, tuple):
        return [_to_tomlkit_value(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
