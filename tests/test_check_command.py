"""`stammtisch check` on kits that were edited, damaged or never ours."""

import json
import os

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

import stammtisch
from support import box, contents, run

ALWAYS_FAIL = "import stammtisch.checks.screw as screw; screw.MIN_HOLD = 5"


def remarks(kit):
    return [(each.status, each.aspect) for each in stammtisch.check(kit.folder) if each.status != "pass"]


def test_check_needs_no_cadquery_and_prints_json(shipped):
    result = run(
        "check",
        shipped("schocken").folder,
        "--json",
        prelude="import sys; sys.modules.update(cadquery=None, OCP=None)",
    )
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr, report["passed"]) == (0, "", True)
    names = {"screw path", "thread gap", "retention", "contents", "printability"}
    assert names <= {each["name"] for each in report["checks"]}


def test_stored_verdicts_and_settings_count_for_nothing(copy_of):
    kit = copy_of("schocken")
    kit.json["settings"] = {"clearance": "nonsense"}
    kit.json["a key from the future"] = 1
    kit.save_json()
    kit.replace("lid", kit.solid("lid").scale((0.9, 0.9, 1)))
    result = run("check", kit.folder)
    assert result.returncode == 1
    assert "lid jams on base" in result.stderr
    assert "Raise clearance" in result.stderr


@pytest.mark.parametrize(("name", "part"), [("schocken", "lid"), ("schocken", "base"), ("covered", "flap-2")])
def test_a_part_that_was_only_moved_is_put_back(copy_of, name, part):
    kit = copy_of(name)
    kit.replace(part, kit.solid(part).translate((110, 95, 7)))
    assert remarks(kit) == []


@pytest.mark.parametrize("degrees", [20, 130])
def test_a_lid_that_was_turned_and_saved_as_text_still_fits(copy_of, degrees):
    kit = copy_of("schocken")
    kit.replace("lid", kit.solid("lid").rotate((0, 0, degrees)))
    kit.stl("lid").write_text(trimesh.exchange.stl.export_stl_ascii(kit.mesh("lid")))
    assert remarks(kit) == []


def test_a_lid_scaled_by_one_percent_works_with_a_warning(copy_of):
    kit = copy_of("schocken")
    kit.replace("lid", kit.solid("lid").scale((1.01, 1.01, 1)))
    (gap,) = [each for each in stammtisch.check(kit.folder) if each.status != "pass"]
    assert (gap.name, gap.status) == ("thread gap", "warn")
    assert gap.measured == pytest.approx((0.3 + 0.055) / 2, abs=0.01)


@pytest.mark.parametrize(
    ("name", "part", "remix"),
    [
        ("schocken", "lid", lambda lid: lid + Manifold.cylinder(3, 5).translate((33, 0, 0))),
        ("schocken", "base", lambda base: base - box((-3, -40, 30), (3, -26, 36))),
        ("covered", "board", lambda board: board - box((-40, -90, 4), (-32, -55, 8))),
    ],
    ids=["a tab on the lid", "a window in a round wall", "a window in a flat wall"],
)
def test_a_harmless_remix_passes(copy_of, name, part, remix):
    kit = copy_of(name)
    kit.replace(part, remix(kit.solid(part)))
    assert remarks(kit) == []


def test_a_joint_of_an_unknown_kind_is_a_warning(copy_of):
    kit = copy_of("spindle")
    kit.json["joints"].append({"kind": "bayonet", "moving": "lid", "fixed": "base"})
    kit.save_json()
    assert remarks(kit) == [("warn", "unchecked")]


@pytest.mark.parametrize(
    ("path", "spoil", "said"),
    [
        ("stl/lid.stl", None, "lid.stl is missing"),
        ("stl/lid.stl", lambda data: data[:-77], "lid.stl is cut short"),
        ("stl/lid.stl", lambda data: b"", "lid.stl is cut short, empty"),
        ("stl/lid.stl", lambda data: b"\x89PNG" + bytes(999), "not an STL"),
        ("stl/lid.stl", lambda data: data[:96] + np.float32("nan").tobytes() + data[100:], "not an STL"),
        ("kit.json", None, "holds no kit.json"),
        ("kit.json", lambda data: data[:500], "damaged or cut short"),
        ("kit.json", lambda data: b'{"name": "a drum kit"}', "not written by Stammtisch"),
        ("kit.json", lambda data: b"[" * 100_000, "damaged"),
        ("kit.json", lambda data: b'{"format": ' + b"9" * 5000 + b"}", "damaged"),
        ("kit.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "format 2"),
        ("kit.json", lambda data: data.replace(b'"pitch": 1.75', b'"pitch": 0'), "pitch"),
        ("kit.json", lambda data: data.replace(b'"fixed": "base"', b'"fixed": "pot"'), "'pot'"),
    ],
)
def test_a_damaged_file_is_named(copy_of, path, spoil, said):
    file = copy_of("spindle").folder / path
    file.write_bytes(spoil(file.read_bytes())) if spoil else file.unlink()
    with pytest.raises(stammtisch.InputError, match=said):
        stammtisch.check(file.parents[path.count("/")])


@pytest.mark.parametrize("path", ["kit.json", "stl/lid.stl"])
def test_a_huge_file_is_refused(copy_of, path):
    kit = copy_of("spindle")
    os.truncate(kit.folder / path, 60 << 20)
    with pytest.raises(stammtisch.InputError, match="larger than the limit"):
        stammtisch.check(kit.folder)


@pytest.mark.parametrize("way", ["relative", "absolute", "link"])
def test_nothing_outside_the_folder_is_read(copy_of, tmp_path, way):
    kit = copy_of("spindle")
    outside = kit.stl("lid").rename(tmp_path / "lid.stl")
    if way == "link":
        kit.stl("lid").symlink_to(outside)
    else:
        kit.entry("lid")["stl"] = "../lid.stl" if way == "relative" else str(outside)
        kit.save_json()
    with pytest.raises(stammtisch.InputError, match="outside the kit's folder"):
        stammtisch.check(kit.folder)


def test_a_failed_build_leaves_the_earlier_kit_unless_forced(copy_of):
    kit = copy_of("schocken")
    before = contents(kit.folder)
    arguments = ("build", "schocken", "--clearance", 0.2, "--format", "stl", "-o", kit.folder.parent)
    assert run(*arguments, prelude=ALWAYS_FAIL).returncode == 1
    assert contents(kit.folder) == before
    forced = run(*arguments, "--force", "--json", prelude=ALWAYS_FAIL)
    assert (forced.returncode, json.loads(forced.stdout)["passed"]) == (1, False)
    stored = json.loads((kit.folder / "kit.json").read_text("utf-8"))
    assert "hold" in [each["aspect"] for each in stored["checks"] if each["status"] == "fail"]
