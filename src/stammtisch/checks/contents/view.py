"""Can a die be read from a player's seat, wherever it lies in an open well, or in its middle?"""

from collections.abc import Container, Iterable, Iterator

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import MAX_LENGTH, Size
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding, Report, place, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Placed
from stammtisch.measuring.queries import TOUCH, boxes_meet
from stammtisch.measuring.sampling import spread_within

MIN_PERCENT = 75.0

_PLACES_PER_EDGE = 3
_OUTLINE_TOLERANCE = 0.02
_WIDEST_SEAM = 0.5
# What lies just under the eye would throw a shadow without end.
_HIGHEST_SHARE = 0.9


def check_view(scene: Scene, contents: Contents) -> Finding:
    """The least share of a die's top face that the eye sees. The die lies square, which hides the most."""
    die = scene.bounds(contents.items[0], contents.pose)
    (_, _, floor), (_, _, top) = die
    edge = float(top - floor)
    pieces = scene.manifest.joined_to(contents.container[0])
    walls = queries.union(scene.solid(piece, contents.pose) for piece in pieces)
    obstacles = [walls, *_moving_parts_at_rest(scene, pieces)]
    face = CrossSection.square((edge, edge), True)
    if contents.seen_in == "middle":
        places = [list(queries.centre(walls)[:2])]
        ground = face.translate(places[0])
    else:
        ground = _well(walls, floor, top, die.mean(axis=0))
        places = spread_within(ground.offset(-edge / 2, JoinType.Miter), edge / _PLACES_PER_EDGE)

    least, worst_place = 100.0, frames.triple(die.mean(axis=0))
    for eye in contents.seen_from:
        hidden = _shadow(_between(obstacles, eye, ground), np.array(eye), top) ^ ground
        for x, y in places:
            percent = 100 * (1 - queries.shared_area(face.translate((x, y)), hidden) / face.area())
            if percent < least:
                least, worst_place = percent, (x, y, top)
    remark = warns("hidden", share=least, place=place(worst_place))
    return Report("dice in view", contents.name).at_least("top face", least, MIN_PERCENT, "%", remark)


def _well(walls: Manifold, floor: float, top: float, inside: Array) -> CrossSection:
    """The ground that is free up to a die's top, round the point `inside`."""
    (left, front, _), (right, back, _) = queries.bounds(walls)
    in_the_way = queries.silhouette(queries.crop(walls, (left, front, floor + TOUCH), (right, back, top)))
    in_the_way = in_the_way.offset(_WIDEST_SEAM, JoinType.Miter).offset(-_WIDEST_SEAM, JoinType.Miter)
    ground = CrossSection.square((right - left, back - front)).translate((left, front))
    spot = CrossSection.square((TOUCH, TOUCH), True).translate((inside[0], inside[1]))
    pieces = (ground - in_the_way).simplify(_OUTLINE_TOLERANCE).decompose()
    return next((piece for piece in pieces if not (piece ^ spot).is_empty()), CrossSection())


def _moving_parts_at_rest(scene: Scene, pieces: Container[str]) -> Iterator[Manifold]:
    for joint in scene.manifest.joints:
        if joint.fixed in pieces:
            standing = scene.matrix(joint.moving, joint.pose)
            for end in joint.resting_places:
                yield Placed.at(scene.mesh(joint.moving), joint.motion(end) @ standing).solid


def _between(obstacles: Iterable[Manifold], eye: Size, ground: CrossSection) -> Iterator[Manifold]:
    """What lies between the eye and the ground, as seen from above, by their boxes."""
    corners = np.array([*np.reshape(ground.bounds(), (2, 2)), eye[:2]])
    low, high = (*corners.min(axis=0), -MAX_LENGTH), (*corners.max(axis=0), MAX_LENGTH)
    for obstacle in obstacles if not ground.is_empty() else ():
        if boxes_meet(queries.bounds(obstacle), np.array([low, high])):
            yield queries.crop(obstacle, low, high)


def _shadow(obstacles: Iterable[Manifold], eye: Array, level: float) -> CrossSection:
    """What the obstacles hide of a level plane: all of them that is above it, projected from the eye."""
    shadow, height = CrossSection(), eye[2] - level

    def projected(points: Array) -> Array:
        on_the_plane = eye[:2] + (points[:, :2] - eye[:2]) * height / (eye[2] - points[:, 2:])
        return np.column_stack([on_the_plane, points[:, 2]])

    for obstacle in obstacles:
        (left, front, _), (right, back, _) = queries.bounds(obstacle)
        above = queries.crop(obstacle, (left, front, level), (right, back, level + _HIGHEST_SHARE * height))
        if not above.is_empty():
            shadow += queries.silhouette(above.warp_batch(projected)).simplify(_OUTLINE_TOLERANCE)
    return shadow
