"""Find a part's overhangs and bridges, layer by layer as a slicer would."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from stammtisch.artwork.regions import grown_round, without_specks
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.message_arguments import Change
from stammtisch.base.sizes import Size
from stammtisch.checks.walls import room_for_ledges
from stammtisch.engine.cache import cached
from stammtisch.kit.findings import Finding, Report, warns
from stammtisch.kit.records import Zone
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, as_mesh, as_solid
from stammtisch.measuring.rays import as_slab, contains, first_hit
from stammtisch.measuring.sampling import inside_any, reaches_height, surface_samples
from stammtisch.printing.beads import faces_in_layers
from stammtisch.printing.process import THINNEST_LAYER, Process
from stammtisch.printing.rules import MAX_BRIDGE, MAX_OVERHANG_DEGREES, MESH_TOLERANCE

_ANGLE_TOLERANCE = 0.49
# Run per rise of a 30° flank, and what the mesh's facets may add to a layer's step.
_STEEPEST_FLANK = math.sqrt(3)
_FLANK_FACETS = 5 * MESH_TOLERANCE
# A face whose normal has a z between these two overhangs, but is not a ceiling.
_UPRIGHT_NORMAL, _LEVEL_NORMAL = -0.1, -0.99
_SAMPLE_SPACING = 1.0
_CLOSEST_SAMPLES = 0.7
# Offsetting a finely curved outline leaves holes smaller than this, in mm².
_ROUNDING_SPECK = 1e-4
_LONGEST_SPAN = 1000.0
# The likeliest directions of a bridge come first.
_LIKELY_DEGREES = (0, 90, 45, 135)
_DIRECTIONS = [
    (math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    for degrees in dict.fromkeys([*_LIKELY_DEGREES, *range(0, 180, 5)])
]


class Overhangs(NamedTuple):
    steepest: float = 0
    steepest_place: Size = frames.ORIGIN
    longest_bridge: float = 0
    bridge_place: Size = frames.ORIGIN


class _Layer(NamedTuple):
    z: float
    region: CrossSection
    below: CrossSection


def find_overhangs(
    mesh: Mesh, inlay: Mesh | None, exempt: Sequence[Zone], process: Process, allows_relief: bool
) -> Overhangs:
    """Find the steepest overhang, in degrees from upright, and the longest bridge, up to the first fault."""
    layer_height, bed = process.layer_height, mesh.bounds[0, 2]
    angles = np.degrees(np.arcsin((-mesh.face_normals[:, 2]).clip(-1, 1)))
    heights = mesh.triangles[:, :, 2] - bed
    overhanging = np.flatnonzero((angles > 0) & (heights.max(axis=1) > layer_height / 2))
    angles, heights = angles[overhanging], heights[overhanging]
    in_zone = inside_any(exempt, mesh.triangles[overhanging]).all(axis=1)
    steepest = np.full(len(angles), MAX_OVERHANG_DEGREES + _ANGLE_TOLERANCE)
    for zones, step in _steps_allowed(exempt, process):
        is_within = inside_any(zones, mesh.triangles[overhanging]).all(axis=1)
        steepest[is_within] = math.degrees(math.atan(step / layer_height))
    suspect = angles > steepest
    found = Overhangs(steepest=round(angles[~suspect & ~in_zone].max(initial=0)))

    reached = np.flatnonzero(faces_in_layers(heights[suspect], layer_height))
    for number in reached[reached > 0].tolist():
        layer = _layer_at(bed + (number + 0.5) * layer_height, mesh, inlay, layer_height)
        judged = layer.region
        if allows_relief:
            judged = judged - room_for_ledges(as_solid(mesh), layer.z, bed + layer_height / 2, layer.below)
        reaching = tuple(zone for zone in exempt if reaches_height(zone, layer.z - layer_height / 2))
        found = _judge_layer(layer, judged, reaching, process, found)
        if found.steepest > MAX_OVERHANG_DEGREES or found.longest_bridge > MAX_BRIDGE:
            break
    return found


def _steps_allowed(exempt: Sequence[Zone], process: Process) -> list[tuple[list[Zone], float]]:
    """Return how far a layer may step out in each kind of zone. Thread flanks also have their own warning."""
    threads = [zone for zone in exempt if zone.is_thread]
    others = [zone for zone in exempt if not zone.is_thread]
    flank_step = _STEEPEST_FLANK * process.layer_height + _FLANK_FACETS
    return [(others, process.nozzle), (threads, max(process.nozzle, flank_step))]


def _layer_at(z: float, mesh: Mesh, inlay: Mesh | None, layer_height: float) -> _Layer:
    below = queries.section(as_solid(mesh), z - layer_height)
    if inlay is not None:
        below += queries.section(as_solid(inlay), z - layer_height).offset(MESH_TOLERANCE, JoinType.Miter)
    return _Layer(z, queries.section(as_solid(mesh), z), below)


@cached()
def _judge_layer(
    layer: _Layer, judged: CrossSection, exempt: tuple[Zone, ...], process: Process, found: Overhangs
) -> Overhangs:
    """Update `found` with the `judged` part of a layer. It is cached, as a logo's ceiling is slow."""
    unsupported = _unsupported_points(layer._replace(region=judged), exempt, process)
    return _measure_bridges(unsupported, layer, process, found) if unsupported else found


def _unsupported_points(layer: _Layer, exempt: Sequence[Zone], process: Process) -> list[list[float]]:
    """Return sample points where a layer steps out too far to rest on the layer below."""
    underside = layer.z - process.layer_height / 2
    usual_step = process.layer_height * math.tan(math.radians(MAX_OVERHANG_DEGREES)) + 2 * MESH_TOLERANCE
    unsupported = []
    beyond = layer.region - queries.offset(layer.below, usual_step, JoinType.Miter)
    for points in _sample_points(beyond, underside):
        unsupported += points[~inside_any(exempt, points)].tolist()
    for zones, step in _steps_allowed(exempt, process):
        if zones:
            beyond = without_specks(layer.region - grown_round(layer.below, step), _ROUNDING_SPECK)
            for points in _sample_points(beyond, underside):
                unsupported += _thin_out(points[inside_any(zones, points)]).tolist()
    return unsupported


def _measure_bridges(
    unsupported: list[list[float]], layer: _Layer, process: Process, found: Overhangs
) -> Overhangs:
    """Update `found` with the bridges over these points. The first that no bridge carries is an overhang."""
    # A bridge is a straight line in this layer, give or take a nozzle, with both ends on the layer below.
    # The piers are widened, so that its outermost line, flush with them, still lands.
    pier_reach = process.nozzle / 2
    deck = as_slab(queries.offset(layer.region, process.nozzle))
    piers, bare_piers = (as_slab(queries.offset(layer.below, by)) for by in (pier_reach, 2 * MESH_TOLERANCE))
    for x, y, _ in unsupported:
        span = _shortest_span(piers, deck, x, y, pier_reach, found.longest_bridge)
        if span and span > found.longest_bridge and contains(piers, [(x, y, 0)])[0]:
            # A point at a bridge's very end lies in the widened pier, and the rays have measured that.
            span = _shortest_span(bare_piers, deck, x, y, 2 * MESH_TOLERANCE, found.longest_bridge) or span
        if span is None:
            degrees = math.degrees(math.atan2(_distance_to_outline(layer.below, x, y), process.layer_height))
            return found._replace(steepest=degrees, steepest_place=(x, y, layer.z))
        if span > found.longest_bridge:
            found = found._replace(longest_bridge=span, bridge_place=(x, y, layer.z))
    return found


def _thin_out(points: Array) -> Array:
    """Return one point for each grid cell. A logo's curves have far more corners than need sampling."""
    _, apart = np.unique(np.floor(points / _CLOSEST_SAMPLES), axis=0, return_index=True)
    return points[apart]


def _sample_points(region: CrossSection, z: float) -> Iterator[Array]:
    """Yield one array of points that cover a region at the height `z`, unless the region is empty."""
    if not region.is_empty():
        slab = as_mesh(region.extrude(1))
        floor = slab.triangles[(slab.triangles[:, :, 2] == 0).all(axis=1)]
        if len(floor):
            points = np.concatenate([surface_samples(floor, _SAMPLE_SPACING)[0], floor.reshape(-1, 3)])
            # As complex numbers, points sort many times faster than as rows.
            distinct = np.unique(points[:, :2].round(2) @ np.array([1, 1j]))
            yield np.column_stack([distinct.real, distinct.imag, np.full(len(distinct), z)])


def _shortest_span(
    piers: Manifold, deck: Manifold, x: float, y: float, pier_reach: float, harmless: float
) -> float | None:
    """Return the length of the shortest bridge through a point, or None. Stop at one that is `harmless`."""
    shortest = None
    for tried, (dx, dy) in enumerate(_DIRECTIONS):
        if shortest and shortest <= (harmless if tried < len(_LIKELY_DEGREES) else MAX_BRIDGE):
            break
        reach = shortest or _LONGEST_SPAN
        ahead = first_hit(piers, (x, y, 0), (x + reach * dx, y + reach * dy, 0))
        behind = ahead and first_hit(piers, (x, y, 0), (x - reach * dx, y - reach * dy, 0))
        if ahead and behind:
            span = math.dist(ahead, behind) + 2 * pier_reach
            if span < reach and not first_hit(deck, ahead, behind):
                shortest = span
    return shortest


def _distance_to_outline(region: CrossSection, x: float, y: float) -> float:
    nearest = _LONGEST_SPAN
    for polygon in region.to_polygons():
        sides, offsets = np.roll(polygon, -1, axis=0) - polygon, (x, y) - polygon
        along = ((offsets * sides).sum(axis=1) / (sides**2).sum(axis=1).clip(1e-12)).clip(0, 1)
        nearest = min(nearest, float(np.linalg.norm(offsets - along[:, None] * sides, axis=1).min()))
    return nearest


def check_flanks(name: str, mesh: Mesh, threads: Sequence[Zone], process: Process) -> Finding:
    """Check that no layer of a thread's flanks overhangs the one below by more than the nozzle's width."""
    slope = _run_per_rise(mesh, threads)
    better = next((each for each in process.usual_layers if slope * each <= process.nozzle), THINNEST_LAYER)
    step = slope * process.layer_height
    droops = warns("droops", step=step, nozzle=process.nozzle, thinner_layers=Change("layer_height", better))
    return Report("printability", name).at_most("thread step", step, process.nozzle, "mm", droops)


def _run_per_rise(mesh: Mesh, threads: Sequence[Zone]) -> float:
    """Return the overhanging flanks' slope. A median by area ignores chamfers and stray facets."""
    upwards = mesh.face_normals[:, 2]
    hanging = np.flatnonzero((upwards < _UPRIGHT_NORMAL) & (upwards > _LEVEL_NORMAL))
    flanks = hanging[inside_any(threads, mesh.triangles[hanging]).all(axis=1)]
    if not len(flanks):
        return 0
    median = np.quantile(-upwards[flanks], 0.5, weights=mesh.area_faces[flanks], method="inverted_cdf")
    return float(np.tan(np.arcsin(median)))
