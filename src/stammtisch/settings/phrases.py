"""Sentences in the guide's languages, kept as en.toml and de.toml beside the code that uses them."""

import tomllib
from pathlib import Path
from typing import Any

from stammtisch.settings.common import Language


class Phrases:
    """`figures` fill the {placeholders} of every phrase."""

    def __init__(self, beside: str, language: Language, **figures: object) -> None:
        self._tables = tomllib.loads(Path(beside).with_name(f"{language}.toml").read_text("utf-8"))
        self._language = language
        self._figures = figures

    def __call__(self, key: str, **figures: object) -> str:
        return self._fill(self.table(key), figures)

    def each(self, key: str, **figures: object) -> tuple[str, ...]:
        return tuple(self._fill(template, figures) for template in self.table(key))

    def table(self, key: str) -> Any:
        """What is stored under a dotted key, as it is."""
        found: Any = self._tables
        for name in key.split("."):
            found = found[name]
        return found

    def number(self, value: float) -> str:
        text = f"{round(value, 3):g}"
        return text.replace(".", ",") if self._language == "de" else text

    def _fill(self, template: str, figures: dict[str, object]) -> str:
        values = self._figures | figures
        return template.format_map(
            {key: self.number(each) if isinstance(each, float) else each for key, each in values.items()}
        )
