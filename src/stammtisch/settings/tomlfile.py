"""Small TOML files as people and their editors save them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from stammtisch.base.errors import InputError, Problem
from stammtisch.base.late import LoadedOnUse
from stammtisch.base.messages import Message
from stammtisch.base.names import as_seen, printable, quote
from stammtisch.settings.values import LONGEST_TEXT

__all__ = ["MAX_TOML_BYTES", "parse_toml", "tomlkit"]

if TYPE_CHECKING:
    import tomlkit
else:
    tomlkit = LoadedOnUse("tomlkit")

MAX_TOML_BYTES = 64 * 1024
_MOST_MISTAKES = 30
_QUOTES = "\"'“”„‘’"
_BLANKS = " \t"
# A comment, unless it lies before a closing quote.
_COMMENT = re.compile(f"#[^{_QUOTES}]*$")
_ENTRY = re.compile(r"\s*\w[^=]*=")
_DECIMAL_COMMA = re.compile(r"[+-]?(\d*),(\d+)\s*(mm)?")
_NUMBERS = re.compile(r"[\[(]?\s*\d[\d.]*(\s*[,;]\s*\d[\d.]*){1,2}\s*[\])]?")


def parse_toml(text: str, source: str) -> tuple[tomlkit.TOMLDocument, list[Problem]]:
    """The document. A parser stops at the first mistake, so a faulty file is read again line by line."""
    try:
        return tomlkit.parse(text), []
    except _unreadable() as error:
        first_error = Message("toml.invalid", cause=str(error))
    if as_seen(text) != text:
        return parse_toml(as_seen(text), source)
    document, problems = _line_by_line(text, source)
    return document, problems or [Problem(first_error, source=source)]


def _unreadable() -> tuple[type[Exception], ...]:
    from tomlkit.exceptions import TOMLKitError

    return TOMLKitError, ValueError, RecursionError


def _line_by_line(text: str, source: str) -> tuple[tomlkit.TOMLDocument, list[Problem]]:
    document = tomlkit.document()
    table: dict[str, object] = document
    problems = []
    for number, line in enumerate(text.split("\n"), start=1):
        mistakes = []
        try:
            entries = tomlkit.parse(line).unwrap()
        except _unreadable():
            mistakes.append((_diagnose(line.strip(_BLANKS)), ""))
            entries = dict([_as_meant(line)]) if _ENTRY.match(line) else {}
        for key, value in entries.items():
            if line.lstrip().startswith("[") and value == {} and key not in document:
                document[key] = table = tomlkit.table()
            elif key in table:
                kind = "setting.repeated" if table is document else "toml.repeated_in_table"
                mistakes.append((Message(kind, entry=f"{key} = {quote(value)}", name=key), key))
            else:
                table[key] = value
        for mistake, key in mistakes:
            problems.append(Problem(Message("toml.in_line", number=number, mistake=mistake), key, source))
        if len(problems) >= _MOST_MISTAKES:
            raise InputError(*problems, Problem(Message("toml.too_many_mistakes"), source=source))
    return document, problems


def _as_meant(line: str) -> tuple[str, str]:
    """The key and value of a faulty line. With them, the rest of the file is judged as if it were mended."""
    key, _, value = line.partition("=")
    value = _COMMENT.sub("", value).strip()
    if value.startswith(tuple(_QUOTES)):
        value = value.strip(_QUOTES)
    return re.sub(r"\W+", "_", key.strip()), value


def _diagnose(line: str) -> Message:
    before_quotes = line.partition('"')[0]
    if unseen := [char for char in before_quotes if char not in _BLANKS and not char.isprintable()]:
        return Message("toml.invisible", line=quote(line), code=ord(unseen[0]))
    if not _ENTRY.match(line):
        return Message("toml.not_a_setting", line=quote(line))
    key, value = _as_meant(line)
    if comma := _DECIMAL_COMMA.fullmatch(value):
        whole, fraction = comma[1] or "0", comma[2]
        return Message("toml.decimal_comma", line=quote(line), mended=f"{key} = {whole}.{fraction}")
    return Message("toml.unreadable", line=quote(line), mended=f"{key} = {printable(_as_toml(value))}")


def _as_toml(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    if _NUMBERS.fullmatch(value):
        return f"[{', '.join(re.findall(r'[0-9.]+', value))}]"
    return tomlkit.string(value[:LONGEST_TEXT]).as_string()
