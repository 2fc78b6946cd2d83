"""Output that survives any terminal and any pipe, and the exit statuses."""

import codecs
import contextlib
import os
import sys
import traceback
from collections.abc import Callable, Container, Iterator
from functools import cache

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from stammtisch.base.errors import InputError, describe, is_bug
from stammtisch.base.messages import Message, Translatable
from stammtisch.base.names import printable

FAILED = 1
REFUSED = 2
INTERRUPTED = 130

_PIPE_WIDTH = 120
_ASCII = {"×": "x", "°": "deg", "²": "2", "½": "1/2", "…": "..."}
_shows_tracebacks = False


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Replace the characters that a stream cannot encode with ASCII. This is a codec error handler."""
    assert isinstance(error, UnicodeEncodeError)
    chars = error.object[error.start : error.end]
    return "".join(_ASCII.get(char) or ascii(char)[1:-1] for char in chars), error.end


codecs.register_error("stammtisch", _spell_out)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Discard further output instead of exiting, because the kits are still wanted."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


@cache
def console(stderr: bool = False) -> Console:
    """Return the console for a stream. Markup and emoji codes are off, so users' text is left alone."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream and stream.isatty() else _PIPE_WIDTH
    return _Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def say(text: Translatable, style: str = "") -> None:
    """Print a line on standard output."""
    console().print(Text(printable(str(text)), style), soft_wrap=True)


def tell(kind: str, message: Translatable) -> None:
    """Print a message on standard error. `kind` is "error", "warning" or "note"."""
    style = {"error": "bold red", "warning": "bold yellow"}.get(kind, "bold")
    console(stderr=True).print(Text.assemble((f"{kind}: ", style), printable(str(message))), soft_wrap=True)


def show_tracebacks(wanted: bool) -> None:
    global _shows_tracebacks
    _shows_tracebacks = wanted


def messages_of(error: Exception, task: Translatable = "") -> list[str]:
    """Return the lines that report an error. `task` names what was stopped, if the error is a bug."""
    if isinstance(error, InputError):
        return [str(problem) for problem in error.problems]
    if not is_bug(error):
        return [str(describe(error))]
    kind = "command.report_traceback" if _shows_tracebacks else "command.report_bug"
    return [str(Message(kind, task=task or Message("command.stopped"), bug=describe(error)))]


def report_error(error: Exception, task: Translatable = "") -> int:
    """Print an error, and return the exit status for it."""
    if _shows_tracebacks and is_bug(error):
        for line in "".join(traceback.format_exception(error)).splitlines():
            console(stderr=True).print(printable(line), soft_wrap=True)
    for message in messages_of(error, task):
        tell("error", message)
    return REFUSED if isinstance(error, InputError) else FAILED


@contextlib.contextmanager
def progress(name: str, verbose: bool) -> Iterator[Callable[[Message], None]]:
    """Yield a callback that shows progress: as a spinner on a terminal, else as lines if `verbose`."""
    errors = console(stderr=True)
    if errors.is_terminal and errors.encoding.startswith("utf"):
        with errors.status(Text(printable(name))) as status:
            yield lambda step: status.update(Text(printable(f"{name}: {step}")))
    elif verbose:
        yield lambda step: errors.print(printable(f"{name}: {step}"), soft_wrap=True)
    else:
        yield lambda _: None


def table(headers: Message, figures: Container[int] = ()) -> Table:
    """Return an empty table. The columns whose indices are in `figures` are aligned to the right."""
    columns = (
        Column(header, justify="right" if index in figures else "left", overflow="fold")
        for index, header in enumerate(headers.sentences("en"))
    )
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1))


def show(rows: Table) -> None:
    """Print a table, followed by a blank line."""
    console().print(rows)
    console().print()
