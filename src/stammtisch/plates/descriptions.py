"""Describe plates for the terminal, the guide and the studio: parts, filaments, times and cautions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from stammtisch.base.message_arguments import PartName
from stammtisch.base.messages import Message, Translatable
from stammtisch.kit.colours import colour_name
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import Plate
from stammtisch.plates.durations import duration, print_time
from stammtisch.printing.beds import Area

# A weight below this is given to a tenth of a gram.
_LIGHT = 10
_SHORTEST_RANGE = 3


def plate_line(number: int, plate: Plate, manifest: Manifest) -> Message:
    parts, filaments = _parts_on(plate, manifest), _filaments_on(plate, manifest)
    return Message("plates.line", number=number, parts=parts, filaments=filaments, time=print_time([plate]))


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
    """Return a plate's filaments and time, its advice and its cautions."""
    filaments = Message(
        "plates.filaments", filaments=_filaments_on(plate, manifest), time=print_time([plate])
    )
    return [filaments, *plate_advice(plate, manifest), *_caution_messages(plate)]


def kit_totals(manifest: Manifest) -> Iterator[Message]:
    """Yield a kit's print time, its grams by filament if they add anything, and its cost if that is known."""
    yield total_time(manifest.plates)
    filaments = _filament_weights(manifest.plates, manifest)
    if len(filaments) > 1 and len(manifest.plates) > 1:
        yield Message("plates.totals", filaments=filaments)
    if manifest.cost is not None:
        yield Message("plates.cost", cost=manifest.cost)


def batch_totals(manifests: Sequence[Manifest]) -> Iterator[Message]:
    """Yield the print time of several kits, the grams of each filament, and what is known of the cost."""
    yield total_time([plate for each in manifests for plate in each.plates])
    grams: dict[tuple[str, Translatable], float] = defaultdict(float)
    for each in manifests:
        for colour, weight in _grams_by_colour(each.plates, each).items():
            grams[each.process.material_name, _colour_label(colour, each)] += weight
    filaments = [
        Message("plates.of_material", grams=_round_grams(weight), material=material, colour=colour)
        for (material, colour), weight in grams.items()
    ]
    yield Message("plates.totals", filaments=filaments)
    if costs := [each.cost for each in manifests if each.cost is not None]:
        key = "plates.cost" if len(costs) == len(manifests) else "plates.cost_in_part"
        yield Message(key, cost=sum(costs), count=len(costs), kits=len(manifests))


def total_time(plates: Sequence[Plate]) -> Message:
    return Message("time.total", time=print_time(plates, "time.fast_to_slow"))


def _filament_weights(plates: Iterable[Plate], manifest: Manifest) -> list[Message]:
    return [
        Message("plates.filament", grams=_round_grams(weight), colour=_colour_label(colour, manifest))
        for colour, weight in _grams_by_colour(plates, manifest).items()
    ]


def _grams_by_colour(plates: Iterable[Plate], manifest: Manifest) -> dict[str, float]:
    grams: dict[str, float] = defaultdict(float)
    for plate in plates:
        for colour in plate.filaments.values():
            grams[colour] += plate.purged_grams.get(colour, 0)
        for spot in plate.spots:
            part = manifest.part(spot.part)
            for colour, weight in zip(plate.colours_of(spot), (part.grams, part.inlay_grams), strict=False):
                grams[colour] += weight or 0
            if plate.filament_changes:
                grams[plate.colours_of(spot)[0]] -= part.colour_change_grams or 0
                grams[plate.filament_changes[0].colour] += part.colour_change_grams or 0
    return grams


def _round_grams(grams: float) -> float:
    return max(0.1, round(grams, 1 if grams < _LIGHT else 0))


def _colour_label(colour: str, manifest: Manifest) -> Translatable:
    """Return a colour's name, or a neutral label if any spool will do."""
    if manifest.has_chosen_colours:
        return colour_name(colour)
    return Message("plates.one_colour" if colour == manifest.parts[0].colour else "plates.second_colour")


def plate_advice(plate: Plate, manifest: Manifest) -> Iterator[Message]:
    """Yield what a plate's swaps cost, where its prime tower goes, and where its filament changes."""
    if plate.swaps:
        purged = _round_grams(plate.total_purged_grams)
        key = "plates.swaps" if plate.swaps > 1 else "plates.one_swap"
        yield Message(key, count=plate.swaps, time=duration(plate.swap_minutes or 1), grams=purged)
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


def advice_on_all_plates(manifest: Manifest) -> Iterator[Message]:
    if any(plate.filament_changes for plate in manifest.plates):
        yield Message("plates.pauses")


def _caution_messages(plate: Plate) -> list[Message]:
    return [Message(f"plates.cautions.{caution}") for caution in plate.cautions]


def caution_notices(manifest: Manifest) -> Iterator[Message]:
    """Yield a notice for each kind of caution. It names each plate's first part, which needs the room."""
    for caution in dict.fromkeys(each for plate in manifest.plates for each in plate.cautions):
        plates = {number: each for number, each in enumerate(manifest.plates, 1) if caution in each.cautions}
        parts = list(dict.fromkeys(PartName(plate.spots[0].part) for plate in plates.values()))
        advice = Message(f"plates.cautions.{caution}")
        yield Message("plates.caution", plates=plates_numbered(list(plates)), parts=parts, advice=advice)


def plates_numbered(numbers: Sequence[int]) -> Message:
    first, last = numbers[0], numbers[-1]
    if len(numbers) == last - first + 1 >= _SHORTEST_RANGE:
        return Message("plates.several", numbers=[Message("listing.range", first=first, last=last)])
    return Message("plates.several" if numbers[1:] else "plates.one", numbers=numbers)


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
