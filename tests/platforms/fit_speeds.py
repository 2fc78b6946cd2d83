"""Fit the figures of printing/speeds.py to the slicers. test_print_times.py tries them on other kits.

After make test-platforms, run: PYTHONPATH=tests uv run --group dev python tests/platforms/fit_speeds.py
"""

import tempfile

import numpy as np
from scipy.optimize import least_squares
from stock_slicers import sliced_plates

from slicers import plated
from stammtisch.kit.records import Plate
from stammtisch.plates.times import added, layers_by_extruder, printing_seconds
from stammtisch.printing.process import Process
from stammtisch.printing.speeds import SPEEDS, Speeds

PRINTERS = {"fast": "prusa-mk4s", "quick": "prusa-mini", "moderate": "prusa-mk3s", "slow": "ender-3"}
# By colour, these give plates of every size, from one disc to a board. All fit the smallest bed.
KITS = [
    ("schocken", {"plates": "by-colour"}),
    ("shut-the-box-9", {"plates": "by-colour"}),
    ("five-dice", {"plates": "by-colour"}),
    ("schocken", {"style": "cup", "pattern": "diamond", "discs": 6}),
    ("shut-the-box-10", {"style": "case", "lid": True}),
    ("calibration", {}),
]
FITTED = Speeds._fields[:-2]
# Figures that the plates do not tell apart stay near the ones in use.
HOLD = 0.02


def layers_on(kit):
    meshes = {part["name"]: [kit.mesh(part["name"])] for part in kit.json["parts"]}
    plates = map(Plate.model_validate, kit.json["plates"])
    return [added(list(layers_by_extruder(plate, meshes, Process()).values())) for plate in plates]


def fit(start, plates, minutes):
    """Return the speeds with the least relative errors, and those errors."""

    def speeds_for(logarithms):
        return start._replace(**dict(zip(FITTED, start[: len(FITTED)] * np.exp(logarithms), strict=True)))

    def errors(speeds):
        return np.array([printing_seconds(each, speeds, Process()) / 60 for each in plates]) / minutes - 1

    found = least_squares(lambda x: [*errors(speeds_for(x)), *(HOLD * x)], np.zeros(len(FITTED)))
    return speeds_for(found.x), errors(speeds_for(found.x))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kits = [
            plated(game, f"{folder}/{index}", printer="prusa-mini", **settings)
            for index, (game, settings) in enumerate(KITS)
        ]
        plates = [layers for kit in kits for layers in layers_on(kit)]
        for name, printer in PRINTERS.items():
            minutes = [each.minutes for kit in kits for each in sliced_plates(kit, printer)]
            speeds, errors = fit(SPEEDS[name], plates, minutes)
            print(
                name, *(f"{each:.3g}" for each in speeds), f"errors {errors.min():.0%} to {errors.max():.0%}"
            )
