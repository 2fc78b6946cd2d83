"""Whom a guide is written for."""

from dataclasses import dataclass

from stammtisch.drawing.stage import Stage


@dataclass(frozen=True)
class Edition:
    """One that `is_shared` is for a reader who has the files alone, and so names no command or setting."""

    is_shared: bool = False
    thread_test: Stage | None = None
