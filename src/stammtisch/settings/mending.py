"""What was meant by an entry that is no TOML."""

import re
from collections.abc import Collection

from stammtisch.base import names
from stammtisch.settings.values import LONGEST_TEXT

# No setting takes a longer one, and the patterns below would be slow on it.
_LONGEST_ENTRY = 4000
_QUOTES = "\"'“”„‘’"
_DOUBLE_QUOTES = '"“”„'
# A comment follows a value, and does not lie before a closing quote. A colour such as #b00020 is none.
_COMMENT = re.compile(f"(?<=[^=\\s])\\s*#[^{_QUOTES}\\n]*$", re.MULTILINE)
_QUOTED = re.compile(f"[{_DOUBLE_QUOTES}]([^{_DOUBLE_QUOTES}]*)[{_DOUBLE_QUOTES}]")
_SEVERAL_QUOTED = re.compile(f"(?:{_QUOTED.pattern}[,;\\s]*){{2,}}")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d+)?|\.\d+)")
_DECIMAL_COMMA = re.compile(r"([+-]?\d*),(\d+)\s*(?:mm)?")
_PAIR = re.compile(r"(\w[\w-]*)\W*?[=:]\s*(\[[^\]]*\]|[^,;\n]*)")


def as_meant(entry: str, lists: Collection[str]) -> tuple[str, object]:
    """Its key and value. The keys of `lists` take several texts, even without brackets."""
    typed_key, typed = _key_and_value(entry)
    key = re.sub(r"[^\w.]+", "_", typed_key.strip())
    if typed.startswith("{"):
        return key, {name: _value(each.strip()) for name, each in _PAIR.findall(typed.strip("{}"))}
    return key, _texts(typed) if names.find(key, lists) else _value(typed)


def has_a_decimal_comma(entry: str) -> bool:
    _, typed = _key_and_value(entry)
    return bool(_DECIMAL_COMMA.fullmatch(typed))


def _key_and_value(entry: str) -> tuple[str, str]:
    key, _, value = entry[:_LONGEST_ENTRY].partition("=")
    return key, _COMMENT.sub("", value.strip())


def _value(typed: str) -> object:
    if typed.lower() in ("true", "false"):
        return typed.lower() == "true"
    if comma := _DECIMAL_COMMA.fullmatch(typed):
        return float(f"{comma[1]}.{comma[2]}")
    if len(numbers := _numbers(typed)) > 1:
        return numbers
    if typed.startswith("[") or _SEVERAL_QUOTED.fullmatch(typed):
        return _texts(typed)
    return _unquoted(typed)


def _inside_brackets(typed: str) -> str:
    return typed.strip("[]() \n") if typed.startswith(("[", "(")) else typed


def _numbers(typed: str) -> list[float]:
    """None, unless all are. Between semicolons, a comma is a decimal one."""
    inside = _inside_brackets(typed)
    words = re.findall(r"[^,;\s]+", inside.replace(",", ".") if ";" in inside else inside)
    return list(map(float, words)) if all(map(_NUMBER.fullmatch, words)) else []


def _texts(typed: str) -> list[str]:
    inside = _inside_brackets(typed)
    if _SEVERAL_QUOTED.fullmatch(inside) or _QUOTED.fullmatch(inside.rstrip(",")):
        return list(_QUOTED.findall(inside))
    return [_unquoted(word.strip()) for word in re.split(r"[,;\n]", inside) if word.strip()]


def _unquoted(typed: str) -> str:
    return (typed.strip(_QUOTES) if typed.startswith(tuple(_QUOTES)) else typed)[:LONGEST_TEXT]
