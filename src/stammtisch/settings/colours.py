"""The setting `colour`, as people type it."""

import re
from collections.abc import Iterator, Mapping, Set

from stammtisch.base import names
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.kit.colour_names import colour_spellings, find_colour
from stammtisch.kit.colours import Role
from stammtisch.settings.values import NONE

ROLES = tuple(role.value for role in Role)
# What is left of a recipe's table when it is typed as text.
_TABLE_MARKS = "{}\"' \t"


def read_colours(value: object) -> dict[str, str]:
    """A table by role, or texts such as "base=green, disc=ivory". Raises BadValueError."""
    colours = {}
    for typed_role, typed in value.items() if isinstance(value, Mapping) else _pairs(value):
        role = names.find(str(typed_role), ROLES)
        if role is None:
            raise BadValueError(Message("value.not_a_role", role=names.quote(typed_role), roles=ROLES))
        if role in colours or isinstance(typed, list | tuple | Set):
            raise BadValueError(Message("value.several_colours", role=role))
        colours[role] = _read_colour(str(typed).strip())
    return colours


def _pairs(value: object) -> Iterator[tuple[str, str]]:
    entries = value if isinstance(value, list | tuple | Set) else [value]
    words = [word.strip(_TABLE_MARKS) for entry in entries for word in re.split("[,;]", str(entry))]
    if NONE in map(names.fold, words):
        if len(words) > 1:
            raise BadValueError(Message("value.none_and_more"))
        return
    role = None
    for word in filter(None, words):
        before, equals, colour = word.rpartition("=")
        role = before.strip(_TABLE_MARKS) if equals else role
        if role is None:
            raise BadValueError(Message("value.no_role"))
        yield role, colour.strip(_TABLE_MARKS)


def _read_colour(typed: str) -> str:
    if colour := find_colour(typed):
        return colour
    meant = names.nearest(typed, colour_spellings()) if typed.isalpha() else []
    kind = "value.misspelt_colour" if meant else "value.not_a_colour"
    raise BadValueError(Message(kind, colour=names.quote(typed), meant=meant))


def show_colours(colours: Mapping[str, object]) -> str:
    """As `read_colours` takes them."""
    return ", ".join(f"{role}={colour}" for role, colour in colours.items())
