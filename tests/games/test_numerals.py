"""Lettering that reads with one spool: its size and depth in the STL files, and the ways to colour it."""

import numpy as np
import pytest
from pypdf import PdfReader

import stammtisch
from support import SMALL, as_solid, long, one_part, run_here

BLADE = 3.6
SPINDLE = ("--style", "spindle", "--discs", "2", "--disc-diameter", "40")


def sunk_into(mesh, top, depth):
    """What is missing from a level face that is there just below the given depth."""
    solid = as_solid(mesh)
    above, below = (solid.slice(top - depth + step) for step in (0.02, -0.02))
    return (below - above).offset(-0.1).offset(0.1)


@pytest.mark.parametrize(
    ("settings", "least_height"),
    [({}, 14), long({"flap_width": 30, "flap_height": 50, "bed": "400x400x100"}, 24)],
    ids=str,
)
def test_numerals_fill_the_flap(settings, least_height):
    for number in (1, 4, 8, 10):
        flap = one_part("shut-the-box", f"flap-{number}", flaps=10, **settings)
        width, height = np.ptp(np.reshape(sunk_into(flap, BLADE, 1.2).bounds(), (2, 2)), axis=0)
        assert height >= least_height if number < 10 else width > flap.extents[0] - 3
    six = sunk_into(one_part("shut-the-box", "flap-6", flaps=10, **settings), BLADE, 1.2)
    bar, digit = sorted((each.bounds() for each in six.decompose()), key=lambda bounds: bounds[1])
    assert digit[1] - bar[3] > 1, "a wall stands between the digit and its underline"


@pytest.mark.parametrize(("thickness", "depth"), [(3, 1.2), (2, 1.0)])
def test_the_mark_is_as_deep_as_its_disc_allows(thickness, depth):
    disc = one_part("schocken", "disc-marked", disc_thickness=thickness, pattern="plain")
    assert sunk_into(disc, thickness, depth).area() > 30


@pytest.mark.parametrize(
    ("flags", "needs_paint", "is_offered"),
    [
        ((), True, True),
        (("--colour", "lettering=white"), False, False),
        long(("--inlay",), False, False),
        long(("--colour", "lettering=white", "--print-dice"), True, False),
        long(("--marked", "0"), False, False),
    ],
    ids=str,
)
def test_lettering_without_a_colour_gets_paint_and_an_offer(tmp_path, flags, needs_paint, is_offered):
    said = run_here("build", "schocken", *SPINDLE, *flags, "--format", "pdf", "-o", tmp_path).stdout
    guide = " ".join(page.extract_text() for page in PdfReader(tmp_path / "schocken/guide.pdf").pages)
    found = ("To buy: Acrylic paint" in said, "Acrylic paint or a wax" in guide, "Colour the sunk" in guide)
    assert found == (needs_paint,) * 3
    assert ('colour = { lettering = "white" }' in said) == is_offered


@pytest.mark.parametrize(
    ("settings", "is_hidden"),
    [
        ({"colour": "base=black, disc-marked=white", "plates": "fewest"}, False),
        ({"colour": "base=black, lettering=ink black"}, True),
        ({"colour": "base=ivory, lettering=white"}, True),
    ],
    ids=str,
)
def test_an_inlay_stands_out_from_its_ground_or_a_notice_says_so(settings, is_hidden):
    kit = stammtisch.build(
        "schocken", **SMALL["schocken"] | {"discs": 2, "marked": 1}, inlay=True, **settings
    )
    assert any("will not show" in each for each in kit.notices) == is_hidden
