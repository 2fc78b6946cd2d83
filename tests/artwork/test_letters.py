"""Outlines from fonts, sunk into each kind of face."""

import math
from itertools import cycle, pairwise

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from stammtisch.artwork.faces import FlatFace, RingFace, WallFace
from stammtisch.artwork.font import Font, shipped_font
from stammtisch.artwork.inscription import Inscription, Lettering
from stammtisch.artwork.layout import Patch
from stammtisch.cad.cup_sizes import RoundWall
from stammtisch.cad.inscribing import inscribed, wrapped_face
from stammtisch.cad.meshing import mesh_of
from stammtisch.cad.shapes import prism, revolved
from stammtisch.cad.workpiece import sunk
from stammtisch.measuring.meshes import is_solid, make_mesh
from stammtisch.printing.process import Process
from support import letters

ROOM = {"length": 70, "breadth": 12, "tallest": 7}
FACES = {
    "flat": FlatFace(centre=(0, 0, 40), **ROOM),
    "underside": FlatFace(centre=(0, 0, 0), underside=True, **ROOM),
    "ring": RingFace(centre=(0, 0, 40), inner_radius=20, **ROOM),
    "wall": WallFace(centre=(0, -40, 20), **ROOM),
    "wrapped": wrapped_face(RoundWall(4, 36, mouth_radius=32, mouth=40, taper=0.05), Process()),
}
# The distance of the handles at which four cubic curves come closest to a circle, in radii.
HANDLE = 0.5523
LETTERS_AT_ONCE = 5


def block():
    return prism([(-40, -40), (40, -40), (40, 40), (-40, 40)], "xy", 0, 40)


def lettered(kind, text):
    blank = revolved([(0, 0), (32.4, 0), (34.4, 40), (0, 40)]) if kind == "wrapped" else block()
    return inscribed(blank, Inscription(FACES[kind], Process(), text))


def letters_of_every_shape():
    """A letter is left out if earlier ones have all of its contours, as most with an accent do."""
    seen = set()
    for char in filter(str.strip, letters()):
        contours = (np.concatenate(each) for each in shipped_font().glyph(char).outline.contours)
        shapes = {(points - points[0]).round(4).tobytes() for points in contours}
        if not shapes <= seen:
            yield char
        seen |= shapes


@pytest.mark.long
@pytest.mark.parametrize(
    "kind",
    # They share nothing and run last, so any worker that is free may take one.
    [pytest.param(kind, marks=pytest.mark.xdist_group(kind)) for kind in ("flat", "wall", "wrapped")],
)
def test_every_letter_of_the_font_engraves(kind):
    """Each goes onto one kind of face, and those of Western Europe onto all."""
    turns = cycle(["flat", "wall"] * 3 + ["wrapped"])  # A wrapped letter takes three times as long.
    chosen = [char for char in letters_of_every_shape() if next(turns) == kind or char <= "ÿ"]
    assert len(chosen) > 200
    broken = []
    for start in range(0, len(chosen), LETTERS_AT_ONCE):
        text = " ".join(chosen[start : start + LETTERS_AT_ONCE])
        workpiece = lettered(kind, text)
        inlays = [make_mesh(*mesh_of(each)) for each in workpiece.relief.solids]
        is_filled = all(is_solid(each) and each.volume > 0 for each in inlays)
        if not (
            workpiece.solid.isValid()
            and is_solid(make_mesh(*mesh_of(workpiece.solid)))
            and inlays
            and is_filled
        ):
            broken.append(text)
    assert broken == []


@pytest.mark.parametrize(
    ("kind", "outwards", "upwards"),
    [
        ("flat", (0, 0, 1), (0, 1, 0)),
        ("underside", (0, 0, -1), (0, -1, 0)),
        ("ring", (0, 0, 1), (0, 1, 0)),
        ("wall", (0, -1, 0), (0, 0, 1)),
        ("wrapped", (0, -1, 0), (0, 0, 1)),
    ],
)
def test_a_letter_reads_rightly_from_outside(kind, outwards, upwards):
    (letter,) = lettered(kind, "L").relief.solids
    offset = (letter.Center() - letter.BoundingBox().center).toTuple()
    assert np.dot(offset, np.cross(upwards, outwards)) < -0.3, "its stem is on the left"
    assert np.dot(offset, upwards) < -0.3, "and its foot below"
    assert block().intersect(letter).Volume() == pytest.approx(letter.Volume())


def circle(pen, radius, way):
    corners = [radius * 1j ** (way * quarter) for quarter in range(5)]
    pen.moveTo((radius, 0))
    for start, end in pairwise(corners):
        points = (start * (1 + way * HANDLE * 1j), end * (1 - way * HANDLE * 1j), end)
        pen.curveTo(*((point.real, point.imag) for point in points))
    pen.closePath()


def test_a_font_of_cubic_curves_gives_a_true_solid(tmp_path):
    pen = T2CharStringPen(2000, None)
    circle(pen, 1000, 1)
    circle(pen, 600, -1)
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "H"])
    builder.setupCharacterMap({ord("H"): "H"})
    builder.setupCFF("Rings", {}, dict.fromkeys([".notdef", "H"], pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "H"], (2000, -1000)))
    builder.setupHorizontalHeader()
    builder.save(tmp_path / "rings.otf")

    glyph = Font((tmp_path / "rings.otf").read_bytes()).glyph("H")
    assert {len(segment) for contour in glyph.outline.contours for segment in contour} == {4}
    ring = Patch((glyph.outline.scaled(10, 10),), np.eye(4))
    engraved = sunk(Lettering(FACES["flat"], (ring,)), Process()).cut_from(block())
    assert engraved.isValid()
    assert 80 * 80 * 40 - make_mesh(*mesh_of(engraved)).volume == pytest.approx(
        math.pi * (100 - 36) * 0.6, rel=0.005
    )
