"""What the 3D view draws, and how its slider moves each part."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.drawing.line_drawing import Body, Camera
from stammtisch.drawing.stage import Stage
from stammtisch.engine.cache import cached
from stammtisch.kit.assembly import APART
from stammtisch.kit.colours import blended, plastic_code
from stammtisch.kit.files import digest
from stammtisch.kit.joint import Joint
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.measuring.meshes import Mesh, make_mesh
from stammtisch.plates.picture import plates_on_beds

# The ids of the views. A pose that has a view of its own uses the pose's id.
ASSEMBLED, TRIED, PLATES = "assembled", "tried", "plates"

_FROM_THE_SEAT = Camera(azimuth=26, elevation=33)
# This is steep, so that no plate hides the one behind it.
_FROM_ABOVE = Camera(azimuth=0, elevation=72)
_ONTO_THE_SAMPLES = Camera(azimuth=0, elevation=50)
_PLATE_NUMBER_HEIGHT = 0.14  # In widths of a bed.
_BETWEEN_SAMPLES = 8.0

# Keyframes: slider positions from 0 to 1, each with a copy's motion so far. The browser interpolates them.
Track = list[tuple[float, Array]]

# A lid that has come free moves this much further, over this share of the slider.
_CLEAR, _CLEARING_SHARE = 18.0, 0.2
# Slider positions: the flaps are down; the cover is lifted, above the board, and at the start of its slide.
_FLAPS_DOWN, _LIFTED, _ABOVE, _SET_ON = 0.4, 0.5, 0.68, 0.8


class Piece(NamedTuple):
    """One mesh of one colour, placed within its actor."""

    shape: str
    colour: str
    matrix: Array


class Actor(NamedTuple):
    """Pieces that move as one. `stops` are keyframes for its centre, round which it turns between two."""

    name: str
    pieces: tuple[Piece, ...]
    stops: Track


@dataclass(frozen=True)
class View:
    actors: tuple[Actor, ...]
    camera: Camera

    @property
    def moves(self) -> bool:
        return any(len(actor.stops) > 1 for actor in self.actors)


@dataclass(frozen=True)
class Views:
    """A kit's views by id, and the STL files that they use, by checksum."""

    by_id: Mapping[str, View]
    shapes: Mapping[str, bytes]


def views_of(stage: Stage) -> Views:
    manifest = stage.manifest
    shapes: dict[str, bytes] = {}

    def view(bodies: Mapping[str, Sequence[Body]], tracks: Mapping[str, Track], camera: Camera) -> View:
        actors = (_actor(name, each, tracks.get(name), shapes) for name, each in bodies.items())
        return View(tuple(actors), camera)

    views = {}
    if samples := [joint for joint in manifest.joints if joint.sample]:
        views[TRIED] = view(*_sample_rows(stage, samples), _ONTO_THE_SAMPLES)
    else:
        for pose in dict.fromkeys([None, *(joint.pose for joint in manifest.joints)]):
            views[pose or ASSEMBLED] = view(stage.posed(pose), tracks_in(manifest, pose), _FROM_THE_SEAT)
    views[APART] = view(stage.posed(APART if APART in manifest.poses else None), {}, _FROM_THE_SEAT)
    views[PLATES] = view({PLATES: plates_on_beds(stage, _PLATE_NUMBER_HEIGHT)}, {}, _FROM_ABOVE)
    return Views(views, shapes)


def _sample_rows(stage: Stage, samples: Sequence[Joint]) -> tuple[dict[str, list[Body]], dict[str, Track]]:
    """Lay out each sample on its own gauge, in a row per kind, tightest first. Return bodies and tracks."""
    bodies: dict[str, list[Body]] = {}
    tracks: dict[str, Track] = {}
    back = 0.0
    for _, of_a_kind in groupby(samples, key=lambda joint: joint.kind):
        row = list(of_a_kind)
        trials = [
            stage.posed(each.pose, (each.fixed, each.moving, *each.bought_items(stage.manifest)))
            for each in row
        ]
        # Leave room for the whole motion.
        start = _bounding_corners([body for each in trials[-1].values() for body in each])
        end = frames.apply(row[-1].motion(1), _bounding_corners(trials[-1][row[-1].moving]))
        swept = np.vstack([start, end])
        low, high = swept.min(axis=0), swept.max(axis=0)
        width, depth, height = high - low + _BETWEEN_SAMPLES
        back -= height / 2  # A tall row must not hide the row behind it.
        for column, (joint, trial) in enumerate(zip(row, trials, strict=True)):
            place = frames.move((column - len(row) / 2) * width - low[0], back - high[1])
            for name, each in trial.items():
                id = name if name == joint.moving else f"{name} of {joint.moving}"
                bodies[id] = [replace(body, matrix=place @ body.matrix) for body in each]
            tracks[joint.moving] = track_of(joint.moved(place))
        back -= depth
    return bodies, tracks


def _bounding_corners(bodies: Sequence[Body]) -> Array:
    return np.concatenate([frames.apply(body.matrix, frames.corners_of(body.mesh.bounds)) for body in bodies])


def _actor(name: str, bodies: Sequence[Body], track: Track | None, shapes: dict[str, bytes]) -> Actor:
    """Return the actor for some bodies, and add their STL files to `shapes`."""
    middle = frames.move(*frames.bounds_of_points(_bounding_corners(bodies)).mean(axis=0))
    pieces = []
    for body in bodies:
        for stl, shape, colour in _coloured_shapes(body):
            shapes[shape] = stl
            pieces.append(Piece(shape, colour, frames.inverse(middle) @ body.matrix))
    stops = [(fraction, motion @ middle) for fraction, motion in track or [(0, frames.move())]]
    return Actor(name, tuple(pieces), stops)


def _coloured_shapes(body: Body) -> Iterator[tuple[bytes, str, str]]:
    """Yield a body's STL, checksum and colour. The view casts no shadows, so a recess is a darker mesh."""
    colour = plastic_code(body.colour)
    if body.recess is None:
        yield *_stl(body.mesh, b""), colour
        return
    yield *_stl(body.mesh, (~body.recess.faces).tobytes()), colour
    yield *_stl(body.mesh, body.recess.faces.tobytes()), blended("#000000", colour, body.recess.shade)


@cached(size=lambda result: len(result[0]))
def _stl(mesh: Mesh, mask: bytes) -> tuple[bytes, str]:
    """Return the STL of the masked faces, or of all if the mask is empty, and its checksum."""
    stl = stl_bytes(make_mesh(mesh.vertices, mesh.faces[np.frombuffer(mask, bool)]) if mask else mesh)
    return stl, digest(stl)


def tracks_in(manifest: Manifest, pose: str | None) -> dict[str, Track]:
    """Return the track of each copy that moves in a pose."""
    joints = [each for each in manifest.joints if each.pose == pose]
    # Slides stay shut where something turns, because there they only hold the kit together.
    turning = [joint for joint in joints if joint.turns_round]
    tracks = {joint.moving: track_of(joint) for joint in turning or joints}
    cover = next((each for each in manifest.joints if each.pose and not each.turns_round), None)
    return _packing_tracks(manifest, cover, tracks) if cover and pose is None else tracks


def track_of(joint: Joint) -> Track:
    """Return the keyframes of a joint's motion. A part that comes off then moves clear."""
    fractions = np.linspace(0, 1, joint.motion_steps + 1).tolist()
    track = [(fraction, joint.motion(fraction)) for fraction in fractions]
    if not joint.comes_off:
        return track
    clear = frames.move(*frames.unit(joint.axis) * _CLEAR) @ joint.motion(1)
    return [*_ending_at(1 - _CLEARING_SHARE, track), (1, clear)]


def _ending_at(end: float, track: Track) -> Track:
    """Speed a track up, so that it ends at this slider position."""
    return [(fraction * end, matrix) for fraction, matrix in track]


def _packing_tracks(manifest: Manifest, cover: Joint, playing: dict[str, Track]) -> dict[str, Track]:
    """Return the tracks that pack the game: flaps fall, loose items are stowed, and the cover slides on."""
    here, packed = manifest.matrices(), manifest.matrices(cover.pose)
    moves = {name: packed[name] @ frames.inverse(here[name]) for name in manifest.poses[cover.pose or ""]}
    tracks = {name: [(0, frames.move()), (_FLAPS_DOWN, move)] for name, move in moves.items()}
    tracks |= {name: _ending_at(_FLAPS_DOWN, track) for name, track in playing.items()}

    home = moves.get(cover.moving, frames.move())
    _, off = track_of(cover)[-1]
    (part,) = manifest.parts_of([cover.moving])
    # The cover is lifted high enough to turn over.
    up = frames.move(z=min(manifest.part(part).size[:2]) / 2 + _CLEAR)
    tracks[cover.moving] = [
        (_FLAPS_DOWN, frames.move()),
        (_LIFTED, up),
        (_ABOVE, up @ off @ home),
        (_SET_ON, off @ home),
        (1, home),
    ]
    return tracks
