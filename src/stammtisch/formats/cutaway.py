"""A kit cut open through a joint, and beside it that joint from close by."""

from collections.abc import Iterator
from typing import NamedTuple

from manifold3d import CrossSection, Manifold
from PIL import Image

from stammtisch.artwork.regions import grown
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera, render
from stammtisch.drawing.stage import Stage, side_by_side
from stammtisch.joints.section import flank_frame
from stammtisch.kit.colours import INK, blended
from stammtisch.kit.joints import HingeJoint, ScrewJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import MAX_LENGTH
from stammtisch.measuring.meshes import Mesh

_WHOLE_SHARE = 0.6
_ASKANCE = Camera(azimuth=16, elevation=20)
_STRAIGHT_ON = Camera(azimuth=0, elevation=0)
_THREAD_WINDOW_IN_PITCHES = (3.6, 5.4)
_HINGE_WINDOW = (20.0, 20.0, 28.0)
_ABOVE_THE_AXLE = 7.0
_BESIDE_A_HINGE = 60.0
_SLICE = 0.01
_FRAME_SHARE = 0.03
# Shares of white in a cut face. The two halves of a joint may have one colour.
_CUT_TINT, _MOVING_CUT_TINT = 0.25, 0.5


class _Cut(NamedTuple):
    """`to_plane` puts the cut into y = 0, and the middle of the close-up's window at the origin."""

    to_plane: Array
    width: float
    depth: float
    height: float
    reach: float


def cutaway(stage: Stage, joint: ScrewJoint | HingeJoint, size: tuple[int, int]) -> Image.Image:
    cut = _through(joint)
    behind = Manifold.cube((2 * cut.reach, cut.reach, MAX_LENGTH), True).translate((0, cut.reach / 2, 0))
    window = Manifold.cube((cut.width, cut.depth, cut.height), True).translate((0, cut.depth / 2, 0))
    whole, close = [_frame(cut)], [_frame(cut)]
    for name, bodies in stage.posed(joint.pose, _in_the_game(stage.manifest)).items():
        tint = _MOVING_CUT_TINT if name == joint.moving else _CUT_TINT
        for body in bodies:
            solid = body.mesh.solid.transform((cut.to_plane @ body.matrix)[:3])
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


def _through(joint: ScrewJoint | HingeJoint) -> _Cut:
    if isinstance(joint, HingeJoint):
        upright = frames.turn(90, frames.X) @ frames.inverse(joint.frame)
        return _Cut(frames.move(z=-_ABOVE_THE_AXLE) @ upright, *_HINGE_WINDOW, _BESIDE_A_HINGE)
    width, height = (pitches * joint.pitch for pitches in _THREAD_WINDOW_IN_PITCHES)
    return _Cut(frames.inverse(flank_frame(joint)), width, 2 * _SLICE, height, MAX_LENGTH)


def _in_the_game(manifest: Manifest) -> set[str]:
    """Not the cups, dice or cover that only lie beside it."""
    held = {name for contents in manifest.contents if not contents.pose for name in contents.ids}
    return manifest.jointed | held | {axle.id for axle in manifest.axles}


def _with_cut_faces(solid: Manifold, colour: str, tint: float) -> Iterator[Body]:
    if solid.is_empty():
        return
    mesh = Mesh.from_solid(solid)
    is_cut = mesh.triangles[:, :, 1].max(axis=1) < _SLICE
    yield Body(Mesh(mesh.vertices, mesh.faces[~is_cut]), frames.move(), colour)
    if is_cut.any():
        yield Body(Mesh(mesh.vertices, mesh.faces[is_cut]), frames.move(), blended(colour, "#ffffff", tint))


def _frame(cut: _Cut) -> Body:
    """It lies just in front of the cut, round what the close-up shows."""
    window = CrossSection.square((cut.width, cut.height), True)
    border = (grown(window, _FRAME_SHARE * cut.width) - window).extrude(_SLICE)
    return Body(Mesh.from_solid(border), frames.turn(90, frames.X), INK)
