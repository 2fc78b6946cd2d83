"""What the terminal, the guide and the studio all say of the plates: filaments, grams, and what to see to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from stammtisch.base.messages import Message, Words
from stammtisch.base.terms import Change, PartName
from stammtisch.export.part_lists import parts_on
from stammtisch.kit.colour_names import said_colour
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.plates import Plate
from stammtisch.printing.areas import Area

# A weight below this is given to a tenth of a gram.
_LIGHT = 10


def plate_line(number: int, plate: Plate, manifest: Manifest) -> Message:
    parts, filaments = parts_on(plate, manifest), filaments_on(plate, manifest)
    return Message("plates.line", number=number, parts=parts, filaments=filaments)


def filaments_on(plate: Plate, manifest: Manifest) -> list[Message]:
    """In the order of their extruders."""
    filaments = _filaments([plate], manifest)
    if all(len(each.colours) == 1 for each in manifest.plates):
        return filaments
    return [
        Message("plates.on_extruder", filament=each, number=number)
        for number, each in zip(plate.filaments, filaments, strict=True)
    ]


def plate_notes(plate: Plate, manifest: Manifest) -> list[Message]:
    """Its filaments, and what to see to."""
    filaments = Message("plates.filaments", filaments=filaments_on(plate, manifest))
    return [filaments, *plate_advice(plate, manifest), *cautions_of(plate)]


def closing_lines(manifest: Manifest, is_shared: bool = False) -> Iterator[Message]:
    """What holds for all plates."""
    yield from colour_lines(manifest, is_shared)
    if any(part.balanced for part in manifest.parts):
        yield Message("plates.solid_dice")


def colour_lines(manifest: Manifest, is_shared: bool) -> Iterator[Message]:
    """Totals are left out where the plates' own figures say as much."""
    filaments = _filaments(manifest.plates, manifest)
    if len(filaments) > 1 and len(manifest.plates) > 1:
        yield Message("plates.totals", filaments=filaments)
    if not manifest.is_plated_as_pictured:
        key = "plates.by_colour_from_stl" if is_shared else "plates.by_colour"
        yield Message(key, change=Change("plates", "by-colour"))


def _filaments(plates: Iterable[Plate], manifest: Manifest) -> list[Message]:
    grams: dict[str, float] = defaultdict(float)
    for plate in plates:
        grams |= {colour: grams[colour] for colour in plate.filaments.values()}
        for spot in plate.spots:
            part = manifest.part(spot.part)
            for colour, weight in zip(plate.colours_of(spot), (part.grams, part.inlay_grams), strict=False):
                grams[colour] += weight or 0
    return [
        Message("plates.filament", grams=_rounded(weight), colour=_said(colour, manifest))
        for colour, weight in grams.items()
    ]


def _rounded(grams: float) -> float:
    return max(0.1, round(grams, 1 if grams < _LIGHT else 0))


def _said(colour: str, manifest: Manifest) -> Words:
    """A kit that is not printed as pictured takes whatever is on the spool."""
    if manifest.is_plated_as_pictured:
        return said_colour(colour)
    return Message("plates.one_colour" if colour == manifest.parts[0].colour else "plates.second_colour")


def plate_advice(plate: Plate, manifest: Manifest) -> Iterator[Message]:
    if plate.tower:
        # A slicer shows places as the printer counts them.
        x, y = manifest.printer.zero
        yield Message("plates.tower", **Area(*plate.tower).shifted(-x, -y)._asdict())
    if height := plate.filament_change:
        key = "plates.change_face_down" if lies_face_down(plate, manifest) else "plates.change_face_up"
        yield Message(key, height=height)


def lies_face_down(plate: Plate, manifest: Manifest) -> bool:
    """Whether its filament change is for lettering that lies on the bed."""
    return bool(plate.filament_change and plate.filament_change <= manifest.process.letter_depth)


def cautions_of(plate: Plate) -> list[Message]:
    return [Message(f"plates.cautions.{caution}") for caution in plate.cautions]


def caution_notices(manifest: Manifest) -> Iterator[Message]:
    """A plate's first part is the one that needs the room."""
    for number, plate in enumerate(manifest.plates, start=1):
        if plate.cautions:
            yield Message(
                "plates.caution", number=number, part=PartName(plate.spots[0].part), advice=cautions_of(plate)
            )
