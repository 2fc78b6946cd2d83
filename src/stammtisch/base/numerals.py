"""Numbers as people type them. Each reader raises BadValueError."""

import math
import numbers
import re

from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.base.names import as_seen

MARKED_DECIMALS = 3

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
        raise BadValueError(Message("value.not_a_number"))
    if match[2] not in ("", unit):
        raise BadValueError(Message("value.other_unit", unit=unit) if unit else Message("value.no_unit"))
    return _without_noise(float(match[1].replace(",", "."))) + 0.0  # Adding zero turns -0.0 into 0.0.


def read_count(value: object) -> int:
    match = _COUNT.fullmatch(as_typed(value))
    if not match:
        raise BadValueError(Message("value.not_whole"))
    return int(match[1])


def as_marked(clearance: float) -> str:
    """As a part carries it in every language: with two decimals, or three where it takes them."""
    return f"{clearance:.{MARKED_DECIMALS}f}".removesuffix("0")
