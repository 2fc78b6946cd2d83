"""Which filaments each part is printed with, and what to say where that is not what was asked for."""

from collections.abc import Container, Iterator, Mapping, Sequence

from stammtisch.base.message_arguments import Change, PartName
from stammtisch.base.messages import Message
from stammtisch.kit.colours import Role
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Plan
from stammtisch.kit.records import Placement, Plate
from stammtisch.settings.colours import palette_of
from stammtisch.settings.common import GameSettings

# By copy: the colour of its body, followed by that of its inlay if it has one.
Filaments = Mapping[str, tuple[str, ...]]


def pictured_colours(settings: GameSettings, plan: Plan, inlaid_parts: Container[str]) -> Filaments:
    palette = palette_of(settings.colour, plan.parts[0].role)
    roles = {part.name: part.role for part in plan.parts}
    copies = plan.layout.assembly
    bodies = {copy.id: palette.of(roles[copy.part], plan.owners.get(copy.id, 1)) for copy in copies}
    inlaid = {copy.id: bodies[copy.id] for copy in copies if copy.part in inlaid_parts}
    return {
        name: (body, palette.lettering_on(body, inlaid.values())) if name in inlaid else (body,)
        for name, body in bodies.items()
    }


def filaments_of(
    copies: Sequence[Placement], parts: Sequence[PartEntry], settings: GameSettings
) -> Filaments:
    """For the fewest plates, a kit with more colours than the printer holds takes one for all bodies."""
    pictured = _pictured(copies, parts)
    if settings.plate_rule == "by-colour" or _count(pictured) <= settings.filament_count:
        return pictured
    lettering = next((part.inlay_colour for part in parts if part.inlay_colour), "")
    merged = (parts[0].colour, lettering)
    return {name: merged[: len(colours)] for name, colours in pictured.items()}


def _pictured(copies: Sequence[Placement], parts: Sequence[PartEntry]) -> Filaments:
    by_name = {part.name: part for part in parts}
    return {copy.id: by_name[copy.part].colours_of(copy) for copy in copies}


def _count(filaments: Filaments) -> int:
    return len({colour for colours in filaments.values() for colour in colours})


def with_fixed_extruders(plates: Sequence[Plate], capacity: int) -> tuple[Plate, ...]:
    """A filament stays on its extruder from plate to plate, until a full printer needs the place."""
    loaded: list[str] = []
    steady = []
    for index, plate in enumerate(plates):
        for colour in plate.colours:
            if colour in loaded:
                continue
            if len(loaded) < capacity:
                loaded.append(colour)
            else:
                loaded[loaded.index(_needed_last(loaded, plates[index:]))] = colour
        spots = tuple(
            spot.changed(extruders=tuple(loaded.index(colour) + 1 for colour in plate.colours_of(spot)))
            for spot in plate.spots
        )
        steady.append(plate.changed(spots=spots, colours=tuple(loaded)))
    return tuple(steady)


def _needed_last(colours: Sequence[str], plates: Sequence[Plate]) -> str:
    def next_use(colour: str) -> int:
        return next((index for index, plate in enumerate(plates) if colour in plate.colours), len(plates))

    return max(colours, key=next_use)


def colour_notices(settings: GameSettings, manifest: Manifest) -> Iterator[Message]:
    roles = dict.fromkeys(part.role for part in manifest.parts)
    if lacking := [role for role in settings.colour if role not in (*roles, Role.LETTERING)]:
        yield Message("notice.no_such_role", lacking=lacking, roles=list(roles))
    yield from _lettering_notices(settings, manifest)
    if not manifest.is_plated_as_pictured and (settings.colour or (settings.filaments or 1) > 1):
        count = _count(_pictured(manifest.assembly, manifest.parts))
        ways = [Change("plates", "by-colour"), Change("filaments", count)]
        yield Message("notice.merged_colours", count=count, ways=ways)


def _lettering_notices(settings: GameSettings, manifest: Manifest) -> Iterator[Message]:
    """Name the parts whose lettering will not stand out in its colour."""
    hidden, plain = [], []
    for plate in manifest.plates:
        for spot in (spot for spot in plate.spots if manifest.part(spot.part).lettering):
            body, *inlay = plate.colours_of(spot)
            if body == (inlay[0] if inlay else settings.lettering_colour):
                hidden.append(spot.id)
            elif settings.lettering_colour and not (inlay or plate.filament_changes):
                plain.append(spot.id)
    if hidden:
        yield Message("notice.hidden_lettering", parts=list(map(PartName, manifest.parts_of(hidden))))
    if parts := manifest.parts_of(plain):
        can_change = all(manifest.part(name).colour_change for name in parts)
        ways = [Change("plates", "by-colour")] if can_change else []
        yield Message(
            "notice.plain_lettering", parts=list(map(PartName, parts)), ways=[*ways, Change("inlay", True)]
        )
