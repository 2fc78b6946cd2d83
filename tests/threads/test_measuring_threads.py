"""Threads of known sizes are found and measured, and other ridges are not."""

import numpy as np
import pytest
import trimesh
from manifold3d import CrossSection, Manifold

import stammtisch
from support import as_mesh, long_but, released
from threaded_parts import (
    Screw,
    anywhere,
    bottle_neck,
    cylinder,
    grooves,
    knurled,
    save,
    thread_command,
    twisted_star,
)

M12 = Screw()
PARTS = {
    "bolt": (M12, Screw.bolt),
    "fine nut": (Screw(3, 0.5, turns=6, profile="sharp"), Screw.nut),
    "left-hand trapezoid": (Screw(20, 4, profile="trapezoid", depth_per_pitch=0.5, hand="left"), Screw.bolt),
    "round cap of two turns": (Screw(40, 3.6, turns=2, profile="round", depth_per_pitch=0.22), Screw.cap),
    "narrow ridge": (Screw(28, 3.2, turns=2, profile="narrow", depth_per_pitch=0.3), Screw.bolt),
    "square": (Screw(16, 4, profile="square", depth_per_pitch=0.5), Screw.nut),
    "jar with four starts": (Screw(90, 3, turns=3, starts=4, sides=120), Screw.cap),
    "coarse facets": (Screw(60, 5, turns=3, sides=32), Screw.nut),
    "long rod": (Screw(8, 1.25, turns=80, sides=24), Screw.rod),
    "pin with flats": (
        Screw(8, 1.25, turns=12),
        lambda screw: screw.bolt() ^ Manifold.cube((6, 50, 50), True),
    ),
    "knurled cap": (Screw(30, 3, turns=3), lambda screw: knurled(17, 11).translate((0, 0, -2)) - screw.rod()),
    "hole in a plate": (
        Screw(4, 0.7),
        lambda screw: Manifold.cube((200, 150, 3.5)).translate((-9, -20, 0)) - screw.rod(),
    ),
}


def assert_sizes(thread, screw):
    assert (thread.major, thread.minor) == pytest.approx((screw.major, screw.minor), abs=0.1)
    assert thread.pitch == pytest.approx(screw.pitch, rel=0.005)
    assert (thread.starts, thread.hand) == (screw.starts, screw.hand)


@pytest.mark.parametrize("name", long_but(PARTS, "left-hand trapezoid", "round cap of two turns"))
def test_a_thread_is_measured_wherever_it_lies(name, tmp_path):
    (screw, make), matrix = PARTS[name], anywhere(list(PARTS).index(name))
    solid = make(screw)
    (thread,) = stammtisch.measure_threads(save(solid.transform(matrix[:3]), tmp_path / "part.stl"))
    assert_sizes(thread, screw)
    assert thread.internal == (solid ^ cylinder(0.5, 0.1, 0.2)).is_empty()
    far_end = np.add(thread.origin, np.multiply(thread.axis, thread.length))
    ends = trimesh.transform_points([thread.origin, far_end], np.linalg.inv(matrix))
    assert ends[:, :2] == pytest.approx(0, abs=0.05)
    assert sorted(ends[:, 2]) == pytest.approx([0, screw.length], abs=screw.pitch / 4)


@pytest.mark.long
def test_every_thread_of_every_body_is_found(tmp_path):
    inner, side = Screw(14, 1.5, turns=8, hand="left"), Screw(8, 1.25)
    adapter = Screw(24, 3, turns=4).bolt() - inner.rod().translate((0, 0, -2))
    assembled = M12.bolt() + Screw(turns=3).wider(0.2).nut().translate((0, 0, 1.75))
    plate = adapter + assembled.translate((60, 0, 0)) + side.bolt().rotate((0, 90, 0)).translate((100, 0, 0))
    threads = stammtisch.measure_threads(save(plate, tmp_path / "plate.stl"))
    assert [each.internal for each in threads] == [False, False, False, True, True]
    for thread, screw in zip(threads, (Screw(24, 3), M12, side, inner, M12.wider(0.2)), strict=True):
        assert_sizes(thread, screw)


@pytest.mark.long
@pytest.mark.parametrize(("hand", "degrees"), [("right", 1800), ("left", -1800)])
def test_a_twisted_circle_is_a_thread_whichever_way_its_triangles_lean(hand, degrees, tmp_path):
    rod = CrossSection.circle(9.25, 64).translate((0.75, 0)).extrude(15, 320, degrees)
    (thread,) = stammtisch.measure_threads(save(rod, tmp_path / "rod.stl"))
    assert_sizes(thread, Screw(20, 3, depth_per_pitch=0.5, hand=hand))


@pytest.mark.long
@pytest.mark.parametrize("turns", [1, 1.8])
def test_a_short_ridge_has_its_own_pitch_and_length_beside_a_collar(turns, tmp_path):
    (thread,) = stammtisch.measure_threads(save(bottle_neck(turns), tmp_path / "neck.stl"))
    assert_sizes(thread, Screw(27.4, 2.7, depth_per_pitch=1.6 / 2.7))
    assert (thread.origin[2], thread.length) == pytest.approx((8, 2.7 * turns + 1.9), abs=0.4)


def with_holes(mesh, random):
    return trimesh.Trimesh(mesh.vertices, mesh.faces[random.random(len(mesh.faces)) > 0.03])


def with_stray_triangles(mesh, random):
    is_stray = random.random((len(mesh.faces), 1)) < 0.3
    return trimesh.Trimesh(mesh.vertices, np.where(is_stray, mesh.faces[:, ::-1], mesh.faces))


def inside_out(mesh, _):
    return trimesh.Trimesh(mesh.vertices, mesh.faces[:, ::-1])


def with_cracks(mesh, random):
    corners = mesh.triangles.reshape(-1, 3)
    return trimesh.Trimesh(
        corners + random.normal(0, 0.001, corners.shape), np.arange(len(corners)).reshape(-1, 3)
    )


def with_a_core_that_is_not_united(*_):
    return as_mesh(M12.rod() - cylinder(4.8, -1, 20)) + as_mesh(cylinder(M12.minor / 2, -10, 10))


@pytest.mark.long
@pytest.mark.parametrize(
    "spoil", [with_holes, with_stray_triangles, inside_out, with_cracks, with_a_core_that_is_not_united]
)
def test_a_faulty_mesh_gives_the_sound_ones_sizes(spoil, tmp_path):
    spoil(as_mesh(M12.bolt()), np.random.default_rng(1)).export(tmp_path / "part.stl")
    (thread,) = stammtisch.measure_threads(tmp_path / "part.stl")
    assert_sizes(thread, M12)
    assert not thread.internal
    assert thread.wall == pytest.approx(M12.minor / 2, abs=0.05)


NO_THREADS = {
    "knurled knob": lambda: knurled(12, 12),
    "coarse knurl": lambda: twisted_star(8, 14, 6, 300) ^ twisted_star(8, 14, 6, -300),
    "twisted vase": lambda: twisted_star(40, 120, 6, 180, depth=8),
    "grooves": grooves,
    "grooves with a flat": lambda: grooves().trim_by_plane((1, 0, 0), -2),
    "slanted grooves": lambda: grooves().transform([[1, 0, 0, 0], [0, 1, 0, 0], [0.15, 0, 1, 0]]),
    "cube": lambda: Manifold.cube((9, 9, 9)),
}


@pytest.mark.parametrize("name", long_but(NO_THREADS, "cube"))
def test_a_part_without_a_thread_is_told_so(name, tmp_path):
    status, report = thread_command(save(NO_THREADS[name](), tmp_path / "part.stl"))
    assert (status, report["threads"]) == (2, [])
    assert "part.stl has no thread" in report["errors"][0]


@pytest.mark.long
def test_a_released_die_has_no_thread(tmp_path):
    with pytest.raises(stammtisch.InputError, match="no thread"):
        stammtisch.measure_threads(released("cup", tmp_path, "0.2.0").stl("die"))


@pytest.mark.long
def test_iso_sizes_are_named(tmp_path):
    parts = {
        "M12 × 1.75": M12.wider(-0.15).bolt(),
        "M16 × 1.5-LH": Screw(16, 1.5, hand="left").bolt(),
        "two starts": Screw(starts=2).bolt(),
        "trapezoid": Screw(24, 3, profile="trapezoid", depth_per_pitch=0.5).bolt(),
        "round": Screw(20, 2.5, profile="round").bolt(),
        "between two sizes": Screw(13).bolt(),
        "M10 × 1.5": Screw(10, 1.5).wider(0.3).nut(),
    }
    plate = sum((each.translate((60 * at, 0, 0)) for at, each in enumerate(parts.values())), Manifold())
    _, report = thread_command(save(plate, tmp_path / "plate.stl"))
    assert [each["iso"] for each in report["threads"]] == [name if "×" in name else None for name in parts]
    assert "passed" not in report
