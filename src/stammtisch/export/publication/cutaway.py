"""A kit cut open through a joint, and beside it that joint from close by."""

from collections.abc import Iterator, Sequence

from manifold3d import CrossSection, JoinType, Manifold
from PIL import Image

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.mesh import Mesh
from stammtisch.export.pictures import Stage, side_by_side
from stammtisch.export.raster import Body, Camera, render
from stammtisch.kit.colours import INK
from stammtisch.kit.joints import HingeJoint, ScrewJoint
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import MAX_LENGTH

_WHOLE_SHARE = 0.6
_ASKANCE = Camera(azimuth=16, elevation=20)
_STRAIGHT_ON = Camera(azimuth=0, elevation=0)
# Just beside the axis, where no seam of the mesh lies.
_OFF_AXIS = 0.003
_THREAD_WINDOW_IN_PITCHES = (3.6, 5.4)
_HINGE_WINDOW = (20.0, 30.0)
_BESIDE_A_HINGE = 70.0
_SLICE = 0.01
_FRAME_SHARE = 0.03


def first_joint(manifest: Manifest) -> ScrewJoint | HingeJoint | None:
    return next((joint for joint in manifest.joints if isinstance(joint, ScrewJoint | HingeJoint)), None)


def cutaway(stage: Stage, joint: ScrewJoint | HingeJoint, size: tuple[int, int]) -> Image.Image:
    """The cut lies in y = 0, with the middle of the close-up at the origin."""
    if isinstance(joint, ScrewJoint):
        middle = frames.move(joint.diameter / 2 - joint.pitch / 5, _OFF_AXIS, joint.turns * joint.pitch / 2)
        to_cut, reach = frames.inverse(joint.frame @ middle), float(MAX_LENGTH)
        width, height = (pitches * joint.pitch for pitches in _THREAD_WINDOW_IN_PITCHES)
    else:
        to_cut, reach = frames.turn(90, frames.X) @ frames.inverse(joint.frame), _BESIDE_A_HINGE
        width, height = _HINGE_WINDOW
    bodies = [
        body for posed in stage.posed(joint.pose, _in_the_game(stage.manifest)).values() for body in posed
    ]
    behind = Manifold.cube((2 * reach, reach, MAX_LENGTH), True).translate((0, reach / 2, 0))
    window = Manifold.cube((width, _SLICE, height), True).translate((0, _SLICE / 2, 0))
    whole_width = round(_WHOLE_SHARE * size[0])
    whole = render(
        [*_within(bodies, to_cut, behind), _frame(width, height)], (whole_width, size[1]), _ASKANCE
    )
    close = [*_within(bodies, to_cut, window), _frame(width, height)]
    return side_by_side([whole, render(close, (size[0] - whole_width, size[1]), _STRAIGHT_ON)])


def _in_the_game(manifest: Manifest) -> set[str]:
    """Not the cups and dice that only lie beside it."""
    ids = {half for joint in manifest.joints if not joint.pose for half in (joint.moving, joint.fixed)}
    ids |= {name for contents in manifest.contents if not contents.pose for name in contents.ids}
    return ids | {axle.id for axle in manifest.axles}


def _within(bodies: Sequence[Body], to_cut: Array, region: Manifold) -> Iterator[Body]:
    """What lies behind the cut is in shadow, so that the cut faces stand out."""
    for body in bodies:
        solid = body.mesh.solid.transform((to_cut @ body.matrix)[:3]) ^ region
        if not solid.is_empty():
            mesh = Mesh.from_solid(solid)
            yield Body(mesh, frames.move(), body.colour, mesh.triangles[:, :, 1].max(axis=1) > _SLICE / 2)


def _frame(width: float, height: float) -> Body:
    """It lies just in front of the cut, round what the close-up shows."""
    window = CrossSection.square((width, height), True)
    border = (window.offset(_FRAME_SHARE * width, JoinType.Miter) - window).extrude(_SLICE)
    return Body(Mesh.from_solid(border), frames.turn(90, frames.X), INK)
