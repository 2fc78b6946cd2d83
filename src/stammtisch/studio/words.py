"""Messages as the page says them: in its language, and with settings and parts called as it calls them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from stammtisch.base.errors import BadValueError, InputError, Problem, StammtischError
from stammtisch.base.messages import Language, Message, Words, filled, is_listed, look_up, templates_of
from stammtisch.printing.models import DEFAULT_PRINTER, Model, known_models
from stammtisch.settings.declarations import Declaration
from stammtisch.settings.profiles import saved_profiles
from stammtisch.studio.state.texts import as_text

LANGUAGES: tuple[Language, ...] = get_args(Language)

# The catalogues have other words here for messages that speak of flags and files.
_INSTEAD = "studio.instead"
# A message's arguments go by these names where they hold such things.
_SETTINGS = ("setting", "settings", "sizes", "key", "larger")
_PARTS = ("part", "parts", "subject", "fixed", "moving", "spare", "obstacle", "neighbours", "pieces")
_PARTS_OF_A_LISTING = ("name", "first", "last")
_VALUES_AS_THEY_ARE = ("entry", "first", "last", "step")
_VALUES_TO_SET_TOGETHER = "changes"

_ASSIGNMENT = re.compile(r"(\w+) = (.*)", re.DOTALL)
_IN_A_TEMPLATE = re.compile(r'(?P<key>\{setting\}|\b\w+) = (?P<value>\{[^}]*\}|"[^"]*"|\w+)|\{[^}]*\}|\w+')
_NUMBERED_PART = re.compile(r"([a-z-]+?)(?:-([\d.]+))?")
_CUT_SHORT = '..."'


def preferred_language(accept_language: str) -> Language:
    """The first of the browser's languages that we have. Browsers list them by preference."""
    asked = (each.strip().lower().split(";")[0].split("-")[0] for each in accept_language.split(","))
    return next((language for each in asked for language in LANGUAGES if language == each), "en")


def problems_of(error: StammtischError) -> tuple[Problem, ...]:
    return error.problems if isinstance(error, InputError) else (Problem(error.said),)


def printer_title(name: str) -> Words:
    """As the form's list has it. A saved printer hides a model of its name."""
    is_a_model = name in known_models() and name not in saved_profiles()
    return model_title(known_models()[name]) if is_a_model else name


def model_title(model: Model) -> Words:
    return Message("studio.generic") if model.id == DEFAULT_PRINTER else f"{model.maker} {model.name}"


class Suggestion(NamedTuple):
    """What a message advises, and a click can do: a text for each of some fields."""

    title: str
    texts: Mapping[str, str]


@dataclass
class Said:
    text: str = ""
    suggestions: list[Suggestion] = field(default_factory=list)


class Wording:
    """`declarations` are those of the form. Without them, settings are called as in a file."""

    def __init__(self, language: Language, declarations: Mapping[str, Declaration] | None = None) -> None:
        self.language = language
        self._declarations = declarations or {}

    def __call__(self, key: str, /, **arguments: object) -> str:
        """One of the studio's own phrases."""
        return self.of(Message(f"studio.{key}", **arguments))

    def of(self, words: Words) -> str:
        return self.said(words).text

    def said(self, words: Words) -> Said:
        said = Said()
        said.text = self._text(words, said.suggestions) if isinstance(words, Message) else words
        return said

    def problem(self, problem: Problem) -> Said:
        """One that lies in a file names it, and its keys stay as they stand there."""
        if source := problem.source.strip():
            return Said(f"{source}: {Wording(self.language).of(problem.said)}")
        return self.said(problem.said)

    def value(self, declared: Declaration, value: object) -> str:
        """As its field shows it."""
        text = as_text(value, declared.kind)
        return text.replace(".", look_up("decimal_mark", self.language)) if declared.is_numeric else text

    def _text(self, message: Message, advised: list[Suggestion]) -> str:
        id = f"{_INSTEAD}.{message.id}" if is_listed(f"{_INSTEAD}.{message.id}") else message.id
        given = dict(message.arguments)
        arguments = {name: self._argument(id, name, value, advised) for name, value in given.items()}
        templates = (self._template(each, given, advised) for each in templates_of(id, self.language))
        return " ".join(filter(None, (filled(each, arguments, self.language) for each in templates)))

    def _argument(self, id: str, name: str, value: object, advised: list[Suggestion]) -> object:
        """A user's own text comes in quotes, so it is never taken for a setting."""
        if isinstance(value, Message):
            return self._text(value, advised)
        if isinstance(value, tuple):
            found: list[Suggestion] = []
            items = tuple(self._argument(id, name, each, found) for each in value)
            advised += [_together(found)] if found and name == _VALUES_TO_SET_TOGETHER else found
            return items
        if not isinstance(value, str):
            return value
        if name in _SETTINGS and value in self._declarations:
            return self._field(value)
        if name in (_PARTS_OF_A_LISTING if id.startswith("listing.") else _PARTS):
            return self._part(value)
        if (match := _ASSIGNMENT.fullmatch(value)) and match[1] in self._declarations:
            return self._assignment(match[1], match[2], [] if name in _VALUES_AS_THEY_ARE else advised)
        return value

    def _template(self, template: str, arguments: Mapping[str, object], advised: list[Suggestion]) -> str:
        def reworded(match: re.Match[str]) -> str:
            if match["key"]:
                key, value = (filled(match[part], arguments, "en") for part in ("key", "value"))
                if key in self._declarations:
                    return self._assignment(key, value, advised).replace("{", "{{").replace("}", "}}")
            # In English, a name of one word is a plain word too.
            elif match[0] in self._declarations and ("_" in match[0] or self.language != "en"):
                return self._field(match[0])
            return match[0]

        return _IN_A_TEMPLATE.sub(reworded, template)

    def _field(self, setting: str) -> str:
        return Message("studio.field", title=self._declarations[setting].title).words(self.language)

    def _part(self, name: str) -> str:
        match = _NUMBERED_PART.fullmatch(name)
        if match and is_listed(f"studio.part_names.{match[1]}"):
            return f"{self(f'part_names.{match[1]}')} {match[2] or ''}".rstrip()
        return name

    def _assignment(self, setting: str, written: str, advised: list[Suggestion]) -> str:
        declared, title = (
            self._declarations[setting],
            Wording(self.language).of(self._declarations[setting].title),
        )
        try:
            value = declared.read(written.removeprefix('"').removesuffix('"'))
        except BadValueError:
            return f"{title} = {written}"
        phrase = f"{title} = {self._shown(declared, value) or written}"
        # Advice on a list of texts is on one of its entries.
        if declared.kind != "texts" and not written.endswith(_CUT_SHORT):
            advised.append(Suggestion(phrase, {setting: self.value(declared, value)}))
        return phrase

    def _shown(self, declared: Declaration, value: object) -> str:
        """Nothing for a text, which stays as it was quoted."""
        if declared.kind == "switch":
            return self("on" if value else "off")
        if declared.kind == "choice":
            return self.of(declared.title_of(str(value)))
        return self.value(declared, value) if declared.is_numeric or declared.kind == "bed" else ""


def _together(suggestions: list[Suggestion]) -> Suggestion:
    texts = {setting: text for each in suggestions for setting, text in each.texts.items()}
    return Suggestion("; ".join(each.title for each in suggestions), texts)
