"""A kit cut open through a joint, and beside it that joint from close by."""

from collections.abc import Iterator

from manifold3d import CrossSection, Manifold
from PIL import Image

from stammtisch.artwork.regions import grown
from stammtisch.base import frames
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.drawing.line_drawing import Body, Camera, render
from stammtisch.drawing.stage import Stage, side_by_side
from stammtisch.kit.colours import INK, blended
from stammtisch.kit.joint import Cutaway, Joint
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import as_mesh, as_solid, make_mesh

_WHOLE_SHARE = 0.6
_ASKANCE = Camera(azimuth=16, elevation=20)
_STRAIGHT_ON = Camera(azimuth=0, elevation=0)
_SLICE = 0.01
_FRAME_SHARE = 0.03
# Shares of white in a cut face. The two halves of a joint may have one colour.
_CUT_TINT, _MOVING_CUT_TINT = 0.25, 0.5


def cutaway(stage: Stage, joint: Joint, cut: Cutaway, size: tuple[int, int]) -> Image.Image:
    behind = Manifold.cube((2 * cut.reach, cut.reach, MAX_LENGTH), True).translate((0, cut.reach / 2, 0))
    window = Manifold.cube(cut.window, True).translate((0, cut.window[1] / 2, 0))
    whole, close = [_frame(cut)], [_frame(cut)]
    for name, bodies in stage.posed(joint.pose, _in_the_game(stage.manifest)).items():
        tint = _MOVING_CUT_TINT if name == joint.moving else _CUT_TINT
        for body in bodies:
            solid = as_solid(body.mesh).transform((cut.to_plane @ body.matrix)[:3])
            whole += _with_cut_faces(solid ^ behind, body.colour, tint)
            close += _with_cut_faces(solid ^ window, body.colour, tint)
    width, height = size
    whole_width = round(_WHOLE_SHARE * width)
    return side_by_side(
        [
            render(whole, (whole_width, height), _ASKANCE),
            render(close, (width - whole_width, height), _STRAIGHT_ON),
        ]
    )


def _in_the_game(manifest: Manifest) -> set[str]:
    """Not the cups, dice or cover that only lie beside it."""
    held = {name for contents in manifest.contents if not contents.pose for name in contents.ids}
    return manifest.jointed | held | {axle.id for axle in manifest.axles}


def _with_cut_faces(solid: Manifold, colour: str, tint: float) -> Iterator[Body]:
    if solid.is_empty():
        return
    mesh = as_mesh(solid)
    is_cut = mesh.triangles[:, :, 1].max(axis=1) < _SLICE
    yield Body(make_mesh(mesh.vertices, mesh.faces[~is_cut]), frames.move(), colour)
    if is_cut.any():
        yield Body(
            make_mesh(mesh.vertices, mesh.faces[is_cut]), frames.move(), blended(colour, "#ffffff", tint)
        )


def _frame(cut: Cutaway) -> Body:
    """It lies just in front of the cut, round what the close-up shows."""
    width, _, height = cut.window
    window = CrossSection.square((width, height), True)
    border = (grown(window, _FRAME_SHARE * width) - window).extrude(_SLICE)
    return Body(as_mesh(border), frames.turn(90, frames.X), INK)
