"""Which part of a picture is ink, and how the result is measured against the picture."""

import re

import numpy as np
import pytest
from PIL import Image, ImageDraw

import stammtisch
from logos import F_POINTS, f_on, f_picture, file_of, likeness_to_an_f, saved, svg
from stammtisch.artwork.logo.motif import motif_of
from stammtisch.pipeline.request import request_for
from support import long_but

A4 = 'xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="0 0 210 297"'
SMALL_F = f'<polygon points="{F_POINTS}" transform="translate(20 20) scale(.6)" fill="{{}}"/>'
# On its grey ground, only the two bars are dark.
TWO_FIGURES = svg(
    '<rect width="100" height="100" fill="#888"/><rect x="55" y="20" width="30" height="30" fill="white"/>'
    '<path d="M10 10h10v80h-10zM30 10h10v80h-10z"/>'
)


def holes_in(region):
    return region.num_contour() - len(region.decompose())


def notices(tmp_path, drawing, **settings):
    request = request_for("five-dice", {"logo": file_of(tmp_path, drawing), "inlay": True, **settings})
    return " ".join(map(str, request.notices))


def refusal(tmp_path, drawing, game="five-dice", **settings):
    with pytest.raises(stammtisch.InputError) as caught:
        request_for(game, {"logo": file_of(tmp_path, drawing), **settings})
    return str(caught.value)


def test_dark_light_and_outlines_sink_what_they_say():
    drawing = f_on("white", "navy")
    dark, light, outlines = (motif_of(drawing, ink).region(1) for ink in ("dark", "light", "outlines"))
    assert likeness_to_an_f(dark) > 0.97
    assert likeness_to_an_f(max((light.hull() - light).decompose(), key=lambda each: each.area())) > 0.97
    assert (len(outlines.decompose()), holes_in(outlines)) == (1, 1)
    assert outlines.offset(-0.015).is_empty(), "it is a line"


def test_inverting_comes_after_the_reading():
    inverted = motif_of(f_on("navy", "white"), "light", is_inverted=True).region(1)
    assert max(map(likeness_to_an_f, (inverted.hull() - inverted).decompose())) > 0.95


@pytest.mark.parametrize("pen", ["black", "red"])
def test_a_seal_is_no_negative(pen):
    seal = svg(
        f'<circle cx="50" cy="50" r="45" fill="white" stroke="{pen}" stroke-width="3"/>{SMALL_F.format(pen)}'
    )
    letter, ring = sorted(motif_of(seal).region(93).decompose(), key=lambda each: each.hull().area())
    assert likeness_to_an_f(letter) > 0.95
    assert ring.area() == pytest.approx(2 * np.pi * 45 * 3, rel=0.1)


def test_white_on_a_black_plate_is_a_hole():
    holes = "".join(f'<circle cx="{x}" cy="30" r="4" fill="white"/>' for x in (20, 40, 60))
    plate = motif_of(svg(f'<rect x="10" y="10" width="60" height="40"/>{holes}', A4)).region(60)
    assert plate.area() == pytest.approx(60 * 40 - 3 * np.pi * 16, rel=0.01)


def test_white_that_shapes_a_black_drawing_is_kept():
    foam = svg('<rect x="30" y="50" width="40" height="45"/><circle cx="50" cy="30" r="28" fill="white"/>')
    assert np.ptp(motif_of(foam).hull, axis=0) == pytest.approx((56 / 93, 1), abs=0.02)


def test_an_enlarged_badge_keeps_its_outline_and_its_figure():
    badge = Image.new("RGBA", (100, 100))
    ImageDraw.Draw(badge).rounded_rectangle((5, 5, 95, 95), 15, "orange")
    badge.alpha_composite(f_picture("RGBA", (0, 0, 0, 0), "black", 280).reduce(4), (15, 15))
    ink = motif_of(saved(badge.resize((1000, 1000), Image.Resampling.BILINEAR), "PNG")).region(1)
    letter, outline = sorted(ink.decompose(), key=lambda each: each.hull().area())
    assert likeness_to_an_f(letter) > 0.9
    assert outline.area() < 0.15


def test_the_stripes_of_a_flag_can_be_told_apart():
    stripes = (
        f'<rect y="{y}" width="100" height="34" fill="{c}"/>'
        for y, c in ((0, "black"), (33, "red"), (66, "gold"))
    )
    ink = motif_of(svg("".join(stripes))).region(100)
    down_the_middle = np.array(ink.winding_number(np.array([(0.0, y) for y in (49.5, 33, 0, -33, -49.5)])))
    assert down_the_middle.tolist() == [1, 0, 1, 0, 1]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_painted_chequerboard_is_ground(kind):
    squares = np.add.outer(np.arange(600) // 12, np.arange(600) // 12) % 2
    grey = np.where(np.asarray(f_picture("1", 0, 1, 600)), 0, 255 - 50 * squares).astype(np.uint8)
    assert likeness_to_an_f(motif_of(saved(Image.fromarray(grey), kind)).region(1)) > 0.95


HAIRLINES = {
    "alone": "",
    "round a bold figure": SMALL_F.format("black"),
    "on white": '<rect width="500" height="500" x="-100" y="-100" fill="white"/>' + SMALL_F.format("black"),
}


@pytest.mark.parametrize("name", long_but(HAIRLINES, "round a bold figure"))
def test_a_hairline_on_a_large_page_is_widened_whole(tmp_path, name):
    ring = '<circle cx="50" cy="50" r="48" fill="none" stroke="red" stroke-width="0.0254"/>'
    logo = file_of(tmp_path, svg(f'<g transform="translate(40 60)">{HAIRLINES[name]}{ring}</g>', A4))
    request = request_for("five-dice", {"logo": logo, "inlay": True})
    (inscription,) = (part.inscription for part in request.plan.parts if part.name == "lid")
    printed = max(inscription.lettering.ink.region().decompose(), key=lambda each: each.hull().area())
    assert holes_in(printed) == 1
    assert printed.area() == pytest.approx(np.pi * inscription.layout.logo_size * 0.6, rel=0.1)
    assert "and 0 % dropped" in str(request.notices[0])


def test_the_dropped_share_is_that_of_the_pictures_edges(tmp_path):
    said = notices(tmp_path, TWO_FIGURES, logo_ink="dark")
    square, bars = 4 * 30 * (255 - 136), 2 * 180 * 136
    assert int(re.search(r"(\d+) % dropped", said)[1]) == pytest.approx(100 * square / (square + bars), abs=2)


def test_a_reading_that_loses_the_drawing_is_refused_with_those_that_keep_it(tmp_path):
    bars = "".join(f'<rect x="{x}" y="10" width="6" height="80" fill="white"/>' for x in (50, 65, 80))
    drawing = svg(f'<rect width="100" height="100" fill="#999"/><path d="M5 10h35v80H5z"/>{bars}')
    said = refusal(tmp_path, drawing, logo_ink="dark")
    assert "would not be recognised" in said
    assert re.findall(r'logo_ink = "(\w+)"', said) == ["auto", "outlines"]


def test_a_reading_with_no_ink_is_refused_with_the_others(tmp_path):
    said = refusal(tmp_path, f_on("none", "white"), logo_ink="dark")
    assert re.findall(r'logo_ink = "(\w+)"', said) == ["auto", "light", "outlines"]


def test_a_face_that_loses_the_drawing_is_refused_with_one_that_keeps_it(tmp_path):
    bars = svg("".join(f'<rect x="{4 * x}" width="2" height="100"/>' for x in range(25)))
    said = refusal(tmp_path, bars, "shut-the-box", lid=True, logo_on="board")
    assert "too fine for the board" in said
    assert 'kept with logo_on = "lid"' in said


def test_the_automatic_reading_gives_way_to_one_that_keeps_the_drawing():
    """As fields, both halves would be taken for the ground of the small disc."""
    squares = "".join(
        f'<rect x="{20 * x}" y="{20 * y}" width="20" height="20" fill="navy"/>'
        for x in range(5)
        for y in range(x % 2, 5, 2)
    )
    board = svg(
        f'<rect width="100" height="100" fill="gold"/>{squares}<circle cx="50" cy="50" r="20" fill="red"/>'
    )
    assert motif_of(board).lost < 0.15
    assert motif_of(board).region(1).area() > 0.4


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        ("recipe_format = 2", True),
        ("recipe_format = 3", False),
        ('recipe_format = 2\nlogo_ink = "dark"', False),
    ],
)
def test_an_earlier_recipe_that_inverts_its_logo_gets_a_notice(tmp_path, lines, is_told):
    file_of(tmp_path, f_on("white", "navy"))
    (tmp_path / "a.toml").write_text(f'{lines}\ngame = "five-dice"\nlogo = "logo.svg"\nlogo_invert = true\n')
    said = " ".join(map(str, request_for(tmp_path / "a.toml", {}).notices))
    assert ("Look at the preview" in said) == is_told
