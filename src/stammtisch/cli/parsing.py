"""Turn settings into command-line options, and forgive common slips in typing them."""

import glob
import os
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from stammtisch.base import names
from stammtisch.base.errors import BadValueError, Problem, refuse
from stammtisch.base.messages import Message
from stammtisch.cli import terminal
from stammtisch.printing.process import THICKEST_LAYER, THINNEST_LAYER
from stammtisch.settings.declarations import Declaration
from stammtisch.settings.values import AUTO, is_the_word_none, says_auto

_LOOKS_LIKE_A_FLAG = re.compile(r"--[a-z]+([-_][a-z]+)*(=.*)?", re.IGNORECASE | re.DOTALL)
_METAVARS = {"count": "N", "bed": "XxYxZ", "colours": "ROLE=COLOUR", "file": "FILE", "parts": "PART"}


def path(typed: str) -> Path:
    return Path(expand_home(typed))


def millimetres(typed: str) -> float:
    try:
        return names.read_number(typed, "mm")
    except BadValueError as error:
        raise click.BadParameter(f"{names.quote(typed)} {error}.") from None


def layer_height(typed: str) -> float:
    if not THINNEST_LAYER <= (height := millimetres(typed)) <= THICKEST_LAYER:
        raise click.BadParameter(
            str(Message("threads.layer_range", least=THINNEST_LAYER, most=THICKEST_LAYER))
        )
    return height


def expand_home(typed: str) -> str:
    """Expand a leading tilde. No shell does that in `--output=~/kits`, and Windows does it nowhere."""
    return str(Path(typed).expanduser()) if re.match(r"~([/\\]|$)", typed) else typed


def expand_wildcards(words: Iterable[str]) -> list[str]:
    """Expand the wildcards in file names, which Windows leaves to the program. Other words stay."""
    found = []
    for word in map(expand_home, words):
        matches = [] if os.path.lexists(word) else glob.glob(word)  # noqa: PTH207 (It may be absolute.)
        found += sorted(matches) or [word]
    return found


class Command(click.Command):
    """A click command that has `--traceback`, and forgives common slips in its arguments."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        traceback = click.Option(
            ["--traceback"],
            is_flag=True,
            expose_value=False,
            callback=lambda _context, _option, wanted: terminal.show_tracebacks(wanted),
            help="If Stammtisch hits a bug, show where.",
        )
        self.params = [*self.params, traceback]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words, automatic = self._without_auto(ctx, list(self._normalise_args(ctx, args)))
        rest = super().parse_args(ctx, words)
        ctx.params |= dict.fromkeys(automatic, AUTO)
        return rest

    def _without_auto(self, ctx: click.Context, args: list[str]) -> tuple[list[str], list[str]]:
        """Remove `auto` after switches, which take no value in click. Also return those switches."""
        options = (each for each in self.get_params(ctx) if each.secondary_opts)
        switches = {names.normalise_name(option.opts[0]): str(option.name) for option in options}
        words, automatic = [], []
        for previous, word in pairwise(["", *args]):
            flag, equals, value = word.partition("=")
            if not equals:
                flag, value = previous, word
            if flag.startswith("--") and names.normalise_name(flag) in switches and says_auto(value):
                automatic.append(switches[names.normalise_name(flag)])
            else:
                words.append(word)
        return words, automatic

    def _normalise_args(self, ctx: click.Context, args: list[str]) -> Iterator[str]:
        """Split `-o=kits`, which click reads as `=kits`, and refuse a flag given as another's value."""
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        flags = {flag for option in options for flag in option.opts}
        with_value = {
            names.normalise_name(flag) for option in options if not option.is_flag for flag in option.opts
        }
        words = iter(args)
        for word in words:
            flag, equals, value = word.partition("=")
            if word == "--":
                yield from (word, *words)
            elif not (flag.startswith("-") and names.normalise_name(flag) in with_value):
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


def option_for(declared: Declaration, hidden: bool = False) -> click.Option:
    has_limits = declared.is_numeric or declared.kind in ("numbers", "bed", "lines", "colours")
    facts = [str(declared.allowed)] if has_limits else []
    if declared.may_repeat:
        facts.append("may repeat")
    help_text = f"{declared.help} [{'; '.join([*facts, f'default: {declared.shown_default}'])}]"
    if declared.kind == "switch":
        flags = f"{declared.flag}/--no-{declared.flag.removeprefix('--')}"
        return click.Option([flags, declared.name], default=None, help=help_text, hidden=hidden)
    metavar = "|".join(declared.choices) or _METAVARS.get(declared.kind) or declared.unit.upper() or "TEXT"
    return click.Option(
        [declared.flag, declared.name], multiple=True, metavar=metavar, help=help_text, hidden=hidden
    )


def forgiving_context(options: Iterable[click.Parameter]) -> dict[str, Any]:
    """Return context settings that match flags whatever their case, dashes and underscores."""
    flags = (flag for option in options for flag in (*option.opts, *option.secondary_opts))
    known = {names.normalise_name(flag[2:]): flag[2:] for flag in flags if flag.startswith("--")}
    return {"token_normalize_func": lambda token: known.get(names.normalise_name(token), token)}


def typed_flags(values: Mapping[str, Any], lists: Container[str] = ()) -> dict[str, object]:
    """Return the values of the flags that were typed. Only those in `lists` may repeat."""
    typed = {
        name: value if isinstance(value, tuple) else (value,)
        for name, value in values.items()
        if value is not None
    }
    refuse(
        Problem(Message("command.repeated_flag", name=name, values=list(map(names.quote, each))), name)
        for name, each in typed.items()
        if len(each) > 1 and name not in lists
    )
    refuse(
        Problem(Message("command.none_and_more", name=name), name)
        for name, each in typed.items()
        if len(each) > 1 and any(map(is_the_word_none, each))
    )
    # In a list, "none" could be somebody's name. By itself it empties the list.
    return {
        name: each if name in lists and not is_the_word_none(each[0]) else each[0]
        for name, each in typed.items()
        if each
    }
