"""Translatable messages. Each is an id and its arguments, and becomes text only when it is shown."""

import string
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

Language = Literal["en", "de"]

CATALOGUES = Path(__file__).with_name("catalogues")
_DECIMALS = 3
_DECIMALS_IN_A_LIST = 2


@dataclass(frozen=True, init=False)
class Message:
    """A text that can be shown in any language. `id` is a dotted key of the catalogues.

    An argument is text, a number, a message, a type from `message_arguments`, or a list of them.
    """

    id: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, id: str, /, **arguments: object) -> None:
        frozen = ((name, tuple(each) if isinstance(each, list) else each) for name, each in arguments.items())
        object.__setattr__(self, "id", id)
        object.__setattr__(self, "arguments", tuple(frozen))

    def sentences(self, language: Language) -> tuple[str, ...]:
        """Translate the message, and return one string for each item of its catalogue entry."""
        templates = templates_for(self.id, language)
        return tuple(fill_template(each, dict(self.arguments), language) for each in templates)

    def translate(self, language: Language = "en") -> str:
        return " ".join(filter(None, self.sentences(language)))

    def __str__(self) -> str:
        return self.translate()


# Plain text stands for itself in every language: a name, a path, or what the user typed.
Translatable = Message | str


def look_up(id: str, language: Language) -> Any:
    """Return the catalogue's entry as it is stored. Raises KeyError if there is none."""
    entry: Any = catalogue(language)
    for key in id.split("."):
        entry = entry[key]
    return entry


def templates_for(id: str, language: Language) -> list[str]:
    entry = look_up(id, language)
    return [entry] if isinstance(entry, str) else entry


def fill_template(template: str, arguments: Mapping[str, object], language: Language) -> str:
    return _Formatter(language).vformat(template, (), arguments)


def is_in_catalogue(id: str) -> bool:
    try:
        look_up(id, "en")
    except KeyError:
        return False
    return True


def named(table: str, id: str) -> Translatable:
    """Return an id's display name from a catalogue table, or else the id itself, as for a new game."""
    return Message(f"{table}.{id}") if "." not in id and is_in_catalogue(f"{table}.{id}") else id


@cache
def catalogue(language: Language) -> dict[str, Any]:
    return tomllib.loads((CATALOGUES / f"{language}.toml").read_text("utf-8"))


class _Formatter(string.Formatter):
    """A formatter for one language. Arguments are never parsed, so braces in a user's text stay text."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Message):
            return value.translate(self._language)
        if isinstance(value, tuple):
            items = (round(each, _DECIMALS_IN_A_LIST) if isinstance(each, float) else each for each in value)
            return format_spec.join(self.format_field(each, "") for each in items)
        if isinstance(value, float):
            figure = format(value, format_spec) if format_spec else f"{round(value, _DECIMALS):g}"
            if not float(figure):  # A figure that rounds to zero has no minus sign.
                figure = format(0.0, format_spec or "g")
            return figure.replace(".", look_up("decimal_mark", self._language))
        return format(value, format_spec)


class Phrasebook:
    """A translator of the keys of one catalogue table. `figures` are arguments of every phrase."""

    def __init__(self, table: str, language: Language, **figures: object) -> None:
        self.language = language
        self._table = table
        self._figures = figures

    def __call__(self, key: str, **figures: object) -> str:
        return self._message(key, figures).translate(self.language)

    def each(self, key: str, **figures: object) -> tuple[str, ...]:
        """Translate an entry that is a list, and return its items."""
        return self._message(key, figures).sentences(self.language)

    def table(self, key: str) -> Any:
        """Return an entry as it is stored, with nothing filled in."""
        return look_up(f"{self._table}.{key}", self.language)

    def number(self, value: float) -> str:
        return Message("number", value=value).translate(self.language)

    def _message(self, key: str, figures: dict[str, object]) -> Message:
        return Message(f"{self._table}.{key}", **self._figures | figures)
