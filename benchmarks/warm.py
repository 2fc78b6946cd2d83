"""Print the median time of each kit with a clearance that this process has not built before.

The release that the benchmark compares with runs this too. Its argument is the file of a crest.
"""

import json
import sys
import time
from statistics import median

import stammtisch

CLEARANCES = (0.21, 0.24, 0.27, 0.33, 0.36)
LABEL = "Zum Löwen"

kits = {
    "Schocken": ("schocken", "clearance", {}),
    "Schocken with a label": ("schocken", "clearance", {"label": LABEL}),
    "five dice": ("five-dice", "clearance", {}),
    "12 flaps": ("shut-the-box-12", "hinge_clearance", {}),
}
for crest in sys.argv[1:]:
    kits["five dice with a label"] = ("five-dice", "clearance", {"label": LABEL})
    kits["five dice with a crest"] = ("five-dice", "clearance", {"logo": crest})

seconds = {}
for name, (game, setting, others) in kits.items():
    stammtisch.build(game, **others)
    times = []
    for clearance in CLEARANCES:
        start = time.perf_counter()
        assert stammtisch.build(game, **others, **{setting: clearance}).passed
        times.append(time.perf_counter() - start)
    seconds[f"A new `{setting}`, warm: {name}"] = median(times)
print(json.dumps(seconds))
