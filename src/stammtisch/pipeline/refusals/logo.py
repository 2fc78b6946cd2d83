"""Refuse a logo or a font that cannot be read, and a logo that has no place or would not print."""

from collections.abc import Iterable, Iterator

from stammtisch.artwork.font import load_font
from stammtisch.artwork.logo.ink import InkError
from stammtisch.artwork.logo.limits import MAX_DROPPED_SHARE
from stammtisch.artwork.logo.source import Logo
from stammtisch.base import names
from stammtisch.base.errors import BadValueError, Problem
from stammtisch.base.message_arguments import Change, CombinedChanges, PartName, TypedValue
from stammtisch.base.messages import Message
from stammtisch.pipeline.refusals.candidates import Candidate, Way, single_changes, works
from stammtisch.settings.common import GameSettings
from stammtisch.settings.inscriptions import logo_of


def file_problems(settings: GameSettings) -> Iterator[Problem]:
    logo = logo_of(settings)
    for name, file in settings.files().items():
        try:
            _ = logo.motif if logo and name == "logo" else load_font(file)
        except BadValueError as error:
            entry = TypedValue(name, names.quote(file.name))
            message = Message("setting.bad_file", entry=entry, objection=error.detail)
            if logo and isinstance(error, InkError) and (ways := _sound_readings(logo)):
                message = Message("logo.or_reading", refusal=message, ways=ways)
            yield Problem(message, name)


def _sound_readings(logo: Logo) -> list[Change]:
    readings = logo.readings().items()
    return [Change("logo_ink", ink) for ink, motif in readings if motif.lost <= MAX_DROPPED_SHARE]


def logo_problems(candidate: Candidate) -> Iterator[Problem]:
    settings = candidate.settings
    if settings.logo is None or candidate.conflicts:
        return
    entry = TypedValue("logo", names.quote(settings.logo.name))
    carriers = candidate.plan.logo_carriers
    unknown = [names.quote(part) for part in settings.logo_parts if not names.find(part, carriers)]
    causes = ("cups", "names", *settings.logo_settings)
    if not carriers or not settings.logo_parts:
        ways = _helpful(candidate, [*_style_changes(candidate), Change("cups", 1)]) or _move_to_cup(candidate)
        message = Message("logo.no_face" if ways else "logo.nowhere", entry=entry, ways=ways)
        yield Problem(message, "logo", depends_on=causes)
    elif unknown:
        changes = [*_part_changes(candidate), *_style_changes(candidate)]
        ways = _helpful(candidate, changes) or _move_to_cup(candidate)
        message = Message(
            "logo.not_a_carrier" if ways else "logo.nowhere", entry=entry, parts=unknown, ways=ways
        )
        yield Problem(message, "logo_on", depends_on=causes)
    else:
        yield from _size_problems(candidate, entry)


def _part_changes(candidate: Candidate) -> list[Change]:
    return [Change("logo_on", each) for each in candidate.plan.logo_carriers]


def _style_changes(candidate: Candidate) -> Iterator[Change]:
    """Yield a change for every value of each setting that decides which parts can carry a logo."""
    for name in candidate.settings.logo_settings:
        declared = candidate.settings.declarations()[name]
        values = (True, False) if declared.kind == "switch" else map(declared.read, declared.choices)
        yield from (Change(name, value) for value in values)


def _helpful(candidate: Candidate, changes: Iterable[Change]) -> list[Way]:
    """Return the changes that each give the logo a place."""
    return [change for change in changes if _helps(candidate, [change])]


def _move_to_cup(candidate: Candidate) -> list[Way]:
    """Suggest adding a cup and putting the logo on it, which every game allows."""
    changes = CombinedChanges([Change("cups", 1), Change("logo_on", "cup")])
    return [Message("bed.all_of", changes=changes)] if _helps(candidate, changes) else []


def _helps(candidate: Candidate, changes: Iterable[Change]) -> bool:
    """Say whether these changes together give the logo a place."""
    values, _ = candidate.settings.read({change.setting: change.value for change in changes})
    trial = candidate.changed(**values)
    if candidate.fits_the_bed():
        return works(trial, candidate, _logo_has_a_place)
    # A bed that is too small already has advice of its own.
    return not trial.conflicts and _logo_has_a_place(trial)


def _logo_has_a_place(candidate: Candidate) -> bool:
    parts, carriers = candidate.settings.logo_parts, candidate.plan.logo_carriers
    is_carried = bool(parts) and all(names.find(part, carriers) for part in parts)
    return is_carried and all(each.logo_has_room for each in candidate.inscriptions())


def _size_problems(candidate: Candidate, entry: TypedValue) -> Iterator[Problem]:
    """Yield a problem for the first part on which the logo has no room or loses too much detail."""
    for part in candidate.plan.parts:
        inscription = part.inscription
        if inscription is None or inscription.logo is None:
            continue
        if not inscription.logo_has_room:
            remedies = single_changes(candidate, _logo_has_a_place)
            ways: list[Way] = [Change(*each) for each in remedies.items()]
            ways += _helpful(candidate, _style_changes(candidate))
            if _helpful(candidate, _part_changes(candidate)):
                ways.append(Message("logo.other_part"))
            ways = ways or _move_to_cup(candidate)
            message = Message(
                "logo.no_room" if ways else "logo.nowhere",
                entry=entry,
                part=PartName(part.name),
                least=inscription.least_logo_size,
                ways=ways,
            )
            yield Problem(message, "logo", depends_on=("logo_on", *remedies))
            return
        printed = inscription.printed_logo if inscription.has_room else None
        if printed and printed.dropped > MAX_DROPPED_SHARE:
            ways = _ways_to_keep_the_drawing(candidate, inscription.logo)
            is_the_reading = inscription.logo.motif.lost > MAX_DROPPED_SHARE
            message = Message(
                "logo.lost" if is_the_reading else "logo.too_fine",
                entry=entry,
                part=PartName(part.name),
                size=inscription.layout.logo_size,
                stroke=inscription.process.min_stroke,
                dropped=100 * printed.dropped,
                advice=Message("logo.kept_with", ways=ways) if ways else Message("logo.give_another"),
            )
            yield Problem(message, "logo", depends_on=("logo_on", "logo_ink", "nozzle"))
            return


def _ways_to_keep_the_drawing(candidate: Candidate, logo: Logo) -> list[Way]:
    """Return the other readings and faces that keep enough of the picture's edges, each tried out."""
    ways: list[Way] = []
    for change in [*_sound_readings(logo), *_part_changes(candidate)]:
        values, _ = candidate.settings.read({change.setting: change.value})
        if works(candidate.changed(**values), candidate, _keeps_the_drawing):
            ways.append(change)
    return ways


def _keeps_the_drawing(candidate: Candidate) -> bool:
    printed = (each.printed_logo for each in candidate.inscriptions())
    return not candidate.cramped_settings() and all(
        each.dropped <= MAX_DROPPED_SHARE for each in printed if each
    )
