"""Numbers as people type them. Each reader raises ValueError with the rest of a sentence."""

import math
import numbers
import re

from stammtisch.base.names import as_seen

_MEANT_DECIMALS = 4
_NOISE = 1e-7
_NUMBER = re.compile(r"([+-]?(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?)\s*([a-z]*)", re.ASCII)
_COUNT = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?", re.ASCII)


def as_typed(value: object) -> str:
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        value = _without_noise(float(value))
    return as_seen(str(value)).replace("\u00a0", " ").replace("−", "-").strip().lower()


def _without_noise(number: float) -> float:
    """0.1 * 3 means 0.3, and so does a single-precision 0.3."""
    rounded = round(number, _MEANT_DECIMALS)
    return rounded if math.isclose(number, rounded, rel_tol=_NOISE, abs_tol=_NOISE**2) else number


def read_number(value: object, unit: str = "") -> float:
    match = _NUMBER.fullmatch(as_typed(value))
    if not match:
        raise ValueError("is not a number")
    if match[2] not in ("", unit):
        raise ValueError(f"is not in {unit}" if unit else "takes no unit")
    return _without_noise(float(match[1].replace(",", "."))) + 0.0  # Adding zero turns -0.0 into 0.0.


def read_count(value: object) -> int:
    match = _COUNT.fullmatch(as_typed(value))
    if not match:
        raise ValueError("is not a whole number")
    return int(match[1])


def format_objection(version: object, known: int) -> str | None:
    """Why a file that states this format cannot be read, as the rest of a sentence."""
    try:
        number = read_count(version)
    except ValueError:
        number = 0
    if number > known:
        return f"is unknown to this release, which reads format {known}. Update Stammtisch."
    return None if number > 0 else f"is not a format. Make it {known}."
