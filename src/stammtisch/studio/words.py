"""Messages as the page says them: in its language, and with each setting called what its field is called."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from stammtisch.base.errors import BadValueError, Problem
from stammtisch.base.messages import Language, Message, Words, filled, is_listed, look_up, templates_of
from stammtisch.settings.declarations import Declaration
from stammtisch.studio.state.texts import as_text

LANGUAGES: tuple[Language, ...] = get_args(Language)

# The catalogues have other words here for messages that speak of flags and files.
_INSTEAD = "studio.instead"
_ARGUMENTS_THAT_NAME_SETTINGS = ("setting", "settings", "sizes", "key", "larger")
_ASSIGNMENT = re.compile(r"(\w+) = (.*)", re.DOTALL)
_IN_A_TEMPLATE = re.compile(r'(?P<key>\{setting\}|\b\w+) = (?P<value>\{[^}]*\}|"[^"]*"|\w+)|\{[^}]*\}|\w+')


def preferred_language(accept_language: str) -> Language:
    """The first of the browser's languages that we have. Browsers list them by preference."""
    asked = (each.strip().lower().split(";")[0].split("-")[0] for each in accept_language.split(","))
    return next((language for each in asked for language in LANGUAGES if language == each), "en")


class Suggestion(NamedTuple):
    """A value that a message names, and that a click can put into its field."""

    setting: str
    text: str
    title: str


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
        said.text = self._text(words, said.suggestions)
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

    def _text(self, words: Words, suggestions: list[Suggestion]) -> str:
        if not isinstance(words, Message):
            return words
        id = f"{_INSTEAD}.{words.id}" if is_listed(f"{_INSTEAD}.{words.id}") else words.id
        given = dict(words.arguments)
        arguments = {name: self._argument(name, value, suggestions) for name, value in given.items()}
        templates = (self._template(each, given, suggestions) for each in templates_of(id, self.language))
        return " ".join(filter(None, (filled(each, arguments, self.language) for each in templates)))

    def _argument(self, name: str, value: object, suggestions: list[Suggestion]) -> object:
        """A user's own text comes in quotes, so it is never taken for a setting."""
        if isinstance(value, Message):
            return self._text(value, suggestions)
        if isinstance(value, tuple):
            return tuple(self._argument(name, each, suggestions) for each in value)
        if not isinstance(value, str):
            return value
        if name in _ARGUMENTS_THAT_NAME_SETTINGS and value in self._declarations:
            return self._title(value)
        if (match := _ASSIGNMENT.fullmatch(value)) and match[1] in self._declarations:
            return self._assignment(match[1], match[2], [] if name == "entry" else suggestions)
        return value

    def _template(self, template: str, arguments: Mapping[str, object], suggestions: list[Suggestion]) -> str:
        def reworded(match: re.Match[str]) -> str:
            if match["key"]:
                key, value = (filled(match[part], arguments, "en") for part in ("key", "value"))
                if key in self._declarations:
                    return self._assignment(key, value, suggestions).replace("{", "{{").replace("}", "}}")
            # In English, a name of one word is a plain word too.
            elif match[0] in self._declarations and ("_" in match[0] or self.language != "en"):
                return self._title(match[0])
            return match[0]

        return _IN_A_TEMPLATE.sub(reworded, template)

    def _title(self, setting: str) -> str:
        return Message("studio.field", title=self._declarations[setting].title).words(self.language)

    def _assignment(self, setting: str, written: str, suggestions: list[Suggestion]) -> str:
        declared, text = self._declarations[setting], written.removeprefix('"').removesuffix('"')
        title = Wording(self.language).of(declared.title)
        with contextlib.suppress(BadValueError):
            value = declared.read(text)
            phrase = f"{title} = {self._shown(declared, value) or written}"
            suggestions.append(Suggestion(setting, self.value(declared, value), phrase))
            return phrase
        return f"{title} = {written}"

    def _shown(self, declared: Declaration, value: object) -> str:
        """Nothing for a text, which stays as it was quoted."""
        if declared.kind == "switch":
            return self("on" if value else "off")
        if declared.kind == "choice":
            return self.of(declared.title_of(str(value)))
        return self.value(declared, value) if declared.is_numeric or declared.kind == "bed" else ""
