"""Messages as the page says them: in its language, and with settings and parts called as it calls them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from stammtisch.base.errors import BadValueError, InputError, Problem, StammtischError
from stammtisch.base.message_arguments import (
    Change,
    CombinedChanges,
    PartName,
    SettingName,
    SettingValue,
    TypedValue,
)
from stammtisch.base.messages import (
    Language,
    Message,
    Translatable,
    fill_template,
    is_in_catalogue,
    look_up,
    templates_for,
)
from stammtisch.printing.models import DEFAULT_PRINTER, Model, known_models
from stammtisch.settings.declarations import Declaration, Kind
from stammtisch.settings.profiles import saved_profiles
from stammtisch.settings.values import show_colours

LANGUAGES: tuple[Language, ...] = get_args(Language)

# The catalogues have other words here for messages that speak of flags and files.
_INSTEAD = "studio.instead"
_PLACEHOLDER_OR_WORD = re.compile(r"\{[^}]*\}|\w+")
_PART_NAME = re.compile(r"(?P<kind>[a-z-]+?)(?:-(?P<number>[\d.]+))?(?:-player-(?P<player>\d+))?")


def preferred_language(accept_language: str) -> Language:
    """The first of the browser's languages that we have. Browsers list them by preference."""
    asked = (each.strip().lower().split(";")[0].split("-")[0] for each in accept_language.split(","))
    return next((language for each in asked for language in LANGUAGES if language == each), "en")


def problems_of(error: StammtischError) -> tuple[Problem, ...]:
    return error.problems if isinstance(error, InputError) else (Problem(error.detail),)


def printer_title(name: str) -> Translatable:
    """As the form's list has it. A saved printer hides a model of its name."""
    is_a_model = name in known_models() and name not in saved_profiles()
    return model_title(known_models()[name]) if is_a_model else name


def model_title(model: Model) -> Translatable:
    return Message("studio.generic") if model.id == DEFAULT_PRINTER else f"{model.maker} {model.name}"


class Suggestion(NamedTuple):
    """What a message advises, and a click can do: a text for each of some fields."""

    title: str
    texts: Mapping[str, str]


@dataclass
class RenderedText:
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

    def of(self, words: Translatable) -> str:
        return self.render(words).text

    def render(self, words: Translatable) -> RenderedText:
        said = RenderedText()
        said.text = self._text(words, said.suggestions) if isinstance(words, Message) else words
        return said

    def problem(self, problem: Problem) -> RenderedText:
        """One that lies in a file names it, and its keys stay as they stand there."""
        if source := problem.source.strip():
            return RenderedText(f"{source}: {Wording(self.language).of(problem.detail)}")
        return self.render(problem.detail)

    def value(self, declared: Declaration, value: object) -> str:
        """As its field shows it."""
        text = as_text(value, declared.kind)
        return text.replace(".", look_up("decimal_mark", self.language)) if declared.is_numeric else text

    def _text(self, message: Message, advised: list[Suggestion]) -> str:
        id = f"{_INSTEAD}.{message.id}" if is_in_catalogue(f"{_INSTEAD}.{message.id}") else message.id
        arguments = {name: self._argument(value, advised) for name, value in message.arguments}
        templates = (_PLACEHOLDER_OR_WORD.sub(self._word, each) for each in templates_for(id, self.language))
        return " ".join(filter(None, (fill_template(each, arguments, self.language) for each in templates)))

    def _argument(self, value: object, advised: list[Suggestion]) -> object:
        match value:
            case Message():
                return self._text(value, advised)
            case tuple():
                found: list[Suggestion] = []
                items = tuple(self._argument(each, found) for each in value)
                advised += [_together(found)] if found and isinstance(value, CombinedChanges) else found
                return items
            case PartName():
                return self._part(value)
            case SettingName() if value in self._declarations:
                return self._field(value)
            case TypedValue() if value.setting in self._declarations:
                return f"{self._title(value.setting)} = {value.written}"
            case SettingValue() if value.setting in self._declarations:
                return self._stated(value, advised)
        return value

    def _word(self, match: re.Match[str]) -> str:
        """A catalogue's own text may name a setting. In English, a name of one word is a plain word too."""
        word = match[0]
        is_a_setting = word in self._declarations and ("_" in word or self.language != "en")
        return self._field(word) if is_a_setting else word

    def _title(self, setting: str) -> str:
        return Wording(self.language).of(self._declarations[setting].title)

    def _field(self, setting: str) -> str:
        return Message("studio.field", title=self._title(setting)).translate(self.language)

    def _part(self, name: PartName) -> str:
        match = _PART_NAME.fullmatch(name)
        if not (match and is_in_catalogue(key := f"studio.part_names.{match['kind']}")):
            return name
        title = f"{Message(key).translate(self.language)} {match['number'] or ''}".rstrip()
        return self("part_of_player", part=title, player=match["player"]) if match["player"] else title

    def _stated(self, stated: SettingValue, advised: list[Suggestion]) -> str:
        declared, title = self._declarations[stated.setting], self._title(stated.setting)
        try:
            value = declared.read(stated.value)
        except BadValueError:
            return f"{title} = {stated.written}"
        phrase = f"{title} = {self._shown(declared, value) or stated.written}"
        # Advice on a list of texts is on one of its entries.
        if isinstance(stated, Change) and declared.kind != "texts":
            advised.append(Suggestion(phrase, {stated.setting: self.value(declared, value)}))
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


def as_text(value: object, kind: Kind | None = None) -> str:
    """The setting's reader makes the same value of it again."""
    if isinstance(value, list | tuple):
        if kind == "texts":
            return "\n".join(each.replace("\n", "\\n") for each in value)
        return {"numbers": ", ", "bed": "x"}.get(kind or "", ",").join(map(as_text, value))
    if isinstance(value, dict):
        return show_colours(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
