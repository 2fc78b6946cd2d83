"""The nut's narrow tooth: its shape, its strength, its layers, and the play that each clearance leaves.

With -rP, pytest prints the figures of docs/reference/checks.md.
"""

import math

import numpy as np
import pytest

import toolpaths
from support import SMALL, built, long, measured, radius_at

PITCH, MAJOR_RADIUS, MINOR_RADIUS = 1.75, 6.0, 5.053
# Von Mises. Plastic is no weaker across its lines than between its layers, where the neck tears.
SHEAR_PER_TENSILE = 1 / math.sqrt(3)
# By layer height: what a clearance of 0.4 left in release 0.2.0. Each 0.1 more added 0.1.
RELEASED_PLAY = {0.1: 0.277, 0.12: 0.262, 0.2: 0.192, 0.28: 0.131, 0.4: 0.040}


def one_pitch(kit, name):
    """The radius of a thread at 200 heights."""
    solid, bottom = kit.placed(name), kit.joint("lid")["origin"][2] + 2 * PITCH
    start, end = (0, 8) if name == "lid" else (8, 0)
    return np.array([radius_at(solid, 10, bottom + step * PITCH / 200, start, end) for step in range(200)])


@pytest.mark.parametrize(
    ("clearance", "crest_gap", "crest_width"),
    [
        long(0, 0, 0.4375),
        long(0.3, 0.3, 0.4375),
        long(0.4, 0.3, 0.322),
        (0.5, 0.32, 0.23),
        long(0.8, 0.62, 0.23),
    ],
)
def test_the_flanks_stand_off_by_the_clearance_and_the_crest_by_less(
    tmp_path, clearance, crest_gap, crest_width
):
    radii = one_pitch(built("schocken", tmp_path, clearance=clearance, **SMALL["schocken"]), "lid")
    assert radii.min() == pytest.approx(MINOR_RADIUS + crest_gap, abs=0.012)
    assert radii.max() == pytest.approx(MAJOR_RADIUS + clearance, abs=0.012)
    assert (radii < radii.min() + 0.008).mean() * PITCH == pytest.approx(crest_width, abs=0.025)
    # At the pitch diameter, tooth and groove are equally wide.
    assert (radii < 10.863 / 2 + clearance).mean() == pytest.approx(1 / 2, abs=0.015)


@pytest.mark.long
@pytest.mark.parametrize("layer_height", [0.1, 0.12, 0.2, 0.28, 0.4])
def test_play_grows_with_the_clearance_and_is_no_less_than_it_was(tmp_path, layer_height):
    clearances = [0.3, 0.35, 0.4, 0.5, 0.6, 0.8]
    process = {"nozzle": 0.6, "layer_height": layer_height}
    kit = built("schocken", tmp_path, spare_lids=clearances, **process, **SMALL["schocken"])
    plays = np.array([measured(kit, "printed play", f"lid-{each:.2f}") for each in clearances])
    assert (np.diff(plays) / np.diff(clearances)).min() > 0.7
    assert (plays - np.subtract(clearances, 0.4)).min() >= RELEASED_PLAY[layer_height] - 0.03


@pytest.mark.long
@pytest.mark.parametrize("layer_height", [0.2, 0.28])
def test_the_neck_tears_before_a_tooth_strips(tmp_path, layer_height):
    kit = built("schocken", tmp_path, layer_height=layer_height, **SMALL["schocken"])
    of_post, of_nut = one_pitch(kit, "base"), one_pitch(kit, "lid")
    (turns,) = (each["measured"] for each in kit.json["checks"] if each["aspect"] == "engaged")
    neck = kit.solid("base").slice(kit.joint("lid")["origin"][2] + 2 * PITCH).area()
    # On a printer that runs loose by 0.1 mm, each tooth shears where the other's crest ends.
    post_crest, nut_crest = of_post.max() - 0.1, of_nut.min() + 0.1
    widths = (of_nut < post_crest).mean() * PITCH, (of_post > nut_crest).mean() * PITCH
    areas = 2 * math.pi * np.multiply((post_crest, nut_crest), widths) * turns
    print(f"{layer_height}: {turns=:.2f}, {neck=:.1f}, of nut and post: {widths=}, {areas=}")
    assert SHEAR_PER_TENSILE * areas.min() > 1.2 * neck


@pytest.mark.parametrize("layer_height", [0.2, long(0.12), long(0.28)])
def test_each_layer_of_the_tooth_is_a_line_that_the_slicer_lays(tmp_path, layer_height):
    kit = built("schocken", tmp_path, layer_height=layer_height, **SMALL["schocken"])
    nut, matrix = toolpaths.sliced_thread(kit, "lid")
    _, radii = toolpaths.thread_beads(nut, matrix, kit.joint("lid"), is_post=False)
    crest = one_pitch(kit, "lid").min()
    on_the_crest = (np.abs(radii - crest) < 0.04).mean(axis=1) * 2 * math.pi * crest
    print(f"{layer_height}: the wall follows the crest for {on_the_crest.min():.1f} mm in each layer")
    # The slicer leaves a gap at a wall's seam, and one ray may pass through it.
    assert np.isinf(radii).sum(axis=1).max() <= 1, "the wall runs all the way round"
    radii = np.where(np.isinf(radii), np.roll(radii, 1, axis=1), radii)
    assert on_the_crest.min() > 5 * 0.45
    # It steps out no further than a 30° flank does on the post.
    assert np.percentile(radii[:-1] - radii[1:], 99) < math.sqrt(3) * layer_height + 0.04
