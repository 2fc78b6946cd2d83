"""Arguments of a message that refer to a setting or a part, or that miss a limit.

Each is shown as it would be typed, in every language. The studio recognises them by their types, shows them
under the labels of its page, and makes a button of each change.
"""

import json
from dataclasses import dataclass

from stammtisch.base.names import quote

_MOST_DECIMALS = 4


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


class Miss(float):
    """A figure that misses a limit. It gets as many more decimals as it takes to show that."""

    limit: float

    @classmethod
    def of(cls, figure: float, limit: float) -> "Miss":
        miss = cls(figure)
        miss.limit = limit
        return miss

    def __format__(self, format_spec: str) -> str:
        figure = float(self)
        finer = (f"{figure:.{decimals}f}" for decimals in range(1, _MOST_DECIMALS + 1))
        texts = [format(figure, format_spec), *finer]
        return next((each for each in texts if self._shows_in(each, texts[0])), texts[0])

    def _shows_in(self, text: str, usual: str) -> bool:
        return len(text) >= len(usual) and (float(text) - self.limit) * (self - self.limit) > 0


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
