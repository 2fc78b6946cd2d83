"""The guide's page on the plates: what lies on each, in which filaments, and what to set in the slicer."""

from collections import Counter
from collections.abc import Iterator

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from stammtisch.base.messages import Phrasebook
from stammtisch.formats.export import Edition
from stammtisch.formats.guide import style
from stammtisch.formats.guide.style import CELL, HEADING, STRONG, grid, text
from stammtisch.formats.part_lists import part_title
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import Plate, Spot
from stammtisch.plates.descriptions import colour_notes, counted, plate_notes
from stammtisch.printing.beds import Area

_MAP_SIDE = 46 * mm
_MAP_GAP = 5 * mm


def plates_page(
    manifest: Manifest, guide: Guide, edition: Edition, phrases: Phrasebook, width: float
) -> list[Flowable]:
    rows = [
        [_BedMap(plate, manifest), _plate_description(number, plate, manifest, guide, phrases)]
        for number, plate in enumerate(manifest.plates, start=1)
    ]
    map_width = _MAP_SIDE + _MAP_GAP
    introduction = "shared.plates" if edition.is_shared else "plates.folders"
    return [
        text(phrases("plates.heading"), style.TITLE),
        text(phrases(introduction, bed=manifest.printer.bed_description)),
        grid(rows, [map_width, width - map_width]),
        *(text(line.translate(phrases.language)) for line in colour_notes(manifest, edition.is_shared)),
        *_colour_advice(manifest, phrases),
    ]


def _plate_description(
    number: int, plate: Plate, manifest: Manifest, guide: Guide, phrases: Phrasebook
) -> list[Flowable]:
    counts = Counter(part_title(manifest.part(spot.part), guide, phrases) for spot in plate.spots)
    parts = [counted(title, count) for title, count in counts.items()]
    return [
        text(phrases("plates.plate", number=number, parts=parts), STRONG),
        *(text(line.translate(phrases.language), CELL) for line in plate_notes(plate, manifest)),
    ]


def _colour_advice(manifest: Manifest, phrases: Phrasebook) -> Iterator[Flowable]:
    if any(len(plate.filaments) > 1 for plate in manifest.plates):
        yield text(phrases("plates.filaments_heading"), HEADING)
        yield text(phrases("plates.filaments"))
    if any(plate.filament_changes for plate in manifest.plates):
        yield text(phrases("plates.change_heading"), HEADING)
        yield text(phrases("plates.change"))


class _BedMap(Flowable):  # type: ignore[misc]
    """A drawing of a plate from above, with the printer's front at the bottom."""

    def __init__(self, plate: Plate, manifest: Manifest) -> None:
        super().__init__()
        self._plate, self._manifest = plate, manifest
        bed = manifest.printer.area
        self._scale = _MAP_SIDE / max(bed.width, bed.depth)
        self.width, self.height = bed.width * self._scale, bed.depth * self._scale

    def draw(self) -> None:
        canvas, printer = self.canv, self._manifest.printer
        canvas.setLineWidth(0.4)
        canvas.setStrokeColor(style.RULE)
        canvas.setFillColor(style.TINT)
        self._draw_area(printer.area, printer.is_round)
        canvas.setFillColor(style.RULE)
        for corners in (*printer.excluded, *printer.start_lines):
            self._draw_area(Area.between(corners))
        canvas.setStrokeColor(style.TEXT)
        for spot in self._plate.spots:
            self._draw_part(spot)
        if self._plate.tower:
            canvas.setDash(2, 1.5)
            self._draw_area(Area(*self._plate.tower), fill=False)

    def _draw_part(self, spot: Spot) -> None:
        footprint = self._manifest.part(spot.part).footprint
        as_it_lies = footprint.turned if spot.turned else footprint
        self.canv.setFillColor(HexColor(self._plate.colours_of(spot)[0]))
        self._draw_area(as_it_lies.at(spot.x, spot.y), is_round=bool(footprint.radius))

    def _draw_area(self, area: Area, is_round: bool = False, fill: bool = True) -> None:
        left, front, right, back = (each * self._scale for each in area)
        if is_round:
            self.canv.ellipse(left, front, right, back, fill=fill)
        else:
            self.canv.rect(left, front, right - left, back - front, fill=fill)
