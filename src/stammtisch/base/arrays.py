"""Helpers for arrays that hold many runs of different lengths, end to end."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


def places_in_runs(lengths: Integers) -> Integers:
    """Return each item's index within its run: the lengths 2 and 3 give 0, 1, 0, 1, 2."""
    return np.asarray(np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths))
