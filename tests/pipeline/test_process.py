"""The process is one value, which reaches the geometry, kit.json, the checks, the weights and the guide."""

import numpy as np
import pytest
from pypdf import PdfReader

import stammtisch
from stammtisch.printing.process import Process
from stammtisch.settings.common import GameSettings
from support import Shipped, remarks

COARSE = Process(nozzle=0.6, layer_height=0.32, material="abs")


def test_a_kit_records_its_process(shipped):
    assert shipped("schocken").json["process"] == {"nozzle": 0.4, "layer_height": 0.2, "material": "pla"}


def test_another_process_reaches_everything_but_the_sizes_at_which_parts_meet(shipped, tmp_path, monkeypatch):
    usual = shipped("schocken")
    monkeypatch.setattr(GameSettings, "process", COARSE)
    coarse = Shipped(stammtisch.build("schocken").write(tmp_path, formats=["pdf"]))
    assert [
        part
        for part in ("base", "lid", "disc", "disc-marked")
        if usual.stl(part).read_bytes() != coarse.stl(part).read_bytes()
    ] == ["disc-marked"]

    def mark_depth(kit):
        heights = np.unique(kit.mesh("disc-marked").vertices[:, 2].round(3))
        return 3 - heights[heights > 1].min()

    assert (mark_depth(usual), mark_depth(coarse)) == pytest.approx((0.6, 0.64))
    limits = {each.aspect: each.limit for each in stammtisch.check(coarse.folder)}
    assert (limits["wall"], limits["seat"]) == (1.34, 0.32), (
        "two beads less the mesh's tolerance, and a layer"
    )
    # Thicker layers make thicker skins, and ABS weighs 1.04 g a millilitre where PLA weighs 1.24.
    assert usual.entry("disc")["grams"] / 1.24 < coarse.entry("disc")["grams"] / 1.04 - 0.5
    assert coarse.entry("disc")["grams"] < coarse.mesh("disc").volume * 1.04e-3
    assert "ABS, 0.6 mm nozzle, 0.32 mm layers" in " ".join(
        PdfReader(coarse.folder / "guide.pdf").pages[0].extract_text().split()
    )


def test_the_checks_judge_by_the_process_in_kit_json(copy_of):
    kit = copy_of("spindle")
    # A thread's flank steps out by 1.73 layers, which is more than this nozzle's width.
    kit.json["process"] |= {"nozzle": 0.2}
    kit.save_json()
    assert "fail printability: overhang" in remarks(kit)
    kit.json["process"] |= {"layer_height": 0.1}
    kit.save_json()
    assert remarks(kit) == {}
