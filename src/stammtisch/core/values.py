"""Values as people type them. Each reader raises ValueError with the rest of a sentence."""

import math
import re
import unicodedata

from stammtisch.core.names import fold

Size = tuple[float, float, float]

BED_SIDE_RANGE = (50, 1000)
LONGEST_TEXT = 200

_NUMBER = re.compile(r"([+-]?(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?)\s*([a-z]*)", re.ASCII)
_COUNT = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?", re.ASCII)
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "ja", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nein", "0"), False),
}


def _plain(value: object) -> str:
    return unicodedata.normalize("NFC", str(value)).replace("\u00a0", " ").replace("−", "-").strip().lower()


def read_number(value: object, unit: str = "") -> float:
    match = _NUMBER.fullmatch(_plain(value))
    if not match:
        raise ValueError("is not a number")
    if match[2] not in ("", unit):
        raise ValueError(f"is not in {unit}" if unit else "takes no unit")
    return float(match[1].replace(",", ".")) + 0.0  # Adding zero turns -0.0 into 0.0.


def read_count(value: object) -> int:
    match = _COUNT.fullmatch(_plain(value))
    if not match:
        raise ValueError("is not a whole number")
    return int(match[1])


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
    return unicodedata.normalize("NFC", value)


def read_bed(value: object) -> Size:
    sides = value if isinstance(value, list | tuple) else re.split(r"[x×*]", _plain(value))
    try:
        width, depth, height = (read_number(side, "mm") for side in sides)
    except ValueError:
        raise ValueError("is not three lengths") from None
    shortest, longest = BED_SIDE_RANGE
    if not all(math.isfinite(side) and shortest <= side <= longest for side in (width, depth, height)):
        raise ValueError("is out of range")
    return width, depth, height


def show_size(size: tuple[float, ...], separator: str = " × ", decimals: int = 2) -> str:
    return separator.join(f"{round(side, decimals):g}" for side in size)
