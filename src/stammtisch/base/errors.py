"""The errors that reach users. Each names its cause and a way out."""

from collections.abc import Iterable
from dataclasses import dataclass


class StammtischError(Exception):
    """Base of every error that Stammtisch raises on purpose."""


@dataclass(frozen=True)
class Problem:
    """One mistake in the input: what is wrong, with which key, in which file."""

    message: str
    key: str = ""
    source: str = ""

    def __str__(self) -> str:
        return f"{self.source}: {self.message}" if self.source else self.message


class InputError(StammtischError, ValueError):
    """The input was refused before anything was made. `problems` holds every mistake."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class CheckError(StammtischError):
    """A kit was not written, because it failed a check."""


class WriteError(StammtischError):
    """A file could not be written."""


class SetupError(StammtischError):
    """Something that Stammtisch needs is not installed."""


class GeometryError(StammtischError):
    """The CAD kernel did not give a sound solid: a fault of the generator, not of the input."""


def is_a_bug(error: Exception) -> bool:
    return isinstance(error, GeometryError) or not isinstance(error, StammtischError | MemoryError)


def describe(error: Exception) -> str:
    """Only a failure that we expect becomes advice. Any other is called what it is."""
    if isinstance(error, MemoryError):
        return "The memory has run out. Close other programs, and try again."
    if not is_a_bug(error):
        return str(error)
    return f"{type(error).__name__}: {error}. This is a bug in Stammtisch, not a mistake of yours."


def refuse(problems: Iterable[Problem]) -> None:
    """Raise all of the problems at once, if there are any."""
    if found := tuple(problems):
        raise InputError(*found)
