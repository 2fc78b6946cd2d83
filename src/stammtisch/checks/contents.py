"""Do the things in a container have their room, stay in, and come out when they are wanted?"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from manifold3d import CrossSection, Manifold

from stammtisch.checks import probes
from stammtisch.checks.escape import widest_way_out
from stammtisch.checks.probes import TOUCH
from stammtisch.checks.report import Report, place
from stammtisch.checks.scene import Scene
from stammtisch.core import frames
from stammtisch.core.assembly import Contents
from stammtisch.core.frames import Array
from stammtisch.core.manifest import Finding
from stammtisch.core.mesh import Mesh
from stammtisch.core.printing import MOVING_GAP
from stammtisch.core.volumes import local_mesh

_CELLS_PER_ITEM = 16
_GRID_ERROR_CELLS = 2
_HIGHEST_HEADROOM = 200.0
_FAR = 1000.0
_RAYS_PER_ITEM = 100
_JUST_INSIDE = 0.05
_OUTLINE_TOLERANCE = 0.005
_WAYS_OUT = {
    "upwards": (0, 0, 1),
    "downwards": (0, 0, -1),
    **{
        f"sideways at {degrees}°": frames.triple(frames.turn(degrees)[:3, 0]) for degrees in range(0, 360, 45)
    },
}


def check_contents(scene: Scene) -> Iterator[Finding]:
    # How far each item drops towards the lid when the box is upside down.
    drops: dict[str, float] = {}
    for contents in scene.manifest.contents:
        report = Report("contents", contents.name)
        yield _check_room(scene, contents, report)
        if contents.headroom:
            headroom = _headroom(scene, contents)
            drops |= dict.fromkeys(contents.items, headroom if headroom < _HIGHEST_HEADROOM else 0)
            message = f"There is too little room above the {contents.name}. Change {contents.setting}."
            yield report.at_least("headroom", headroom, contents.headroom, "mm", message)
        if contents.held == "captive":
            yield _check_captive(scene, contents, report, drops)
        if contents.held == "loose":
            yield _check_loose(scene, contents, report, drops)
        if contents.lifts_out:
            yield _check_lift(scene, contents, report)
        if contents.reach:
            reaches = [probes.moved(local_mesh(volume).solid, volume.matrix) for volume in contents.reach]
            found = _worst_against(scene, contents, reaches)
            message = f"A finger cannot reach the {contents.name} {place(found.centre)}. Restore the opening."
            yield report.at_most("finger room", found.depth, TOUCH, "mm", message)


def _worst_against(scene: Scene, contents: Contents, spaces: list[Manifold]) -> probes.Overlap:
    walls = [scene.solid(name, contents.pose) for name in contents.container]
    return max(probes.overlap(space, wall) for space in spaces for wall in walls)


def _check_room(scene: Scene, contents: Contents, report: Report) -> Finding:
    pairs = [
        *product((*contents.container, *contents.lids), contents.items),
        *combinations(contents.items, 2),
    ]
    found, first, second = scene.worst_overlap(pairs, contents.pose)
    message = f"{first} leaves no room for {second} {place(found.centre)}. Change {contents.setting}."
    return report.at_most("room", found.depth, TOUCH, "mm", message)


@lru_cache(maxsize=16)
def _shadow(mesh: Mesh, flat_rows: bytes) -> list[Array]:
    """The outline from above, of a mesh that the first two rows of a matrix have placed."""
    rows = np.frombuffer(flat_rows).reshape(2, 4)
    matrix = np.vstack([rows, [*np.cross(rows[0, :3], rows[1, :3]), 0]])
    return list(probes.moved(mesh.solid, matrix).project().simplify(_OUTLINE_TOLERANCE).to_polygons())


def _columns(scene: Scene, contents: Contents) -> Iterator[tuple[CrossSection, float, float]]:
    """Each stack of like items: its outline from above, its lowest point and its highest."""
    heights: dict[tuple[Mesh, bytes], list[float]] = {}
    for name in contents.items:
        key = scene.mesh(name), scene.matrix(name, contents.pose)[:2].tobytes()
        heights.setdefault(key, []).extend(scene.bounds(name, contents.pose)[:, 2])
    for key, spans in heights.items():
        yield CrossSection.non_zero(_shadow(*key)), min(spans), max(spans)


def _headroom(scene: Scene, contents: Contents) -> float:
    lowest = _HIGHEST_HEADROOM
    levels: dict[float, CrossSection] = defaultdict(CrossSection)
    for outline, _, top in _columns(scene, contents):
        levels[round(top, 6)] += outline
    for top, outline in levels.items():
        column = outline.offset(-2 * TOUCH).extrude(_HIGHEST_HEADROOM).translate((0, 0, top))
        roofs = [
            (scene.bounds(name, contents.pose)[0, 2], name) for name in (*contents.lids, *contents.container)
        ]
        for underside, name in sorted(roofs):
            if (
                underside - top < lowest
                and not (above := column ^ scene.solid(name, contents.pose)).is_empty()
            ):
                lowest = min(lowest, probes.bounds(above)[0, 2] - top)
    return lowest


def _check_lift(scene: Scene, contents: Contents, report: Report) -> Finding:
    shafts = [
        outline.offset(MOVING_GAP).extrude(_FAR).translate((0, 0, bottom + 2 * TOUCH))
        for outline, bottom, _ in _columns(scene, contents)
    ]
    found = _worst_against(scene, contents, shafts)
    message = (
        f"The {contents.name} cannot be lifted out with {MOVING_GAP} mm of play: "
        f"they catch {place(found.centre)}. Change {contents.setting}."
    )
    return report.at_most("lift out", found.depth, TOUCH, "mm", message)


def _inner_points(mesh: Mesh) -> Array:
    """A spread of points just inside the surface."""
    chosen = np.unique(
        np.searchsorted(mesh.areas.cumsum(), np.linspace(0, mesh.areas.sum(), _RAYS_PER_ITEM, endpoint=False))
    )
    return np.asarray(mesh.triangles[chosen].mean(axis=1) - _JUST_INSIDE * mesh.normals[chosen])


def _check_captive(scene: Scene, contents: Contents, report: Report, drops: Mapping[str, float]) -> Finding:
    """An item that can only shift is held if, whichever way it goes, some point of it meets a wall."""
    walls = [scene.solid(name, contents.pose) for name in (*contents.lids, *contents.container)]

    def is_held(points: Array, direction: tuple[float, ...]) -> bool:
        rays = zip(points.tolist(), (points + np.multiply(direction, _FAR)).tolist(), strict=True)
        return any(wall.ray_cast(start, end) for start, end in rays for wall in walls)

    escapes = []
    for name in contents.items:
        points = frames.apply(scene.matrix(name, contents.pose), _inner_points(scene.mesh(name)))
        dropped = points + np.multiply(frames.Z, drops.get(name, 0))
        escapes += [
            f"{name} falls out {way}"
            for way, direction in _WAYS_OUT.items()
            if not (is_held(points, direction) and is_held(dropped, direction))
        ]
    message = f"{next(iter(escapes), '')}. Restore what held it, or change {contents.setting}."
    return report.at_most("held in", len(escapes), 0, "ways out", message)


def _check_loose(scene: Scene, contents: Contents, report: Report, drops: Mapping[str, float]) -> Finding:
    """A die holds a ball as wide as itself. If that ball cannot get out, no way of turning the die can."""
    walls = [
        (scene.mesh(name), frames.move(z=drops.get(name, 0)) @ scene.matrix(name, contents.pose))
        for name in (*contents.container, *contents.lids)
    ]
    ball = min(float(np.ptp(scene.mesh(name).bounds, axis=0).min()) for name in contents.items)
    starts = np.array([scene.bounds(name, contents.pose).mean(axis=0) for name in contents.items])
    cell = ball / _CELLS_PER_ITEM
    opening = widest_way_out(walls, starts, ball, cell)
    message = (
        f"The {contents.name} can fall out of {contents.container[0]} through an opening "
        f"about {opening:.0f} mm wide or more. Close it, or change {contents.setting}."
    )
    return report.at_most("widest way out", opening, ball - (_GRID_ERROR_CELLS + 1) * cell, "mm", message)
