"""Many messages of one table in one language, as a guide needs them."""

from typing import Any

from stammtisch.base.messages import Language, Message, look_up


class Phrases:
    """`figures` are arguments of every phrase."""

    def __init__(self, table: str, language: Language, **figures: object) -> None:
        self.language = language
        self._table = table
        self._figures = figures

    def __call__(self, key: str, **figures: object) -> str:
        return self._message(key, figures).words(self.language)

    def each(self, key: str, **figures: object) -> tuple[str, ...]:
        return self._message(key, figures).sentences(self.language)

    def table(self, key: str) -> Any:
        return look_up(f"{self._table}.{key}", self.language)

    def number(self, value: float) -> str:
        return Message("number", value=value).words(self.language)

    def _message(self, key: str, figures: dict[str, object]) -> Message:
        return Message(f"{self._table}.{key}", **self._figures | figures)
