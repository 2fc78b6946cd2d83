"""A kit's pictures show what its plates print."""

import numpy as np
import pytest
from manifold3d import Manifold
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

import stammtisch
from stammtisch.formats.png import _CUT_TINT, _with_cut_faces
from stammtisch.kit.colours import as_plastic
from stammtisch.pipeline.request import request_for
from stammtisch.studio.work.jobs import snapshot
from stammtisch.studio.work.views import ASSEMBLED
from support import SMALL, Shipped

SPINDLE = {"style": "spindle", "discs": 3, "disc_diameter": 40, "dice": 0}


def preview_of(parent, **settings):
    folder = stammtisch.build("schocken", **settings).write(parent, formats=["png"])
    return Shipped(folder), Image.open(folder / "preview.png")


def hues_in(picture):
    """The hues, in sixths of the colour wheel, of which the picture has a noticeable patch."""
    hue, saturation, _ = np.array(picture.convert("HSV")).T
    sixths = np.rint(hue / 256 * 6).astype(int) % 6
    # Two colours blend along their edge.
    is_inside = minimum_filter(sixths, 3) == maximum_filter(sixths, 3)
    counts = np.bincount(sixths[is_inside & (saturation > 90)], minlength=6)
    names = ("red", "yellow", "green", "cyan", "blue", "magenta")
    return {name for name, count in zip(names, counts, strict=True) if count > 100}


@pytest.mark.parametrize(
    ("settings", "hues"),
    [
        ({}, 1),
        ({"colour": "base=blue, disc=yellow"}, {"blue", "yellow"}),
        ({"colour": "base=blue, disc=yellow", "plates": "fewest"}, {"blue"}),
        ({"colour": "base=blue, lettering=red"}, {"blue", "red"}),
        ({"colour": "base=blue, lettering=red", "plates": "fewest"}, {"blue"}),
    ],
    ids=lambda each: str(sorted(each) if isinstance(each, set) else each),
)
@pytest.mark.long
def test_the_preview_has_the_colours_of_the_plates(tmp_path, settings, hues):
    kit, picture = preview_of(tmp_path, **SPINDLE, **settings)
    spools = {colour for plate in kit.json["plates"] for colour in plate["colours"]}
    spools |= {each["colour"] for plate in kit.json["plates"] for each in plate["filament_changes"]}
    assert len(hues_in(picture)) == len(spools)
    assert hues in (hues_in(picture), len(spools))


def test_the_studio_shows_the_stripe_between_the_plates_filament_changes():
    kit = snapshot(request_for("schocken", {**SPINDLE, "colour": "base=navy, lettering=#c00000"}))
    (plate,) = (each for each in kit.manifest.plates if each.filament_changes)
    (disc,) = (each for each in kit.views.by_id[ASSEMBLED].actors if each.name == "disc-marked-1")
    (stripe,) = (each for each in disc.pieces if each.colour == "#c00000")
    triangles = np.frombuffer(kit.views.shapes[stripe.shape], "3f4,(3,3)f4,u2", offset=84)["f1"]
    heights = [each.height for each in plate.filament_changes]
    assert [triangles[..., 2].min(), triangles[..., 2].max()] == pytest.approx(heights, abs=0.02)
    assert np.hypot(triangles[..., 0], triangles[..., 1]).max() > 19, "it reaches the rim"


@pytest.mark.long
@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_black_or_a_white_part_keeps_its_form(tmp_path, colour):
    _, picture = preview_of(tmp_path, **SMALL["schocken"] | {"pattern": "fluted"}, colour=f"base={colour}")
    middle = np.array(picture.convert("L"))[300:450, 280:520]
    darkest, lightest = np.percentile(middle, (2, 98))
    assert lightest - darkest > 25
    assert lightest < 250, "it stands out from the paper"


def test_the_cut_through_a_black_part_is_lighter_than_its_surface():
    cube = Manifold.cube((10, 10, 10))
    surface, cut = (as_plastic(body.colour)[0] for body in _with_cut_faces(cube, "#000000", _CUT_TINT))
    assert cut > surface + 40
