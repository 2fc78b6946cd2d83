"""Flags from the settings' declarations. Values stay as typed, to be judged with the recipes'."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import click

from stammtisch.base import names
from stammtisch.base.errors import Problem, refuse
from stammtisch.base.messages import Message
from stammtisch.settings.declarations import Declaration
from stammtisch.settings.values import is_the_word_none

_METAVARS = {"count": "N", "bed": "XxYxZ", "colours": "ROLE=COLOUR", "file": "FILE", "parts": "PART"}


def option_for(declared: Declaration, hidden: bool = False) -> click.Option:
    has_limits = declared.is_numeric or declared.kind in ("numbers", "bed", "lines", "colours")
    facts = [str(declared.allowed)] if has_limits else []
    if declared.may_repeat:
        facts.append("may repeat")
    help_text = f"{declared.help} [{'; '.join([*facts, f'default: {declared.shown_default}'])}]"
    if declared.kind == "switch":
        flags = f"{declared.flag}/--no-{declared.flag.removeprefix('--')}"
        return click.Option([flags, declared.name], default=None, help=help_text, hidden=hidden)
    metavar = "|".join(declared.choices) or _METAVARS.get(declared.kind) or declared.unit.upper()
    return click.Option(
        [declared.flag, declared.name],
        multiple=True,
        metavar=metavar or "TEXT",
        help=help_text,
        hidden=hidden,
    )


def forgiving(options: Iterable[click.Parameter]) -> dict[str, Any]:
    """Context settings with which flags match whatever their case, dashes and underscores."""
    flags = (flag for option in options for flag in (*option.opts, *option.secondary_opts))
    known = {names.fold(flag[2:]): flag[2:] for flag in flags if flag.startswith("--")}
    return {"token_normalize_func": lambda token: known.get(names.fold(token), token)}


def given(values: Mapping[str, Any], lists: Container[str] = ()) -> dict[str, object]:
    """The flags that were typed. Only those of `lists` may repeat."""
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
