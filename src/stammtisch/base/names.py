"""Read names and numbers as people type them, and quote values in messages."""

import difflib
import json
import math
import numbers
import os
import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import PurePath

from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

MARKED_DECIMALS = 3
# These are the zero-width non-joiner and joiner.
JOINERS = "\u200c\u200d"

_LONGEST_QUOTE = 60
# This is Unicode's combining class of the signs that join consonants.
_VIRAMA = 9
_MEANT_DECIMALS = 4
_NOISE = 1e-7
_NUMBER = re.compile(r"([+-]?(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?)\s*([a-z]*)", re.ASCII)
_COUNT = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2})?", re.ASCII)


def _is_invisible(char: str) -> bool:
    name = unicodedata.name(char, "")
    return unicodedata.category(char) == "Cf" or "VARIATION SELECTOR" in name or "GRAPHEME JOINER" in name


def _joins(before: str, char: str) -> bool:
    """Say whether a character is a joiner that is part of the spelling, as in Persian or Hindi."""
    is_after_a_virama = unicodedata.combining(before) == _VIRAMA
    return char in JOINERS and (is_after_a_virama or unicodedata.bidirectional(before) == "AL")


def without_invisible_characters(text: str) -> str:
    """Remove soft hyphens, zero-width spaces and the like, which come along with pasted text."""
    if text.isascii():
        return text
    kept = (char for before, char in pairwise(f" {text}") if _joins(before, char) or not _is_invisible(char))
    return unicodedata.normalize("NFC", "".join(kept))


def normalise_name(name: str) -> str:
    """Return a name in lower case, without dashes, underscores and spaces, and with "color" as "colour"."""
    return re.sub(r"[-_\s]", "", without_invisible_characters(name)).casefold().replace("color", "colour")


def find(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that equals this one once both are normalised, or None."""
    return next((each for each in known if normalise_name(each) == normalise_name(name)), None)


def spelling(name: str, known: Iterable[str]) -> str:
    """Return a name as it is spelt among the known ones, such as a table's keys, or else unchanged."""
    return find(name, known) or name


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Return the known names that start with `name` if there are several, or else the closest one, if any.

    `likeness` is the least share of letters that the closest must have in common with it.
    """
    by_normalised = {normalise_name(each): each for each in known}
    # A shared prefix, such as a maker's name, fits all the names that start with it equally.
    family = [
        each for normalised, each in by_normalised.items() if normalised.startswith(normalise_name(name))
    ]
    if 1 < len(family) < len(by_normalised):
        return family
    matches = difflib.get_close_matches(
        normalise_name(name)[:_LONGEST_QUOTE], by_normalised, n=1, cutoff=likeness
    )
    return [by_normalised[each] for each in matches]


def suggestion(name: str, known: Collection[str]) -> Message:
    """Return a message that suggests the nearest known names, or else lists all of them."""
    if meant := nearest(name, known):
        return Message("suggestion.nearest", names=meant)
    return Message("suggestion.all", names=list(known))


def printable(text: str) -> str:
    """Escape a text's control characters, so that they cannot steer a terminal."""
    pairs = pairwise(f" {text}")
    return "".join(
        char if char.isprintable() or _joins(before, char) else ascii(char)[1:-1] for before, char in pairs
    )


def as_argument(path: PurePath) -> str:
    """Write a path so that a command with it can be pasted into a shell, on Windows too."""
    if os.name != "nt":
        return shlex.quote(str(path))
    return str(path) if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'


def quote(value: object) -> str:
    """Format a value for a message: escaped, cut short if it is long, and in quotes if it is text."""
    if isinstance(value, PurePath):
        value = str(value)
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        text = json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        text = "{ " + ", ".join(f"{key} = {quote(each)}" for key, each in value.items()) + " }"
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{printable(text)}"' if isinstance(value, str) else printable(text)


def as_typed(value: object) -> str:
    """Return a value as text that is ready to parse: trimmed, lower case, with plain spaces and minuses."""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        value = _without_noise(float(value))
    return without_invisible_characters(str(value)).replace("\u00a0", " ").replace("−", "-").strip().lower()


def _without_noise(number: float) -> float:
    """Round floating-point noise away: 0.1 * 3 means 0.3, and so does a single-precision 0.3."""
    rounded = round(number, _MEANT_DECIMALS)
    return rounded if math.isclose(number, rounded, rel_tol=_NOISE, abs_tol=_NOISE**2) else number


def read_number(value: object, unit: str = "") -> float:
    """Parse a number with a decimal point or comma, which `unit` may follow. Raises BadValueError."""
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


def format_clearance(clearance: float) -> str:
    """Format a clearance as it is lettered on a part in every language: two decimals, or three if needed."""
    return f"{clearance:.{MARKED_DECIMALS}f}".removesuffix("0")
