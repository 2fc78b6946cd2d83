"""The distances from which a die's way out is found."""

import numpy as np
from scipy import ndimage

from stammtisch.checks.contents.escape import _squared_distances


def test_distances_to_the_nearest_wall_are_scipys_as_far_as_they_go():
    is_free = np.random.default_rng(0).random((30, 41, 6)) > 0.001
    exact = np.rint(ndimage.distance_transform_edt(is_free) ** 2)
    assert exact.max() > 81
    assert np.array_equal(_squared_distances(is_free, furthest=9), exact.clip(0, 81))
