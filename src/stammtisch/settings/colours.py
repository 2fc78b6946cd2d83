"""The setting `colour`, as people type it."""

import re
from collections.abc import Mapping, Sequence, Set

from stammtisch.base import names
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.kit.colours import Palette, Role, code_of, colour_spellings, find_colour
from stammtisch.settings.values import says_none

ROLES = tuple(role.value for role in Role)
# What is left of a recipe's table when it is typed as text.
_TABLE_MARKS = "{}[]\"' \t"
_BETWEEN = "[,;]"

# This role may have a colour for each player.
BY_PLAYER = Role.FLAP
Colours = dict[str, str | tuple[str, ...]]


def read_colours(value: object) -> Colours:
    """A table by role, or texts such as "base=green, flap=red,blue". Raises BadValueError."""
    colours: Colours = {}
    for typed_role, typed in (value if isinstance(value, Mapping) else _entries(value)).items():
        role = names.find(str(typed_role), ROLES)
        if role is None:
            raise BadValueError(Message("value.not_a_role", role=names.quote(typed_role), roles=ROLES))
        listed = list(typed) if isinstance(typed, list | tuple) else re.split(_BETWEEN, str(typed))
        if role in colours or isinstance(typed, Set) or (len(listed) > 1 and role != BY_PLAYER):
            raise BadValueError(Message("value.several_colours", role=role))
        first, *others = (_read_colour(str(each).strip()) for each in listed or [""])
        colours[role] = (first, *others) if others else first
    return colours


def one_or_more(colours: object) -> Sequence[str]:
    return colours if isinstance(colours, list | tuple) else [str(colours)]


def palette_of(named: Colours, main: Role) -> Palette:
    codes = {role: [code_of(each) for each in one_or_more(typed)] for role, typed in named.items()}
    return Palette(codes, main)


def _entries(value: object) -> dict[str, list[str]]:
    """Each role that is named, with the colours that follow it."""
    texts = value if isinstance(value, list | tuple | Set) else [value]
    words = [word.strip(_TABLE_MARKS) for text in texts for word in re.split(_BETWEEN, str(text))]
    if says_none(words):
        return {}
    entries: dict[str, list[str]] = {}
    role = None
    for word in filter(None, words):
        before, equals, colour = word.rpartition("=")
        role = before.strip(_TABLE_MARKS) if equals else role
        if role is None:
            raise BadValueError(Message("value.no_role"))
        entries.setdefault(role, []).append(colour.strip(_TABLE_MARKS))
    return entries


def _read_colour(typed: str) -> str:
    if colour := find_colour(typed):
        return colour
    meant = names.nearest(typed, colour_spellings()) if typed.isalpha() else []
    kind = "value.misspelt_colour" if meant else "value.not_a_colour"
    raise BadValueError(Message(kind, colour=names.quote(typed), meant=meant))


def show_colours(colours: Mapping[str, object]) -> str:
    """As `read_colours` takes them."""
    return ", ".join(f"{role}={','.join(one_or_more(named))}" for role, named in colours.items())
