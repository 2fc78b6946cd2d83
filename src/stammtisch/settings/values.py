"""Values as people type them. Each reader raises BadValueError."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import cast

from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.base.names import as_seen, find, fold, quote
from stammtisch.base.numerals import as_typed, read_number
from stammtisch.printing.printers import Bed

BED_SIDE_RANGE = (50, 1000)
LONGEST_TEXT = 200
NONE = "none"

_DIAMETER_SIGN = re.compile(r"^[ø⌀d](?=[^x×*]+[x×*][^x×*]+$)")
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "ja", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nein", "0"), False),
}


def read_switch(value: object) -> bool:
    try:
        return _SWITCHES[fold(str(value))]
    except KeyError:
        raise BadValueError(Message("value.not_a_switch")) from None


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise BadValueError(Message("value.not_quoted"))
    if len(value) > LONGEST_TEXT:
        raise BadValueError(Message("value.too_long", length=len(value)))
    if value and not as_seen(value):
        raise BadValueError(Message("value.invisible"))
    return as_seen(str(value))


def read_choices(value: object, choices: Sequence[str]) -> tuple[str, ...]:
    """A list, or one text with commas. Each choice counts once, in the order of `choices`."""
    entries = value if isinstance(value, list | tuple | Set) else [value]
    words = [word.strip() for entry in entries for word in str(entry).split(",")]
    if NONE in map(fold, words):
        if len(words) > 1:
            raise BadValueError(Message("value.none_and_more"))
        return ()
    found = {word: find(word, choices) for word in words if word}
    if unknown := [quote(word) for word, choice in found.items() if choice is None]:
        raise BadValueError(Message("value.not_among_choices", words=unknown))
    return tuple(choice for choice in choices if choice in found.values())


def read_bed(value: object) -> Bed:
    """Three lengths, or the diameter and the height of a round bed."""
    sides: Iterable[object] = re.split(r"[x×*]", _DIAMETER_SIGN.sub("", as_typed(value)))
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set):
        sides = value
    try:
        lengths = [read_number(side, "mm") for side in sides]
    except (TypeError, ValueError):
        raise BadValueError(Message("value.not_a_bed")) from None
    if len(lengths) not in (2, 3):
        raise BadValueError(Message("value.not_a_bed"))
    shortest, longest = BED_SIDE_RANGE
    if not all(math.isfinite(side) and shortest <= side <= longest for side in lengths):
        raise BadValueError(Message("value.out_of_range"))
    return cast(Bed, tuple(lengths))


def assignment(name: str, number: float) -> str:
    """A line that advice tells the user to type. It is the same in every language."""
    return f"{name} = {number:g}"
