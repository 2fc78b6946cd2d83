"""Logos in the exported files: the right way round, printable, and whole as STEP."""

import re

import cadquery as cq
import numpy as np
import pytest
from manifold3d import CrossSection
from PIL import Image
from scipy.signal import find_peaks

import stammtisch
from logos import f_on, file_of, likeness_to_an_f, svg
from stammtisch.pipeline.request import request_for
from support import CREST, PROJECT, SMALL, Shipped, as_solid, bounds, built, moved, remarks
from toolpaths import sliced

SMALL_BOARD = {"flaps": 6, "lid": True}
LOW_CUP = {"style": "cup", "discs": 2, "dice": 0, "pattern": "plain"}
DISC = svg('<circle cx="50" cy="50" r="45"/>')


def as_the_player_sees_it(kit, copy, pose):
    """Its inlay: from above if it lies flat, and else from the front, with a round wall unrolled."""
    entry = kit.entry(next(each["part"] for each in kit.json["assembly"] if each["id"] == copy))
    inlay = moved(as_solid(kit.mesh_in(entry["inlay"])), kit.matrix(copy, pose))
    (_, front, bottom), (_, _, top) = bounds(inlay)
    if top - bottom < 1:
        assert top == pytest.approx(bounds(kit.placed(copy, pose))[1, 2], abs=1.1), "it is on the outside"
        return inlay.slice(top - 0.3)
    if entry["role"] == "board":
        return inlay.rotate((-90, 0, 0)).slice(-front - 0.05)
    x, y, _ = kit.matrix(copy, pose)[:3, 3]
    radius = y - front

    def unrolled(point):
        return radius * np.arctan2(point[0] - x, y - point[1]), point[2], np.hypot(point[0] - x, point[1] - y)

    return inlay.warp(unrolled).project()


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "settings", "copies"),
    [
        ("five-dice", {"pattern": "plain"}, ["lid", "cup"]),
        ("shut-the-box", SMALL_BOARD, ["lid", "board"]),
        ("shut-the-box", SMALL_BOARD | {"style": "case", "layer_height": 0.28}, ["lid", "board"]),
        ("schocken", {"pattern": "staves"}, ["base"]),
        ("schocken", LOW_CUP | {"cups": 1}, ["lid", "cup-1"]),
    ],
    ids=["five dice", "tray", "case", "box", "cup"],
)
def test_a_logo_reads_rightly_on_every_face(tmp_path, game, settings, copies):
    logo, parts = file_of(tmp_path, f_on("white", "black")), [each.removesuffix("-1") for each in copies]
    kit = built(game, tmp_path, **settings, logo=logo, logo_on=parts, inlay=True)
    assert [each for each in remarks(kit) if "printed" not in each] == []
    for copy in copies:
        assert likeness_to_an_f(as_the_player_sees_it(kit, copy, "packed")) > 0.85, copy


@pytest.fixture(scope="module")
def hatched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hatched")
    kit = stammtisch.build("schocken", **LOW_CUP, logo=file_of(folder, DISC))
    return kit, Shipped(kit.write(folder, formats=["png"]))


def sunk_in_the_lid(kit):
    first_layer = kit.solid("lid").slice(0.3)
    return first_layer.hull().offset(-0.2) - first_layer


def test_a_wide_area_on_the_bed_is_hatched_within_its_outline(hatched):
    build, kit = hatched
    assert "outline and hatching" in " ".join(build.notices)
    (sunk,) = sunk_in_the_lid(kit).decompose()
    assert 0.45 < sunk.area() / sunk.hull().area() < 0.7
    assert sunk.offset(-1.5).is_empty(), "no groove is 3 mm wide"
    radii = np.hypot(*max(sunk.to_polygons(), key=len).T)
    assert np.ptp(radii) < 0.12, "the outline is a circle, to within a pixel or two"


def test_the_preview_shows_the_hatching(hatched):
    _, kit = hatched
    picture = np.asarray(Image.open(kit.folder / "preview.png").convert("L"))
    across_the_close_up = picture[720:, 800]
    ribs = sunk_in_the_lid(kit) ^ CrossSection.square((0.01, 100), True)
    grooves = len(find_peaks(across_the_close_up, prominence=3)[0]) / 2
    assert grooves == pytest.approx(len(ribs.decompose()), abs=4), "ribs and grooves both show"
    assert grooves > 12


@pytest.mark.long
def test_the_slicer_lays_every_rib_and_spans_only_short_gaps(hatched):
    _, kit = hatched
    layers = sliced(kit.solid("lid").trim_by_plane((0, 0, -1), -2), 0.4, 0.2).layers
    sunk = sunk_in_the_lid(kit)
    laid = np.array([move.start for move in layers[0]])
    ribs = (sunk.hull().offset(-0.5) - sunk).decompose()
    assert len(ribs) > 20
    assert all(any(rib.winding_number(laid)) for rib in ribs)
    spans = []
    for move in (move for move in layers[3] if move.start != move.end):
        line = CrossSection.hull_points([move.start, move.end, np.add(move.end, (1e-3, 2e-3))])
        spans += [
            np.hypot(*np.ptp(np.reshape(each.bounds(), (2, 2)), axis=0)) for each in (line ^ sunk).decompose()
        ]
    assert len(spans) > 500
    assert np.percentile(spans, 99) < 10
    assert max(spans) < 25, "a line that grazes the outline runs along its narrow groove"
    print(f"longest {max(spans):.1f} mm; {sum(each > 10 for each in spans)} of {len(spans)} are over 10")


@pytest.mark.long
def test_an_inlay_carries_a_wide_area_and_check_knows_when_it_is_gone(tmp_path):
    kit = built("schocken", tmp_path, **LOW_CUP, logo=file_of(tmp_path, DISC), inlay=True)
    sunk = sunk_in_the_lid(kit)
    assert sunk.area() > 0.99 * sunk.hull().area() > 1500
    assert remarks(kit) == {}
    (kit.folder / "inlay" / "lid.stl").unlink()
    assert "fail printability: bridge" in remarks(kit)


@pytest.mark.long
def test_fine_lines_are_thickened_and_the_notice_says_how_many(tmp_path):
    lines = "".join(f'<rect x="{x}" y="10" width="0.4" height="80"/>' for x in (10, 30, 50))
    logo = file_of(tmp_path, svg(lines + '<rect x="70" y="10" width="6" height="80"/>'))
    build = stammtisch.build("schocken", **LOW_CUP, logo=logo)
    pieces = sunk_in_the_lid(Shipped(build.write(tmp_path, formats=[]))).decompose()
    *fine, bold = sorted(each.area() / np.ptp(each.bounds()[1::2]) for each in pieces)
    assert fine == pytest.approx([0.6] * 3, abs=0.04)
    assert bold == pytest.approx(6 / 80 * np.ptp(pieces[0].bounds()[1::2]), abs=0.15)
    thickened, dropped = re.search(
        r"(\d+) % of its outlines are thickened, and (\d+) %", build.notices[0]
    ).groups()
    assert (int(thickened), int(dropped)) == pytest.approx((74, 0), abs=2), "three of four outlines"


@pytest.mark.long
@pytest.mark.parametrize(("part", "is_inverted"), [("lid", False), ("cup", True)])
def test_a_face_with_many_holes_keeps_every_one(tmp_path, part, is_inverted):
    dots = svg(
        "".join(f'<circle cx="{10 * x}" cy="{10 * y}" r="3"/>' for x in range(1, 10) for y in range(1, 10))
    )
    own = {"logo": file_of(tmp_path, dots), "logo_on": part, "logo_invert": is_inverted, "inlay": True}
    kit = built("five-dice", tmp_path, **SMALL["five-dice"], **own)
    assert remarks(kit) == {}
    inlay = as_solid(kit.mesh_in(f"inlay/{part}.stl"))
    assert (inlay.genus() if is_inverted else len(inlay.decompose())) == 81


@pytest.mark.long
def test_the_gift_passes_and_its_step_files_read_back_whole(tmp_path):
    build = stammtisch.build(PROJECT / "models" / "gift.toml", logo_on=["lid", "named-cup-1"])
    assert build.notices == ()
    assert {each.status for each in build.findings} == {"pass"}
    kit = Shipped(build.write(tmp_path, formats=["step"]))
    for part in ("lid", "named-cup-1", "disc"):
        (solid,) = cq.importers.importStep(str(kit.folder / "step" / f"{part}.step")).solids().vals()
        assert solid.isValid()
        assert solid.Volume() == pytest.approx(kit.mesh(part).volume, rel=0.003)
        assert sum(edge.geomType() == "BSPLINE" for edge in solid.Edges()) > 20, "curves are curves"


@pytest.mark.parametrize(
    ("game", "settings", "key", "said"),
    [
        (
            "schocken",
            {"logo_on": "lid"},
            "logo_on",
            'names "lid", where this kit has no face for a logo. Try logo_on = "base" or style = "cup"',
        ),
        ("shut-the-box", {"logo_on": "lid"}, "logo_on", 'logo_on = "board" or lid = true'),
        (
            "five-dice",
            {"logo_on": "named-cup-2", "names": ["A"]},
            "logo_on",
            '"named-cup" or logo_on = "named-cup-1"',
        ),
        ("schocken", {"style": "spindle"}, "logo", 'style = "box" or style = "cup" or style = "caddy"'),
        ("schocken", {"discs": 1, "dice": 0}, "logo", "no room on the base"),
    ],
)
def test_a_logo_without_a_place_is_refused(game, settings, key, said):
    with pytest.raises(stammtisch.InputError) as caught:
        request_for(game, settings | {"logo": CREST})
    assert [(each.key, said in each.message) for each in caught.value.problems] == [(key, True)]
