"""Which filaments each part is printed with, and what to say where that is not what was asked for."""

from collections.abc import Iterator, Mapping, Sequence

from stammtisch.base.messages import Message
from stammtisch.kit.colour_names import code_of
from stammtisch.kit.colours import Palette, Role
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Plan
from stammtisch.kit.plates import Plate
from stammtisch.settings.common import GameSettings
from stammtisch.settings.values import assignment

# By part: the colour of its body, followed by that of its inlay if it has one.
Filaments = Mapping[str, tuple[str, ...]]


def palette_of(settings: GameSettings, plan: Plan) -> Palette:
    return Palette({role: code_of(colour) for role, colour in settings.colour.items()}, plan.parts[0].role)


def filaments_of(parts: Sequence[PartEntry], settings: GameSettings) -> Filaments:
    """For the fewest plates, a kit with more colours than the printer holds takes one for all bodies."""
    pictured = {part.name: part.colours for part in parts}
    if settings.plate_rule == "by-colour" or _count(parts) <= settings.filament_count:
        return pictured
    lettering = next((part.inlay_colour for part in parts if part.inlay_colour), "")
    merged = (parts[0].colour, lettering)
    return {name: merged[: len(colours)] for name, colours in pictured.items()}


def _count(parts: Sequence[PartEntry]) -> int:
    return len({colour for part in parts for colour in part.colours})


def with_steady_extruders(plates: Sequence[Plate], capacity: int) -> tuple[Plate, ...]:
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
    if Role.LETTERING in settings.colour and not settings.inlay:
        yield Message("notice.lettering_needs_inlay")
    if hidden := [part.name for part in manifest.parts if part.inlay_colour == part.colour]:
        yield Message("notice.hidden_lettering", parts=hidden)
    if not manifest.is_plated_as_pictured and (settings.colour or (settings.filaments or 1) > 1):
        count = _count(manifest.parts)
        yield Message("notice.merged_colours", count=count, more=assignment("filaments", count))
