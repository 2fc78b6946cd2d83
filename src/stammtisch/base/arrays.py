"""Work on many runs of different lengths at once."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


def places_in_runs(lengths: Integers) -> Integers:
    """Each item's place in its run: lengths 2 and 3 give 0, 1, 0, 1, 2."""
    return np.asarray(np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths))
