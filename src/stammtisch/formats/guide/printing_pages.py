"""The pages on printing and assembly. Every figure on them is read from the kit."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from stammtisch.base import frames
from stammtisch.base.messages import Phrasebook
from stammtisch.base.sizes import Point
from stammtisch.drawing.line_drawing import Camera, render
from stammtisch.drawing.stage import Stage
from stammtisch.formats.export import Edition, Export
from stammtisch.formats.guide import style
from stammtisch.formats.guide.fit_advice import bead_illustration, fit_remedies
from stammtisch.formats.guide.paging import Section
from stammtisch.formats.guide.style import CELL, HEADING, SMALL, STRONG, Picture, grid, pixels, text
from stammtisch.formats.part_lists import part_rows, shopping_list, slicer_advice
from stammtisch.joints.seam.pictures import joining_picture, seam_close_up
from stammtisch.kit.guide import AssemblyStep, Guide
from stammtisch.kit.manifest import PartEntry
from stammtisch.plates.descriptions import kit_totals

_THUMBNAIL = (30 * mm, 16 * mm)
_COVER_HEIGHT = 52 * mm
_COVER_SHARE = 0.7
_MOST_IN_A_THUMBNAIL = 3
_STEP_PICTURE = (66 * mm, 40 * mm)
_JOINING_PICTURE = (104 * mm, 90 * mm)
_SEAM_PICTURE = (113 * mm, 60 * mm)
_SERIES_GAP = 3.0
_FROM_ABOVE = Camera(azimuth=12, elevation=78)
_FROM_BELOW = Camera(azimuth=12, elevation=-60)


def printing_page(export: Export, edition: Edition, phrases: Phrasebook, width: float) -> list[Flowable]:
    """Lay out the first page: a photo, the parts to print, the slicer settings and what to buy."""
    stage, manifest, guide = export.stage, export.manifest, export.guide
    page = [
        *style.title(guide.title, export.settings.title),
        Picture(stage.portrait(pixels(width * _COVER_SHARE, _COVER_HEIGHT))),
        text(phrases("print.heading"), HEADING),
        _parts_table(stage, guide, phrases, width),
        text(phrases("print.total", grams=round(manifest.grams), material=manifest.process.material_name)),
        text(" ".join(line.translate(phrases.language) for line in kit_totals(manifest))),
    ]
    if manifest.spares:
        page.append(text(phrases("lids.see_next_page")))
    if edition.is_shared and any(part.inlay for part in manifest.parts):
        page.append(text(phrases("shared.inlays")))
    page += [text(phrases("slicer.heading"), HEADING), *map(text, slicer_advice(manifest, phrases))]
    if shopping := [line.translate(phrases.language) for line in shopping_list(manifest, export.plan.dice)]:
        page += [text(phrases("buy.heading"), HEADING), *map(text, shopping)]
    return page


def assembly_sections(
    stage: Stage, guide: Guide, edition: Edition, phrases: Phrasebook, width: float
) -> list[Section]:
    """Lay out the joining of a board's pieces, the other steps of assembly, and the advice on fit."""
    numbered, tinted = list(enumerate(guide.steps, start=1)), stage.tinted
    joining = _step_rows(stage, [each for each in numbered if each[1].joining], _JOINING_PICTURE, width)
    steps = _step_rows(tinted, [each for each in numbered if not each[1].joining], _STEP_PICTURE, width)
    if joining:
        close_up = Picture(seam_close_up(stage, pixels(*_SEAM_PICTURE)))
        widths = [_SEAM_PICTURE[0], width - _SEAM_PICTURE[0]]
        joining[0][:0] = (
            text(phrases("joining"), style.TITLE),
            grid([[close_up, text(phrases("seam"))]], widths),
        )
    if steps:
        note = [] if tinted is stage else [text(phrases("tinted"), SMALL)]
        steps[0][:0] = text(guide.steps_heading or phrases("assembly"), style.TITLE), *note
    fits = [
        *fit_remedies(stage.manifest, edition, phrases, width),
        *bead_illustration(stage, edition, phrases, width),
    ]
    return [joining, steps, [fits] if fits else []]


def _step_rows(
    stage: Stage, steps: Sequence[tuple[int, AssemblyStep]], picture: Point, width: float
) -> Section:
    rows = [
        [text(str(number), style.TITLE), _step_picture(stage, step, pixels(*picture)), text(step.text)]
        for number, step in steps
    ]
    widths = [9 * mm, picture[0] + 4 * mm]
    return [[grid([row], [*widths, width - sum(widths)], spaceAfter=0)] for row in rows]


def _step_picture(stage: Stage, step: AssemblyStep, size: tuple[int, int]) -> Flowable:
    if step.joining:
        return Picture(joining_picture(stage, step.joining, size))
    camera = _FROM_ABOVE if step.from_above else _FROM_BELOW if step.from_below else None
    return Picture(stage.picture(size, step.pose, step.shown, camera))


def _parts_table(stage: Stage, guide: Guide, phrases: Phrasebook, width: float) -> Flowable:
    rows = [["", *(text(heading, STRONG) for heading in phrases.each("print.columns"))]]
    for row in part_rows(stage.manifest, guide, phrases):
        first, last = row.parts[0], row.parts[-1]
        files = first.stl if first is last else phrases("print.series", first=first.stl, last=last.name)
        figures = (text(figure, CELL) for figure in (row.quantity, row.size, row.grams))
        rows.append([_thumbnail(stage, row.parts), [text(row.title, STRONG), text(files, SMALL)], *figures])
    widths = [_THUMBNAIL[0] + 4 * mm, 0, 20 * mm, 42 * mm, 24 * mm]
    widths[1] = width - sum(widths)
    padding = ("TOPPADDING", (0, 1), (-1, -1), 1), ("BOTTOMPADDING", (0, 1), (-1, -1), 1)
    return grid(rows, widths, *padding, repeatRows=1)


def _thumbnail(stage: Stage, parts: Sequence[PartEntry]) -> Flowable:
    """Draw a part as it lies on the bed, or the first three of a series."""
    bodies, left = [], 0.0
    for part in parts[:_MOST_IN_A_THUMBNAIL]:
        bodies += stage.part(part.name, frames.move(left - part.bounds[0][0], -part.middle[1]))
        left += part.size[0] + _SERIES_GAP
    return Picture(render(bodies, pixels(*_THUMBNAIL), _FROM_ABOVE if len(parts) > 1 else None))
