"""The one job that both thread libraries are given: a bare M12 post and lid, as STL files."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

DIAMETER, PITCH, CLEARANCE = 12, 1.75, 0.3
LENGTH = 12.45
LID_RADIUS = 10
TOLERANCE, FACET_RADIANS = 0.01, 0.5
_ROUNDS = 3


def report(*steps: Callable[[Path], None]) -> None:
    """Print the median seconds of each step. Imports are not timed."""
    print(json.dumps([median(_seconds(step) for _ in range(_ROUNDS)) for step in steps]))


def _seconds(step: Callable[[Path], None]) -> float:
    start = time.perf_counter()
    step(Path(sys.argv[1]))
    return time.perf_counter() - start
