"""Refuse texts that cannot be lettered, and suggest texts or settings that would work."""

import math
import textwrap
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace

from stammtisch.artwork.font import load_font
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.typesetting import unletterable
from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change, Miss, SettingValue
from stammtisch.base.messages import Message
from stammtisch.base.names import quote
from stammtisch.pipeline.refusals.candidates import Candidate, Goal, other_designs, single_changes
from stammtisch.printing.process import Process
from stammtisch.settings.common import GameSettings
from stammtisch.settings.values import MOST_LINES

_Fits = Callable[[str], bool]


def label_problems(candidate: Candidate) -> Iterator[Problem]:
    """Yield the problems of the label, the names, and the game's own texts."""
    for setting, texts in candidate.settings.own_texts().items():
        objections = [each for text in texts for each in _glyph_errors(setting, text, candidate.settings)]
        if objections:
            yield from (Problem(objection, setting, depends_on=("font",)) for objection in objections)
        elif not candidate.conflicts:
            yield from _fit_problems(candidate, setting)


def _glyph_errors(setting: str, text: str, settings: GameSettings) -> Iterator[Message]:
    """Yield a message if the text is blank, or one for each character that cannot be lettered."""
    entry = SettingValue(setting, text)
    if text.isspace():
        yield Message("label.blank", entry=entry, way=Change(setting, ""))
        return
    for char, cause in unletterable(text, load_font(settings.font)).items():
        shown = f'"{char}" ' if char.isprintable() else ""
        name = unicodedata.name(char, "") or Message("character.nameless")
        refusal = Message("label.character", entry=entry, shown=shown, code=ord(char), name=name, cause=cause)
        if settings.font and cause.id == "character.lacking":
            refusal = Message("label.or_font", refusal=refusal, font=quote(settings.font.name))
        elif char.isprintable() and cause.id == "character.lacking":
            refusal = Message("label.or_own_font", refusal=refusal)
        yield refusal


def _fit_problems(candidate: Candidate, setting: str) -> Iterator[Problem]:
    """Yield a problem if a setting's text has no face, or does not fit on it."""
    if setting == "label" and not candidate.inscriptions(setting):
        entry = SettingValue(setting, candidate.settings.label)
        yield Problem(Message("label.no_face", entry=entry, way=Change(setting, "")), setting)
    # A logo that has no room even by itself is refused already.
    cramped = [each for each in candidate.inscriptions(setting) if not each.has_room and each.logo_has_room]
    if not cramped:
        return
    refusal = _too_large_message(cramped[0], candidate.settings)

    def goal(trial: Candidate) -> bool:
        carried = trial.inscriptions(setting)
        return bool(carried) and all(each.has_room for each in carried)

    remedies = single_changes(candidate, goal)
    ways = other_designs(candidate, goal)[:1]
    if remedies and not ways:
        # A larger part is an easier way out than another nozzle.
        ways.append(Change(*min(remedies.items(), key=lambda remedy: remedy[0] in Process.model_fields)))
    if ways := [*_rewrapped_label(candidate, setting, goal), *ways]:
        refusal = Message("label.or_larger", refusal=refusal, ways=ways)
    yield Problem(refusal, setting, depends_on=(*remedies, "font"))


def _rewrapped_label(candidate: Candidate, setting: str, goal: Goal) -> list[Change]:
    """Suggest the label rewrapped into the fewest lines that fit, each as short as possible."""
    if setting != "label":
        return []
    words = " ".join(candidate.settings.label.split())
    by_count: dict[int, list[str]] = {}
    for width in range(1, len(words) + 1):
        lines = textwrap.wrap(words, width, break_long_words=False)
        by_count.setdefault(len(lines), lines)
    texts = ("\n".join(by_count[count]) for count in sorted(by_count) if count <= MOST_LINES)
    return [Change(setting, text) for text in texts if goal(candidate.changed(label=text))][:1]


def _too_large_message(inscription: Inscription, settings: GameSettings) -> Message:
    """Explain whether the text is too crowded, too long or too high, and suggest one that fits."""
    text, height = inscription.text, inscription.least_height
    entry = SettingValue(inscription.setting, text)
    needs = {"entry": entry, "height": height, "stroke": inscription.process.min_stroke}

    def fits(other: str) -> bool:
        return bool(other) and replace(inscription, text=other).has_room

    def is_low_enough(other: str) -> bool:
        return replace(inscription, text=other, face=inscription.face.endless, logo=None).has_room

    def advising(other: str, otherwise: Message) -> Message:
        if not other:
            return otherwise
        return Message("label.try_plainer", instead=_change_to(other, inscription, settings))

    if "\n" in text or inscription.logo:
        advice = advising(_shortened(text, fits), Message("label.leave_out"))
        cause = "label.beside_logo" if inscription.logo else "label.too_many_lines"
        return Message(cause, advice=advice, **needs)

    if is_low_enough(text) and (shorter := _shortened(text, fits)):
        room = math.floor(inscription.paragraph.width * inscription.layout.height)
        length = Miss.of(inscription.paragraph.width * height, room)
        instead = _change_to(shorter, inscription, settings)
        return Message(
            "label.too_long", length=length, room=room, count=len(shorter), instead=instead, **needs
        )

    plainer = _shortened(_plainer(text, is_low_enough), fits)
    advice = advising(plainer, Message("label.other_signs"))
    too_little = Miss.of(inscription.layout.height, round(height, 1))
    return Message("label.too_high", room=too_little, advice=advice, **needs)


def _change_to(other: str, inscription: Inscription, settings: GameSettings) -> Change:
    """Return the change that replaces the inscription's text, which may be one entry of a list."""
    value = getattr(settings, inscription.setting)
    if not isinstance(value, tuple):
        return Change(inscription.setting, other)
    return Change(inscription.setting, tuple(other if each == inscription.text else each for each in value))


def _shortened(text: str, fits: _Fits) -> str:
    """Cut a text until it fits, or return "". Keep as many lines as possible, and prefer whole words."""
    lines = text.split("\n")
    for count in range(len(lines), 0, -1):
        for cut in (_cut_between_words, _cut_anywhere):
            for length in range(max(map(len, lines)), 0, -1):
                shorter = "\n".join(cut(line, length) for line in lines[:count])
                if fits(shorter):
                    return shorter
    return ""


def _cut_anywhere(line: str, length: int) -> str:
    return line[:length].strip()


def _cut_between_words(line: str, length: int) -> str:
    return f"{line} "[: length + 1].rpartition(" ")[0].strip()


def _plainer(text: str, fits: _Fits) -> str:
    """Return the nearest spelling that fits: in title case, or else without some accents or signs."""
    if fits(text.title()):  # Small letters have sturdier accents than capitals.
        return text.title()
    plainer = ""
    for char in text:
        unaccented = unicodedata.normalize("NFD", char)[0]
        trials = (plainer + char, plainer + unaccented)
        plainer = next((trial for trial in trials if fits(trial)), plainer)
    return plainer
