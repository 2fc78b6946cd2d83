"""A joint's fit window agrees with the toolpaths of a slicer that imitates printer error.

With -rP, pytest prints the rows of the tables in docs/reference/checks.md.
"""

import numpy as np
import pytest

import cura_engine
import toolpaths
from support import SMALL, built, fit_window

TOLERANCE = 0.04
# The first and the last lie outside the window.
ERRORS = {"schocken": (-0.2, 0, 0.35), "five-dice": (-0.55, 0, 0.35)}


def play_and_grip(kit, slice_thread):
    """The grip is the overlap on the far side of a lid that is pushed off centre."""
    joint = kit.joint("lid")
    (post, post_matrix), (nut, nut_matrix) = slice_thread(joint["fixed"]), slice_thread("lid")
    pair = (post, nut, post_matrix, nut_matrix, joint)
    play = toolpaths.thread_play(*pair)
    return play, toolpaths.thread_overlap(*pair) - play


def with_error(kit, error, **options):
    compensation = f"--xy-size-compensation={error / 2}"
    return play_and_grip(kit, lambda name: toolpaths.sliced_thread(kit, name, compensation, **options))


@pytest.mark.long
@pytest.mark.parametrize("layer_height", [0.12, 0.2, 0.28])
@pytest.mark.parametrize("game", ERRORS)
def test_both_ends_of_a_threads_window(tmp_path, game, layer_height):
    kit, errors = built(game, tmp_path, layer_height=layer_height, **SMALL[game]), ERRORS[game]
    plays, grips = np.transpose([with_error(kit, error) for error in errors])
    assert grips[0] < 0.1 < grips[1]
    assert plays[1] > 0 > plays[2]
    loose, tight = np.interp(0.1, grips, errors), np.interp(0, -plays, errors)
    model = fit_window(kit, "lid")
    print(f"| {game} | {layer_height} | {model[0]:.3f} / {loose:.3f} | {model[1]:.3f} / {tight:.3f} |")
    assert model == pytest.approx((loose, tight), abs=TOLERANCE)
    assert loose <= -0.10
    assert tight >= 0.25


@pytest.mark.long
@pytest.mark.parametrize("layer_height", [0.12, 0.16, 0.24, 0.28])
@pytest.mark.parametrize("game", ["schocken", "five-dice"])
def test_the_usual_lid_keeps_its_play_in_other_layers(shipped, game, layer_height):
    play, grip = with_error(shipped(game), 0, layer_height=layer_height)
    print(f"| {game} | {layer_height} | {play:.3f} |")
    assert play >= 0.2
    assert grip >= 0.3


def flap_play(kit, flap):
    joint = kit.joint("flap-1")
    centre = np.linalg.solve(kit.matrix("flap-1"), [*joint["origin"], 1])[:3]
    return toolpaths.hole_play(flap, centre, joint["axle"])


def test_a_flap_swings_at_the_tight_end(shipped):
    # An axle is bought, so the printed part takes the whole error.
    kit = shipped("covered")
    flap = toolpaths.sliced(kit.solid("flap-1"), 0.4, 0.2, "--xy-size-compensation=0.25")
    assert flap_play(kit, flap) > 0.02


@pytest.mark.long
def test_the_thread_in_curas_wider_lines(shipped):
    kit = shipped("schocken")

    def in_cura(name):
        band, matrix = toolpaths.thread_band(kit, name, 0.2)
        return cura_engine.sliced(band), matrix

    (prusa, prusas_grip), (cura, curas_grip) = with_error(kit, 0), play_and_grip(kit, in_cura)
    print(f"| M12, play | {fit_window(kit, 'lid')[1]:.3f} | {prusa:.3f} | {cura:.3f} |")
    print(f"| M12, grip | {0.1 - 2 * fit_window(kit, 'lid')[0]:.3f} | {prusas_grip:.3f} | {curas_grip:.3f} |")
    assert 0.25 <= cura < prusa
    assert curas_grip >= 0.3


def test_a_flap_in_curas_wider_lines(shipped):
    kit = shipped("covered")
    solid = kit.solid("flap-1")
    prusa, cura = flap_play(kit, toolpaths.sliced(solid, 0.4, 0.2)), flap_play(kit, cura_engine.sliced(solid))
    print(f"| Flap, play | {fit_window(kit, 'flap-1')[1]:.3f} | {prusa:.3f} | {cura:.3f} |")
    assert 0.25 <= cura < prusa
