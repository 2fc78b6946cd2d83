"""The errors that reach users. Each names its cause and a way out."""

from collections.abc import Iterable
from dataclasses import dataclass

from stammtisch.base.messages import Message, Words


class StammtischError(Exception):
    """Base of every error that Stammtisch raises on purpose. `said` is its message as data."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Message) else each for each in args))
        self.said: Words = args[0] if args and isinstance(args[0], Message) else super().__str__()


@dataclass(frozen=True, init=False)
class Problem:
    """One mistake in the input: what is wrong, with which key, in which file.

    `depends_on` lists the settings whose values decide whether it is a problem at all.
    """

    message: str
    key: str
    source: str
    depends_on: tuple[str, ...]

    def __init__(
        self, message: Words, key: str = "", source: str = "", depends_on: Iterable[str] = ()
    ) -> None:
        settings = tuple(dict.fromkeys(filter(None, (key, *depends_on))))
        vars(self).update(message=str(message), key=key, source=source, depends_on=settings, said=message)

    @property
    def said(self) -> Words:
        """The message as data."""
        said: Words = vars(self)["said"]
        return said

    def found_in(self, source: str) -> "Problem":
        """With this source, unless it has one of its own."""
        return Problem(self.said, self.key, self.source or source, self.depends_on)

    def __str__(self) -> str:
        return f"{self.source}: {self.message}" if self.source else self.message


class InputError(StammtischError, ValueError):
    """The input was refused before anything was made. `problems` holds every mistake."""

    def __init__(self, *problems: Problem | Words) -> None:
        self.problems = tuple(each if isinstance(each, Problem) else Problem(each) for each in problems)
        super().__init__(*self.problems)
        self.said = Message("errors.problems", problems=[each.said for each in self.problems])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BadValueError(StammtischError, ValueError):
    """A typed value cannot be read. It says the rest of a sentence, which its reader's caller completes."""


class CheckError(StammtischError):
    """A kit was not written, because it failed a check."""


class WriteError(StammtischError):
    """A file could not be written."""


class SetupError(StammtischError):
    """Something that Stammtisch needs is not installed."""


class KilledError(StammtischError):
    """The user or the system ended one of our processes."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args or [Message("errors.killed")])


class GeometryError(StammtischError):
    """The CAD kernel did not give a sound solid: a fault of the generator, not of the input."""


def is_a_bug(error: Exception) -> bool:
    return isinstance(error, GeometryError) or not isinstance(error, StammtischError | MemoryError)


def describe(error: Exception) -> Words:
    """Only a failure that we expect becomes advice. Any other is called what it is."""
    if isinstance(error, MemoryError):
        return Message("errors.out_of_memory")
    if isinstance(error, StammtischError) and not is_a_bug(error):
        return error.said
    return Message("errors.bug", kind=type(error).__name__, cause=str(error))


def refuse(problems: Iterable[Problem]) -> None:
    """Raise all of the problems at once, if there are any."""
    if found := tuple(problems):
        raise InputError(*found)
