"""Draw meshes as a product photo does: in perspective, smooth, and with soft shadows on white."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from stammtisch.base.frames import Array
from stammtisch.export.photo.canvas import SUPERSAMPLING, SampleCanvas
from stammtisch.export.photo.hollows import hollow_shade
from stammtisch.export.photo.lens import Lens
from stammtisch.export.photo.lighting import Lamps
from stammtisch.export.photo.probes import ProbeGrid
from stammtisch.export.photo.shadows import ShadowCaster
from stammtisch.export.photo.sight import Sight
from stammtisch.export.photo.surfaces import Surfaces
from stammtisch.export.photo.table import table_picture
from stammtisch.export.photo.vectors import singles
from stammtisch.export.raster import Body, Camera

PLAYERS_SEAT = Camera(azimuth=14, elevation=40)

# A share of the picture's shorter side.
_MARGIN = 0.07
# This share of the cast shadow's length is kept in the picture.
_FRAMED_SHADOW = 0.35


def photograph(bodies: Sequence[Body], size: tuple[int, int], camera: Camera | None = None) -> Image.Image:
    """The bodies on a white table at their lowest point, as large as fits. The camera must look down."""
    camera = camera or PLAYERS_SEAT
    surfaces, lamps = Surfaces.of(bodies), Lamps(camera.azimuth)
    subject = _with_shadow(surfaces.vertices, lamps.key)
    lens = Lens.aimed_at(surfaces.bounds, camera).framing(subject, size, _MARGIN * min(size))
    width, height = size
    sight = Sight(surfaces, lens.enlarged(SUPERSAMPLING), (width * SUPERSAMPLING, height * SUPERSAMPLING))

    caster = ShadowCaster.of(surfaces, np.vstack([lamps.key_rays, lamps.sky_rays]))
    probes = ProbeGrid(sight, caster)
    key_on_parts, key_on_table = caster.reach(lamps.key_rays, probes.points, probes.normals)
    sky_on_parts, sky_on_table = caster.reach(lamps.sky_rays, probes.points, probes.normals)
    reach = probes.blurred(singles([key_on_parts, sky_on_parts]))

    table = table_picture(caster, key_on_table, sky_on_table, lens, size)
    canvas = SampleCanvas(table, sight.shown, sight.covered)
    for rows, columns in canvas.batches():
        spots = sight.spots(rows, columns)
        light = lamps.shade(spots.colours, spots.normals, spots.to_eye, probes.spread(reach, spots))
        light *= hollow_shade(sight.nearness, sight.samples_per_mm, rows, columns)
        canvas.paint(rows, columns, light)
    return canvas.picture()


def _with_shadow(points: Array, to_light: Array) -> Array:
    """The points, and on the table as much of their shadow as the picture should hold."""
    heights = points[:, 2:] - points[:, 2].min()
    rise = np.append(_FRAMED_SHADOW * to_light[:2] / to_light[2], 1)
    return np.vstack([points, points - heights * rise])
