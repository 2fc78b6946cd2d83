"""Check that a printed die is fair, and that a player can read a die wherever it lies."""

from collections.abc import Container, Iterable, Iterator

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from stammtisch.artwork.regions import first_moment, signed_area
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import MAX_LENGTH, Size
from stammtisch.engine.cache import cached
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, Placed, as_mesh, as_solid
from stammtisch.measuring.queries import TOUCH, boxes_meet
from stammtisch.measuring.sampling import sample_region
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MESH_TOLERANCE

MAX_IMBALANCE = 0.01
MAX_PRINTED_IMBALANCE = 0.1
# A slicer's bridges and gap fill move the centre of mass by up to the larger of these.
SLICER_IMBALANCE = 0.05
SLICER_IMBALANCE_PER_EDGE = 0.0025
MAX_SIDE_DIFFERENCE = 0.05
MAX_FACE_DIFFERENCE_PERCENT = 3.0
MIN_VISIBLE_PERCENT = 75.0

_PLACES_PER_EDGE = 3
_OUTLINE_TOLERANCE = 0.02
_WIDEST_SEAM = 0.5
# Obstacles are cut off at this share of the eye's height, or their shadows would be endless.
_HIGHEST_SHARE = 0.9


def check_die_balance(name: str, mesh: Mesh, process: Process) -> Iterator[Finding]:
    """Check that a printed die is a balanced cube with equal faces."""
    report = Report("balance", name)
    offset = float(np.linalg.norm(mesh.center_mass - mesh.bounds.mean(axis=0)))
    yield report.at_most("centre of mass", offset, MAX_IMBALANCE, "mm", fails("loaded", offset=offset))

    sides = np.ptp(mesh.bounds, axis=0)
    by_the_slicer = max(SLICER_IMBALANCE, SLICER_IMBALANCE_PER_EDGE * float(sides.max()))
    printed = _sliced_imbalance(mesh, process.layer_height) + by_the_slicer
    uneven = warns("uneven", offset=printed)
    yield report.at_most("if printed solid", printed, MAX_PRINTED_IMBALANCE, "mm", uneven)

    no_cube = fails("no_cube", size=tuple(sides))
    yield report.at_most("sides", float(np.ptp(sides)), MAX_SIDE_DIFFERENCE, "mm", no_cube)

    areas = _landing_areas(mesh)
    difference = 100 * (1 - min(areas) / max(areas)) if max(areas) else 100
    unlike = fails("unlike_faces", least=min(areas), most=max(areas))
    yield report.at_most("faces", difference, MAX_FACE_DIFFERENCE_PERCENT, "%", unlike)


@cached()
def _sliced_imbalance(mesh: Mesh, layer_height: float) -> float:
    """Return how far off centre a sliced die's centre of mass lies. Each layer is cut at its own middle."""
    bottom, top = mesh.bounds[:, 2]
    heights = np.arange(bottom + layer_height / 2, top, layer_height)
    area, moment = 0.0, np.zeros(3)
    for height in heights:
        for outline in queries.section(as_solid(mesh), height).to_polygons():
            own = signed_area(outline)
            area += own
            moment += (*first_moment(outline), own * height)
    if area <= 0:
        return 0
    return float(np.linalg.norm(moment / area - (*mesh.bounds.mean(axis=0)[:2], heights.mean())))


@cached()
def _landing_areas(mesh: Mesh) -> tuple[float, ...]:
    """Return the area with which the die, with its pips filled, touches each side of its bounding box."""
    hull = as_mesh(as_solid(mesh).hull())
    areas = []
    for axis in range(3):
        for level in mesh.bounds[:, axis]:
            is_on_the_side = np.abs(hull.triangles[:, :, axis] - level) < MESH_TOLERANCE
            areas.append(float(hull.area_faces[is_on_the_side.all(axis=1)].sum()))
    return tuple(areas)


def check_dice_in_view(scene: Scene, contents: Contents) -> Finding:
    """Check that enough of a die's top face is visible in each place. It lies square, which hides most."""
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
        ground = _free_ground(walls, floor, top, die.mean(axis=0))
        places = sample_region(ground.offset(-edge / 2, JoinType.Miter), edge / _PLACES_PER_EDGE)

    least, worst_place = 100.0, frames.triple(die.mean(axis=0))
    for eye in contents.seen_from:
        hidden = _hidden_region(_obstacles_in_view(obstacles, eye, ground), np.array(eye), top) ^ ground
        for x, y in places:
            percent = 100 * (1 - queries.shared_area(face.translate((x, y)), hidden) / face.area())
            if percent < least:
                least, worst_place = percent, (x, y, top)
    remark = warns("hidden", share=least, place=place(worst_place))
    return Report("dice in view", contents.name).at_least("top face", least, MIN_VISIBLE_PERCENT, "%", remark)


def _free_ground(walls: Manifold, floor: float, top: float, inside: Array) -> CrossSection:
    """Return the region round the point `inside` that is free of walls up to a die's top."""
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


def _obstacles_in_view(obstacles: Iterable[Manifold], eye: Size, ground: CrossSection) -> Iterator[Manifold]:
    """Yield the obstacles, cropped to the box that holds the eye and the ground as seen from above."""
    corners = np.array([*np.reshape(ground.bounds(), (2, 2)), eye[:2]])
    low, high = (*corners.min(axis=0), -MAX_LENGTH), (*corners.max(axis=0), MAX_LENGTH)
    for obstacle in obstacles if not ground.is_empty() else ():
        if boxes_meet(queries.bounds(obstacle), np.array([low, high])):
            yield queries.crop(obstacle, low, high)


def _hidden_region(obstacles: Iterable[Manifold], eye: Array, level: float) -> CrossSection:
    """Return the region of a level plane that the obstacles above it hide from the eye."""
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
