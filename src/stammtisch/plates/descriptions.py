"""Describe plates for the terminal, the guide and the studio: their parts, filaments and cautions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from stammtisch.base.message_arguments import Change, PartName
from stammtisch.base.messages import Message, Translatable
from stammtisch.kit.colours import colour_name
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import Plate
from stammtisch.printing.beds import Area

# A weight below this is given to a tenth of a gram.
_LIGHT = 10
_SHORTEST_RANGE = 3


def plate_line(number: int, plate: Plate, manifest: Manifest) -> Message:
    parts, filaments = _parts_on(plate, manifest), _filaments_on(plate, manifest)
    return Message("plates.line", number=number, parts=parts, filaments=filaments)


def _filaments_on(plate: Plate, manifest: Manifest) -> list[Message]:
    """List a plate's filaments in extruder order, then any that is loaded at a filament change."""
    filaments = _filament_weights([plate], manifest)
    if all(len(each.colours) == 1 for each in manifest.plates):
        return filaments
    return [
        Message("plates.on_extruder", filament=each, number=number) if number else each
        for number, each in zip_longest(plate.filaments, filaments)
    ]


def plate_notes(plate: Plate, manifest: Manifest) -> list[Message]:
    """Return a plate's filaments, advice and cautions."""
    filaments = Message("plates.filaments", filaments=_filaments_on(plate, manifest))
    return [filaments, *plate_advice(plate, manifest), *_caution_messages(plate)]


def colour_notes(manifest: Manifest, is_shared: bool = False) -> Iterator[Message]:
    """Yield the totals by filament if they add anything, and a hint if colours were merged."""
    filaments = _filament_weights(manifest.plates, manifest)
    if len(filaments) > 1 and len(manifest.plates) > 1:
        yield Message("plates.totals", filaments=filaments)
    if not manifest.plates_match_pictures:
        key = "plates.by_colour_from_stl" if is_shared else "plates.by_colour"
        yield Message(key, change=Change("plates", "by-colour"))


def _filament_weights(plates: Iterable[Plate], manifest: Manifest) -> list[Message]:
    grams: dict[str, float] = defaultdict(float)
    for plate in plates:
        grams |= {colour: grams[colour] for colour in plate.filaments.values()}
        for spot in plate.spots:
            part = manifest.part(spot.part)
            for colour, weight in zip(plate.colours_of(spot), (part.grams, part.inlay_grams), strict=False):
                grams[colour] += weight or 0
            if plate.filament_changes:
                grams[plate.colours_of(spot)[0]] -= part.colour_change_grams or 0
                grams[plate.filament_changes[0].colour] += part.colour_change_grams or 0
    return [
        Message("plates.filament", grams=_round_grams(weight), colour=_colour_label(colour, manifest))
        for colour, weight in grams.items()
    ]


def _round_grams(grams: float) -> float:
    return max(0.1, round(grams, 1 if grams < _LIGHT else 0))


def _colour_label(colour: str, manifest: Manifest) -> Translatable:
    """Return a colour's name, or a neutral label if the kit is not printed in its pictured colours."""
    if manifest.plates_match_pictures:
        return colour_name(colour)
    return Message("plates.one_colour" if colour == manifest.parts[0].colour else "plates.second_colour")


def plate_advice(plate: Plate, manifest: Manifest) -> Iterator[Message]:
    """Yield where a plate's prime tower goes, and at which heights its filament changes."""
    if plate.tower:
        # A slicer shows positions in the printer's own coordinates.
        x, y = manifest.printer.zero
        yield Message("plates.tower", **Area(*plate.tower).shifted(-x, -y)._asdict())
    if plate.filament_changes:
        changes = [
            Message("plates.change", height=each.height, colour=_colour_label(each.colour, manifest))
            for each in plate.filament_changes
        ]
        yield Message("plates.changes", changes=changes)


def _caution_messages(plate: Plate) -> list[Message]:
    return [Message(f"plates.cautions.{caution}") for caution in plate.cautions]


def caution_notices(manifest: Manifest) -> Iterator[Message]:
    """Yield a notice for each plate with cautions. It names the first part, which needs the room."""
    for number, plate in enumerate(manifest.plates, start=1):
        if plate.cautions:
            part = PartName(plate.spots[0].part)
            yield Message("plates.caution", number=number, part=part, advice=_caution_messages(plate))


def counted(name: Translatable, count: int) -> Translatable:
    """Return a name, with its count if there are several."""
    return Message("listing.several", count=count, name=name) if count > 1 else name


def _parts_on(plate: Plate, manifest: Manifest) -> list[Translatable]:
    """List a plate's parts by file name. Consecutive single copies of a series become a range."""
    counts = Counter(spot.part for spot in plate.spots)
    entries: list[Translatable] = []
    for (_, count), run in groupby(manifest.parts, key=lambda part: (part.kind, counts[part.name])):
        files = [PartName(part.name) for part in run]
        if count == 1 and len(files) >= _SHORTEST_RANGE:
            entries.append(Message("listing.range", first=files[0], last=files[-1]))
        elif count:
            entries += [counted(name, count) for name in files]
    return entries
