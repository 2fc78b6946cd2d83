"""Refuse a label that cannot be lettered: why, and what would work in its place."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import tomlkit

from stammtisch.artwork.faces import Face
from stammtisch.artwork.lettering import is_printable, largest_height
from stammtisch.artwork.typesetting import set_line, unletterable
from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.base.names import quote
from stammtisch.pipeline.refusals.draft import Draft
from stammtisch.pipeline.refusals.remedies import other_designs, single_changes
from stammtisch.printing.process import Process
from stammtisch.settings.values import assignment


def label_problems(draft: Draft) -> Iterator[Problem]:
    text = draft.settings.label
    if objections := list(_wherever_it_stands(text)):
        yield from (Problem(objection, "label") for objection in objections)
    elif not draft.conflicts and not draft.label_fits():
        yield _for_its_face(draft)


def _wherever_it_stands(text: str) -> Iterator[Message]:
    if text.isspace():
        yield Message("label.blank", text=quote(text))
        return
    for char in dict.fromkeys(text):
        if cause := unletterable(char):
            shown = f'"{char}" ' if char.isprintable() else ""
            name = unicodedata.name(char, "") or Message("character.nameless")
            yield Message(
                "label.character", text=quote(text), shown=shown, code=ord(char), name=name, cause=cause
            )


def _for_its_face(draft: Draft) -> Problem:
    text, face = draft.settings.label, draft.plan.label_face
    if face is None:
        return Problem(Message("label.no_face", text=quote(text)), "label")
    refusal = _too_large(text, face, draft.settings.process)
    remedies = single_changes(draft, Draft.label_fits)
    if designs := other_designs(draft, Draft.label_fits):
        refusal = Message("label.or_larger", refusal=refusal, change=designs[0])
    elif remedies:
        # A larger part is an easier way out than another nozzle.
        name, value = min(remedies.items(), key=lambda remedy: remedy[0] in Process.model_fields)
        refusal = Message("label.or_larger", refusal=refusal, change=assignment(name, value))
    return Problem(refusal, "label", depends_on=tuple(remedies))


def _too_large(text: str, face: Face, process: Process) -> Message:
    fits = partial(is_printable, face=face, process=process)
    is_low_enough = partial(is_printable, face=replace(face, length=math.inf), process=process)
    line = set_line(text)
    height = line.least_height(process)
    needs = {"text": quote(text), "height": height, "stroke": process.min_stroke}
    if is_low_enough(text) and (shorter := _longest_start(text, fits)):
        length = line.extent.width * height
        instead = _as_toml(shorter)
        return Message(
            "label.too_long", length=length, room=face.length, count=len(shorter), instead=instead, **needs
        )
    plainer = _longest_start(_plainer(text, is_low_enough), fits)
    advice = (
        Message("label.try_plainer", instead=_as_toml(plainer)) if plainer else Message("label.other_signs")
    )
    return Message("label.too_high", room=largest_height(line, face), advice=advice, **needs)


def _longest_start(text: str, fits: Callable[[str], bool]) -> str:
    starts = (text[:length].strip() for length in range(len(text), 0, -1))
    return next((start for start in starts if start and fits(start)), "")


def _plainer(text: str, fits: Callable[[str], bool]) -> str:
    """The nearest spelling that fits. Small letters have sturdier accents than capitals."""
    if fits(text.title()):
        return text.title()
    plainer = ""
    for char in text:
        trials = (plainer + char, plainer + _without_accents(char))
        plainer = next((trial for trial in trials if fits(trial)), plainer)
    return plainer


def _without_accents(char: str) -> str:
    return unicodedata.normalize("NFD", char)[0]


def _as_toml(text: str) -> str:
    """Whole, unlike a quotation, so that it can be copied."""
    return tomlkit.string(text).as_string()
