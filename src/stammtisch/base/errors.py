"""The errors that reach users. Each names its cause and a way out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from stammtisch.base.messages import Message, Translatable


class StammtischError(Exception):
    """The base of every error that Stammtisch raises on purpose. `detail` is its translatable message."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Message) else each for each in args))
        self.detail: Translatable = args[0] if args and isinstance(args[0], Message) else super().__str__()


@dataclass(frozen=True)
class Problem:
    """One mistake in the input: what is wrong, with which key, in which file.

    `depends_on` lists the settings whose values decide whether it is a problem at all, starting with `key`.
    """

    detail: Translatable
    key: str = ""
    source: str = ""
    depends_on: Sequence[str] = ()

    def __post_init__(self) -> None:
        settings = dict.fromkeys(filter(None, (self.key, *self.depends_on)))
        object.__setattr__(self, "depends_on", tuple(settings))

    @property
    def message(self) -> str:
        return str(self.detail)

    def found_in(self, source: str) -> "Problem":
        """Return the problem with this source, unless it has one of its own."""
        return replace(self, source=self.source or source)

    def __str__(self) -> str:
        return f"{self.source}: {self.message}" if self.source else self.message


class InputError(StammtischError, ValueError):
    """The input was refused before anything was made. `problems` holds every mistake."""

    def __init__(self, *problems: Problem | Translatable) -> None:
        self.problems = tuple(each if isinstance(each, Problem) else Problem(each) for each in problems)
        super().__init__(*self.problems)
        self.detail = Message("errors.problems", problems=[each.detail for each in self.problems])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BadValueError(StammtischError, ValueError):
    """A typed value or a file's content is invalid. The message is a clause, which the catcher completes."""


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


class CrashError(StammtischError):
    """A worker process crashed with the exit status `status`."""

    def __init__(self, status: int) -> None:
        super().__init__(f"a worker process crashed with status {status}")
        self.status = status


class HangError(StammtischError):
    """A worker process was stopped, because its job took too long."""


class GeometryError(StammtischError):
    """The CAD kernel did not give a sound solid: a fault of the generator, not of the input."""


def is_bug(error: Exception) -> bool:
    """Say whether an error is a fault of Stammtisch, and not of the input or the system."""
    is_expected = isinstance(error, StammtischError | MemoryError)
    return not is_expected or isinstance(error, GeometryError | CrashError | HangError)


def describe(error: Exception) -> Translatable:
    """Return the message to show for an error: advice for an expected one, and else its type and text."""
    if isinstance(error, MemoryError):
        return Message("errors.out_of_memory")
    if isinstance(error, StammtischError) and not is_bug(error):
        return error.detail
    return Message("errors.bug", kind=type(error).__name__, cause=str(error))


def refuse(problems: Iterable[Problem]) -> None:
    """Raise one InputError with all of the problems, if there are any."""
    if found := tuple(problems):
        raise InputError(*found)
