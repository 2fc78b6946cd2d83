"""Which cells of a grid are joined to others. scipy could tell, but is slower to load than a check."""

import numpy as np
from numpy.typing import NDArray

from stammtisch.base.arrays import Integers


def regions_of(is_open: NDArray[np.bool_]) -> NDArray[np.int32]:
    """One number for all open cells that are joined face to face, and 0 for closed ones."""
    starts_a_run = is_open.copy()
    starts_a_run[:, :, 1:] &= ~is_open[:, :, :-1]
    runs = starts_a_run.cumsum(dtype=np.int32).reshape(is_open.shape)
    count = int(runs[-1, -1, -1]) + 1
    runs *= is_open
    ones, others = [], []
    for here, beside in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        # Two runs that lie side by side first meet where one of them starts.
        meet = is_open[here] & is_open[beside] & (starts_a_run[here] | starts_a_run[beside])
        ones.append(runs[here][meet])
        others.append(runs[beside][meet])
    return _lowest_joined(count, np.concatenate(ones), np.concatenate(others)).astype(np.int32).take(runs)


def _lowest_joined(count: int, ones: Integers, others: Integers) -> Integers:
    """For each number, the lowest that a chain of these pairs leads to."""
    lowest = np.arange(count)
    while (differ := lowest[ones] != lowest[others]).any():
        ones, others = ones[differ], others[differ]
        first, second = lowest[ones], lowest[others]
        np.minimum.at(lowest, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(further := lowest[lowest], lowest):
            lowest = further
    return lowest
