"""Values as people type them. Each reader raises ValueError with the rest of a sentence."""

import math
import re
from collections.abc import Iterable, Mapping, Set

from stammtisch.base.names import as_seen, fold
from stammtisch.base.numerals import as_typed, read_number
from stammtisch.base.sizes import Size

BED_SIDE_RANGE = (50, 1000)
LONGEST_TEXT = 200

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "ja", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nein", "0"), False),
}


def read_switch(value: object) -> bool:
    try:
        return _SWITCHES[fold(str(value))]
    except KeyError:
        raise ValueError("is neither true nor false") from None


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("is not in quotes")
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"is too long at {len(value)} characters")
    if value and not as_seen(value):
        raise ValueError("holds only invisible characters")
    return as_seen(str(value))


def read_bed(value: object) -> Size:
    sides: Iterable[object] = re.split(r"[x×*]", as_typed(value))
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set):
        sides = value
    try:
        width, depth, height = (read_number(side, "mm") for side in sides)
    except (TypeError, ValueError):
        raise ValueError("is not three lengths") from None
    shortest, longest = BED_SIDE_RANGE
    if not all(math.isfinite(side) and shortest <= side <= longest for side in (width, depth, height)):
        raise ValueError("is out of range")
    return width, depth, height
