"""Declare each setting once, for the flags, the help, the studio's form, the reference and the tests."""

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
from stammtisch.printing.printers import Bed
from stammtisch.settings import values
from stammtisch.settings.files import read_file

Kind = Literal[
    "switch",
    "count",
    "number",
    "numbers",
    "price",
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
    values.Colours: "colours",
}
_READERS: Mapping[Kind, Callable[[object], Any]] = {
    "switch": values.read_switch,
    "text": values.read_text,
    "lines": values.read_lines,
    "texts": values.read_texts,
    "parts": values.read_parts,
    "bed": values.read_bed,
    "colours": values.read_colours,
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
    """Declare a setting as a pydantic field.

    A default of None means that the value is chosen automatically. `step` only paces sliders and searches.
    Without `help`, the catalogues give it under the setting's name. The form folds away settings that are not
    `primary`. `kind` is needed only if several kinds share the field's type. A text is `one_line` if its face
    holds only one line.
    """
    extra: dict[str, Any] = {"low": low, "high": high, "unit": unit, "step": step, "one_line": one_line}
    extra |= {"help": help, "topic": topic, "primary": primary, "kind": kind}
    bounds: dict[str, Any] = {} if kind == "numbers" else {"ge": low, "le": high}
    return Field(default, json_schema_extra=extra, **bounds)


def as_flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Declaration:
    """The metadata of one setting, and the parser of its values."""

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
        return _catalogue_text(self.name, "title") or self.name.replace("_", " ").capitalize()

    def title_of(self, choice: str) -> Translatable:
        return _catalogue_text(self.name, f"choices.{choice}") or choice

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("count", "number", "price")

    @property
    def is_automatic(self) -> bool:
        """Whether the value is chosen for the user unless they set one."""
        return self.default is None and self.kind not in ("file", "price")

    @property
    def may_repeat(self) -> bool:
        """Whether the setting's flag may be given several times."""
        return self.kind in ("numbers", "choices", "texts", "parts", "colours")

    @property
    def allowed(self) -> Message:
        """A message that describes the accepted values."""
        if self.one_line:
            return Message("allowed.line")
        low, high = values.BED_SIDE_RANGE if self.kind == "bed" else (self.low, self.high)
        kind = "count" if self.kind == "number" and not self.unit else self.kind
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
        """Parse a value as the user typed it, or raise BadValueError."""
        if (value is None and self.default is None) or (self.is_automatic and values.says_auto(value)):
            return None
        if self.kind == "count":
            return self._check_range(names.read_count(value))
        if self.kind == "number":
            return self._check_range(names.read_number(value, self.unit))
        if self.kind == "price":
            return None if values.is_the_word_none(value) else self._check_range(values.read_price(value))
        if self.kind == "numbers":
            return tuple(map(self._check_range, values.read_numbers(value, self.unit)))
        if self.kind == "choice":
            return self._read_choice(value)
        if self.kind == "file":
            return read_file(value, self.name)
        if self.kind == "choices":
            return values.read_choices(value, self.choices)
        return _READERS[self.kind](value)

    def _read_choice(self, value: object) -> int | str:
        if isinstance(self.default, int):
            # Names are matched without their dashes, so -2 would match the choice 2.
            if str(count := names.read_count(value)) in self.choices:
                return count
        elif choice := names.find(str(value), self.choices):
            return choice
        raise BadValueError(Message("value.not_a_choice"))

    def _check_range(self, number: float) -> float:
        if not self.low <= number <= self.high:
            raise BadValueError(Message("value.out_of_range"))
        return number


def _catalogue_text(name: str, key: str) -> Translatable:
    """Return a setting's catalogue entry, or "" if it has none, as a new game's settings may not."""
    entry = f"settings.{name}.{key}"
    return Message(entry) if is_in_catalogue(entry) else ""


def _settings_inside_table(value: object, declared: Iterable[str]) -> list[str]:
    """List the settings that ended up in a TOML table because they follow its header."""
    keys = map(str, value) if isinstance(value, Mapping) else ()
    return [key for key in keys if names.find(key, declared) and not names.find(key, values.ROLES)]


def _kind_and_choices(annotation: object) -> tuple[Kind, tuple[str, ...]]:
    if get_origin(annotation) is tuple:
        entry, _ = get_args(annotation)
        return "choices", get_args(entry)
    for option in (annotation, *get_args(annotation)):
        if get_origin(option) is Literal:
            return "choice", tuple(map(str, get_args(option)))
    return _KINDS[annotation], ()


class Declared(BaseModel):
    """A frozen pydantic model whose fields are declared with `setting`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    @cache
    def declarations(cls) -> Mapping[str, Declaration]:
        found = {}
        for name, field in cls.model_fields.items():
            extra: Any = field.json_schema_extra
            if extra:
                kind, choices = (extra["kind"], ()) if extra["kind"] else _kind_and_choices(field.annotation)
                help = extra["help"] or _catalogue_text(name, "help")
                facts = extra | {"kind": kind, "choices": choices, "help": help}
                found[name] = Declaration(name=name, default=field.default, **facts)
        return found

    @classmethod
    def of_kind(cls, *kinds: Kind) -> list[str]:
        """Return the names of the settings of these kinds."""
        return [name for name, each in cls.declarations().items() if each.kind in kinds]

    @classmethod
    def read(cls, typed: Mapping[str, object], source: str = "") -> tuple[dict[str, Any], list[Problem]]:
        """Parse typed values. Return the valid ones by declared name, and a problem for each other."""
        declared = cls.declarations()
        valid: dict[str, Any] = {}
        problems = []
        seen = set()
        for key, value in typed.items():
            name = names.find(key, declared)
            entry = TypedValue(name or names.printable(key), names.quote(value))
            if name is None:
                message = Message("setting.unknown", entry=entry, suggestion=names.suggestion(key, declared))
            elif name in seen:
                message = Message("setting.repeated", entry=entry, name=name)
            elif strays := _settings_inside_table(value, declared):
                message = Message("setting.in_a_table", name=strays[0], table=name)
            else:
                seen.add(name)
                try:
                    valid[name] = declared[name].read(value)
                    continue
                except BadValueError as error:
                    allowed = declared[name].allowed
                    # A file's error already includes advice.
                    kind = "setting.bad_file" if declared[name].kind == "file" else "setting.refused"
                    message = Message(kind, entry=entry, objection=error.detail, allowed=allowed)
            problems.append(Problem(message, name or key, source))
        return valid, problems

    def changed(self, **changes: object) -> Self:
        """Return a validated copy with these changes."""
        return type(self)(**{name: getattr(self, name) for name in type(self).model_fields} | changes)
