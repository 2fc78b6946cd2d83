"""Values as people type them. Each reader raises ValueError with the rest of a sentence."""

import math
import numbers
import re
from collections.abc import Iterable, Mapping, Set

from stammtisch.core.names import as_seen, fold

Size = tuple[float, float, float]

BED_SIDE_RANGE = (50, 1000)
LONGEST_TEXT = 200

_MEANT_DECIMALS = 4
_NOISE = 1e-7
_NUMBER = re.compile(r"([+-]?(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?)\s*([a-z]*)", re.ASCII)
_COUNT = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?", re.ASCII)
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "ja", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nein", "0"), False),
}


def _plain(value: object) -> str:
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        value = _without_noise(float(value))
    return as_seen(str(value)).replace("\u00a0", " ").replace("−", "-").strip().lower()


def _without_noise(number: float) -> float:
    """0.1 * 3 means 0.3, and so does a single-precision 0.3."""
    rounded = round(number, _MEANT_DECIMALS)
    return rounded if math.isclose(number, rounded, rel_tol=_NOISE, abs_tol=_NOISE**2) else number


def read_number(value: object, unit: str = "") -> float:
    match = _NUMBER.fullmatch(_plain(value))
    if not match:
        raise ValueError("is not a number")
    if match[2] not in ("", unit):
        raise ValueError(f"is not in {unit}" if unit else "takes no unit")
    return _without_noise(float(match[1].replace(",", "."))) + 0.0  # Adding zero turns -0.0 into 0.0.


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
    if value and not as_seen(value):
        raise ValueError("holds only invisible characters")
    return as_seen(str(value))


def read_bed(value: object) -> Size:
    sides: Iterable[object] = re.split(r"[x×*]", _plain(value))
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


def format_objection(version: object, known: int) -> str | None:
    """Why a file that states this format cannot be read, as the rest of a sentence."""
    try:
        number = read_count(version)
    except ValueError:
        number = 0
    if number > known:
        return f"is unknown to this release, which reads format {known}. Update Stammtisch."
    return None if number > 0 else f"is not a format. Make it {known}."


def show_size(size: tuple[float, ...], separator: str = " × ", decimals: int = 2) -> str:
    return separator.join(f"{round(side, decimals):g}" for side in size)
