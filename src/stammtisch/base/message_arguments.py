"""Arguments of a message that speak of a setting or a part.

Each reads as it would be typed, in every language. The studio tells them by their types, calls them as its
page does, and makes a button of each change.
"""

import json
from dataclasses import dataclass

from stammtisch.base.names import quote


class SettingName(str):
    pass


class PartName(str):
    """Of a part, or of one of its copies."""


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
        """A text is whole and escaped, unlike a quotation, so that it can be copied into a recipe."""
        if isinstance(self.value, str | tuple):
            return as_toml(self.value)
        return super().written


class CombinedChanges(tuple[Change, ...]):
    """Changes that help only if all are made."""


def as_toml(value: object) -> str:
    """As it is typed into a recipe."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {as_toml(each)}' for key, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"  # Between these, a backslash stays as it is.
    return json.dumps(value, ensure_ascii=False)
