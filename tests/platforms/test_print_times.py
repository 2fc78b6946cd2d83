"""The print times against the slicers' own, on kits that fit_speeds.py does not use.

With -rP, pytest prints the figures of docs/reference/printing.md.
"""

import re

import pytest
from stock_slicers import sliced_plates

from slicers import plated
from support import CREST

pytestmark = pytest.mark.platforms
UNSEEN = {
    "spindle": ("schocken", {"style": "spindle", "pattern": "staves", "discs": 8, "disc_diameter": 42}),
    "crest": ("five-dice", {"pattern": "plain", "cup_height": 100, "dice_size": 18, "logo": CREST}),
    "twelve": ("shut-the-box-12", {"label": "Zum Löwen"}),
    "for two": ("shut-the-box", {"players": 2, "flaps": 7}),
}


@pytest.mark.parametrize("printer", ["prusa-mk4s", "prusa-mini", "prusa-mk3s", "ender-3"])
@pytest.mark.parametrize("name", UNSEEN)
def test_each_plate_is_within_15_percent_of_the_slicer(tmp_path, name, printer):
    game, settings = UNSEEN[name]
    kit = plated(game, tmp_path, printer=printer, **settings)
    sliced = [each.minutes for each in sliced_plates(kit, printer)]
    estimated = [plate["minutes"] for plate in kit.json["plates"]]
    print(
        name,
        printer,
        *(f"{own} min, {own / real - 1:+.0%};" for own, real in zip(estimated, sliced, strict=True)),
    )
    assert estimated == pytest.approx(sliced, rel=0.15)


@pytest.mark.parametrize(("profile", "printer"), [("mmu3", "prusa-mk4s"), ("prusa-xl", "prusa-xl")])
def test_the_swaps_and_their_cost(tmp_path, profile, printer):
    kit = plated(
        "five-dice", tmp_path, printer=printer, inlay=True, label="Zum Löwen", logo=CREST, logo_on="cup"
    )
    (plate,), (sliced,) = kit.json["plates"], sliced_plates(kit, profile)
    swaps = int(re.search(r"; total toolchanges = (\d+)", sliced.gcode)[1])
    purged = float(re.search(r"; total filament used for wipe tower \[g\] = (.*)", sliced.gcode)[1])
    own = plate["swaps"], plate["minutes"], sum(plate["purged_grams"].values())
    print(f"{profile}: swaps, minutes and grams are {own}, and sliced {swaps, sliced.minutes, purged}")
    assert own == pytest.approx((swaps, sliced.minutes, purged), rel=0.15)
