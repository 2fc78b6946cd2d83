"""The distances and regions from which a die's way out is found."""

import numpy as np
import pytest
from scipy import ndimage

from stammtisch.checks.contents.escape import _squared_distances
from stammtisch.checks.contents.flooding import regions_of


def test_distances_to_the_nearest_wall_are_scipys_as_far_as_they_go():
    is_free = np.random.default_rng(0).random((30, 41, 6)) > 0.001
    exact = np.rint(ndimage.distance_transform_edt(is_free) ** 2)
    assert exact.max() > 81
    assert np.array_equal(_squared_distances(is_free, furthest=9), exact.clip(0, 81))


@pytest.mark.parametrize("share_open", [0, 0.2, 0.33, 0.6, 1])
def test_regions_are_scipys(share_open):
    is_open = np.random.default_rng(0).random((30, 41, 17)) < share_open
    (expected, count), found = ndimage.label(is_open), regions_of(is_open)
    assert np.array_equal(found > 0, is_open)
    assert len(set(found[is_open])) == len(set(zip(found[is_open], expected[is_open], strict=True))) == count
