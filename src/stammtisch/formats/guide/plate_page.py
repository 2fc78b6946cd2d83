"""The guide's section on the plates: what lies on each, in which filaments, and what to set in the slicer."""

from collections import Counter
from collections.abc import Iterator

from reportlab.lib.units import mm

from stammtisch.base.messages import Phrasebook
from stammtisch.formats.export import Edition
from stammtisch.formats.guide import style
from stammtisch.formats.guide.bed_map import MAP_SIDE, BedMap
from stammtisch.formats.guide.paging import Block, Section
from stammtisch.formats.guide.style import CELL, HEADING, STRONG, grid, text
from stammtisch.formats.part_lists import part_title
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.plates.descriptions import counted, plate_notes

_MAP_GAP = 5 * mm


def plate_sections(
    manifest: Manifest, guide: Guide, edition: Edition, phrases: Phrasebook, width: float
) -> list[Section]:
    widths = [MAP_SIDE + _MAP_GAP, width - MAP_SIDE - _MAP_GAP]
    titles = {part.name: part_title(part, guide, phrases) for part in manifest.parts}
    blocks = []
    for number, plate in enumerate(manifest.plates, start=1):
        bed_map = BedMap(plate, manifest, titles)
        counts = Counter(titles[spot.part] for spot in plate.spots)
        parts = [counted(_with_its_key(title, bed_map, phrases), count) for title, count in counts.items()]
        description = [
            text(phrases("plates.plate", number=number, parts=parts), STRONG),
            *(text(line.translate(phrases.language), CELL) for line in plate_notes(plate, manifest)),
        ]
        blocks.append([grid([[bed_map, description]], widths, spaceAfter=0)])
    introduction = "shared.plates" if edition.is_shared else "plates.folders"
    blocks[0][:0] = (
        text(phrases("plates.heading"), style.TITLE),
        text(phrases(introduction, bed=manifest.printer.bed_description)),
    )
    return [[*blocks, *_colour_advice(manifest, phrases)]]


def _with_its_key(title: str, bed_map: BedMap, phrases: Phrasebook) -> str:
    return phrases("plates.keyed", name=title, letter=bed_map.keys[title]) if title in bed_map.keys else title


def _colour_advice(manifest: Manifest, phrases: Phrasebook) -> Iterator[Block]:
    if any(len(plate.filaments) > 1 for plate in manifest.plates):
        yield [text(phrases("plates.filaments_heading"), HEADING), text(phrases("plates.filaments"))]
    if any(plate.filament_changes for plate in manifest.plates):
        yield [text(phrases("plates.change_heading"), HEADING), text(phrases("plates.change"))]
