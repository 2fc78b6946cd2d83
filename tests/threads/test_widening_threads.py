"""Only the thread moves when it is widened, and no file is lost."""

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

import stammtisch
from support import as_mesh, as_solid, bounds, long_but, radius_at, released, run_here
from threaded_parts import Screw, anywhere, cylinder, save

M12, JAR = Screw(), Screw(40, 3, turns=3)
CAN = cylinder(23, -40, 9) - cylinder(19.97, -38, 0.01) - JAR.rod()
# Each has its thread, the part, the change in radius, and the amount that asks for it.
PARTS = {
    "nut": (M12, M12.nut, 0.3, 0.3),
    "tightened cap": (M12, M12.cap, -0.15, -0.15),
    "bolt with a shank": (M12, lambda: M12.rod() + cylinder(6, -30, 0, sides=48), -0.25, 0.25),
    "can": (JAR, lambda: CAN, 0.3, 0.3),
    "pin with flats": (M12, lambda: M12.bolt() ^ Manifold.cube((9.4, 50, 50), True), -0.25, 0.25),
}


@pytest.mark.parametrize("name", long_but(PARTS, "nut"))
def test_the_thread_moves_and_nothing_else_does(name, tmp_path):
    (screw, make, outwards, amount), matrix = PARTS[name], anywhere(5)
    source = save(make().transform(matrix[:3]), tmp_path / "part.stl")
    data = source.read_bytes()
    old, new = (trimesh.load_mesh(each) for each in (source, stammtisch.widen_thread(source, amount)))
    assert source.read_bytes() == data
    assert new.is_volume
    before, after = (as_solid(each).transform(np.linalg.inv(matrix)[:3]) for each in (old, new))

    ray = (0, screw.major) if amount * outwards > 0 else (screw.major, 0)
    for z in np.linspace(0.1, screw.length - 0.1, 9):
        assert radius_at(after, 80, z, *ray) - radius_at(before, 80, z, *ray) == pytest.approx(
            outwards, abs=0.01
        )
    zone = cylinder(screw.major / 2 + 0.6, -screw.pitch, screw.length + 0.01)
    assert ((before - after) - zone).volume() + ((after - before) - zone).volume() < 0.05
    assert bounds(after)[:, 0] == pytest.approx(bounds(before)[:, 0], abs=0.001), "a flat stays flat"
    # Triangles that fold over in a flat face would add to the area, and a boolean removes them.
    flat = np.abs(new.face_normals @ matrix[:3, 2]) > 0.9999
    top = flat & (
        np.abs(trimesh.transform_points(new.triangles_center, np.linalg.inv(matrix))[:, 2] - screw.length)
        < 0.01
    )
    assert new.area_faces[top].sum() == pytest.approx(after.slice(screw.length - 1e-3).area(), abs=0.1)


@pytest.mark.long
def test_a_released_cup_keeps_its_lettering_and_its_outside(tmp_path):
    lid = released("cup", tmp_path, "0.2.0").stl("lid")
    old, new = (
        trimesh.load_mesh(each) for each in (lid, stammtisch.widen_thread(lid, 0.2, tmp_path / "new.stl"))
    )
    moved = np.array(list(set(map(tuple, old.vertices)) ^ set(map(tuple, new.vertices))))
    assert new.is_volume
    assert np.hypot(moved[:, 0], moved[:, 1]).max() < 12.6 / 2 + 0.5
    assert moved[:, 2].min() > 2, "the floor under the nut"
    (thread,) = stammtisch.measure_threads(tmp_path / "new.stl")
    assert thread.major == pytest.approx(13.0, abs=0.01)


@pytest.mark.long
def test_every_nut_of_a_plate_is_widened_and_its_posts_stay(tmp_path):
    plate = M12.nut() + Screw(8, 1.25).nut().translate((40, 0, 0)) + M12.bolt().translate((80, 0, 0))
    new = stammtisch.widen_thread(save(plate, tmp_path / "plate.stl"), 0.2, tmp_path / "new.3mf")
    assert [each.major for each in stammtisch.measure_threads(new)] == pytest.approx(
        [12, 12.4, 8.4], abs=0.02
    )


@pytest.mark.long
def test_a_mesh_with_holes_is_widened_too(tmp_path):
    mesh = as_mesh(M12.cap())
    trimesh.Trimesh(mesh.vertices, np.delete(mesh.faces, np.s_[::50], axis=0)).export(tmp_path / "cap.stl")
    (thread,) = stammtisch.measure_threads(stammtisch.widen_thread(tmp_path / "cap.stl", 0.2))
    assert thread.major == pytest.approx(12.4, abs=0.02)


THIN = {
    "nut": lambda: M12.cap(wall=1.1),
    "hollow post": lambda: M12.bolt() - cylinder(M12.minor / 2 - 1.1, -9, 20),
    "skirt at the mouth": lambda: M12.cap() + (cylinder(7.1, 8, 13) - cylinder(6, 7, 14, sides=48)),
    "hole near an edge": lambda: M12.nut(wall=6).trim_by_plane((1, 0, 0), -7.1),
}


@pytest.mark.parametrize("name", long_but(THIN, "nut"))
def test_a_wall_is_not_thinned_below_two_lines(name, tmp_path):
    source = save(THIN[name](), tmp_path / "part.stl")
    with pytest.raises(stammtisch.InputError, match=r"is 1\.(09|1\d) mm thick.* at most 0\.(2[89]|3\d?) mm"):
        stammtisch.widen_thread(source, 0.4)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.long
def test_only_an_earlier_try_is_replaced(tmp_path):
    nut, other = save(M12.nut(), tmp_path / "nut.stl"), save(M12.bolt(), tmp_path / "other.stl")
    (tmp_path / "link.stl").hardlink_to(nut)
    before = nut.read_bytes(), other.read_bytes()
    for output, cause in {
        "link.stl": "is an input",
        "other.stl": "--force",
        "new.obj": ".stl or .3mf",
    }.items():
        result = run_here("thread", "nut.stl", "--widen", "0.2", "-o", output, cwd=tmp_path)
        assert (result.returncode, cause in result.stderr) == (2, True)
    assert run_here("thread", nut, "--widen", "0.2", "-o", nut, "--force").returncode == 2
    assert (nut.read_bytes(), other.read_bytes()) == before

    for amount, flags in (("0,1", ["--force"]), ("0.2mm", [])):
        assert run_here("thread", nut, "--widen", amount, "-o", other, *flags).returncode == 0
    assert stammtisch.measure_threads(other)[0].major == pytest.approx(12.4, abs=0.02)
