"""What the studio's 3D view and its section are given to draw."""

import io

import numpy as np
import pytest
import trimesh

from stammtisch.base.messages import is_in_catalogue
from stammtisch.joints.fit_window import joint_windows
from stammtisch.kit.colours import INK, as_plastic
from stammtisch.pipeline.request import request_for
from stammtisch.studio.work.jobs import snapshot
from stammtisch.studio.work.views import ASSEMBLED, PLATES, TRIED
from support import KITS, long


def shown(game, **settings):
    return snapshot(request_for(game, settings))


def mesh_of(kit, actor, piece, stop=0):
    mesh = trimesh.load(io.BytesIO(kit.views.shapes[piece.shape]), "stl")
    return mesh.apply_transform(actor.stops[stop][1] @ piece.matrix)


@pytest.mark.parametrize(("bed", "area"), [("200x300", np.pi * 100**2), ("200x200x300", 200**2)])
def test_the_parts_lie_in_their_colours_on_numbered_beds_of_the_printers_shape(bed, area):
    game, settings = KITS["spindle"]
    kit = shown(game, **settings, bed=bed, colour="base=navy, disc=ivory")
    (plates,) = kit.views.by_id[PLATES].actors
    slab = mesh_of(kit, plates, plates.pieces[0])
    assert slab.bounds[:, :2].ravel() == pytest.approx([0, 0, 200, 200])
    assert slab.volume / slab.extents[2] == pytest.approx(area, rel=0.01)
    colours = [piece.colour for piece in plates.pieces]
    assert colours[1] == "#000080"
    assert colours.count("#" + bytes(as_plastic(INK)).hex()) == len(kit.manifest.plates) == 2, (
        "each has its number"
    )


@pytest.mark.long
@pytest.mark.parametrize("name", ["capped", "covered"])
def test_the_slider_packs_a_board_and_opens_it_again(name):
    game, settings = KITS[name]
    kit = shown(game, **settings)
    playing, packed = (
        {each.name: each for each in kit.views.by_id[id].actors} for id in (ASSEMBLED, "packed")
    )
    for part in ("lid", "flap-1"):
        end = mesh_of(kit, playing[part], playing[part].pieces[0], stop=-1)
        assert end.bounds == pytest.approx(mesh_of(kit, packed[part], packed[part].pieces[0]).bounds, abs=0.5)
    shut, opened = (mesh_of(kit, packed["lid"], packed["lid"].pieces[0], stop) for stop in (0, -1))
    assert np.linalg.norm(opened.centroid - shut.centroid) > 30
    assert all(is_in_catalogue(f"checks.{each.name}.{each.aspect}.title") for each in kit.manifest.checks)


@pytest.mark.long
def test_the_slider_works_every_sample_of_the_calibration():
    kit = shown("calibration", clearance_step=0.4, hinge_step=0.4, slide_step=0.4)
    moving = {actor.name for actor in kit.views.by_id[TRIED].actors if len(actor.stops) > 1}
    assert moving == {"nut-0.30", "nut-0.70", "flap-0.15", "flap-0.55", "keeper-0.10", "keeper-0.50"}


@pytest.mark.parametrize(
    ("name", "setting", "clearance", "verdict"),
    [
        ("spindle", "clearance", 0.2, "binds"),
        long("spindle", "clearance", 0.4, "good"),
        long("spindle", "clearance", 0.6, "good"),
        long("spindle", "clearance", 0.65, "loose"),
        long("schocken", "layer_height", 0.24, "doubtful"),
        long("capped", "hinge_clearance", 0.05, "binds"),
        long("capped", "hinge_clearance", 0.3, "good"),
    ],
)
def test_the_verdict_is_good_only_where_a_build_has_nothing_to_say(name, setting, clearance, verdict):
    game, settings = KITS.get(name, (name, {}))
    request = request_for(game, settings | {setting: clearance})
    kit = snapshot(request)
    assert kit.section.verdict == verdict
    remarks = [*request.notices, *(each for each in kit.manifest.checks if each.status != "pass")]
    assert bool(remarks) == (verdict != "good")
    assert kit.section.svg.count(f'height="{request.settings.layer_height:.3f}"') > 30, "the beads"


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "changes", "verdicts"),
    [
        ("schocken", {"nozzle": 0.8, "layer_height": 0.4, "discs": 2}, {"screw": "good"}),
        ("schocken", {"nozzle": 0.6, "layer_height": 0.4, "discs": 2}, {"screw": "doubtful"}),
        ("capped", {"slide_clearance": 0.05}, {"hinge": "good", "keeper": "binds", "cover": "binds"}),
    ],
)
def test_each_bar_has_the_verdict_of_its_own_joints_warnings(name, changes, verdicts):
    game, settings = KITS.get(name, (name, {}))
    request = request_for(game, settings | changes)
    manifest = snapshot(request).manifest
    assert {each.kind: each.verdict for each in joint_windows(manifest)} == verdicts
    assert request.notices == ()
    assert all(each.status == "pass" for each in manifest.checks) == (set(verdicts.values()) == {"good"})
