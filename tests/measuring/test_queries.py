"""The general queries on meshes, against values that are worked out independently."""

import numpy as np
import pytest
import trimesh
from scipy import ndimage

from stammtisch.kit.findings import Report, fails_with
from stammtisch.measuring.mesh_files import parse_stl
from stammtisch.measuring.meshes import MeshArrays, interned_mesh, make_mesh, weld
from stammtisch.measuring.queries import TOUCH, Overlap
from stammtisch.measuring.rays import first_hits
from stammtisch.measuring.way_out import _squared_distances


def test_distances_to_the_nearest_wall_are_scipys_as_far_as_they_go():
    is_free = np.random.default_rng(0).random((30, 41, 6)) > 0.001
    exact = np.rint(ndimage.distance_transform_edt(is_free) ** 2)
    assert exact.max() > 81
    assert np.array_equal(_squared_distances(is_free, furthest=9), exact.clip(0, 81))


@pytest.mark.parametrize("has_embree", [True, False])
def test_rays_meet_a_cube_where_it_is_with_embree_and_without(monkeypatch, has_embree):
    monkeypatch.setattr("trimesh.ray.has_embree", has_embree and trimesh.ray.has_embree)
    cube = make_mesh(trimesh.creation.box((2, 2, 2)).vertices, trimesh.creation.box().faces)
    starts = np.array([(5, 0.3, 0.2), (5, 0.3, 0.2), (5, 3, 0), (0.1, 0.3, 0)])
    ends = np.array([(-5, 0.3, 0.2), (1.1, 0.3, 0.2), (-5, 3, 0), (0.1, 0.3, 9)])
    hits = first_hits(cube, starts, ends)
    assert hits.rays.tolist() == [0, 3]
    assert hits.points == pytest.approx(np.array([(1, 0.3, 0.2), (0.1, 0.3, 1)]))
    assert hits.normals == pytest.approx(np.array([(1, 0, 0), (0, 0, 1)]))
    assert not len(first_hits(cube, starts[1:3], ends[1:3]).rays)


def test_a_mesh_with_a_hole_is_not_closed():
    tetrahedron = MeshArrays(np.eye(4)[:, :3], np.array([(0, 1, 2), (0, 2, 3), (0, 3, 1), (1, 3, 2)]))
    assert tetrahedron.is_closed
    assert not tetrahedron._replace(faces=tetrahedron.faces[1:]).is_closed


@pytest.mark.parametrize("depth", [0.0119, 0.0123, 0.0127])
def test_an_overlap_collides_just_when_its_finding_fails(depth):
    finding = Report("screw path", "lid").at_most("collision", depth, TOUCH, "mm", fails_with("It jams."))
    assert Overlap(depth).collides == (finding.status == "fail")


def test_a_part_and_its_stl_file_are_one_mesh_and_any_other_shape_is_another():
    box = trimesh.creation.box((2, 3, 4))
    part, larger = (interned_mesh(weld(box.triangles * scale)) for scale in (1, 1.00001))
    assert parse_stl(box.export(file_type="stl")) is part
    assert larger.volume > part.volume == pytest.approx(24)
