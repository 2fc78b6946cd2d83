"""Several lines, names, the discs' texts, and the user's own font."""

from pathlib import Path

import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from manifold3d import CrossSection, JoinType
from pypdf import PdfReader

import stammtisch
from stammtisch.pipeline.request import request_for
from support import BLACKLETTER, FONT, SERIF, Shipped, as_solid, bounds, built, missing, remarks

FEW_DISCS = {"style": "spindle", "discs": 2}
LOW_CUP = {"style": "cup", "discs": 1, "dice": 0, "pattern": "plain"}


def inlay(kit, part):
    return as_solid(kit.mesh_in(f"inlay/{part}.stl"))


def on_the_lid(kit):
    """As it reads from outside."""
    return inlay(kit, "lid").slice(0.3).mirror((0, 1))


def refusal(game, **settings):
    with pytest.raises(stammtisch.InputError) as caught:
        request_for(game, settings)
    return str(caught.value)


@pytest.mark.parametrize("typed", ["a\nb", "a\\nb", "a\r\nb", " a \\n b\n", "\na\nb\n"])
def test_a_break_is_a_break_however_it_is_typed(typed):
    assert request_for("five-dice", {"label": typed}).settings.label == "a\nb"


def test_three_lines_stand_below_each_other_on_the_wall_of_a_box(tmp_path):
    kit = built("schocken", tmp_path, label="I\\nII\\nIII", pattern="plain", inlay=True)
    assert "inlay" not in kit.entry("lid")
    middles = np.array([bounds(each).mean(axis=0) for each in inlay(kit, "base").decompose()])
    _, from_the_bottom = np.unique(middles[:, 2].round(), return_counts=True)
    assert from_the_bottom.tolist() == [3, 2, 1]
    assert (middles[:, 1] < -25).all(), "on its front"


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"label": "a\nb\nc\nd"}, "has 4 lines. Give text of up to 3 lines"),
        ({"label": "a\n\nb"}, "has an empty line"),
        ({"label": "Zum\nLöwen", "style": "spindle"}, 'keep it, with label = "Zum Löwen"'),
        ({"label": "Zum goldenen Löwen, seit 1987"}, 'with label = "Zum goldenen\\nLöwen, seit 1987"'),
        ({"names": ["Anna", ""]}, "has an empty entry"),
        ({"names": ["A"] * 13}, "has 13 entries"),
        ({"names": ["Anna", "李"]}, 'names = "李" has "李" (U+674E'),
        ({"mark": "Halbzeit!"}, 'mark = "Halbzeit!" is too long'),
        ({"disc_label": "Prost", "disc_diameter": 36, "dice": 0}, "disc_diameter = "),
        ({"font": Path(__file__)}, "is not a TTF, OTF, WOFF or WOFF2 font"),
        ({"font": "Arial"}, 'font = "Arial" is not there'),
        ({"font": FONT.with_name("DejaVuSnas.ttf")}, "DejaVuSans.ttf?"),
        ({"disc_label": "Stammtisch Zum Goldenen Löwen"}, 'as in disc_label = "Stammtisch Zum".'),
    ],
)
def test_what_cannot_be_lettered_is_refused(settings, said):
    assert said in refusal("schocken", **settings)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"names": ["Anna, Ben"]}, "goes on one cup"),
        ({"font": FONT}, "font changes nothing"),
        ({"logo_invert": True}, "without a logo"),
        ({"mark": "X", "marked": 0}, "mark adds nothing"),
    ],
)
def test_a_setting_that_does_not_do_as_hoped_gets_a_notice(settings, said):
    (notice,) = request_for("schocken", settings).notices
    assert said in str(notice)


@pytest.mark.long
def test_each_name_has_a_cup_with_dice_and_the_discs_carry_their_texts(tmp_path):
    own = {"names": ["I", "<b>"], "disc_label": "III", "mark": "O", "cups": 1, "language": "de"}
    build = stammtisch.build("schocken", **FEW_DISCS, **own, inlay=True)
    kit = Shipped(build.write(tmp_path, formats=["pdf"]))
    assert {name: count for name, count in build.quantities.items() if "cup" in name or name == "die"} == {
        "cup": 1,
        "named-cup-1": 1,
        "named-cup-2": 1,
        "die": 9,
    }
    pieces = {part: len(inlay(kit, part).decompose()) for part in ("named-cup-1", "named-cup-2", "disc")}
    assert pieces == {"named-cup-1": 1, "named-cup-2": 3, "disc": 3}
    assert [each.genus() for each in inlay(kit, "disc-marked").decompose()] == [1, 1], "an O on each side"

    named, plain = kit.solid("named-cup-2"), kit.solid("cup")
    on_the_ridge = 1.6 + 0.55 * (85 - 1.6)
    assert named.translate((0, 0, on_the_ridge + 1)).min_gap(plain, 1) > 0.29, "it still stacks"
    words = " ".join(
        " ".join(page.extract_text() for page in PdfReader(kit.folder / "guide.pdf").pages).split()
    )
    assert "Becher für I, <b>" in words
    assert "Markierte Scheibe (O)" in words
    assert "½" not in words


def bar(left, right):
    pen = TTGlyphPen(None)
    pen.moveTo((left, 0))
    for corner in ((left, 700), (right, 700), (right, 0)):
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


@pytest.fixture
def bars(tmp_path):
    """A variable font of bars, 700 high and 500 apart, but 300 in HI. Regular ones are 140 wide."""
    glyphs = {".notdef": bar(0, 400), "H": bar(0, 40), "I": bar(0, 40), "J": TTGlyphPen(None).glyph()}
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(name): name for name in "HIJ"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Bars", "styleName": "Thin"})
    builder.setupFvar([("wght", 100, 100, 700, "Weight")], [])
    wider = TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (200, 0), (200, 0), *[(0, 0)] * 4])
    builder.setupGvar({"H": [wider], "I": [wider]})
    addOpenTypeFeaturesFromString(builder.font, "feature kern { pos H I -200; } kern;")
    builder.save(tmp_path / "bars.ttf")
    return tmp_path / "bars.ttf"


@pytest.mark.long
def test_a_variable_font_is_set_in_its_regular_weight_with_its_kerning(tmp_path, bars):
    kit = built("schocken", tmp_path, **LOW_CUP, label="HIH", font=bars, inlay=True)
    boxes = np.array(sorted(each.bounds() for each in on_the_lid(kit).decompose()))
    in_units = 700 / (boxes[0, 3] - boxes[0, 1])
    assert np.diff(boxes[:, 0]) * in_units == pytest.approx([300, 500], abs=2)
    assert (boxes[:, 2] - boxes[:, 0]) * in_units == pytest.approx([140] * 3, abs=2)


@pytest.mark.parametrize("char", "JÖ")
def test_a_glyph_that_is_missing_or_empty_is_refused_by_name(bars, char):
    message = refusal("five-dice", label=f"H{char}", font=bars)
    assert f'"{char}" (U+{ord(char):04X} LATIN CAPITAL LETTER' in message
    assert '"bars.ttf"' in message


def test_a_damaged_font_is_refused(tmp_path):
    (tmp_path / "half.ttf").write_bytes(FONT.read_bytes()[:500])
    assert '"half.ttf" is damaged' in refusal("five-dice", font=tmp_path / "half.ttf")


@pytest.mark.long
@pytest.mark.parametrize("font", [SERIF, BLACKLETTER], ids=["serif", "blackletter"])
def test_fine_strokes_are_thickened(tmp_path, font):
    if not font.exists():
        missing(font.name)
    build = stammtisch.build("schocken", **LOW_CUP, label="Zum goldenen\nLöwen", font=font, inlay=True)
    assert any("They are thickened" in each for each in build.notices)
    kit = Shipped(build.write(tmp_path, formats=[]))
    assert remarks(kit) == {}
    ink = on_the_lid(kit)
    drawn_by_the_pen = ink.offset(-0.27).offset(0.27, JoinType.Miter)
    assert drawn_by_the_pen.area() > 0.97 * ink.area()
    counters = CrossSection.batch_hull([ink]) - ink
    assert len(counters.decompose()) >= 7, "g, o, d, e, e, ö and e stay open"


def test_numerals_and_the_half_keep_the_shipped_font(bars):
    for game, part in (("shut-the-box", "flap-6"), ("schocken", "disc-marked")):
        own, shipped = (request_for(game, {"label": "HI", "font": each}).plan.parts for each in (bars, None))
        assert [each.spec for each in own if each.name == part] == [
            each.spec for each in shipped if each.name == part
        ]
        assert own != shipped


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "values"),
    [("calibration", {"label": "J & M", "joints": "hinge"}), ("schocken", {**FEW_DISCS, "mark": "J"})],
)
def test_thickened_strokes_leave_a_wall_to_the_edge(game, values):
    if not SERIF.exists():
        missing(SERIF.name)
    assert stammtisch.build(game, **values, font=SERIF, nozzle=0.6, layer_height=0.18).passed
