"""Each face that carries the user's logo or words, seen straight on, from the meshes that ship."""

import math
from collections.abc import Sequence

from manifold3d import Manifold
from PIL import Image

from stammtisch.artwork.lettering import Lettering
from stammtisch.base import frames
from stammtisch.base.mesh import Mesh
from stammtisch.export.pictures import Stage
from stammtisch.export.raster import Camera, render
from stammtisch.kit.plan import Part
from stammtisch.kit.records import MAX_LENGTH

_STRAIGHT_ON = Camera(azimuth=0, elevation=90)
_MOST_IN_A_ROW = 4
_ROW_HEIGHT = 440
# So much of the part is shown round its lettering. One that is no larger than a cup is shown whole.
_SURROUNDINGS = 8.0
_SHOWN_WHOLE = 100.0


def with_close_ups(picture: Image.Image, stage: Stage, parts: Sequence[Part]) -> Image.Image:
    """In rows below the picture. A label in the shipped font needs none by itself."""
    carried = {part.name: each for part in parts if (each := part.inscription) and not each.is_blank}
    if not any(each.logo or each.font or each.setting != "label" for each in carried.values()):
        return picture
    lettered = {name: each.lettering for name, each in carried.items()}
    rows = math.ceil(len(lettered) / _MOST_IN_A_ROW)
    columns = math.ceil(len(lettered) / rows)
    width = picture.width // columns
    sheet = Image.new("RGB", (picture.width, picture.height + rows * _ROW_HEIGHT), "white")
    sheet.paste(picture)
    for index, (name, lettering) in enumerate(lettered.items()):
        row, column = divmod(index, columns)
        corner = column * width, picture.height + row * _ROW_HEIGHT
        sheet.paste(close_up(stage, name, lettering, (width, _ROW_HEIGHT)), corner)
    return sheet


def close_up(stage: Stage, part: str, lettering: Lettering, size: tuple[int, int]) -> Image.Image:
    onto_the_face = lettering.face.matrix
    if max(stage.manifest.part(part).size) > _SHOWN_WHOLE:
        extent = lettering.extent
        window = Manifold.cube(
            (extent.width + 2 * _SURROUNDINGS, extent.height + 2 * _SURROUNDINGS, MAX_LENGTH), True
        )
        window = window.transform((onto_the_face @ frames.move(*extent.middle))[:3])
        stage = Stage(
            stage.manifest, {part: [Mesh.from_solid(mesh.solid ^ window) for mesh in stage.meshes[part]]}
        )
    return render(stage.part(part, frames.inverse(onto_the_face)), size, _STRAIGHT_ON)
