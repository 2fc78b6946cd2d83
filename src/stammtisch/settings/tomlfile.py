"""Small TOML files as people and their editors save them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

from stammtisch.base.errors import InputError, Problem
from stammtisch.base.lazy_import import LoadedOnUse
from stammtisch.base.message_arguments import as_toml
from stammtisch.base.messages import Message
from stammtisch.base.names import as_seen, printable, quote
from stammtisch.settings.mending import as_meant, has_a_decimal_comma

__all__ = ["MAX_TOML_BYTES", "parse_toml", "tomlkit"]

if TYPE_CHECKING:
    import tomlkit
else:
    tomlkit = LoadedOnUse("tomlkit")

_Table = dict[str, Any]

MAX_TOML_BYTES = 64 * 1024
_MOST_MISTAKES = 30
_MOST_LINES_IN_AN_ENTRY = 30
_BLANKS = " \t"
_ENTRY = re.compile(r"\s*\w[^=]*=")
_CLOSING = {"[": "]", "{": "}", '"""': '"""', "'''": "'''"}


def parse_toml(
    text: str, source: str, lists: Collection[str] = ()
) -> tuple[tomlkit.TOMLDocument, list[Problem]]:
    """The document. A parser stops at the first mistake, so a faulty file is read again entry by entry.

    A faulty entry counts as if it were mended. `lists` are the keys that take several texts.
    """
    try:
        return tomlkit.parse(text), []
    except _unreadable() as error:
        first_error = Message("toml.invalid", cause=str(error))
    if as_seen(text) != text:
        return parse_toml(as_seen(text), source, lists)
    values, problems = _entry_by_entry(text, source, lists)
    document = tomlkit.document()
    document.update(values)
    return document, problems or [Problem(first_error, source=source)]


def _unreadable() -> tuple[type[Exception], ...]:
    from tomlkit.exceptions import TOMLKitError

    return TOMLKitError, ValueError, RecursionError


def _entry_by_entry(text: str, source: str, lists: Collection[str]) -> tuple[_Table, list[Problem]]:
    top: _Table = {}
    table, problems = top, []
    for number, entry in _entries(text.split("\n")):
        mistakes = []
        try:
            values = tomlkit.parse(entry).unwrap()
        except _unreadable():
            mistakes.append((_diagnose(entry.strip(_BLANKS), lists), ""))
            values = _nested(*as_meant(entry, lists)) if _ENTRY.match(entry) else {}
        for key, value in values.items():
            if entry.lstrip().startswith("[") and isinstance(value, dict):
                if key in top and not value:
                    mistakes.append((Message("recipe.repeated", name=f"[{printable(key)}]"), key))
                _merge(top, key, value)
                table = _innermost(top, key, value)
            elif not _merge(table, key, value):
                kind = "toml.repeated_in_table" if table is top.get("resolved") else "setting.repeated"
                mistakes.append((Message(kind, entry=f"{key} = {quote(value)}", name=key), key))
        for mistake, key in mistakes:
            problems.append(Problem(Message("toml.in_line", number=number, mistake=mistake), key, source))
        if len(problems) >= _MOST_MISTAKES:
            raise InputError(*problems, Problem(Message("toml.too_many_mistakes"), source=source))
    return top, problems


def _entries(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. A list, a table or a long text goes on until it is closed."""
    start = 0
    while start < len(lines):
        value = lines[start].partition("=")[2].strip() if _ENTRY.match(lines[start]) else ""
        opening = next((each for each in _CLOSING if value.startswith(each)), None)
        end = start + 1
        if opening and _CLOSING[opening] not in value.removeprefix(opening):
            for index, line in enumerate(lines[end : start + _MOST_LINES_IN_AN_ENTRY], end):
                if opening == "[" and (_ENTRY.match(line) or line.startswith("[")):
                    break
                if opening == "[" or _CLOSING[opening] in line:
                    end = index + 1
                if _CLOSING[opening] in line:
                    break
        yield start + 1, "\n".join(lines[start:end]).rstrip("\n")
        start = end


def _nested(dotted_key: str, value: object) -> _Table:
    key, _, inner = dotted_key.partition(".")
    return {key: {inner: value} if inner else value}


def _merge(table: _Table, key: str, value: object) -> bool:
    """False, if the table has a value there already, which then stays."""
    present = table.get(key)
    if isinstance(present, dict) and isinstance(value, dict):
        merged = [_merge(present, *each) for each in value.items()]
        return all(merged)
    table.setdefault(key, value)
    return present is None


def _innermost(table: _Table, key: str, header: _Table) -> _Table:
    """The table that the entries under a header such as [a.b] go into."""
    inner = table[key] if isinstance(table[key], dict) else {}
    return next((_innermost(inner, *each) for each in header.items() if each[0] in inner), inner)


def _diagnose(entry: str, lists: Collection[str]) -> Message:
    line = quote(re.sub(r"\s*\n\s*", " ", entry))
    before_quotes = entry.partition('"')[0].replace("\n", "")
    if unseen := [char for char in before_quotes if char not in _BLANKS and not char.isprintable()]:
        return Message("toml.invisible", line=line, code=ord(unseen[0]))
    if not _ENTRY.match(entry):
        return Message("toml.not_a_setting", line=line)
    key, value = as_meant(entry, lists)
    kind = "toml.decimal_comma" if has_a_decimal_comma(entry) else "toml.unreadable"
    return Message(kind, line=line, mended=f"{key} = {printable(as_toml(value))}")
