"""Say which lettering gets no colour of its own from the plates, and what would give it one."""

from collections.abc import Iterator

from stammtisch.base.message_arguments import Change, CombinedChanges, PartName
from stammtisch.base.messages import Message
from stammtisch.kit.colours import Role, code_of, contrast, look_alike, name_of
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.records import Plate, Spot
from stammtisch.plates.descriptions import plates_numbered
from stammtisch.plates.durations import duration
from stammtisch.settings.common import GameSettings

_OFFERED_COLOURS = ("black", "white")


def copies_to_paint(manifest: Manifest) -> list[str]:
    """Return the ids of the copies whose lettering or pips are only sunk. Samples are not worth painting."""
    if any(joint.sample for joint in manifest.joints):
        return []
    return [spot.id for plate, spot in _lettered_spots(manifest) if not _lettering_colour(plate, spot)]


def _lettered_spots(manifest: Manifest) -> Iterator[tuple[Plate, Spot]]:
    for plate in manifest.plates:
        yield from ((plate, spot) for spot in plate.spots if manifest.part(spot.part).lettering)


def _lettering_colour(plate: Plate, spot: Spot) -> str | None:
    """Return the colour of a copy's inlay, or else that of its plate's filament change."""
    return next(iter([*plate.colours_of(spot)[1:], *(each.colour for each in plate.filament_changes)]), None)


def filament_change_offers(settings: GameSettings, manifest: Manifest) -> Iterator[Message]:
    """Offer the colour for lettering that makes the plates pause, if that would save painting a part."""
    plain = map(manifest.part, manifest.parts_of(copies_to_paint(manifest)))
    parts = [part for part in plain if part.colour_change]
    if not parts or settings.lettering_colour:
        return
    changes = [_contrasting_lettering(parts, settings, manifest)]
    if settings.plates == "fewest":
        changes.append(Change("plates", "by-colour"))
    yield Message("plates.change_offer", parts=_kinds(parts), changes=CombinedChanges(changes))


def _contrasting_lettering(parts: list[PartEntry], settings: GameSettings, manifest: Manifest) -> Change:
    """Return the change of `colour` that gives the lettering a colour which stands out on these parts."""
    lettering = max(_OFFERED_COLOURS, key=lambda name: min(contrast(code_of(name), p.colour) for p in parts))
    # Once any colour is named, roles that are not would lose their usual ones.
    usual = {str(part.role): name_of(part.colour) for part in manifest.parts if manifest.has_chosen_colours}
    return Change("colour", {**(settings.colour or usual), Role.LETTERING.value: lettering})


def _kinds(parts: list[PartEntry]) -> list[PartName]:
    return list(dict.fromkeys(PartName(part.kind) for part in parts))


def lettering_notices(settings: GameSettings, manifest: Manifest) -> Iterator[Message]:
    """Yield notices of the parts whose lettering will not stand out, or whose inlay costs too much."""
    hidden, plain = [], []
    for plate, spot in _lettered_spots(manifest):
        printed = _lettering_colour(plate, spot)
        wanted = printed or settings.lettering_colour
        if wanted and look_alike(wanted, plate.colours_of(spot)[0]):
            hidden.append(spot.id)
        elif wanted and not printed:
            plain.append(spot.id)
    if hidden_on := [manifest.part(name) for name in manifest.parts_of(hidden)]:
        lettered = manifest.parts_of([spot.id for _, spot in _lettered_spots(manifest)])
        way = _contrasting_lettering(list(map(manifest.part, lettered)), settings, manifest)
        yield Message("notice.hidden_lettering", parts=_kinds(hidden_on), way=way)
    if parts := manifest.parts_of(plain):
        can_change = all(manifest.part(name).colour_change for name in parts)
        ways = [Change("plates", "by-colour")] if can_change else []
        ways.append(Change("inlay", True))
        yield Message("notice.plain_lettering", parts=_kinds(list(map(manifest.part, parts))), ways=ways)
    yield from _costly_inlay_notices(manifest)


def _costly_inlay_notices(manifest: Manifest) -> Iterator[Message]:
    """Yield one notice for all plates whose swaps for upright inlays cost more than their parts."""
    plates = {number: each for number, each in enumerate(manifest.plates, 1) if _is_costly(each, manifest)}
    if plates:
        yield Message(
            "notice.costly_inlay",
            parts=_kinds([part for plate in plates.values() for part in _upright_inlays(plate, manifest)]),
            plates=plates_numbered(list(plates)),
            swaps=sum(plate.swaps for plate in plates.values()),
            time=duration(sum(plate.swap_minutes for plate in plates.values())),
            grams=sum(plate.total_purged_grams for plate in plates.values()),
            change=Change("inlay", False),
        )


def _upright_inlays(plate: Plate, manifest: Manifest) -> list[PartEntry]:
    parts = (manifest.part(spot.part) for spot in plate.spots)
    return [part for part in parts if part.inlay and not all(zone.is_level for zone in part.lettering)]


def _is_costly(plate: Plate, manifest: Manifest) -> bool:
    """Say whether a plate's swaps take more time or filament than its parts with upright inlays."""
    grams = sum(part.total_grams for part in _upright_inlays(plate, manifest))
    share = grams / sum(manifest.part(spot.part).total_grams for spot in plate.spots)
    minutes = share * (plate.fastest_minutes - plate.swap_minutes)
    return grams > 0 and (plate.total_purged_grams > grams or plate.swap_minutes > minutes)
