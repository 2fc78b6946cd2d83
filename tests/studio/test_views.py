"""What the studio's 3D view is given to draw."""

import io

import numpy as np
import pytest
import trimesh

from stammtisch.pipeline.request import request_for
from stammtisch.studio.jobs import PLATES, snapshot
from support import KITS


@pytest.mark.parametrize(("bed", "area"), [("200x300", np.pi * 100**2), ("200x200x300", 200**2)])
def test_the_parts_lie_in_their_colours_on_a_bed_of_the_printers_shape(bed, area):
    game, settings = KITS["spindle"]
    shown = snapshot(request_for(game, settings | {"bed": bed, "colour": "base=navy"}))
    pieces = {piece.owner: piece for piece in shown.views[PLATES].pieces}
    slab = trimesh.load(io.BytesIO(shown.shapes[pieces["plate 1"].shape]), "stl")
    assert slab.bounds[:, :2].ravel() == pytest.approx([0, 0, 200, 200])
    assert slab.volume / slab.extents[2] == pytest.approx(area, rel=0.01)
    assert pieces["base"].colour == "#000080"
