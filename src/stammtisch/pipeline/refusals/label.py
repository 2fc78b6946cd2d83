"""Refuse a label that cannot be lettered: why, and what would work in its place."""

import unicodedata
from collections.abc import Iterator
from itertools import islice

import tomlkit

from stammtisch.artwork.typesetting import TextSpace, set_line, unletterable
from stammtisch.base.errors import Problem
from stammtisch.base.names import quote
from stammtisch.pipeline.refusals.remedies import as_advice, single_changes
from stammtisch.printing.rules import MIN_STROKE
from stammtisch.settings.common import GameSettings


def label_problems(settings: GameSettings) -> Iterator[Problem]:
    if not settings.label_fits():
        for objection in _objections(settings):
            yield Problem(f"label = {quote(settings.label)} {objection}", "label")


def _objections(settings: GameSettings) -> list[str]:
    """Each is the rest of a sentence."""
    text = settings.label
    if text.isspace():
        return ["holds only spaces. Give some text, or leave it out."]
    causes = {char: unletterable(char) for char in text}
    if faults := [(char, cause) for char, cause in causes.items() if cause]:
        return [f"has {_describe(char)}, which {cause}. Replace it." for char, cause in faults]
    larger = as_advice(dict(islice(single_changes(settings, GameSettings.label_fits), 1)))
    objection = _too_large(text, settings.label_space())
    return [f"{objection} Or keep it, with {larger[0]}." if larger else objection]


def _too_large(text: str, space: TextSpace) -> str:
    line = set_line(text)
    needed = f"letters {line.least_height:.1f} mm high to keep its strokes {MIN_STROKE} mm wide"
    endless = TextSpace(float("inf"), space.breadth, space.tallest)
    if endless.holds(text) and (shorter := _longest_start(text, space)):
        return (
            f"is too long: it needs {needed}, which makes it {line.width * line.least_height:.0f} mm long, "
            f"and there is room for {space.length:.0f} mm. Shorten it to about {len(shorter)} characters, "
            f"as in label = {_as_toml(shorter)}."
        )
    cause = f"needs {needed}, and there is room for {space.height_for(line):.1f} mm."
    plainer = _longest_start(_plainer(text, endless), space)
    return f"{cause} Try label = {_as_toml(plainer)}." if plainer else f"{cause} Choose other signs."


def _longest_start(text: str, space: TextSpace) -> str:
    starts = (text[:length].strip() for length in range(len(text), 0, -1))
    return next((start for start in starts if start and space.holds(start)), "")


def _plainer(text: str, space: TextSpace) -> str:
    """The nearest spelling that the space holds. Small letters have sturdier accents than capitals."""
    if space.holds(text.title()):
        return text.title()
    plainer = ""
    for char in text:
        trials = (plainer + char, plainer + _without_accents(char))
        plainer = next((trial for trial in trials if space.holds(trial)), plainer)
    return plainer


def _without_accents(char: str) -> str:
    return unicodedata.normalize("NFD", char)[0]


def _as_toml(text: str) -> str:
    """Whole, unlike a quotation, so that it can be copied."""
    return tomlkit.string(text).as_string()


def _describe(char: str) -> str:
    shown = f'"{char}" ' if char.isprintable() else ""
    return f"{shown}(U+{ord(char):04X} {unicodedata.name(char, 'control or unassigned character')})"
