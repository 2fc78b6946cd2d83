"""Check that the things in a container have room, stay in, and come out when they are wanted."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

import numpy as np
from manifold3d import CrossSection

from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.base.message_arguments import Change, Miss
from stammtisch.base.messages import Message, named
from stammtisch.base.sizes import exact
from stammtisch.checks.dice import check_dice_in_view
from stammtisch.checks.tilting import check_tilt
from stammtisch.engine.cache import cached
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding, Report, fails, place, warns
from stammtisch.kit.scene import Scene, local_mesh
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, Placed
from stammtisch.measuring.queries import TOUCH, Overlap
from stammtisch.measuring.rays import first_hit
from stammtisch.measuring.sampling import sample_by_area
from stammtisch.measuring.way_out import widest_way_out
from stammtisch.printing.rules import MESH_TOLERANCE, MOVING_GAP, SLICING_TOLERANCE

_CELLS_PER_ITEM = 16
_GRID_ERROR_CELLS = 2
# Below this height, in edges, a die clears only a wall of less than about half of its own height.
_HIGHEST_ROLL = 1.25
_RAY_LENGTH = 1000.0
_RAYS_PER_ITEM = 100
_JUST_INSIDE = 0.05
_ESCAPE_DIRECTIONS: list[tuple[Vector, Message]] = [
    ((0, 0, 1), Message("where.upwards")),
    ((0, 0, -1), Message("where.downwards")),
    *(
        (frames.turn(degrees)[:3, 0], Message("where.sideways_at", degrees=degrees))
        for degrees in range(0, 360, 45)
    ),
]
_STL_DECIMALS = 4
# The headroom of things that have nothing above them.
_UNLIMITED_HEADROOM = 200.0
_SHAFT_HEIGHT = 1000.0
_OUTLINE_TOLERANCE = 0.005
_HEIGHT_TOLERANCE = 1e-5


def check_contents(scene: Scene) -> Iterator[Finding]:
    # How far each item drops towards the lid when the box is upside down.
    drops: dict[str, float] = {}
    for contents in scene.manifest.contents:
        report = Report("contents", contents.name)
        has_room = _check_no_collision(scene, contents, report)
        yield has_room
        if contents.headroom:
            roofs = _placed_bodies(scene, contents, (*contents.lids, *contents.container))
            room = headroom(_placed_bodies(scene, contents, contents.items), roofs)
            drops |= dict.fromkeys(contents.items, room if room < _UNLIMITED_HEADROOM else 0)
            low_roof = fails("low_roof", room=room, needed=contents.headroom, **_message_arguments(contents))
            if has_room.status == "pass":
                yield report.at_least("headroom", room, contents.headroom - MESH_TOLERANCE, "mm", low_roof)
                if contents.thickest and contents.headroom - MESH_TOLERANCE <= room < _UNLIMITED_HEADROOM:
                    yield _check_stack(scene, contents, room)
        if contents.held == "captive":
            yield _check_captive(scene, contents, report, drops)
        if contents.held == "loose":
            yield _check_loose(scene, contents, report, drops)
        if contents.held == "open" and _dice_ids(scene).issuperset(contents.items):
            yield _check_well(scene, contents, report)
        if contents.tilt:
            yield check_tilt(scene, contents, _dice_ids(scene))
        if contents.lifts_out:
            yield _check_lift_out(scene, contents, report)
        if contents.reach:
            yield _check_finger_room(scene, contents, report)
        if contents.seen_from:
            yield check_dice_in_view(scene, contents)


def _message_arguments(contents: Contents) -> dict[str, object]:
    return {"things": named("contents", contents.name), "settings": contents.settings}


def _placed_bodies(scene: Scene, contents: Contents, ids: Iterable[str]) -> tuple[Placed, ...]:
    return tuple(scene.placed(body_id, contents.pose) for body_id in ids)


def _check_no_collision(scene: Scene, contents: Contents, report: Report) -> Finding:
    bodies = (*contents.container, *contents.lids, *contents.items)
    pairs = scene.near_pairs(bodies, contents.items, contents.pose)
    found, first, second = scene.worst_overlap(pairs, contents.pose)
    remark = fails(
        "no_room", first=first, second=second, place=place(found.centre), **_message_arguments(contents)
    )
    return report.at_most("room", found.depth, TOUCH, "mm", remark)


def _check_lift_out(scene: Scene, contents: Contents, report: Report) -> Finding:
    items = _placed_bodies(scene, contents, contents.items)
    found = max(_lift_obstacle(items, wall) for wall in _placed_bodies(scene, contents, contents.container))
    remark = fails("catches", play=MOVING_GAP, place=place(found.centre), **_message_arguments(contents))
    return report.at_most("lift out", found.depth, TOUCH, "mm", remark)


def _check_finger_room(scene: Scene, contents: Contents, report: Report) -> Finding:
    fingers = [Placed.at(local_mesh(volume), volume.matrix) for volume in contents.reach]
    walls = _placed_bodies(scene, contents, contents.container)
    found = max(queries.overlap(finger.solid, wall.solid) for finger, wall in product(fingers, walls))
    remark = fails("out_of_reach", place=place(found.centre), **_message_arguments(contents))
    return report.at_most("finger room", found.depth, TOUCH, "mm", remark)


@cached()
def _inner_points(mesh: Mesh) -> Array:
    """Return points spread just inside a mesh's surface."""
    points, normals = sample_by_area(mesh, _RAYS_PER_ITEM)
    return np.unique(points - _JUST_INSIDE * normals, axis=0)


def _check_captive(scene: Scene, contents: Contents, report: Report, drops: Mapping[str, float]) -> Finding:
    """Check that an item that can only shift meets a wall with some point, whichever way it goes."""
    walls = [scene.solid(name, contents.pose) for name in (*contents.lids, *contents.container)]

    def is_held(points: Array, direction: Vector) -> bool:
        rays = zip(points.tolist(), (points + np.multiply(direction, _RAY_LENGTH)).tolist(), strict=True)
        return any(first_hit(wall, start, end) for start, end in rays for wall in walls)

    escapes = []
    for name in contents.items:
        points = frames.apply(scene.matrix(name, contents.pose), _inner_points(scene.mesh(name)))
        dropped = points + np.multiply(frames.Z, drops.get(name, 0))
        for direction, way in _ESCAPE_DIRECTIONS:
            if not (is_held(points, direction) and is_held(dropped, direction)):
                escapes.append((name, way))
    item, first_way = escapes[0] if escapes else (None, None)
    remark = fails("slides_out", item=item, direction=first_way, **_message_arguments(contents))
    return report.at_most("held in", len(escapes), 0, "ways out", remark)


def _check_loose(scene: Scene, contents: Contents, report: Report, drops: Mapping[str, float]) -> Finding:
    """Check that tumbling items stay in, even with the box upside down, when loose walls drop to the lid."""
    walls = [
        Placed.at(scene.mesh(name), frames.move(z=drops.get(name, 0)) @ scene.matrix(name, contents.pose))
        for name in (*contents.container, *contents.lids)
    ]
    return _check_way_out(scene, contents, report, walls)


def _dice_ids(scene: Scene) -> set[str]:
    manifest = scene.manifest
    dice = manifest.copies_of({part.name for part in manifest.parts if part.balanced})
    return dice | {item.id for item in manifest.bought if item.is_die}


def _check_well(scene: Scene, contents: Contents, report: Report) -> Finding:
    """Check that dice in an open well can neither drop through it nor roll out of it."""
    walls = _placed_bodies(scene, contents, contents.container)
    floor, top = scene.bounds(contents.items[0], contents.pose)[:, 2]
    return _check_way_out(scene, contents, report, walls, ceiling=floor + _HIGHEST_ROLL * (top - floor))


def _check_way_out(
    scene: Scene, contents: Contents, report: Report, walls: Iterable[Placed], ceiling: float = math.inf
) -> Finding:
    """Check that the largest ball inside an item cannot get out. Then no way of turning the item can."""
    ball = min(float(np.ptp(scene.mesh(name).bounds, axis=0).min()) for name in contents.items)
    starts = tuple(frames.triple(scene.bounds(name, contents.pose).mean(axis=0)) for name in contents.items)
    cell = ball / _CELLS_PER_ITEM
    way = widest_way_out(tuple(walls), starts, ball, cell, ceiling)
    opening = {"direction": way.direction, "width": way.width, "place": place(way.exit)}
    remark = fails("opening", container=contents.container[0], **opening, **_message_arguments(contents))
    return report.at_most("widest way out", way.width, ball - (_GRID_ERROR_CELLS + 1) * cell, "mm", remark)


def _check_stack(scene: Scene, contents: Contents, headroom: float) -> Finding:
    """Check that a stack fits once heights are rounded to layers. `headroom` is what the meshes leave."""
    process = scene.manifest.process
    spans = [scene.bounds(item, contents.pose)[:, 2] for item in contents.items]
    bed = scene.bounds(contents.container[0], contents.pose)[0, 2]

    def printed(height: float, margin: float = SLICING_TOLERANCE) -> float:
        return process.printed_height(height + margin)

    deck, roof = min(low for low, _ in spans) - bed, max(high for _, high in spans) + headroom - bed
    room = printed(roof, -SLICING_TOLERANCE) - printed(deck) - sum(printed(high - low) for low, high in spans)
    thickness = round(float(spans[0][1] - spans[0][0]), _STL_DECIMALS)
    whole = printed(thickness)
    if contents.thickest and whole > contents.thickest:
        whole = exact(whole - process.layer_height)
    too_tall = warns(
        "too_tall",
        things=named("contents", contents.name),
        layer=process.layer_height,
        printed=printed(thickness),
        excess=Miss.of(-room, 0),
        whole_layers=Change(contents.settings[0], whole),
    )
    return Report("contents", contents.name).at_least("printed stack", room, 0, "mm", too_tall)


def headroom(items: tuple[Placed, ...], roofs: Iterable[Placed]) -> float:
    """Return the least distance from the items' tops to a roof above them, up to `_UNLIMITED_HEADROOM`."""
    highest = max(item.bounds[1, 2] for item in items)
    room = _UNLIMITED_HEADROOM
    for roof in sorted(roofs, key=lambda each: each.bounds[0, 2]):
        if roof.bounds[0, 2] - highest < room:
            room = min(room, _headroom_under(items, roof))
    return room


@cached()
def _headroom_under(items: tuple[Placed, ...], roof: Placed) -> float:
    outlines_by_top = defaultdict(list)
    for outline, _, top in _stacks(items):
        outlines_by_top[round(top, 6)].append(outline)
    room = _UNLIMITED_HEADROOM
    for top, outlines in outlines_by_top.items():
        covered = queries.offset(queries.union_of_regions(outlines), -2 * TOUCH)
        room = min(room, _lowest_above(covered, top, roof) - top)
    return room


def _lowest_above(outline: CrossSection, level: float, roof: Placed) -> float:
    """Return the z of a roof's lowest point over an outline at the height `level`, or infinity."""
    solid = roof.solid
    _, _, lowest = queries.bounds(solid)[0].tolist()
    # Most roofs are flat, and then one ray shows that their lowest point is overhead.
    for x, y in (polygon[0].tolist() for polygon in outline.to_polygons()) if lowest > level else ():
        if first_hit(solid, (x, y, level), (x, y, lowest + _HEIGHT_TOLERANCE)):
            return float(lowest)
    above = outline.extrude(_UNLIMITED_HEADROOM).translate((0, 0, level)) ^ solid
    return math.inf if above.is_empty() else float(queries.bounds(above)[0, 2])


@cached()
def _lift_obstacle(items: tuple[Placed, ...], wall: Placed) -> Overlap:
    """Return the wall's deepest overlap with the shaft that the items need to come out."""
    shafts = (
        queries.offset(outline, MOVING_GAP).extrude(_SHAFT_HEIGHT).translate((0, 0, bottom + 2 * TOUCH))
        for outline, bottom, _ in _stacks(items)
    )
    return max(queries.overlap(shaft, wall.solid) for shaft in shafts)


def _stacks(items: Iterable[Placed]) -> Iterator[tuple[CrossSection, float, float]]:
    """Yield the outline from above, the bottom and the top of each stack of like items."""
    heights: dict[Placed, list[float]] = defaultdict(list)
    for item in items:
        lowered = item.matrix
        lowered[2, 3] = 0
        heights[Placed.at(item.mesh, lowered)].extend(item.bounds[:, 2])
    for item, spans in heights.items():
        yield _outline_from_above(item), min(spans), max(spans)


@cached()
def _outline_from_above(item: Placed) -> CrossSection:
    return queries.silhouette(item.solid).simplify(_OUTLINE_TOLERANCE)
