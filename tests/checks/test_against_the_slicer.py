"""The models of printed play and load path agree with PrusaSlicer's toolpaths.

With -rP, pytest prints the rows of the tables in docs/reference/checks.md.
"""

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
import toolpaths
from support import SMALL, bounds, box, built, long, measured, quick, released

PROCESSES = [(0.2, 0.1), (0.4, 0.12), (0.4, 0.2), (0.4, 0.28), (0.4, 0.32), (0.6, 0.3), (0.8, 0.4)]
THREADS = [
    (quick if (game, layer_height) == ("schocken", 0.2) else long)(game, nozzle, layer_height)
    for game in SMALL
    for nozzle, layer_height in PROCESSES
]
CLEARANCES = [0.3, 0.4, 0.5]
PLAY_TOLERANCE = 0.03


@pytest.mark.parametrize(("game", "nozzle", "layer_height"), THREADS)
def test_a_threads_printed_play(tmp_path, game, nozzle, layer_height):
    process = {"nozzle": nozzle, "layer_height": layer_height}
    kit = built(game, tmp_path, clearance=CLEARANCES[0], spare_lids=CLEARANCES[1:], **SMALL[game], **process)
    joint = kit.joint("lid")
    post, post_matrix = toolpaths.sliced_thread(kit, joint["fixed"])
    pairs = []
    for name in ("lid", *(f"lid-{each:.2f}" for each in CLEARANCES[1:])):
        lid, lid_matrix = toolpaths.sliced_thread(kit, name)
        in_gcode = toolpaths.thread_play(post, lid, post_matrix, lid_matrix, joint)
        pairs.append((measured(kit, "printed play", name), in_gcode))
    print(f"| {game} | {nozzle}, {layer_height} |", " | ".join(f"{a:.3f} / {b:.3f}" for a, b in pairs), "|")
    models, sliced = zip(*pairs, strict=True)
    assert models == pytest.approx(sliced, abs=PLAY_TOLERANCE)


@pytest.mark.long
@pytest.mark.parametrize(
    ("nozzle", "layer_height"), [(0.4, 0.12), (0.4, 0.2), (0.4, 0.28), (0.6, 0.3), (0.8, 0.4)]
)
def test_an_axle_holes_printed_play(tmp_path, nozzle, layer_height):
    holes = {"hinge_from": 0.1, "hinge_to": 0.5, "hinge_step": 0.2}
    kit = built("calibration", tmp_path, nozzle=nozzle, layer_height=layer_height, joints=["hinge"], **holes)
    pairs = []
    for name in ("flap-0.10", "flap-0.30", "flap-0.50"):
        joint = kit.joint(name)
        centre = np.linalg.solve(kit.matrix(name, joint["pose"]), [*joint["origin"], 1])[:3]
        flap = toolpaths.sliced(kit.solid(name), nozzle, layer_height)
        pairs.append((measured(kit, "printed play", name), toolpaths.hole_play(flap, centre, joint["axle"])))
    print(f"| {nozzle}, {layer_height} |", " | ".join(f"{a:.3f} / {b:.3f}" for a, b in pairs), "|")
    models, sliced = zip(*pairs, strict=True)
    assert models == pytest.approx(sliced, abs=PLAY_TOLERANCE)


def assert_load_path_agrees(kit, title):
    """Returns the toolpaths' section. Nothing further out than the post leads to its thread."""
    joint, process = kit.joint("lid"), kit.json.get("process", {"nozzle": 0.4, "layer_height": 0.2})
    reach = joint["diameter"] / 2 + 5.5
    solid = kit.solid(joint["fixed"])
    near = solid ^ box((-reach, -reach, 0), (reach, reach, bounds(solid)[1, 2]))
    # A cup is wide, and takes long to slice and to draw in fine detail.
    pixel, options = (0.05, ()) if reach < 20 else (0.12, toolpaths.ROUGHLY)
    post = toolpaths.sliced(near, process["nozzle"], process["layer_height"], *options)
    in_gcode = toolpaths.load_path(post, joint["origin"][2] + 1.5 * joint["pitch"], reach, pixel)
    (model,) = (each.measured for each in stammtisch.check(kit.folder) if each.name == "load path")
    print(f"| {title} | {process['nozzle']}, {process['layer_height']} | {model:.1f} | {in_gcode:.1f} |")
    assert model == pytest.approx(in_gcode, rel=0.25, abs=3)
    return in_gcode


@pytest.mark.long
@pytest.mark.parametrize("name", ["box", "spindle"])
def test_the_released_stud_stands_on_infill(tmp_path, name):
    assert assert_load_path_agrees(released(name, tmp_path), f"{name} of 0.1.0") < 1


@pytest.mark.long
def test_a_bore_up_the_released_post_is_not_enough(tmp_path):
    kit = released("box", tmp_path)
    bore = Manifold.cylinder(bounds(kit.solid("base"))[1, 2], 3, 3, 96)
    kit.replace("base", kit.solid("base") - bore)
    assert 10 < assert_load_path_agrees(kit, "box of 0.1.0 with a 6 mm bore") < 25


@pytest.mark.long
@pytest.mark.parametrize(
    ("style", "nozzle", "layer_height", "least"),
    [
        ("box", 0.4, 0.2, 25),
        ("spindle", 0.4, 0.12, 25),
        ("spindle", 0.4, 0.2, 25),
        ("box", 0.6, 0.3, 25),
        ("box", 0.6, 0.2, 25),
        ("spindle", 0.25, 0.12, 15.6),
        ("box", 0.4, 0.32, 25),
        ("box", 0.4, 0.08, 25),
        ("spindle", 0.8, 0.4, 25),
    ],
)
def test_walls_tie_the_stud_to_the_bed(tmp_path, style, nozzle, layer_height, least):
    kit = built(
        "schocken", tmp_path, style=style, nozzle=nozzle, layer_height=layer_height, **SMALL["schocken"]
    )
    assert assert_load_path_agrees(kit, style) >= least


@pytest.mark.long
def test_the_cups_wall_carries_its_thread(shipped):
    assert assert_load_path_agrees(shipped("five-dice"), "five-dice") >= 25
