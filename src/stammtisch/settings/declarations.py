"""A setting is declared once; flags, help, the form, the reference and the tests read that declaration."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from stammtisch.base import names
from stammtisch.base.errors import BadValueError, Problem
from stammtisch.base.files import MAX_ATTACHMENT_BYTES
from stammtisch.base.message_arguments import TypedValue
from stammtisch.base.messages import Message, Translatable, is_in_catalogue
from stammtisch.base.names import read_count, read_number
from stammtisch.printing.printers import Bed
from stammtisch.settings import values
from stammtisch.settings.files import read_file
from stammtisch.settings.values import ROLES, Colours, read_colours

Kind = Literal[
    "switch",
    "count",
    "number",
    "numbers",
    "choice",
    "choices",
    "text",
    "lines",
    "texts",
    "parts",
    "file",
    "bed",
    "colours",
]
# The studio's form has a group for each, in this order.
Topic = Literal["game", "look", "words", "printer", "fit"]
_KINDS: dict[object, Kind] = {
    bool: "switch",
    bool | None: "switch",
    int: "count",
    int | None: "count",
    float: "number",
    float | None: "number",
    str: "text",
    Bed | None: "bed",
    Colours: "colours",
}
_READERS: Mapping[Kind, Callable[[object], Any]] = {
    "switch": values.read_switch,
    "text": values.read_text,
    "lines": values.read_lines,
    "texts": values.read_texts,
    "parts": values.read_parts,
    "bed": values.read_bed,
    "colours": read_colours,
}


def setting(
    default: object,
    help: Translatable = "",
    *,
    topic: Topic = "game",
    low: float | None = None,
    high: float | None = None,
    unit: str = "",
    step: float = 1,
    primary: bool = False,
    kind: Kind | None = None,
    one_line: bool = False,
) -> Any:
    """Declare a field. A default of None is chosen automatically; `step` only paces sliders and searches.

    Without a `help`, the catalogues have it under the setting's name. The form folds away all that is not
    `primary`. Its `kind` follows from its type, unless several kinds have that. A text is `one_line` if its
    face holds no more.
    """
    extra: dict[str, Any] = {"low": low, "high": high, "unit": unit, "step": step, "one_line": one_line}
    extra |= {"help": help, "topic": topic, "primary": primary, "kind": kind}
    bounds: dict[str, Any] = {} if kind == "numbers" else {"ge": low, "le": high}
    return Field(default, json_schema_extra=extra, **bounds)


def as_flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Declaration:
    name: str
    kind: Kind
    default: Any
    help: Translatable
    topic: Topic
    choices: tuple[str, ...]
    low: float
    high: float
    unit: str
    step: float
    primary: bool
    one_line: bool

    def __post_init__(self) -> None:
        if (self.is_numeric or self.kind == "numbers") and None in (self.low, self.high):
            raise TypeError(f"The setting {self.name} needs both low and high, as every number does.")

    @property
    def flag(self) -> str:
        return as_flag(self.name)

    @property
    def title(self) -> Translatable:
        return _said_of(self.name, "title") or self.name.replace("_", " ").capitalize()

    def title_of(self, choice: str) -> Translatable:
        return _said_of(self.name, f"choices.{choice}") or choice

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("count", "number")

    @property
    def is_automatic(self) -> bool:
        """Is its value chosen for the user unless they set one?"""
        return self.default is None and self.kind != "file"

    @property
    def may_repeat(self) -> bool:
        """As a flag."""
        return self.kind in ("numbers", "choices", "texts", "parts", "colours")

    @property
    def allowed(self) -> Message:
        """The values that are accepted."""
        if self.one_line:
            return Message("allowed.line")
        low, high = values.BED_SIDE_RANGE if self.kind == "bed" else (self.low, self.high)
        kind = "count" if self.is_numeric and not self.unit else self.kind
        limits = {
            "lines": values.MOST_LINES,
            "entries": values.MOST_ENTRIES,
            "numbers": values.MOST_NUMBERS,
            "mib": MAX_ATTACHMENT_BYTES >> 20,
        }
        return Message(f"allowed.{kind}", low=low, high=high, unit=self.unit, choices=self.choices, **limits)

    @property
    def shown_default(self) -> str:
        if self.default is None:
            return values.AUTO if self.is_automatic else values.NONE
        if self.is_numeric:
            return f"{self.default:g}"
        if self.may_repeat:
            return ", ".join(self.default) or values.NONE
        return str(self.default).lower() or "empty"

    def read(self, value: object) -> Any:
        """The typed value, or BadValueError."""
        if (value is None and self.default is None) or (self.is_automatic and values.says_auto(value)):
            return None
        if self.is_numeric:
            is_count = self.kind == "count"
            return self._in_range(read_count(value) if is_count else read_number(value, self.unit))
        if self.kind == "numbers":
            return tuple(map(self._in_range, values.read_numbers(value, self.unit)))
        if self.kind == "choice":
            return self._read_choice(value)
        if self.kind == "file":
            return read_file(value, self.name)
        if self.kind == "choices":
            return values.read_choices(value, self.choices)
        return _READERS[self.kind](value)

    def _read_choice(self, value: object) -> int | str:
        if isinstance(self.default, int):
            # Names are matched without their dashes, which would make 2 of -2.
            if str(count := read_count(value)) in self.choices:
                return count
        elif choice := names.find(str(value), self.choices):
            return choice
        raise BadValueError(Message("value.not_a_choice"))

    def _in_range(self, number: float) -> float:
        if not self.low <= number <= self.high:
            raise BadValueError(Message("value.out_of_range"))
        return number


def _said_of(name: str, key: str) -> Translatable:
    """A new game's own settings need not be in the catalogues."""
    entry = f"settings.{name}.{key}"
    return Message(entry) if is_in_catalogue(entry) else ""


def _settings_within(value: object, declared: Iterable[str]) -> list[str]:
    """In TOML, every key that follows the header of a table belongs to that table."""
    keys = map(str, value) if isinstance(value, Mapping) else ()
    return [key for key in keys if names.find(key, declared) and not names.find(key, ROLES)]


def _kind_and_choices(annotation: object) -> tuple[Kind, tuple[str, ...]]:
    if get_origin(annotation) is tuple:
        entry, _ = get_args(annotation)
        return "choices", get_args(entry)
    for option in (annotation, *get_args(annotation)):
        if get_origin(option) is Literal:
            return "choice", tuple(map(str, get_args(option)))
    return _KINDS[annotation], ()


class Declared(BaseModel):
    """A frozen set of declared fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    @cache
    def declarations(cls) -> Mapping[str, Declaration]:
        found = {}
        for name, field in cls.model_fields.items():
            extra: Any = field.json_schema_extra
            if extra:
                kind, choices = (extra["kind"], ()) if extra["kind"] else _kind_and_choices(field.annotation)
                help = extra["help"] or _said_of(name, "help")
                facts = extra | {"kind": kind, "choices": choices, "help": help}
                found[name] = Declaration(name=name, default=field.default, **facts)
        return found

    @classmethod
    def of_kind(cls, *kinds: Kind) -> list[str]:
        """The names of such settings."""
        return [name for name, each in cls.declarations().items() if each.kind in kinds]

    @classmethod
    def read(cls, typed: Mapping[str, object], source: str = "") -> tuple[dict[str, Any], list[Problem]]:
        """The values that are sound, under their declared names, and a problem for each that is not."""
        declared = cls.declarations()
        sound: dict[str, Any] = {}
        problems = []
        seen = set()
        for key, value in typed.items():
            name = names.find(key, declared)
            entry = TypedValue(name or names.printable(key), names.quote(value))
            if name is None:
                message = Message("setting.unknown", entry=entry, suggestion=names.suggestion(key, declared))
            elif name in seen:
                message = Message("setting.repeated", entry=entry, name=name)
            elif strays := _settings_within(value, declared):
                message = Message("setting.in_a_table", name=strays[0], table=name)
            else:
                seen.add(name)
                try:
                    sound[name] = declared[name].read(value)
                    continue
                except BadValueError as error:
                    allowed = declared[name].allowed
                    # What is wrong with a file comes with its own way out.
                    kind = "setting.bad_file" if declared[name].kind == "file" else "setting.refused"
                    message = Message(kind, entry=entry, objection=error.detail, allowed=allowed)
            problems.append(Problem(message, name or key, source))
        return sound, problems

    def changed(self, **changes: object) -> Self:
        """A validated copy with other values."""
        return type(self)(**{name: getattr(self, name) for name in type(self).model_fields} | changes)
