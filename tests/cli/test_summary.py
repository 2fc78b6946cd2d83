"""What the terminal says of a kit."""

import json
import math
import re
import shutil
from collections import Counter

import pytest

import stammtisch
from support import EVERY_FORMAT, STANDARD, Shipped, run_here


@pytest.mark.long
def test_the_standard_set_fits_in_70_lines_and_says_what_matters(shipped, tmp_path):
    # A rebuild says most.
    for name in STANDARD:
        shutil.copytree(shipped(name, *EVERY_FORMAT).folder, tmp_path / "output" / name)
    result = run_here("build", "--format", "3mf", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert sum(math.ceil(len(line) / 80) or 1 for line in result.stdout.splitlines()) <= 70
    *kits, totals = result.stdout.split("\n\n")
    assert "To buy: 10 dice of 16 mm" in totals
    for name, said in zip(STANDARD, kits, strict=True):
        kit = Shipped(tmp_path / "output" / name)
        assert said.startswith(f"{name}\n")
        assert f"\n{len(kit.json['checks'])} checks passed.\n" in said
        assert (tmp_path / re.search(r"Next, open (.*)", said)[1]).is_file()
    assert re.search(
        r"Plate 1: base, lid, 9 × disc. \d+ g in one colour. It takes .*\nPlate 2: 4 × disc, disc-marked.",
        result.stdout,
    )
    assert "turns even if holes print too small and posts too large by 0.58 mm in diameter" in result.stdout
    assert result.stdout.count("Flaps work if holes print from 0.60 mm too small to 1.00 mm too large.") == 3
    assert result.stdout.count("Keepers work if gaps print from 0.58 mm too narrow to 0.26 mm too wide.") == 3
    assert "Plate 1: board, flap-1 to flap-12, 2 × keeper." in result.stdout


def test_every_warning_and_failure_is_said_and_counted(copy_of):
    kit = copy_of("spindle")
    kit.replace("lid", kit.solid("lid").scale((0.9, 0.9, 1)))
    findings = stammtisch.check(kit.folder)
    counts = Counter(each.status for each in findings)
    result = run_here("check", kit.folder)
    tally = f"{counts['pass']} checks passed, {counts['warn']} with a warning, {counts['fail']} failed."
    folder, window, last = result.stdout.splitlines()
    assert (folder, last) == (str(kit.folder), tally)
    assert window.startswith("The lid turns only if holes print too large")
    assert [line.split(": ", 3)[3] for line in result.stderr.splitlines()] == [
        each.message for each in findings if each.status != "pass"
    ]


def test_verbose_says_whether_each_limit_is_a_least_or_a_most(shipped):
    table = run_here("check", shipped("schocken").folder, "--verbose").stdout
    rows = {
        line.split("  ")[0].strip(): " ".join(line.split()) for line in table.splitlines() if ": " in line
    }
    assert len(rows) == len({(each["name"], each["aspect"]) for each in shipped("schocken").json["checks"]})
    assert [row for row in rows.values() if not re.search("at (least|most) ", row)] == []
    assert rows["printability: wall"].endswith("at least 0.89 mm pass")
    assert rows["printability: overhang"].endswith("at most 45° pass")
    assert rows["thread gap: flanks"].endswith("at least 0.23 mm pass")


@pytest.mark.long
def test_json_is_the_same_with_verbose(shipped):
    plain, verbose = (
        run_here("check", shipped("spindle").folder, "--json", *more) for more in ([], ["--verbose"])
    )
    assert json.loads(plain.stdout) == json.loads(verbose.stdout)


@pytest.mark.long
def test_what_holds_for_several_flaps_or_plates_is_said_once(tmp_path):
    colours = "board=brown, flap=red,navy, lettering=white"
    flags = (
        "--flaps",
        7,
        "--players",
        2,
        "--bed",
        "114x114x100",
        "--hinge-clearance",
        0.05,
        "--colour",
        colours,
    )
    result = run_here("build", "shut-the-box", *flags, "--format", "stl", cwd=tmp_path)
    said = " ".join((result.stdout + result.stderr).split())
    assert said.count("For the lettering, change") == 2
    assert re.search(r"The same goes for 13 more parts.*", said)
    assert re.search(r"Plates 1 to 4, .*no room for a stock skirt", said)
    assert [said.count(each) for each in ("will bind", "stock skirt", "pause for each")] == [1, 1, 1]
