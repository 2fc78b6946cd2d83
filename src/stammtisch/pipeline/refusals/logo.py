"""Refuse a logo or a font that cannot be read, and a logo that has no place or would not print."""

from collections.abc import Iterator

from stammtisch.artwork.font import font_in
from stammtisch.artwork.logo.limits import MOST_DROPPED
from stammtisch.artwork.logo.source import Logo
from stammtisch.base import names
from stammtisch.base.errors import BadValueError, Problem
from stammtisch.base.messages import Message, Words
from stammtisch.pipeline.refusals.draft import Draft
from stammtisch.pipeline.refusals.remedies import single_changes
from stammtisch.settings.common import GameSettings
from stammtisch.settings.values import assignment


def file_problems(settings: GameSettings) -> Iterator[Problem]:
    for name, file in settings.files().items():
        try:
            _ = Logo(file, settings.logo_invert).motif if name == "logo" else font_in(file)
        except BadValueError as error:
            entry = f"{name} = {names.quote(file.name)}"
            yield Problem(Message("setting.bad_file", entry=entry, objection=error.said), name)


def logo_problems(draft: Draft) -> Iterator[Problem]:
    settings = draft.settings
    if settings.logo is None or draft.conflicts:
        return
    entry = f"logo = {names.quote(settings.logo.name)}"
    carriers = draft.plan.logo_carriers
    unknown = [names.quote(part) for part in settings.logo_parts if not names.find(part, carriers)]
    if not carriers or not settings.logo_parts:
        ways = [*_other_styles(draft), assignment("cups", 1)]
        yield Problem(
            Message("logo.no_face", entry=entry, ways=ways), "logo", depends_on=("style", "cups", "names")
        )
    elif unknown:
        ways = [*(f"logo_on = {names.quote(each)}" for each in carriers), *_other_styles(draft)]
        message = Message("logo.not_a_carrier", parts=unknown, ways=ways)
        yield Problem(message, "logo_on", depends_on=("style", "cups", "names", "lid"))
    else:
        yield from _too_small(draft, entry)


def _other_styles(draft: Draft) -> list[str]:
    """Another style, or a cover, with which the logo has its place."""
    declared = draft.settings.declarations()
    changes: list[tuple[str, object]] = [("lid", True)] if "lid" in declared else []
    changes += [("style", each) for each in declared["style"].choices] if "style" in declared else []
    trials = {f"{name} = {names.quote(value)}": draft.changed(**{name: value}) for name, value in changes}
    return [way for way, trial in trials.items() if not trial.conflicts and _has_a_place(trial)]


def _has_a_place(draft: Draft) -> bool:
    parts, carriers = draft.settings.logo_parts, draft.plan.logo_carriers
    is_carried = bool(parts) and all(names.find(part, carriers) for part in parts)
    return is_carried and all(each.logo_has_room for each in draft.inscriptions())


def _too_small(draft: Draft, entry: str) -> Iterator[Problem]:
    for part in draft.plan.parts:
        inscription = part.inscription
        if inscription is None or inscription.logo is None:
            continue
        if not inscription.logo_has_room:
            remedies = single_changes(draft, _has_a_place)
            ways: list[Words] = [*(assignment(*each) for each in remedies.items()), *_other_styles(draft)]
            ways.append(Message("logo.other_part"))
            message = Message(
                "logo.no_room", entry=entry, part=part.name, least=inscription.least_logo_size, ways=ways
            )
            yield Problem(message, "logo", depends_on=("logo_on", *remedies))
            return
        printed = inscription.printed_logo if inscription.has_room else None
        if printed and printed.dropped > MOST_DROPPED:
            message = Message(
                "logo.too_fine",
                entry=entry,
                part=part.name,
                size=inscription.layout.logo_size,
                stroke=inscription.process.min_stroke,
                dropped=100 * printed.dropped,
            )
            yield Problem(message, "logo", depends_on=("logo_on", "nozzle"))
            return
