"""Parse the values of settings as people type them. Each `read_` function may raise BadValueError."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import cast

from stammtisch.base import names
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message
from stammtisch.kit.colours import Palette, Role, code_of, colour_spellings, find_colour
from stammtisch.printing.printers import Bed

BED_SIDE_RANGE = (50, 1000)
LONGEST_TEXT = 200
MOST_LINES = 3
MOST_ENTRIES = 12
MOST_NUMBERS = 6
NONE = "none"
AUTO = "auto"
ROLES = tuple(role.value for role in Role)
# This role may have a colour for each player.
BY_PLAYER = Role.FLAP

_LINE_BREAK = re.compile(r"\r\n|[\r\n]|\\n")
# A comma before a digit is a decimal one, unless the text has decimal points.
_BETWEEN_NUMBERS = re.compile(r";|,(?!\d)|\s+(?=[\d.+-])")
_DIAMETER_SIGN = re.compile(r"^[ø⌀d](?=[^x×*]+[x×*][^x×*]+$)")
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "ja", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nein", "0"), False),
}
# These characters are left over when a recipe's table is typed as text.
_TABLE_MARKS = "{}[]\"' \t"
_BETWEEN_COLOURS = "[,;]"
_CURRENCY_CODE = re.compile(r"^[a-z]{3}(?=\s*\d)|(?<=\d)\s*[a-z]{3}$")
# 2.500 is two and a half in one country, and thousands in the next.
_GROUPED_DIGITS = re.compile(r"[1-9]\d*[.,' ]\d{3}(?!\d)")

Colours = dict[str, str | tuple[str, ...]]


def read_switch(value: object) -> bool:
    try:
        return _SWITCHES[names.as_typed(value)]
    except KeyError:
        raise BadValueError(Message("value.not_a_switch")) from None


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise BadValueError(Message("value.not_quoted"))
    if len(value) > LONGEST_TEXT:
        raise BadValueError(Message("value.too_long", length=len(value)))
    if value and not names.without_invisible_characters(value):
        raise BadValueError(Message("value.invisible"))
    return names.without_invisible_characters(str(value))


def read_lines(value: object) -> str:
    r"""Parse a list of lines, or a text with line breaks or a literal `\n`. Outer breaks are dropped."""
    is_a_list = isinstance(value, list) and all(isinstance(line, str) for line in value)
    text = read_text("\n".join(cast(list[str], value)) if is_a_list else value)
    if not _LINE_BREAK.search(text):
        return text
    lines = "\n".join(line.strip() for line in _LINE_BREAK.split(text)).strip().split("\n")
    if not all(lines):
        raise BadValueError(Message("value.empty_line"))
    if len(lines) > MOST_LINES:
        raise BadValueError(Message("value.too_many_lines", count=len(lines)))
    return "\n".join(lines)


def read_texts(value: object) -> tuple[str, ...]:
    """Parse a list, or a text with one entry per line. "none" gives no entries, but ["none"] gives one."""
    if is_the_word_none(value):
        return ()
    if isinstance(value, str):
        value = [line for line in value.splitlines() if line.strip()]
    if not isinstance(value, list | tuple):
        raise BadValueError(Message("value.not_a_list"))
    texts = tuple(read_lines(entry).strip() for entry in value)
    if len(texts) > MOST_ENTRIES:
        raise BadValueError(Message("value.too_many_entries", count=len(texts)))
    if len(texts) > 1 and not all(texts):
        raise BadValueError(Message("value.empty_entry"))
    return tuple(filter(None, texts))


def read_parts(value: object) -> tuple[str, ...] | None:
    """Parse part names, which are checked later against the plan. None means an automatic choice."""
    entries = value if isinstance(value, list | tuple) else [value]
    words = [word.strip() for entry in entries for word in read_text(entry).split(",") if word.strip()]
    if says_none(words) or all(map(says_auto, words)):
        return None
    return tuple(dict.fromkeys(words))


def read_price(value: object) -> float:
    """Parse a price as it stands on a tag, with or without a currency's sign or code."""
    amount = _CURRENCY_CODE.sub("", names.as_typed(value))
    amount = "".join(each for each in amount if unicodedata.category(each) != "Sc").strip()
    if isinstance(value, str) and _GROUPED_DIGITS.search(amount):
        raise BadValueError(Message("value.grouped_digits"))
    return names.read_number(amount)


def says_auto(value: object) -> bool:
    return isinstance(value, str) and names.normalise_name(value) in (AUTO, "automatic")


def is_the_word_none(value: object) -> bool:
    return isinstance(value, str) and names.normalise_name(value) == NONE


def says_none(words: Sequence[str]) -> bool:
    """Say whether the list is just the word "none". Refuse that word among others."""
    has_none = any(map(is_the_word_none, words))
    if has_none and len(words) > 1:
        raise BadValueError(Message("value.none_and_more"))
    return has_none


def read_choices(value: object, choices: Sequence[str]) -> tuple[str, ...]:
    """Parse a list or a comma-separated text into distinct choices, in the order of `choices`."""
    entries = value if isinstance(value, list | tuple | Set) else [value]
    words = [word.strip() for entry in entries for word in str(entry).split(",")]
    if says_none(words):
        return ()
    found = {word: names.find(word, choices) for word in words if word}
    if unknown := [names.quote(word) for word, choice in found.items() if choice is None]:
        raise BadValueError(Message("value.not_among_choices", words=unknown))
    return tuple(choice for choice in choices if choice in found.values())


def read_numbers(value: object, unit: str) -> tuple[float, ...]:
    """Parse a list, or a text separated by commas or spaces, into distinct numbers in rising order."""
    is_a_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    entries = cast(Iterable[object], value) if is_a_list else [value]
    words = [word for entry in entries for word in _number_words(names.as_typed(entry))]
    if says_none(words):
        return ()
    try:
        numbers = sorted({names.read_number(word, unit) for word in words})
    except BadValueError:
        raise BadValueError(Message("value.not_numbers")) from None
    if len(numbers) > MOST_NUMBERS:
        raise BadValueError(Message("value.too_many_entries", count=len(numbers)))
    if any(number != round(number, names.MARKED_DECIMALS) for number in numbers):
        raise BadValueError(Message("value.too_many_decimals", decimals=names.MARKED_DECIMALS))
    return tuple(numbers)


def _number_words(text: str) -> list[str]:
    text = text.removeprefix("[").removesuffix("]")
    words = _BETWEEN_NUMBERS.split(text.replace(",", ";") if "." in text else text)
    return [word.strip() for word in words if word.strip()]


def read_bed(value: object) -> Bed:
    """Parse a bed's three lengths, or the diameter and the height of a round bed."""
    sides: Iterable[object] = re.split(r"[x×*]", _DIAMETER_SIGN.sub("", names.as_typed(value)))
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set):
        sides = value
    try:
        lengths = [names.read_number(side, "mm") for side in sides]
    except (TypeError, ValueError):
        raise BadValueError(Message("value.not_a_bed")) from None
    if len(lengths) not in (2, 3):
        raise BadValueError(Message("value.not_a_bed"))
    shortest, longest = BED_SIDE_RANGE
    if not all(math.isfinite(side) and shortest <= side <= longest for side in lengths):
        raise BadValueError(Message("value.out_of_range"))
    return cast(Bed, tuple(lengths))


def read_colours(value: object) -> Colours:
    """Parse colours by role, from a table or from texts such as "base=green, flap=red,blue"."""
    colours: Colours = {}
    for typed_role, typed in (value if isinstance(value, Mapping) else _split_by_role(value)).items():
        role = names.find(str(typed_role), ROLES)
        if role is None:
            raise BadValueError(Message("value.not_a_role", role=names.quote(typed_role), roles=ROLES))
        listed = list(typed) if isinstance(typed, list | tuple) else re.split(_BETWEEN_COLOURS, str(typed))
        if role in colours or isinstance(typed, Set) or (len(listed) > 1 and role != BY_PLAYER):
            raise BadValueError(Message("value.several_colours", role=role))
        first, *others = (_read_colour(str(each).strip()) for each in listed or [""])
        colours[role] = (first, *others) if others else first
    return colours


def as_colour_list(colours: object) -> Sequence[str]:
    """Return a role's colour, or its several colours, as a sequence."""
    return colours if isinstance(colours, list | tuple) else [str(colours)]


def palette_of(named: Colours, main: Role) -> Palette:
    codes = {role: [code_of(each) for each in as_colour_list(typed)] for role, typed in named.items()}
    return Palette(codes, main)


def _split_by_role(value: object) -> dict[str, list[str]]:
    """Split texts such as "flap=red,blue" into the colour words of each role."""
    texts = value if isinstance(value, list | tuple | Set) else [value]
    words = [word.strip(_TABLE_MARKS) for text in texts for word in re.split(_BETWEEN_COLOURS, str(text))]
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
    """Format colours as text that `read_colours` accepts."""
    return ", ".join(f"{role}={','.join(as_colour_list(named))}" for role, named in colours.items())
