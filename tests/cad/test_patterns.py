"""The patterns, on the walls and the discs that are exported."""

import numpy as np
import pytest

from stammtisch.artwork.outlines import Extent
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.inscribing import with_plaque, wrapped_face
from stammtisch.cad.pattern import patterned
from stammtisch.cad.shapes import revolved
from stammtisch.printing.process import Process
from support import bounds, built, radius_at, shared_volume

PATTERNS = ["plain", "fluted", "diamond", "staves"]
every_pattern = pytest.mark.parametrize("pattern", PATTERNS)


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    return {each: built("schocken", tmp_path_factory.mktemp(each), pattern=each, cups=1) for each in PATTERNS}


def thickness(solid, degrees, heights):
    """Of the wall, in a row for each height."""
    return np.array(
        [
            [radius_at(solid, at, z, 50, 0) - radius_at(solid, at, z, 20, 50) for at in degrees]
            for z in heights
        ]
    )


@pytest.mark.long
@every_pattern
@pytest.mark.parametrize(("part", "heights"), [("base", (22, 57)), ("cup", (50, 78))])
def test_a_wall_is_plain_and_1_8_or_patterned_and_never_under_1_2(kits, pattern, part, heights):
    wall = thickness(kits[pattern].solid(part), np.arange(40, 140, 0.9), np.arange(*heights, 0.7))
    if pattern == "plain":
        assert wall == pytest.approx(1.82, abs=0.02)
    else:
        assert 1.2 <= wall.min() < 1.3
        assert wall.max() > 2.1


@pytest.mark.long
def test_each_pattern_is_what_it_is_called(kits):
    walls = {
        pattern: thickness(kits[pattern].solid("base"), np.arange(40, 140, 0.9), np.arange(22, 57, 0.7))
        for pattern in PATTERNS[1:]
    }
    assert np.ptp(walls["fluted"], axis=0).max() < 0.03, "flutes run straight up"
    assert np.ptp(walls["diamond"], axis=0).min() > 0.4, "lozenges change along every upright"
    assert np.ptp(walls["diamond"], axis=1).min() > 0.4, "and round every ring"
    is_hoop = walls["staves"].min(axis=1) > 2.3
    assert 0 < is_hoop.sum() < 8


@pytest.mark.long
@pytest.mark.parametrize("pattern", PATTERNS[1:])
def test_rim_and_thread_are_those_of_the_plain_kit(kits, pattern):
    one, plain = kits[pattern], kits["plain"]
    assert one.stl("lid").read_bytes() == plain.stl("lid").read_bytes()
    rim = one.matrix("lid")[2, 3] - 1
    assert one.solid("base").slice(rim).area() == pytest.approx(plain.solid("base").slice(rim).area(), abs=1)


@pytest.mark.long
@every_pattern
@pytest.mark.parametrize("name", ["disc", "disc-marked"])
def test_discs_are_chips_unless_plain_and_any_lies_flat_on_any(kits, pattern, name):
    disc = kits[pattern].solid(name)
    rim, face, hub = (
        disc.ray_cast((x, 0, 9), (x, 0, 0))[0].position[2] for x in (22.5 + (name == "disc"), 17, 10.5)
    )
    assert (rim, hub) == pytest.approx((3, 3))
    assert face == pytest.approx(3 if pattern == "plain" else 1)
    for other in (kits["plain"].solid("disc"), kits["fluted"].solid("disc-marked")):
        assert shared_volume(other.translate((1, 0, 3)), disc) < 0.01
        contact = (other.translate((1, 0, 2.9)) ^ disc).project().bounds()
        assert np.abs(contact).min() > 21, "it is carried all round"


@pytest.mark.long
def test_the_marked_chip_alone_has_a_fluted_edge(kits):
    edges = [
        np.ptp([radius_at(kits["fluted"].solid(name), degrees, 1.5, 30, 0) for degrees in range(90)])
        for name in ("disc", "disc-marked")
    ]
    assert edges[0] < 0.02
    assert edges[1] > 1


@pytest.mark.long
@every_pattern
def test_cups_nest_on_their_ridge_with_play_all_round(kits, pattern):
    lower, upper = kits[pattern].solid("cup"), kits["plain" if pattern == "fluted" else pattern].solid("cup")
    rest = next(z for z in np.arange(60, 0, -0.5) if shared_volume(upper.translate((0, 0, z)), lower) > 0.01)
    assert rest < 50
    contact = bounds(upper.translate((0, 0, rest)) ^ lower)
    assert np.ptp(contact[:, 2]) <= 0.5, "a foot on a ledge, not a cone in a cone"
    assert np.ptp(contact[:, 0]) > 60
    assert upper.translate((0, 0, rest + 1.5)).min_gap(lower, 1) > 0.3


def test_a_plaque_that_grazes_the_ends_of_the_flutes_is_joined_all_the_same():
    wall = RoundWall(4, 59.4, mouth_radius=33.25)
    tube = revolved([(33.25, 0), (35.65, 0), (35.65, 63.4), (33.25, 63.4)])
    fluted = patterned(tube, wall, Finish.suiting("fluted", Process()))
    lettered = Extent(-24.24, -23.2, 24.24, 23.359796437)
    assert with_plaque(fluted, wrapped_face(wall, Process()), lettered).Volume() > fluted.Volume() + 1000
