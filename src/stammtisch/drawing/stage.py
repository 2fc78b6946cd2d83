"""Place a kit's exported meshes in a pose or on a plate, and draw pictures of them."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from manifold3d import CrossSection
from PIL import Image, ImageOps

from stammtisch.artwork.regions import covered_by
from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera, Recess, render
from stammtisch.drawing.photo.lighting import GAMMA
from stammtisch.drawing.photo.rendering import photograph
from stammtisch.engine.cache import cached
from stammtisch.kit.colours import COLOURS, GREEN, INK, WHITE, Role
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.pips import PIP_LAYOUT, pip_frames
from stammtisch.kit.records import ZONE_MARGIN, FilamentChange, Plate, Volume, Zone
from stammtisch.kit.scene import local_mesh
from stammtisch.measuring.meshes import BYTES_PER_TRIANGLE, Bodies, Mesh, as_mesh, as_solid
from stammtisch.measuring.sampling import inside_any

PREVIEW_PANEL = (800, 720)
_PORTRAIT_MARGIN = 30
_BOUGHT_COLOURS = {"felt": GREEN, "die": WHITE}
OTHER_BOUGHT = "#8d9299"
_PIP_SHARE = 0.19
# Lettering zones are lowered so far that the surface round the letters lies above them.
_BELOW_THE_SURFACE = ZONE_MARGIN + 0.15
_USUAL_STROKE = 1.5
# A level face at the height of a filament change belongs to the layer below.
_ABOVE_THE_LAYER = 0.01
_PAINT_THICKNESS = 0.1


@dataclass(frozen=True)
class Stage:
    """A kit's manifest and meshes, from which its pictures are drawn."""

    manifest: Manifest
    meshes: Bodies

    def part(self, name: str, matrix: Array, copy_id: str | None = None) -> list[Body]:
        """Return a part's body and inlays, placed by a matrix, as that copy or else its first one prints.

        A body whose plate has filament changes comes as one slab for each colour.
        """
        entry, (mesh, *inlays) = self.manifest.part(name), self.meshes[name]
        copies = (each for each in self.manifest.assembly if each.part == name and copy_id in (None, each.id))
        copy = next(copies, None)
        colour, *inlay_colours = entry.colours_of(copy) if copy else entry.colours
        changes = self._filament_changes.get(copy.id, ()) if copy else ()
        slabs = _slabs(mesh, tuple(each.height for each in changes)) if changes else [mesh]
        colours = [colour, *(each.colour for each in changes)]
        return [
            *(
                Body(slab, matrix, each, _recess(slab, entry.lettering))
                for slab, each in zip(slabs, colours, strict=True)
                if len(slab.faces)
            ),
            *(Body(inlay, matrix, each) for inlay, each in zip(inlays, inlay_colours, strict=True)),
        ]

    @cached_property
    def _filament_changes(self) -> dict[str, tuple[FilamentChange, ...]]:
        return {spot.id: plate.filament_changes for plate in self.manifest.plates for spot in plate.spots}

    @cached_property
    def tinted(self) -> "Stage":
        """This stage with a colour for each role, to tell the parts apart, unless colours were chosen."""
        if self.manifest.has_chosen_colours:
            return self
        parts = [
            part.changed(colour=COLOURS[Role(part.role or Role.BASE)], inlay_colour=part.inlay_colour and INK)
            for part in self.manifest.parts
        ]
        return Stage(self.manifest.changed(parts=parts), self.meshes)

    def posed(self, pose: str | None = None, only: Collection[str] = ()) -> dict[str, list[Body]]:
        """Return the bodies of the printed and bought items in a pose, by id. `only` selects some ids."""
        matrices = self.manifest.matrices(pose)
        bodies = {
            copy.id: self.part(copy.part, matrices[copy.id], copy.id) for copy in self.manifest.assembly
        }
        for item in self.manifest.bought:
            colour = _BOUGHT_COLOURS.get(item.item, OTHER_BOUGHT)
            bodies[item.id] = [Body(local_mesh(item), matrices[item.id], colour)]
            if item.is_die:
                bodies[item.id] += _painted_pips(item.size[0], matrices[item.id])
        return {name: each for name, each in bodies.items() if not only or name in only}

    def bodies(self, pose: str | None = None, only: Collection[str] = ()) -> list[Body]:
        """Return the bodies that `posed` gives, as one list."""
        return [body for bodies in self.posed(pose, only).values() for body in bodies]

    def plated(self, plate: Plate) -> dict[str, list[Body]]:
        """Return the bodies on a plate, by id, in the colours in which they print."""
        return {
            spot.id: self.part(spot.part, spot.matrix(self.manifest.part(spot.part).middle), spot.id)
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
        return render(self.bodies(pose, only), size, camera)

    @cached_property
    def assembled(self) -> Image.Image:
        """A photo of the assembled kit, cached because the preview and the guide both show it."""
        return photograph(self.bodies(), PREVIEW_PANEL)

    def portrait(self, size: tuple[int, int]) -> Image.Image:
        """Return the photo of the assembled kit, cropped to a narrow margin and scaled to fit."""
        shown = self.assembled.crop(ImageOps.invert(self.assembled).getbbox())
        return ImageOps.pad(ImageOps.expand(shown, _PORTRAIT_MARGIN, "white"), size, color="white")


@cached(size=lambda slabs: BYTES_PER_TRIANGLE * sum(len(each.faces) for each in slabs))
def _slabs(mesh: Mesh, heights: tuple[float, ...]) -> list[Mesh]:
    """Cut a mesh at these heights, and return the pieces from the bed up."""
    above, slabs = as_solid(mesh), []
    for height in heights:
        above, below = above.split_by_plane(frames.Z, height + _ABOVE_THE_LAYER)
        slabs.append(below)
    return list(map(as_mesh, [*slabs, above]))


@cached(size=lambda recess: recess.faces.nbytes if recess else 0)
def _recess(mesh: Mesh, letters: tuple[Zone, ...]) -> Recess | None:
    """Find the triangles of sunk lettering. Its floor is shaded by the sky that its walls hide from it."""
    lowered = [zone.changed(matrix=zone.matrix @ frames.move(z=-_BELOW_THE_SURFACE)) for zone in letters]
    faces = inside_any(lowered, mesh.triangles_center)
    if not faces.any():
        return None
    sky = _USUAL_STROKE / math.hypot(_USUAL_STROKE, 2 * min(zone.depth for zone in letters))
    return Recess(faces, sky ** (1 / GAMMA))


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
