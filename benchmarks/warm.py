"""Print the median time of a Schocken kit with a clearance that this process has not built before."""

import time
from statistics import median

import stammtisch

stammtisch.build("schocken")
times = []
for clearance in (0.21, 0.24, 0.27, 0.33, 0.36):
    start = time.perf_counter()
    assert stammtisch.build("schocken", clearance=clearance).passed
    times.append(time.perf_counter() - start)
print(median(times))
