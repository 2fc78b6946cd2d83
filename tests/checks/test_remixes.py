"""`check` on parts that were edited and still work. Those that do not are in test_planted_faults.py."""

import shutil
import subprocess

import numpy as np
import pytest
import trimesh
from manifold3d import CrossSection, Manifold
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

import stammtisch
from support import as_mesh, as_solid, bounds, box, long, program, quick, released, remarks

STALE_PLATES = "warn plates: up to date"
REMIXES = []


def remix(kit, part, case=long):
    def register(edit):
        REMIXES.append(case(kit, part, edit, id=edit.__name__))
        return edit

    return register


def remarks_of_the_edit(kit):
    """Without the warnings that it was built with, such as those of the tightest calibration nuts."""
    built = {f"{each['status']} {each['name']}: {each['aspect']}" for each in kit.json["checks"]}
    return {heading: message for heading, message in remarks(kit).items() if heading not in built}


def centred(solid):
    """As many editors export a part."""
    return solid.translate(tuple(-bounds(solid).mean(axis=0)))


def words(text, size, height):
    """In a thin serif font that is not ours, centred, from z = 0 upwards."""
    outlines = TextPath((0, 0), text, size, FontProperties("DejaVu Serif")).to_polygons()
    solid = CrossSection.even_odd([np.array(outline[:-1]) for outline in outlines]).extrude(height)
    return centred(solid).translate((0, 0, height / 2))


def thickened_below(solid, by):
    return solid + solid.slice(0.01).extrude(by + 0.01).translate((0, 0, -by))


def stretched(solid, axis, at, by):
    return solid.warp_batch(lambda points: points + np.eye(3)[axis] * by * (points[:, [axis]] > at))


@remix("schocken", "lid", case=quick)
def raised_text_on_the_lid(lid):
    return lid + words("Uwe 60", 7, 1.5).translate((0, -20, 2.5))


@remix("schocken", "lid")
def sunk_text_on_the_lid(lid):
    return lid - words("Stammtisch", 6, 2).translate((0, -19, 2))


@remix("five-dice", "lid")
def text_in_the_face_on_the_bed(lid):
    return lid - words("Kniffel", 16, 0.6).mirror((1, 0, 0))


@remix("schocken", "base")
def raised_text_round_the_wall(base):
    text = words("Löwe", 9, 8).rotate((90, 0, 0)).translate((0, -26, 40))
    return base + (text ^ (Manifold.cylinder(60, 31, 31, 128) - Manifold.cylinder(60, 29, 29, 128)))


@remix("covered", "board")
def sunk_text_in_a_side_wall(board):
    return board - words("Prost", 14, 2).rotate((90, 0, 90)).translate((bounds(board)[1, 0] - 5.4, -20, 10))


@remix("schocken", "lid")
def a_long_tab_on_one_side_of_the_lid(lid):
    return lid + box((20, -6, 0), (70, 6, 3)).rotate((0, 0, 160))


@remix("five-dice", "lid")
def a_tab_on_a_lid_that_prints_upside_down(lid):
    return lid + box((30, -6, 0), (60, 6, 2.4))


@remix("schocken", "lid")
def a_thicker_plate(lid):
    return thickened_below(lid, 0.8)


@remix("five-dice", "lid")
def a_thicker_top(lid):
    return thickened_below(lid, 1)


@remix("schocken", "base")
def a_thicker_floor(base):
    return thickened_below(base, 1)


@remix("spindle", "base", case=quick)
def a_foot_thicker_by_one_disc(base):
    return thickened_below(base, 3)


@remix("five-dice", "cup")
def a_cup_with_a_thicker_floor_and_a_handle(cup):
    return thickened_below(cup, 2) + box((36, -4, -2), (60, 4, 40))


@remix("five-dice", "cup")
def a_taller_cup(cup):
    return stretched(cup, 2, 30, 12)


@remix("five-dice", "cup")
def a_cup_shorter_by_nearly_one_die(cup):
    return stretched(cup, 2, 40, -15)


@remix("five-dice", "cup")
def a_floor_that_is_thicker_inside(cup):
    return cup + Manifold.cylinder(4, 36).translate((0, 0, 1.5))


@remix("schocken", "disc")
def thinner_discs(disc):
    return disc.scale((1, 1, 0.98))


@remix("spindle", "disc")
def discs_that_an_export_has_rounded_up_under_a_lid_with_no_room_to_spare(disc):
    return disc.scale((1, 1, 1.0015))


@remix("five-dice", "die")
def a_larger_die(die):
    return die.scale((1.2, 1.2, 1.2))


@remix("schocken", "base")
def a_window_in_a_round_wall(base):
    return base - box((-3, -40, 30), (3, -26, 36))


@remix("spindle", "base")
def a_closed_pocket_for_a_magnet(base):
    return base - Manifold.cylinder(2, 3).translate((20, 0, 1))


@remix("spindle", "disc")
def a_disc_that_is_not_round(disc):
    return disc + box((15, -5, 0), (40, 5, 3)) + box((-33, -5, 0), (-15, 5, 3)).rotate((0, 0, 40))


@remix("covered", "board")
def a_window_in_a_flat_wall(board):
    return board - box((-40, -90, 4), (-32, -55, 8))


@remix("covered", "board")
def a_board_with_a_thicker_floor_and_a_shelf(board):
    return thickened_below(board, 1.5) + box((60, -80, -1.5), (100, -20, 3))


@remix("shut-the-box-9", "board")
def a_lower_front_wall_and_a_hole_too_small_for_a_die(board):
    return board - box((-85, -90, 16), (85, -50, 40)) - box((40, -50, -1), (48, -42, 5))


@remix("covered", "flap-2")
def a_longer_flap(flap):
    return stretched(flap, 1, 29, 2)


@remix("covered", "lid")
def a_cover_with_a_handle(cover):
    back = bounds(cover)[1, 1]
    return cover + box((-15, back - 2, 0), (15, back + 15, 2.6))


@remix("cupped", "lid")
def a_cup_lid_with_a_thicker_floor(cup):
    return cup + cup.slice(0.8).extrude(2.8).translate((0, 0, -2))


@remix("cupped", "base")
def a_foot_with_a_tab(base):
    return base + box((30, -6, 0), (60, 6, 3))


@remix("capped", "lid")
def text_in_the_roof_of_a_cap(cap):
    return cap - words("Uwe", 16, 0.6).mirror((1, 0, 0))


@remix("schocken", "disc")
def a_chip_with_a_name_in_its_face(disc):
    return disc + words("Uwe", 6, 1.5).translate((0, -17, 0.5))


@remix("five-dice", "die")
def a_smaller_die(die):
    return die.scale((0.85, 0.85, 0.85))


@pytest.mark.parametrize(("name", "part", "edit"), REMIXES)
def test_a_working_remix_passes_though_it_was_centred(copy_of, name, part, edit):
    kit = copy_of(name, "3mf")
    kit.replace(part, centred(edit(kit.solid(part))))
    said = remarks(kit)
    assert f"unedited {part}. Print the STL instead: stl/{part}.stl." in said.pop(STALE_PLATES)
    assert said == {}


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "part", "edit"),
    [
        ("box", "lid", a_long_tab_on_one_side_of_the_lid),
        ("box", "base", a_thicker_floor),
        ("five-dice", "cup", a_cup_with_a_thicker_floor_and_a_handle),
    ],
)
def test_so_does_a_remix_of_a_released_kit(tmp_path, name, part, edit):
    kit = released(name, tmp_path)
    kit.replace(part, centred(edit(kit.solid(part))))
    assert list(remarks(kit)) == (["warn load path: section"] if name == "box" else [])


@pytest.mark.long
def test_a_released_board_with_a_hole_in_its_open_well_fails(tmp_path):
    kit = released("board", tmp_path)
    for contents in kit.json["contents"][1:3]:
        contents |= {"held": "open", "lids": [], "headroom": 0}  # As that release wrote it without a cover.
    kit.save_json()
    kit.replace("board", kit.solid("board") - box((40, -50, -1), (58, -32, 5)))
    said = remarks(kit)["fail contents: widest way out"]
    assert "fall out of board downwards" in said
    x, y = (float(said.split(f"{axis} ")[-1].split(",")[0]) for axis in ("at x", ", y"))
    assert (40 < x < 58, -50 < y < -32) == (True, True)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "part", "settings"),
    [
        ("schocken", "lid", {"label": "Zum Löwen & Bär"}),
        ("five-dice", "lid", {"label": "Zum Löwen"}),
        ("shut-the-box-9", "board", {"label": "Zum goldenen Löwen"}),
    ],
)
def test_our_own_labelled_part_from_another_kit_passes(copy_of, tmp_path, name, part, settings):
    kit = copy_of(name, "3mf")
    other = stammtisch.build(name, **settings).write(tmp_path / "other", formats=["stl"])
    shutil.copy(other / "stl" / f"{part}.stl", kit.stl(part))
    assert list(remarks(kit)) == [STALE_PLATES]


@pytest.mark.long
def test_text_that_was_exported_as_loose_shells_passes(copy_of):
    kit = copy_of("spindle", "3mf")
    text = as_mesh(words("Uwe", 7, 1.5).translate((0, -20, 2.5)))
    trimesh.util.concatenate([kit.mesh("lid"), text]).export(kit.stl("lid"))
    assert list(remarks(kit)) == [STALE_PLATES]


@pytest.mark.long
@pytest.mark.parametrize("name", ["schocken", "covered", "five-dice", "calibration"])
def test_parts_that_were_only_moved_are_put_back(copy_of, name):
    kit = copy_of(name, "3mf")
    for number, part in enumerate(kit.json["parts"]):
        kit.replace(part["name"], kit.solid(part["name"]).translate((110 - 7 * number, 95, 7)))
    assert remarks_of_the_edit(kit) == {}


@pytest.mark.long
@pytest.mark.parametrize("degrees", [20, 130])
def test_a_lid_that_was_turned_and_saved_as_text_still_fits(copy_of, degrees):
    kit = copy_of("schocken", "3mf")
    kit.replace("lid", kit.solid("lid").rotate((0, 0, degrees)))
    kit.stl("lid").write_text(trimesh.exchange.stl.export_stl_ascii(kit.mesh("lid")))
    assert remarks(kit) == {}


def test_a_lid_scaled_by_one_percent_works_with_a_warning(copy_of):
    kit = copy_of("schocken")
    kit.replace("lid", kit.solid("lid").scale((1.01, 1.01, 1)))
    gap, window = [
        each for each in stammtisch.check(kit.folder) if each.status != "pass" and each.name != "plates"
    ]
    assert (gap.name, gap.status, window.aspect, window.status) == ("thread gap", "warn", "loose", "warn")
    assert gap.measured == pytest.approx((0.5 + 0.055) / 2, abs=0.01)


@pytest.mark.parametrize(
    ("scale", "said"),
    [
        (1 / 25.4, "is in inches"),
        long(0.001, "is in metres"),
        long(0.1, "is in centimetres"),
        long(25.4, "too large"),
    ],
)
def test_another_unit_is_named_and_put_right(copy_of, scale, said):
    kit = copy_of("spindle", "3mf")
    kit.mesh("lid").apply_scale(scale).export(kit.stl("lid"))
    ((heading, message),) = remarks(kit).items()
    assert heading == "warn mesh: units"
    assert said in message
    assert f"at {100 / scale:g} %" in message


def test_a_scale_that_is_no_unit_is_named_and_fails(copy_of):
    kit = copy_of("spindle")
    kit.mesh("lid").apply_scale(0.2).export(kit.stl("lid"))
    assert "no common unit" in remarks(kit)["fail mesh: units"]


@pytest.mark.parametrize(
    ("name", "part", "degrees", "said"),
    [
        ("schocken", "lid", (180, 0, 0), "is flipped"),
        long("schocken", "base", (-90, 0, 0), "lies on its side"),
        long("schocken", "base", (0, 0, 37), "turned by 37°"),
        long("schocken", "disc-marked", (0, 180, 0), "is flipped"),
        long("five-dice", "lid", (0, 180, 30), "is flipped"),
        long("five-dice", "cup", (20, 0, 50), "tilted by 20°"),
        long("five-dice", "die", (0, 0, 30), "turned by 30°"),
        long("inlaid", "cup", (180, 0, 0), "is flipped"),
        long("calibration", "nut-0.30", (180, 0, 0), "is flipped"),
        long("covered", "board", (0, 0, 180), "turned by 180°"),
        long("covered", "board", (90, 0, 0), "lies on its side"),
        long("covered", "flap-2", (0, 0, 90), "turned by 90°"),
        long("covered", "flap-2", (0, 180, 0), "is flipped"),
        long("covered", "keeper", (0, 0, 180), "turned by 180°"),
        long("covered", "lid", (0, 180, 0), "is flipped"),
    ],
)
def test_a_flipped_or_turned_part_is_named_and_put_right(copy_of, name, part, degrees, said):
    kit = copy_of(name, "3mf")
    kit.replace(part, centred(kit.solid(part).rotate(degrees)))
    ((heading, message),) = remarks_of_the_edit(kit).items()
    assert heading == "warn mesh: orientation"
    assert message.startswith(f"stl/{part}.stl")
    assert said in message


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "part", "edit", "cause"),
    [
        (
            "covered",
            "flap-2",
            lambda flap: flap + box((-8, -2, 1), (8, 2, 5.4)),
            "axle cannot pass through flap-2",
        ),
        ("covered", "board", lambda board: board.scale((0.95, 0.95, 0.95)), "95.0 % as wide"),
        ("five-dice", "cup", lambda cup: cup + box((36, -4, 0), (60, 4, 72)), "Something is in its way"),
        ("schocken", "lid", lambda lid: lid + Manifold.cylinder(3, 8).translate((0, 0, 13)), "in its way"),
        ("schocken", "disc", lambda disc: disc.scale((1, 1, 1.02)), "There is 1.22 mm above the discs"),
        (
            "schocken",
            "base",
            lambda base: base - Manifold.cylinder(80, 4.9, 4.9, 64),
            "wall that is too thin",
        ),
    ],
    ids=["blocked hole", "scaled board", "handle", "cap", "thick discs", "hollow post"],
)
def test_a_broken_remix_gets_its_cause_and_no_other(copy_of, name, part, edit, cause):
    kit = copy_of(name)
    kit.replace(part, centred(edit(kit.solid(part))))
    said = remarks(kit)
    assert any(heading.startswith("fail") for heading in said)
    assert cause in " ".join(said.values())
    assert not {"warn mesh: orientation", "fail thread gap: flanks", "fail effort: unfinished"} & set(said)
    assert "Raise clearance" not in " ".join(said.values())


def test_an_edit_under_the_name_of_a_download_is_not_passed_over(copy_of):
    kit = copy_of("spindle")
    for name in ("lid (1).stl", "lid.edited.stl", "my-crest.stl"):
        shutil.copy(kit.stl("lid"), kit.folder / "stl" / name)
    said = "stl/lid (1).stl was not measured. If it is your edit of lid, save it as stl/lid.stl."
    assert remarks(kit) == {"warn mesh: unmeasured": said}


def test_a_fault_is_still_named_in_a_file_that_is_flipped_and_in_inches(copy_of):
    kit = copy_of("schocken")
    drilled_out = kit.solid("lid") - Manifold.cylinder(30, 6.1, 6.1, 96)
    as_mesh(drilled_out.rotate((180, 0, 0))).apply_scale(1 / 25.4).export(kit.stl("lid"))
    assert {"warn mesh: units", "warn mesh: orientation", "fail retention: hold"} <= set(remarks(kit))


@pytest.mark.long
@pytest.mark.parametrize(
    ("path", "junk", "expected"),
    [
        ("inlay/lid.stl", b"junk", "fail inlay: file"),
        ("inlay/lid.stl", ((15, 0, 5), (20, 5, 10)), "fail inlay: fit"),
        ("inlay/lid.stl", ((15, 0, 1), (20, 5, 2)), "fail inlay: fit"),
        ("inlay/lid.stl", "inlay/disc-marked.stl", "fail inlay: fit"),
        ("inlay/lid.stl", None, "warn inlay: file"),
        ("3mf/prusa/plate-1.3mf", b"junk", "fail plates: file"),
        ("3mf/bambu/plate-1.3mf", b"PK\x05\x06" + bytes(18), "fail plates: file"),
        ("step/lid.step", b"junk", "warn step: unmeasured"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_junk_in_place_of_another_file_is_named(copy_of, path, junk, expected):
    folder = copy_of("inlaid", "3mf", "step").folder
    if junk is None:
        (folder / path).unlink()
    elif isinstance(junk, tuple):
        as_mesh(box(*junk)).export(folder / path)
    else:
        (folder / path).write_bytes(junk if isinstance(junk, bytes) else (folder / junk).read_bytes())
    findings = [each for each in stammtisch.check(folder) if each.status != "pass"]
    assert path in next(e.message for e in findings if f"{e.status} {e.name}: {e.aspect}" == expected)


@pytest.mark.long
def test_the_plate_of_another_kit_fails_and_a_deleted_one_does_not(copy_of, shipped):
    kit = copy_of("spindle", "3mf")
    shutil.rmtree(kit.folder / "3mf" / "bambu")
    assert remarks(kit) == {}
    shutil.copy(shipped("calibration", "3mf").folder / "3mf/prusa/plate-1.3mf", kit.folder / "3mf/prusa")
    assert "holds none of its parts" in remarks(kit)["fail plates: file"]


@pytest.mark.long
def test_a_plate_that_prusaslicer_saved_again_passes(copy_of):
    kit = copy_of("inlaid", "3mf")
    plate = kit.folder / "3mf/prusa/plate-1.3mf"
    before = plate.read_bytes()
    slicer = [program("prusa-slicer"), "--export-3mf", "--output", plate, plate]
    subprocess.run(slicer, check=True, capture_output=True)
    assert plate.read_bytes() != before
    assert remarks(kit) == {}


@pytest.mark.long
def test_an_inlay_must_move_with_its_part(copy_of):
    kit = copy_of("inlaid", "3mf")
    kit.replace("lid", kit.solid("lid").translate((50, 0, 0)))
    assert list(remarks(kit)) == ["warn inlay: fit"]
    inlay = kit.folder / "inlay" / "lid.stl"
    as_mesh(as_solid(trimesh.load_mesh(inlay)).translate((50, 0, 0))).export(inlay)
    assert remarks(kit) == {}
