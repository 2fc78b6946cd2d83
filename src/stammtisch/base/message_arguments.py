"""Arguments of a message that refer to a setting or a part.

Each is shown as it would be typed, in every language. The studio recognises them by their types, shows them
under the labels of its page, and makes a button of each change.
"""

import json
from dataclasses import dataclass

from stammtisch.base.names import quote


class SettingName(str):
    """The name of a setting."""


class PartName(str):
    """The name of a part, or of one of its copies."""


@dataclass(frozen=True)
class TypedValue:
    """A setting with its value as it is `written`, which need not be valid."""

    setting: str
    written: str

    def __str__(self) -> str:
        return f"{self.setting} = {self.written}"


@dataclass(frozen=True)
class SettingValue:
    """A setting with the value that it has."""

    setting: str
    value: object

    @property
    def written(self) -> str:
        return f"{self.value:g}" if isinstance(self.value, float) else quote(self.value)

    def __str__(self) -> str:
        return f"{self.setting} = {self.written}"


class Change(SettingValue):
    """A value that advice tells the user to set."""

    @property
    def written(self) -> str:
        """The value as it is typed. Text is escaped and never cut short, so it can go into a recipe."""
        if isinstance(self.value, str | tuple | dict):
            return as_toml(self.value)
        return super().written


class CombinedChanges(tuple[Change, ...]):
    """Changes that help only if all are made."""


def as_toml(value: object) -> str:
    """Return a value in TOML syntax, as it is typed into a recipe."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {as_toml(each)}' for key, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"  # In single quotes, a backslash needs no escape.
    return json.dumps(value, ensure_ascii=False)
