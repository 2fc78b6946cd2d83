"""What the slider under the 3D view does to each copy."""

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.kit.joint import Joint
from stammtisch.kit.manifest import Manifest

# Places of the slider from 0 to 1, each with how far a copy has then moved. The browser glides between them.
Track = list[tuple[float, Array]]

# A lid that has come free goes on so far, and takes this share of the slider for it.
_CLEAR, _CLEARING_SHARE = 18.0, 0.2
# When the flaps lie, and then when the cover is lifted, above the board, and at the start of its slide.
_FLAPS_DOWN, _LIFTED, _ABOVE, _SET_ON = 0.4, 0.5, 0.68, 0.8


def tracks_in(manifest: Manifest, pose: str | None) -> dict[str, Track]:
    """Slides stay shut where something turns: there they only hold the kit together."""
    joints = [each for each in manifest.joints if each.pose == pose]
    turning = [joint for joint in joints if joint.turns_round]
    tracks = {joint.moving: track_of(joint) for joint in turning or joints}
    cover = next((each for each in manifest.joints if each.pose and not each.turns_round), None)
    return _packing(manifest, cover, tracks) if cover and pose is None else tracks


def track_of(joint: Joint) -> Track:
    if not joint.comes_off:
        return _along(joint)
    clear = frames.move(*frames.unit(joint.axis) * _CLEAR) @ joint.motion(1)
    return [*_until(1 - _CLEARING_SHARE, _along(joint)), (1, clear)]


def _along(joint: Joint) -> Track:
    return [
        (fraction, joint.motion(fraction)) for fraction in np.linspace(0, 1, joint.motion_steps + 1).tolist()
    ]


def _until(end: float, track: Track) -> Track:
    return [(fraction * end, matrix) for fraction, matrix in track]


def _packing(manifest: Manifest, cover: Joint, playing: dict[str, Track]) -> dict[str, Track]:
    """The flaps fall, what lies about goes to its place, and the cover comes on."""
    here, packed = manifest.matrices(), manifest.matrices(cover.pose)
    moves = {name: packed[name] @ frames.inverse(here[name]) for name in manifest.poses[cover.pose or ""]}
    tracks = {name: [(0, frames.move()), (_FLAPS_DOWN, move)] for name, move in moves.items()}
    tracks |= {name: _until(_FLAPS_DOWN, track) for name, track in playing.items()}

    home = moves.get(cover.moving, frames.move())
    _, off = track_of(cover)[-1]
    (part,) = manifest.parts_of([cover.moving])
    # It may have to turn over.
    up = frames.move(z=min(manifest.part(part).size[:2]) / 2 + _CLEAR)
    tracks[cover.moving] = [
        (_FLAPS_DOWN, frames.move()),
        (_LIFTED, up),
        (_ABOVE, up @ off @ home),
        (_SET_ON, off @ home),
        (1, home),
    ]
    return tracks
