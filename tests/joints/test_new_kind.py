"""The manual's new kind of joint, added as one file, reaches the checks, kit.json and the guide."""

import json
import re
import shutil
from functools import partial

import pytest
from pdfminer.high_level import extract_text

from manual_pages import files_of
from support import PROJECT, Shipped, run


@pytest.mark.long
def test_a_peg_from_one_file_is_checked_stored_and_advised_on(tmp_path):
    package = shutil.copytree(PROJECT / "src" / "stammtisch", tmp_path / "src" / "stammtisch")
    files = files_of(PROJECT / "docs" / "reference" / "adding-a-joint.md")
    assert sorted(files) == ["games/pegged.py", "joints/peg.py"]
    for name, code in files.items():
        (package / name).write_text(code, "utf-8")
    stammtisch = partial(run, env={"PYTHONPATH": str(package.parent)}, cwd=tmp_path)

    assert stammtisch("build", "pegged", "--format", "pdf").returncode == 0
    kit = Shipped(tmp_path / "output" / "pegged")
    assert kit.joint("peg").items() >= {"kind": "peg", "depth": 8, "clearance": 0.05}.items()
    (grip,) = (each for each in kit.json["checks"] if each["name"] == "peg")
    assert (grip["status"], grip["measured"]) == ("pass", pytest.approx(0.05, abs=0.011))
    guide = " ".join(extract_text(kit.folder / "guide.pdf").split())
    assert "The peg is tight" in guide
    assert (
        "Sand the peg. Run “stammtisch build recipe.toml --peg-clearance 0.15” and print it again." in guide
    )

    kit.replace("peg", kit.solid("peg").scale((0.9, 0.9, 1)))
    result = stammtisch("check", kit.folder, "--json")
    failed = [each["message"] for each in json.loads(result.stdout)["checks"] if each["status"] == "fail"]
    assert (result.returncode, failed) == (1, ["peg would fall out of socket. Lower peg_clearance."])


def test_no_code_outside_the_joints_tests_for_a_kind():
    source = PROJECT / "src" / "stammtisch"
    tests_for_a_kind = re.compile(
        r"isinstance\([^()]*(Screw|Hinge|Slide|Seam)Joint|"
        r"\.(kind|name) (==|!=|in) \(?\"(screw|hinge|slide|seam)\""
    )
    found = {
        path.relative_to(source).parts[0]
        for path in source.rglob("*.py")
        if tests_for_a_kind.search(path.read_text("utf-8"))
    }
    assert found == {"joints"}
