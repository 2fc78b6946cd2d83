"""`stammtisch check` on kits that are damaged, outsized or never ours."""

import json
import os

import numpy as np
import pytest
import trimesh

import stammtisch
from stammtisch.kit.findings import Finding
from stammtisch.measuring import budget
from support import contents, long, not_on_windows, remarks, run, run_here

ALWAYS_FAIL = "import stammtisch.checks.printability as printability; printability.MIN_CONTACT = 1e6"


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


def test_kits_of_one_name_go_by_their_paths(monkeypatch):
    finding = Finding(name="mesh", subject="lid", status="pass", measured=0, limit=0, unit="")
    monkeypatch.setattr("stammtisch.checks.folder.check_folder", lambda _: [finding])
    first, second, other = (os.path.normpath(each) for each in ("a/schocken", "b/schocken", "b/five-dice"))
    report = json.loads(run_here("check", "--json", first, second, other).stdout)
    assert report["folders"] == {first: first, second: second, "five-dice": other}
    assert [each["kit"] for each in report["checks"]] == [first, second, "five-dice"]


@pytest.mark.long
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


def test_a_joint_of_an_unknown_kind_is_a_warning(copy_of):
    kit = copy_of("spindle")
    kit.json["joints"].append({"kind": "bayonet", "moving": "lid", "fixed": "base"})
    kit.save_json()
    assert list(remarks(kit)) == ["warn joint: unchecked"]


@pytest.mark.parametrize(
    ("path", "spoil", "said"),
    [
        ("stl/lid.stl", None, "lid.stl is missing"),
        ("stl/lid.stl", lambda data: data[:-77], "lid.stl is cut short"),
        ("stl/lid.stl", lambda data: b"", "lid.stl is cut short, empty"),
        ("stl/lid.stl", lambda data: b"\x89PNG" + bytes(999), "not an STL"),
        ("stl/lid.stl", lambda data: data[:96] + np.float32("nan").tobytes() + data[100:], "not an STL"),
        ("stl/lid.stl", lambda data: data[:-50], "lid.stl is cut short"),
        ("kit.json", None, "holds no kit.json"),
        ("kit.json", lambda data: data[:500], "damaged or cut short"),
        ("kit.json", lambda data: b'{"name": "a drum kit"}', "not written by Stammtisch"),
        ("kit.json", lambda data: b"[" * 100_000, "damaged"),
        ("kit.json", lambda data: b'{"format": ' + b"9" * 5000 + b"}", "damaged"),
        ("kit.json", lambda data: data.replace(b'"format": 2', b'"format": 3'), "format 3"),
        ("kit.json", lambda data: data.replace(b'"pitch": 1.75', b'"pitch": 0'), "pitch"),
        ("kit.json", lambda data: data.replace(b'"fixed": "base"', b'"fixed": "pot"'), "'pot'"),
    ],
)
def test_a_damaged_file_is_named(copy_of, path, spoil, said):
    file = copy_of("spindle").folder / path
    file.write_bytes(spoil(file.read_bytes())) if spoil else file.unlink()
    with pytest.raises(stammtisch.InputError, match=said):
        stammtisch.check(file.parents[path.count("/")])


def as_text(kit):
    return trimesh.exchange.stl.export_stl_ascii(kit.mesh("lid"))


@pytest.mark.parametrize(
    "rewrite",
    [
        long(lambda kit, data: data[:80] + bytes(4) + data[84:]),
        long(lambda kit, data: b"solid lid".ljust(80) + bytes(4) + data[84:]),
        long(lambda kit, data: data + b"\r\n"),
        lambda kit, data: as_text(kit).replace(".", ",").encode(),
        long(lambda kit, data: as_text(kit).upper().replace("\n", "\r").encode("utf-8-sig")),
        long(
            lambda kit, data: as_text(kit).replace("solid", "solid Löwe, vertex colours", 1).encode("utf-16")
        ),
    ],
    ids=["counts 0", "counts 0 and says solid", "a line end", "decimal commas", "capitals", "UTF-16"],
)
def test_an_stl_is_read_as_real_programs_write_it(copy_of, rewrite):
    kit = copy_of("spindle")
    kit.stl("lid").write_bytes(rewrite(kit, kit.stl("lid").read_bytes()))
    findings = stammtisch.check(kit.folder)
    assert [each.message for each in findings if each.status != "pass"] == []
    assert next(each.measured for each in findings if each.name == "thread gap") == pytest.approx(
        0.125, abs=0.01
    )


@pytest.mark.long
def test_a_pile_of_discs_fails_for_its_overlap_well_within_the_limit(copy_of, monkeypatch):
    kit = copy_of("schocken")
    monkeypatch.setattr(budget, "MAX_EFFORT", budget.MAX_EFFORT * 3 // 4)
    pile = [{"id": f"more-{n}", "part": "disc", "matrix": translation(n / 1000, 0, 20)} for n in range(480)]
    kit.json["assembly"] += pile
    kit.save_json()
    # There are 120 000 pairs, which no limit would let it go through.
    assert list(remarks(kit)) == ["fail overlap: between parts"]


def translation(*offset):
    return trimesh.transformations.translation_matrix(offset).tolist()


@pytest.mark.long
def test_a_kit_that_asks_for_endless_work_is_stopped_and_does_not_pass(copy_of, monkeypatch):
    kit = copy_of("spindle")
    monkeypatch.setattr(budget, "MAX_EFFORT", budget.MAX_EFFORT // 10)
    assert remarks(kit) == {}
    kit.json["joints"] *= 500
    kit.save_json()
    assert list(remarks(kit)) == ["fail effort: unfinished"]


@pytest.mark.parametrize("path", ["kit.json", "stl/lid.stl"])
def test_a_huge_file_is_refused(copy_of, path):
    kit = copy_of("spindle")
    os.truncate(kit.folder / path, 60 << 20)
    with pytest.raises(stammtisch.InputError, match="larger than the limit"):
        stammtisch.check(kit.folder)


@pytest.mark.parametrize("way", ["relative", "absolute", pytest.param("link", marks=not_on_windows)])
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


@pytest.mark.long
def test_a_failed_build_leaves_the_earlier_kit_unless_forced(copy_of):
    kit = copy_of("spindle")
    before = contents(kit.folder)
    arguments = ("build", kit.folder / "recipe.toml", "--clearance", 0.2, "--format", "stl")
    assert run(*arguments, prelude=ALWAYS_FAIL).returncode == 1
    assert contents(kit.folder) == before
    forced = run(*arguments, "--force", "--json", prelude=ALWAYS_FAIL)
    assert (forced.returncode, json.loads(forced.stdout)["passed"]) == (1, False)
    stored = json.loads((kit.folder / "kit.json").read_text("utf-8"))
    assert "bed contact" in [each["aspect"] for each in stored["checks"] if each["status"] == "fail"]
