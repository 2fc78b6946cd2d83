"""What every command shares: slips in typing its options, and `--traceback`."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from stammtisch.base import names
from stammtisch.base.messages import Message
from stammtisch.cli import terminal
from stammtisch.settings.values import AUTO, says_auto

_LOOKS_LIKE_A_FLAG = re.compile(r"--[a-z]+([-_][a-z]+)*(=.*)?", re.IGNORECASE | re.DOTALL)


def path(typed: str) -> Path:
    return Path(with_home(typed))


def with_home(typed: str) -> str:
    """Expand a leading tilde. No shell does that in `--output=~/kits`, and Windows does it nowhere."""
    return str(Path(typed).expanduser()) if re.match(r"~([/\\]|$)", typed) else typed


def matching(words: Iterable[str]) -> list[str]:
    """Expand the wildcards in names of files, which Windows leaves to a program. Other words stay."""
    found = []
    for word in map(with_home, words):
        matches = [] if os.path.lexists(word) else glob.glob(word)  # noqa: PTH207 (It may be absolute.)
        found += sorted(matches) or [word]
    return found


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params = [
            *self.params,
            click.Option(
                ["--traceback"],
                is_flag=True,
                expose_value=False,
                callback=lambda _context, _option, wanted: terminal.show_tracebacks(wanted),
                help="If Stammtisch hits a bug, show where.",
            ),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words, automatic = self._without_auto(ctx, list(self._as_meant(ctx, args)))
        rest = super().parse_args(ctx, words)
        ctx.params |= dict.fromkeys(automatic, AUTO)
        return rest

    def _without_auto(self, ctx: click.Context, args: list[str]) -> tuple[list[str], list[str]]:
        """Take the `auto` out of `--print-dice auto`, and name such switches. click gives them no value."""
        options = (each for each in self.get_params(ctx) if each.secondary_opts)
        switches = {names.fold(option.opts[0]): str(option.name) for option in options}
        words, automatic = [], []
        for previous, word in pairwise(["", *args]):
            flag, equals, value = word.partition("=")
            if not equals:
                flag, value = previous, word
            if flag.startswith("--") and names.fold(flag) in switches and says_auto(value):
                automatic.append(switches[names.fold(flag)])
            else:
                words.append(word)
        return words, automatic

    def _as_meant(self, ctx: click.Context, args: list[str]) -> Iterator[str]:
        """click reads `-o=kits` as the folder `=kits`, and takes a flag for the value of the one before."""
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        flags = {flag for option in options for flag in option.opts}
        with_value = {names.fold(flag) for option in options if not option.is_flag for flag in option.opts}
        words = iter(args)
        for word in words:
            flag, equals, value = word.partition("=")
            if word == "--":
                yield from (word, *words)
            elif not (flag.startswith("-") and names.fold(flag) in with_value):
                yield word
            elif equals:
                yield from (flag, value)
            elif (following := next(words, None)) is None:
                yield word
            elif following in flags or _LOOKS_LIKE_A_FLAG.fullmatch(following):
                message = Message("command.needs_a_value", flag=flag, next=names.printable(following))
                raise click.UsageError(str(message), ctx)
            else:
                yield from (word, following)
