"""The threads in the exported STLs, against ISO 68-1 and by unscrewing them."""

import math

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from support import Shipped, bounds, radius_at, shared_volume, unscrewed

PITCH, MAJOR, PITCH_DIAMETER, MINOR = 1.75, 12.0, 10.863, 10.106


def profile(solid, bottom, turns, degrees=10.0, outwards=False):
    heights = bottom + np.arange(turns * 200) * PITCH / 200
    start, end = (0, 8) if outwards else (8, 0)
    return heights, np.array([radius_at(solid, degrees, z, start, end) for z in heights])


def test_the_post_has_the_iso_basic_profile(shipped):
    kit = shipped("schocken")
    heights, radii = profile(kit.solid("base"), kit.joint("lid")["origin"][2] + PITCH, turns=4)
    assert 2 * radii.max() == pytest.approx(MAJOR, abs=0.02)
    assert 2 * radii.min() == pytest.approx(MINOR, abs=0.02)
    assert (radii > PITCH_DIAMETER / 2).mean() == pytest.approx(1 / 2, abs=0.015)
    assert (radii > MAJOR / 2 - 0.012).mean() == pytest.approx(1 / 8, abs=0.02)
    assert (radii < MINOR / 2 + 0.006).mean() == pytest.approx(1 / 4, abs=0.02)
    assert radii[200:] == pytest.approx(radii[:-200], abs=0.02), "it repeats at the pitch"
    slopes = np.abs(np.diff(radii) / np.diff(heights))
    assert math.degrees(math.atan(np.median(slopes[slopes > 1]))) == pytest.approx(60, abs=0.5)


def test_the_post_is_right_handed(shipped):
    kit = shipped("schocken")
    post, bottom = kit.solid("base"), kit.joint("lid")["origin"][2] + PITCH
    _, here = profile(post, bottom, 1)
    _, a_quarter_anticlockwise_and_higher = profile(post, bottom + PITCH / 4, 1, degrees=100)
    assert a_quarter_anticlockwise_and_higher == pytest.approx(here, abs=0.02)


def test_both_threads_fade_in_behind_a_lead_in(shipped):
    kit = shipped("schocken")
    post, lid = kit.solid("base"), kit.placed("lid")
    top, underside = bounds(post)[1, 2], bounds(lid)[0, 2]
    for degrees in range(5, 360, 30):
        assert radius_at(post, degrees, top - 0.05, 8, 0) < MINOR / 2 - 0.3
        assert radius_at(post, degrees, top - 0.55, 8, 0) < MINOR / 2 + 0.02
        assert radius_at(lid, degrees, underside + 0.05, 0, 8) > MAJOR / 2 + 0.5 + 0.3
    highest_crest = max(radius_at(post, degrees, top - 1.5, 8, 0) for degrees in range(5, 360, 10))
    assert MINOR / 2 + 0.05 < highest_crest < MAJOR / 2 - 0.1


@pytest.mark.long
@pytest.mark.parametrize(("clearance", "warns"), [(0, True), (0.25, False), (0.6, False), (0.7, True)])
def test_clearance_is_radial_and_changes_the_lid_alone(shipped, tmp_path, clearance, warns):
    built = stammtisch.build("schocken", clearance=clearance)
    kit, standard = Shipped(built.write(tmp_path, formats=["stl"])), shipped("schocken")
    assert any(each.status == "warn" for each in built.findings) == warns
    assert built.notices == ()
    parts = [part["name"] for part in kit.json["parts"]]
    assert [each for each in parts if kit.stl(each).read_bytes() != standard.stl(each).read_bytes()] == [
        "lid"
    ]
    _, radii = profile(kit.placed("lid"), kit.joint("lid")["origin"][2] + 2 * PITCH, 2, outwards=True)
    at_the_crest = clearance if clearance <= 0.3 else clearance - 0.18
    assert (radii.min(), radii.max()) == pytest.approx(
        (MINOR / 2 + at_the_crest, MAJOR / 2 + clearance), abs=0.012
    )
    measured = {each.aspect: each.measured for each in built.findings if each.subject == "lid"}
    assert measured["flanks"] == pytest.approx(clearance / 2, abs=0.012)
    assert measured["far side"] == pytest.approx(max(0.947 - 2 * at_the_crest, 0), abs=0.03)


@pytest.mark.parametrize("name", ["schocken", "spindle", "five-dice"])
def test_the_lid_unscrews_and_comes_off_no_other_way(shipped, name):
    kit = shipped(name)
    joint = kit.joint("lid")
    lid, post = kit.placed("lid"), kit.placed(joint["fixed"])
    for turns in np.linspace(0, joint["turns"], 32):
        assert shared_volume(unscrewed(lid, turns, joint), post) < 0.01
    for lift in (1, 2, 4, 8):
        assert shared_volume(unscrewed(lid, joint["turns"], joint).translate((0, 0, lift)), post) < 0.01
    assert shared_volume(unscrewed(lid, -0.05, joint), post) > 1, "it seats"
    pulled = lid.translate((0, 0, joint["pitch"] / 2)) ^ post
    assert np.ptp(bounds(pulled)[:, 2]) > 4 * joint["pitch"], "at least four turns hold it"


def test_a_tap_passes_through_the_lid_and_a_die_reaches_the_post(shipped):
    kit = shipped("schocken")
    lid, base = kit.placed("lid"), kit.solid("base")
    assert shared_volume(lid, Manifold.cylinder(200, MINOR / 2)) == 0
    above_rim = base.trim_by_plane((0, 0, 1), bounds(lid)[0, 2] + 0.01)
    assert np.abs(bounds(above_rim)[:, :2]).max() <= MAJOR / 2 + 0.01
    assert np.ptp(bounds(above_rim)[:, 2]) > 4 * PITCH + 4.5


def test_meshes_lie_within_a_hundredth_of_the_true_surface(shipped):
    mesh = shipped("schocken").mesh("disc")
    on_rim = np.hypot(*mesh.triangles[:, :, :2].T).min(axis=0) > 24.999
    middles = mesh.vertices[mesh.edges.reshape(-1, 3, 2)[on_rim]].mean(axis=2)
    assert 0 < 25 - np.hypot(middles[..., 0], middles[..., 1]).min() <= 0.01
