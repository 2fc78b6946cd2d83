"""The one job that both thread libraries are given: a bare M12 post and lid, as STL files."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

DIAMETER, PITCH, CLEARANCE = 12, 1.75, 0.3
LENGTH = 12.45
LID_RADIUS = 10
TOLERANCE, FACET_RADIANS = 0.01, 0.5
_ROUNDS = 3


def report(write_both: Callable[[Path], None]) -> None:
    """Print the seconds of each round. Imports are not timed."""
    times = []
    for _ in range(_ROUNDS):
        start = time.perf_counter()
        write_both(Path(sys.argv[1]))
        times.append(time.perf_counter() - start)
    print(json.dumps(times))
