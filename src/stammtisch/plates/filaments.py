"""Choose the filament of each part, and the filament changes that colour its lettering with one spool."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from stammtisch.base.message_arguments import Change, PartName
from stammtisch.base.messages import Message
from stammtisch.kit.colours import COLOURS, Palette, Role
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Plan
from stammtisch.kit.records import FilamentChange, Plate, Zone
from stammtisch.printing.process import Process
from stammtisch.printing.rules import SLICING_TOLERANCE
from stammtisch.settings.common import GameSettings
from stammtisch.settings.values import palette_of

# The colours of each copy, by its id: that of its body, followed by that of its inlay if it has one.
Filaments = Mapping[str, tuple[str, ...]]
# The heights between which a part prints in the lettering's colour.
Band = tuple[float, float]

# A thinner cover would let the filament behind it show through.
_COVERING_LAYERS = 2
_COVERING_THICKNESS = 0.4


def palette_for(settings: GameSettings, plan: Plan) -> Palette:
    """Return a kit's palette. With no colour named it has one, unless the plates can keep the roles apart."""
    palette = palette_of(settings.colour, plan.parts[0].role)
    holds_all = _count_role_colours(settings, plan) <= settings.filament_count
    return replace(palette, by_role=(holds_all or settings.plate_rule == "by-colour") and not settings.colour)


def _count_role_colours(settings: GameSettings, plan: Plan) -> int:
    return len({COLOURS[part.role] for part in plan.parts}) + settings.inlay


def printed_colours(settings: GameSettings, plan: Plan, inlaid_parts: Container[str]) -> Filaments:
    """Return each copy's colours. Too many for the printer merge, unless they are plated by colour."""
    wanted = _wanted_colours(settings, plan, inlaid_parts)
    if not _must_merge(wanted, settings):
        return wanted
    palette = palette_for(settings, plan)
    main = palette.of(palette.main)
    merged = main, palette.lettering_on(main, [main])
    return {name: merged[: len(colours)] for name, colours in wanted.items()}


def _wanted_colours(settings: GameSettings, plan: Plan, inlaid_parts: Container[str]) -> Filaments:
    palette = palette_for(settings, plan)
    roles = {part.name: part.role for part in plan.parts}
    copies = plan.layout.assembly
    bodies = {copy.id: palette.of(roles[copy.part], plan.owners.get(copy.id, 1)) for copy in copies}
    inlaid = {copy.id: bodies[copy.id] for copy in copies if copy.part in inlaid_parts}
    return {
        name: (body, palette.lettering_on(body, inlaid.values())) if name in inlaid else (body,)
        for name, body in bodies.items()
    }


def _must_merge(wanted: Filaments, settings: GameSettings) -> bool:
    return settings.plate_rule == "fewest" and _count_colours(wanted) > settings.filament_count


def _count_colours(filaments: Filaments) -> int:
    return len({colour for colours in filaments.values() for colour in colours})


def with_fixed_extruders(plates: Sequence[Plate], capacity: int) -> tuple[Plate, ...]:
    """Renumber the extruders so that a filament stays loaded until a full printer needs its place."""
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
    """Return the colour whose next use on these plates is furthest away."""

    def next_use(colour: str) -> int:
        return next((index for index, plate in enumerate(plates) if colour in plate.colours), len(plates))

    return max(colours, key=next_use)


def colour_notices(settings: GameSettings, plan: Plan, manifest: Manifest) -> Iterator[Message]:
    roles = dict.fromkeys(part.role for part in manifest.parts)
    if lacking := [role for role in settings.colour if role not in (*roles, Role.LETTERING)]:
        way = Change("colour", {role: each for role, each in settings.colour.items() if role not in lacking})
        yield Message("notice.no_such_role", lacking=list(map(PartName, lacking)), roles=list(roles), way=way)
    wanted = _wanted_colours(settings, plan, {part.name for part in manifest.parts if part.inlay})
    if _must_merge(wanted, settings):
        count = _count_colours(wanted)
        ways = [Change("plates", "by-colour"), Change("filaments", count)]
        yield Message("notice.merged_colours", count=count, ways=ways)
    elif (settings.filaments or 1) > 1 and not (settings.colour or palette_for(settings, plan).by_role):
        ways = [Change("plates", "by-colour"), Change("filaments", _count_role_colours(settings, plan))]
        yield Message("notice.unused_filaments", count=settings.filaments, ways=ways)


def lettering_band(zones: Iterable[Zone], process: Process) -> Band | None:
    """Return the layers that show in a part's letters, or None unless all letters lie level at one height."""
    bands = {_zone_band(zone, process) for zone in zones if zone.is_lettering}
    return bands.pop() if len(bands) == 1 else None


def _zone_band(zone: Zone, process: Process) -> Band | None:
    if not zone.is_level:
        return None
    facing, middle = zone.matrix[2, 2:].tolist()
    depth, layer = zone.depth, process.layer_height
    floor = middle - facing * depth / 2
    behind = max(_COVERING_THICKNESS, _COVERING_LAYERS * layer)
    # Another first layer would shift all others, so the band reaches one layer into letters that have three.
    inside = min(layer, depth - _COVERING_LAYERS * layer)
    low, high = sorted((floor - facing * behind, floor + facing * inside))
    return process.printed_height(low - SLICING_TOLERANCE), process.printed_height(high + SLICING_TOLERANCE)


def needed_band(part: PartEntry, body: str, lettering: str | None) -> Band | None:
    """Return a part's band, if it needs a filament change to get its lettering's colour."""
    return None if part.inlay or lettering in (None, body) else part.colour_change


def with_filament_changes(
    plates: Sequence[Plate], parts: Sequence[PartEntry], lettering: str | None, process: Process
) -> tuple[Plate, ...]:
    """Add to the plates the filament changes to the lettering's colour and back.

    A change recolours its whole plate, so it must suit every part there, and like parts on other plates.
    """
    if lettering is None:
        return tuple(plates)
    by_name = {part.name: part for part in parts}
    loads = [[by_name[spot.part] for spot in plate.spots] for plate in plates]
    bands = [_common_band(plate, load, lettering) for plate, load in zip(plates, loads, strict=True)]
    # Repeat, because a plate that loses its changes can make another plate lose them too.
    for _ in plates:
        plain = {
            part.kind
            for plate, load, band in zip(plates, loads, bands, strict=True)
            for spot, part in zip(plate.spots, load, strict=True)
            if not band and plate.colours_of(spot)[0] != lettering
        }
        bands = [
            None if any(part.kind in plain for part in load) else band
            for load, band in zip(loads, bands, strict=True)
        ]
    return tuple(
        plate.changed(filament_changes=_band_changes(band, plate, load, lettering, process))
        if band
        else plate
        for plate, load, band in zip(plates, loads, bands, strict=True)
    )


def _common_band(plate: Plate, parts: Sequence[PartEntry], lettering: str) -> Band | None:
    """Return the band that all parts of a one-colour plate need, if they agree."""
    body, *others = plate.filaments.values()
    bands = {needed_band(part, body, lettering) for part in parts}
    return bands.pop() if len(bands) == 1 and not others else None


def _band_changes(
    band: Band, plate: Plate, parts: Sequence[PartEntry], lettering: str, process: Process
) -> list[FilamentChange]:
    """Return the filament changes at both ends of a band, except any above the plate's top."""
    (body,) = plate.filaments.values()
    top = process.printed_height(max(part.size[2] for part in parts) + SLICING_TOLERANCE)
    changes = zip(band, (lettering, body), strict=True)
    return [FilamentChange(height=height, colour=colour) for height, colour in changes if height < top]
