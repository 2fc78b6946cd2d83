"""The guide's page on spare lids: which to print first, and how to tell them apart."""

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from stammtisch.base import frames
from stammtisch.base.messages import Phrasebook
from stammtisch.drawing.line_drawing import Camera, render
from stammtisch.drawing.stage import Stage
from stammtisch.formats.export import Edition
from stammtisch.formats.guide.style import CELL, HEADING, SMALL, STRONG, TITLE, Picture, grid, pixels, text
from stammtisch.joints.screw.lid_advice import (
    lid_advice,
    lid_table,
    table_notes,
)

_PICTURE = (70 * mm, 52 * mm)
_PICTURE_GAP = 5 * mm
_COLUMN_SHARES = (0.14, 0.32, 0.2, 0.34)
_ONTO_THE_NUMBER = Camera(azimuth=0, elevation=84)
_ONTO_THE_NUTS = Camera(azimuth=0, elevation=58)
_NUT_GAP = 4.0


def lids_page(stage: Stage, edition: Edition, phrases: Phrasebook, width: float) -> list[Flowable]:
    manifest = stage.manifest
    if not manifest.spares:
        return []
    headings, *lids = lid_table(manifest, phrases)
    rows = [[text(each, STRONG) for each in headings]]
    rows += [[text(number, STRONG), *(text(each, CELL) for each in cells)] for number, *cells in lids]
    widths = [_PICTURE[0] + _PICTURE_GAP, width - _PICTURE[0] - _PICTURE_GAP]
    page = [
        text(phrases("lids.heading"), TITLE),
        *map(text, lid_advice(manifest, phrases)),
        grid(rows, [share * width for share in _COLUMN_SHARES]),
        text(table_notes(manifest, phrases), SMALL),
        text(phrases("lids.telling_heading"), HEADING),
        grid([[_spare_picture(stage), text(phrases("lids.telling"))]], widths),
    ]
    if test := edition.thread_test:
        steps = phrases.each("lids.test", grams=test.manifest.grams)
        page += [
            text(phrases("lids.test_heading"), HEADING),
            grid([[_thread_test_picture(test), [text(step) for step in steps]]], widths),
        ]
    return page


def _spare_picture(stage: Stage) -> Flowable:
    """Draw the loosest spare lid with its number, which is its last lettering, facing up."""
    spare = stage.manifest.part(stage.manifest.spares[-1].part)
    bodies = stage.part(spare.name, frames.inverse(spare.lettering[-1].matrix))
    return Picture(render(bodies, pixels(*_PICTURE), _ONTO_THE_NUMBER))


def _thread_test_picture(test: Stage) -> Flowable:
    post, *nuts = test.manifest.parts
    pitch = max(nut.size[1] for nut in nuts) + _NUT_GAP
    bodies = test.part(post.name, frames.move(-pitch - _NUT_GAP, -pitch * (len(nuts) - 1) / 2))
    for row, nut in enumerate(nuts):
        bodies += test.part(nut.name, frames.move(y=-row * pitch))
    return Picture(render(bodies, pixels(*_PICTURE), _ONTO_THE_NUTS))
