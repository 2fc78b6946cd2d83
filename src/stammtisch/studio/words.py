"""Render messages for the page: in its language, and with its titles for settings and parts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import starmap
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
from stammtisch.base.names import quote
from stammtisch.games import all_games
from stammtisch.kit.colours import code_of, colour_name
from stammtisch.printing.models import DEFAULT_PRINTER, Model, known_models
from stammtisch.settings.declarations import Declaration, Kind
from stammtisch.settings.profiles import saved_profiles
from stammtisch.settings.values import as_colour_list, show_colours

LANGUAGES: tuple[Language, ...] = get_args(Language)

# This table of the catalogues overrides the messages that mention flags and files.
_OVERRIDES = "studio.instead"
_PLACEHOLDER_OR_WORD = re.compile(r"\{[^}]*\}|\w+")
_PART_NAME = re.compile(r"(?P<kind>[a-z-]+?)(?:-(?P<number>[\d.]+))?(?:-player-(?P<player>\d+))?")


def preferred_language(accept_language: str) -> Language:
    """Return the first supported language in an Accept-Language header, which lists them by preference."""
    asked = (each.strip().lower().split(";")[0].split("-")[0] for each in accept_language.split(","))
    return next((language for each in asked for language in LANGUAGES if language == each), "en")


def problems_of(error: StammtischError) -> tuple[Problem, ...]:
    return error.problems if isinstance(error, InputError) else (Problem(error.detail),)


def printer_title(name: str) -> Translatable:
    """Return a printer's title as in the form's list. A saved printer hides a model of the same name."""
    is_a_model = name in known_models() and name not in saved_profiles()
    return _model_title(known_models()[name]) if is_a_model else name


def _model_title(model: Model) -> Translatable:
    return Message("studio.generic") if model.id == DEFAULT_PRINTER else f"{model.maker} {model.name}"


class Suggestion(NamedTuple):
    """A change that a message advises and a click can apply: a new text for each of some fields."""

    title: str
    texts: Mapping[str, str]


@dataclass(frozen=True)
class Difference:
    """A message's argument for a setting whose value has changed."""

    setting: str
    before: object
    after: object


@dataclass(frozen=True)
class Statement:
    """A message's argument for what a check has found, without the advice that follows it."""

    message: Message


def titles_in_catalogues(game: str, language: Language) -> dict[str, str]:
    """Return the titles of parts by their kind, as guides have them. Those of this game win."""
    tables = [*(f"{each}.parts" for each in (*all_games(), game)), "guide.parts", "studio.other_parts"]
    return {
        kind: title
        for table in filter(is_in_catalogue, tables)
        for kind, title in look_up(table, language).items()
    }


@dataclass
class RenderedText:
    text: str
    suggestions: list[Suggestion] = field(default_factory=list)


class Wording:
    """Renders messages in one language. Settings in `declarations` and parts in `titles` get their titles."""

    def __init__(
        self,
        language: Language,
        declarations: Mapping[str, Declaration] | None = None,
        titles: Mapping[str, str] | None = None,
    ) -> None:
        self.language = language
        self._declarations, self._titles = declarations or {}, titles or {}

    def __call__(self, key: str, /, **arguments: object) -> str:
        """Return a phrase from the catalogue's `studio` table."""
        return self.of(Message(f"studio.{key}", **arguments))

    def of(self, words: Translatable) -> str:
        """Return a message as text, without its suggestions."""
        return self.render(words).text

    def render(self, words: Translatable) -> RenderedText:
        """Return a message as text, with the changes that it suggests."""
        suggestions: list[Suggestion] = []
        text = self._render_message(words, suggestions) if isinstance(words, Message) else words
        return RenderedText(text, suggestions)

    def problem(self, problem: Problem) -> RenderedText:
        """Render a problem. One that lies in a file names the file, and uses its keys instead of titles."""
        if source := problem.source.strip():
            return RenderedText(f"{source}: {Wording(self.language).of(problem.detail)}")
        return self.render(problem.detail)

    def value(self, declared: Declaration, value: object) -> str:
        """Format a value as its field shows it."""
        text = as_text(value, declared.kind)
        return text.replace(".", look_up("decimal_mark", self.language)) if declared.is_numeric else text

    def part(self, name: str) -> str:
        """Return the title of a part, of one of its copies, or of a series or role."""
        match = _PART_NAME.fullmatch(name)
        if name in self._titles or not (match and match["kind"] in self._titles):
            return self._titles.get(name, name)
        title = f"{self._titles[match['kind']]} {match['number'] or ''}".rstrip()
        return self("part_of_player", part=title, player=match["player"]) if match["player"] else title

    def _render_message(
        self, message: Message, suggestions: list[Suggestion], most_sentences: int | None = None
    ) -> str:
        id = f"{_OVERRIDES}.{message.id}" if is_in_catalogue(f"{_OVERRIDES}.{message.id}") else message.id
        arguments = {name: self._render_argument(value, suggestions) for name, value in message.arguments}
        if id.startswith("checks."):  # Quotes let a title stand where a sentence would inflect it.
            parts = (name for name, value in message.arguments if isinstance(value, PartName))
            arguments |= {name: self("field", title=arguments[name]) for name in parts if self._titles}
        templates = (
            _PLACEHOLDER_OR_WORD.sub(self._retitle_setting, each)
            for each in templates_for(id, self.language)[:most_sentences]
        )
        return " ".join(filter(None, (fill_template(each, arguments, self.language) for each in templates)))

    def _render_argument(self, value: object, suggestions: list[Suggestion]) -> object:
        """Render one argument of a message, and add any change that it advises to `suggestions`."""
        match value:
            case Message():
                return self._render_message(value, suggestions)
            case Statement():
                return self._render_message(value.message, suggestions, most_sentences=1)
            case Difference():
                declared = self._declarations[value.setting]
                before, after = (self._display_value(declared, each) for each in (value.before, value.after))
                if declared.unit and isinstance(value.after, int | float):
                    after += f" {declared.unit}"
                return self("difference", title=self._title(value.setting), before=before, after=after)
            case tuple():
                found: list[Suggestion] = []
                items = tuple(self._render_argument(each, found) for each in value)
                suggestions += (
                    [_merge_suggestions(found)] if found and isinstance(value, CombinedChanges) else found
                )
                return items
            case PartName():
                return self.part(value)
            case SettingName() if value in self._declarations:
                return self._field_reference(value)
            case TypedValue() if value.setting in self._declarations:
                return f"{self._title(value.setting)} = {value.written}"
            case SettingValue() if value.setting in self._declarations:
                return self._render_setting(value, suggestions)
        return value

    def _retitle_setting(self, match: re.Match[str]) -> str:
        """Replace a setting's name in a template by its title. In English, only names with "_" count."""
        word = match[0]
        # A one-word name is an ordinary English word too.
        is_a_setting = word in self._declarations and ("_" in word or self.language != "en")
        return self._field_reference(word) if is_a_setting else word

    def _title(self, setting: str) -> str:
        return Wording(self.language).of(self._declarations[setting].title)

    def _field_reference(self, setting: str) -> str:
        return Message("studio.field", title=self._title(setting)).translate(self.language)

    def _render_setting(self, entry: SettingValue, suggestions: list[Suggestion]) -> str:
        """Return "title = value" for a setting, and add it to `suggestions` if it is an advised change."""
        declared, title = self._declarations[entry.setting], self._title(entry.setting)
        try:
            value = declared.read(entry.value)
        except BadValueError:
            return f"{title} = {entry.written}"
        is_as_quoted = declared.kind in ("text", "lines") and declared.name != "printer" and value
        phrase = f"{title} = {entry.written if is_as_quoted else self._display_value(declared, value)}"
        if isinstance(entry, Change):
            suggestions.append(Suggestion(phrase, {entry.setting: self.value(declared, value)}))
        return phrase

    def _display_value(self, declared: Declaration, value: object) -> str:
        """Format a value for use in a sentence."""
        if value is None or value in ("", (), {}):
            return self("is_automatic" if value is None and declared.is_automatic else "is_empty")
        if declared.name == "printer":
            return self.of(printer_title(str(value)))
        if declared.kind == "switch":
            return self("on" if value else "off")
        if declared.kind == "bed" and isinstance(value, tuple):
            return self.of(Message("bed.rectangle" if value[2:] else "bed.round", size=value))
        if isinstance(value, dict):
            return ", ".join(starmap(self._role_and_colour, value.items()))
        if isinstance(value, tuple):
            return ", ".join(self._display_entry(declared, each) for each in value)
        return self._display_entry(declared, value)

    def _display_entry(self, declared: Declaration, entry: object) -> str:
        if declared.choices:
            return self.of(declared.title_of(str(entry)))
        if isinstance(entry, int | float):
            return as_text(entry).replace(".", look_up("decimal_mark", self.language))
        return self.part(str(entry)) if declared.kind == "parts" else quote(str(entry).replace("\n", " / "))

    def _role_and_colour(self, role: str, colours: object) -> str:
        titles = [colour_name(code_of(each)) for each in as_colour_list(colours)]
        return self("colours.of_role", role=self.part(role), colours=titles)


def _merge_suggestions(suggestions: list[Suggestion]) -> Suggestion:
    texts = {setting: text for each in suggestions for setting, text in each.texts.items()}
    return Suggestion("; ".join(each.title for each in suggestions), texts)


def as_text(value: object, kind: Kind | None = None) -> str:
    """Format a value as text that the setting's parser turns back into the same value."""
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
