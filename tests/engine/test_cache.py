"""The cache computes once, hands out nothing that can be changed, and keeps to its size."""

import gc
import weakref

import numpy as np
import pytest
import trimesh
from manifold3d import CrossSection

from stammtisch.engine import cache


@pytest.fixture
def squares(monkeypatch):
    """A cached function whose results count a megabyte each, in a cache of its own with room for two."""
    monkeypatch.setattr(cache, "CACHE", type(cache.CACHE)())
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * cache.MEGABYTE)

    @cache.cached(size=lambda _: cache.MEGABYTE)
    def square(number):
        square.computed.append(number)
        return number, np.array([number**2])

    square.computed = []
    return square


def test_the_least_recently_used_result_makes_room(squares):
    assert [squares(each)[1][0] for each in (1, 2, 1, 3, 1, 2)] == [1, 4, 1, 9, 1, 4]
    assert squares.computed == [1, 2, 3, 2]


def test_nothing_is_dropped_while_the_cache_is_pinned(squares):
    with cache.CACHE.pinned():
        for each in (1, 2, 3, 4, 1):
            squares(each)
    assert squares.computed == [1, 2, 3, 4]
    assert [cache.is_cached(squares, each) for each in (1, 2, 3, 4)] == [True, False, False, True]


@pytest.mark.usefixtures("squares")
def test_the_memory_of_evicted_meshes_is_freed():
    box = cache.cached(size=lambda _: 100 * cache.MEGABYTE)(trimesh.creation.box)
    gc.disable()
    try:
        meshes = [weakref.ref(box((1, 1, height))) for height in range(1, 6)]
        assert [mesh() for mesh in meshes[:-1]] == [None] * 4
    finally:
        gc.enable()


def test_a_cached_array_is_read_only(squares):
    with pytest.raises(ValueError, match="read-only"):
        squares(2)[1][0] = 5


def test_a_flat_region_is_compared_by_its_outlines():
    measured = []

    @cache.cached()
    def area(region):
        measured.append(region.area())
        return region.area()

    regions = [CrossSection.square(sides) for sides in ((2, 3), (2, 3), (2, 3.001), (3, 2))]
    assert list(map(area, regions)) == pytest.approx([6, 6, 6.002, 6])
    assert measured == pytest.approx([6, 6.002, 6])


def test_a_new_mesh_is_never_taken_for_one_that_was_dropped():
    volume = cache.cached()(lambda mesh: mesh.volume)
    # Python gives a new object the address of one that it has just freed.
    assert [volume(trimesh.creation.box((1, 1, height))) for height in range(1, 20)] == pytest.approx(
        range(1, 20)
    )
