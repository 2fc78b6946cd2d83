"""Excluded areas anywhere on a bed."""

import numpy as np
import pytest

import stammtisch
from stammtisch.printing.printers import Printer
from support import Shipped


@pytest.mark.parametrize(
    ("area", "largest"),
    [
        ((0, 0, 20, 30), [(170, 90), (190, 60)]),
        ((180, 70, 200, 100), [(170, 90), (190, 60)]),
        ((200, 100, 180, 70), [(170, 90), (190, 60)]),
        ((80, 40, 90, 50), [(100, 90), (190, 40)]),
    ],
    ids=["front left", "back right", "written backwards", "in the middle"],
)
def test_the_largest_parts_beside_an_area(area, largest):
    printer = Printer(name="mine", bed=(200, 100, 50), excluded=[area])
    for width, depth in largest:
        assert printer.excess((width, depth, 1)) == printer.excess((depth, width, 1)) == 0
        assert printer.excess((width + 1, depth, 1)) == printer.excess((width, depth + 1, 1)) == 1


def recipe_with(folder, bed, excluded):
    path = folder / "pub.toml"
    path.write_text(f'game = "schocken"\n[resolved]\nprinter = "theirs"\nbed = {bed}\nexcluded = {excluded}')
    return path


@pytest.mark.long
@pytest.mark.parametrize(
    "excluded", [[[100, 100, 120, 120]], [[200, 0, 220, 40], [0, 210, 220, 220], [0, 90, 9, 99]]]
)
def test_plates_keep_off_them(tmp_path, excluded):
    built = stammtisch.build(recipe_with(tmp_path, [220, 220, 250], excluded))
    kit = Shipped(built.write(tmp_path, formats=["stl"]))
    spots = [spot for plate in kit.json["plates"] for spot in plate["spots"]]
    assert (len(spots), len(kit.json["plates"])) == (16, 2)
    for spot in spots:
        half = kit.mesh(spot["part"]).extents[:2][:: -1 if spot["turned"] else 1] / 2
        middle = np.array([spot["x"], spot["y"]])
        low, high = middle - half, middle + half
        assert (low.min() > 4.99, high.max() < 215.01) == (True, True)
        for area in excluded:
            assert max(*(area[:2] - high), *(low - area[2:])) > 4.99


def test_a_bed_that_is_large_enough_but_for_its_middle_is_refused(tmp_path):
    with pytest.raises(stammtisch.InputError, match="the base measures"):
        stammtisch.build(recipe_with(tmp_path, [120, 120, 250], [[55, 55, 65, 65]]))
