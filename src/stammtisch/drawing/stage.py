"""Place a kit's exported meshes in a pose or on a plate, and draw pictures of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from manifold3d import CrossSection
from numpy.typing import NDArray
from PIL import Image, ImageOps

from stammtisch.artwork.regions import covered_by
from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera, render
from stammtisch.drawing.photo.rendering import photograph
from stammtisch.engine.cache import cached
from stammtisch.kit.colours import GREEN, INK, WHITE
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.pips import PIP_LAYOUT, pip_frames
from stammtisch.kit.records import Plate, Volume, Zone
from stammtisch.kit.scene import local_mesh
from stammtisch.measuring.meshes import Bodies, Mesh
from stammtisch.measuring.sampling import inside_any

PREVIEW_PANEL = (800, 720)
_PORTRAIT_MARGIN = 30
_BOUGHT_COLOURS = {"felt": GREEN, "die": WHITE}
OTHER_BOUGHT = "#8d9299"
_PIP_SHARE = 0.19
# How far lettering zones are lowered, as a share of the letters' depth.
_BELOW_THE_SURFACE = 0.58
_PAINT_THICKNESS = 0.1


@dataclass(frozen=True)
class Stage:
    """A kit's manifest and meshes, from which its pictures are drawn."""

    manifest: Manifest
    meshes: Bodies

    def part(self, name: str, matrix: Array, colours: Sequence[str] = ()) -> list[Body]:
        """Return a part's body and inlays, placed by a matrix, in the given colours or else its own."""
        entry, (mesh, *inlays) = self.manifest.part(name), self.meshes[name]
        colour, *inlay_colours = colours or entry.colours
        recessed = _lettering_mask(mesh, entry.lettering, self.manifest.process.letter_depth)
        return [
            Body(mesh, matrix, colour, recessed),
            *(Body(inlay, matrix, each) for inlay, each in zip(inlays, inlay_colours, strict=True)),
        ]

    def posed(self, pose: str | None = None, only: Collection[str] = ()) -> dict[str, list[Body]]:
        """Return the bodies of the printed and bought items in a pose, by id. `only` selects some ids."""
        matrices = self.manifest.matrices(pose)
        bodies = {
            copy.id: self.part(copy.part, matrices[copy.id], self.manifest.part(copy.part).colours_of(copy))
            for copy in self.manifest.assembly
        }
        for item in self.manifest.bought:
            colour = _BOUGHT_COLOURS.get(item.item, OTHER_BOUGHT)
            bodies[item.id] = [Body(local_mesh(item), matrices[item.id], colour)]
            if item.is_die:
                bodies[item.id] += _painted_pips(item.size[0], matrices[item.id])
        return {name: each for name, each in bodies.items() if not only or name in only}

    def plated(self, plate: Plate) -> dict[str, list[Body]]:
        """Return the bodies on a plate, by id, in the colours in which they print."""
        return {
            spot.id: self.part(
                spot.part, spot.matrix(self.manifest.part(spot.part).middle), plate.colours_of(spot)
            )
            for spot in plate.spots
        }

    def picture(
        self,
        size: tuple[int, int],
        pose: str | None = None,
        only: Collection[str] = (),
        camera: Camera | None = None,
    ) -> Image.Image:
        """Return a line drawing of the kit in a pose."""
        return render([body for bodies in self.posed(pose, only).values() for body in bodies], size, camera)

    @cached_property
    def assembled(self) -> Image.Image:
        """A photo of the assembled kit, cached because the preview and the guide both show it."""
        return self.photo(PREVIEW_PANEL)

    def portrait(self, size: tuple[int, int]) -> Image.Image:
        """Return the photo of the assembled kit, cropped to a narrow margin and scaled to fit."""
        shown = self.assembled.crop(ImageOps.invert(self.assembled).getbbox())
        return ImageOps.pad(ImageOps.expand(shown, _PORTRAIT_MARGIN, "white"), size, color="white")

    def photo(self, size: tuple[int, int], pose: str | None = None) -> Image.Image:
        return photograph([body for bodies in self.posed(pose).values() for body in bodies], size)


@cached(size=lambda mask: mask.nbytes)
def _lettering_mask(mesh: Mesh, letters: tuple[Zone, ...], depth: float) -> NDArray[np.bool_]:
    """Return a mask of the triangles that belong to sunk lettering."""
    # The zones are lowered until the surface that the letters are sunk into lies above them.
    lowered = [
        zone.changed(matrix=zone.matrix @ frames.move(z=-_BELOW_THE_SURFACE * depth)) for zone in letters
    ]
    return inside_any(lowered, mesh.triangles_center)


def _painted_pips(edge: float, matrix: Array) -> list[Body]:
    """Return thin discs that stand for the pips of a bought die."""
    diameter = _PIP_SHARE * edge
    dot = local_mesh(
        Volume(shape="cylinder", size=(diameter, diameter, _PAINT_THICKNESS), matrix=frames.move())
    )
    return [Body(dot, matrix @ place, INK) for number in PIP_LAYOUT for place in pip_frames(number, edge)]


def digit_outlines(number: str, height: float) -> CrossSection:
    """Return a number as a 2D region, for labelling things in a picture."""
    return covered_by(set_line(number).outlines(height))


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    size = sum(each.width for each in pictures), max(each.height for each in pictures)
    sheet = Image.new("RGB", size, "white")
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width
    return sheet
