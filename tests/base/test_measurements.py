"""What is measured on meshes is kept with them, and keeps none of them alive."""

import weakref

import pytest
from manifold3d import Manifold

from stammtisch.base.measurements import kept_with_mesh
from stammtisch.measuring.meshes import Mesh


def test_a_measurement_is_made_once_and_holds_no_mesh():
    measured = []

    @kept_with_mesh
    def shared(first, others):
        measured.append(first.bounds[1, 0])
        return (first.solid ^ others[0].solid).volume()

    ball = Mesh.from_solid(Manifold.sphere(10))
    small, same, larger = (Mesh.from_solid(Manifold.cube((side,) * 3)) for side in (1, 1, 2))
    assert [shared(each, (ball,)) for each in (small, same, larger)] == pytest.approx([1, 1, 8])
    assert measured == [1, 2]
    watched = [weakref.ref(small), weakref.ref(ball)]
    del small
    assert watched[0]() is None
    del ball
    assert watched[1]() is None
