"""Measure what lies round a thread: its open ends, the bore or neck beyond them, and the wall behind."""

import math
from typing import NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.joints.screw.finding.thread import SURFACE_MARGIN, Helix, Surroundings
from stammtisch.joints.screw.finding.waves import ANGLE_COUNT, Mask
from stammtisch.measuring.axial_sections import AxialSections
from stammtisch.measuring.meshes import Mesh

_STEPS_PER_PITCH = 16
_MOST_STEPS = 2000
# Whatever juts out beyond the crest by this share of the depth is in the mate's way.
_PAST_THE_CREST = 0.25
# A plain surface at the root's radius is a relief for the mate's crest, up to this many pitches.
_LONGEST_RELIEF = 3
# These are the least radial parts of the normal at a wall's back. A knurl leans further than a rim's chamfer.
_OPPOSED_BEHIND_THE_THREAD, _OPPOSED_BEYOND_IT = 0.5, 0.8
_THINNEST_PERCENT = 1


class _Walls(NamedTuple):
    """The radius of the surface by angle and height, and the wall behind it. Both are NaN where it ends."""

    radii: Array
    thicknesses: Array


def surroundings_of(
    mesh: Mesh, helix: Helix, length: float, depth: float, facet_depth: float
) -> Surroundings:
    """Measure round a thread that runs from its helix's origin for this length."""
    sections = AxialSections.cut(
        mesh, helix.frame, ANGLE_COUNT, 2 * (helix.radius + helix.pitch), (-np.inf, np.inf)
    )
    mate = helix.radius + helix.facing * ((0.5 + _PAST_THE_CREST) * depth + facet_depth)
    open_ends = tuple(end for end in (-1, 1) if math.isinf(sections.free_run(mate, length / 2, end)))

    # The thread's own ends are left out, because a rim may be rounded there.
    step, rim = helix.pitch / _STEPS_PER_PITCH, min(helix.pitch / 2, length / 4)
    reach = depth / 2 + facet_depth + SURFACE_MARGIN
    behind = _walls(sections, helix, np.arange(rim, length - rim, step), reach, _OPPOSED_BEHIND_THE_THREAD)
    wall = np.percentile(
        np.append(behind.thicknesses[_is_in_a_groove(behind, helix)], helix.radius), _THINNEST_PERCENT
    )

    beyond = {end: _walls_beyond(sections, helix, length * (end > 0), end, reach) for end in (-1, 1)}
    way_in = min(open_ends, key=lambda end: beyond[end].radii.size, default=0)
    plain_ends = tuple(end for end, walls in beyond.items() if _stays(walls, helix, end == way_in))
    for end, walls in beyond.items():
        moved = _STEPS_PER_PITCH // 2 if end in plain_ends else None
        rows = zip(walls.thicknesses.T[:moved], _is_in_a_groove(walls, helix).T, strict=False)
        wall = min([wall, *(np.median(row[is_counted]) for row, is_counted in rows if is_counted.any())])
    return Surroundings(float(wall), open_ends, plain_ends)


def _stays(beyond: _Walls, helix: Helix, is_the_way_in: bool) -> bool:
    """Say whether the surface goes on as a wall or a shank that the mate's crest never passes."""
    plain = beyond.radii[:, _STEPS_PER_PITCH:]
    if not plain.size:
        return False
    is_at_the_root = helix.facing * (np.nanmedian(plain) - helix.radius) < 0
    return not (
        is_at_the_root and (is_the_way_in or beyond.radii.shape[1] < _LONGEST_RELIEF * _STEPS_PER_PITCH)
    )


def _is_in_a_groove(walls: _Walls, helix: Helix) -> Mask:
    """Say where the surface is nearer to the root than to the crest. A ridge itself may well be thin."""
    return np.asarray(helix.facing * (walls.radii - helix.radius) < 0)


def _walls_beyond(sections: AxialSections, helix: Helix, start: float, end: int, reach: float) -> _Walls:
    """Return the walls from one end of the thread outwards, for as long as its surface goes on."""
    heights = start + end * np.arange(_MOST_STEPS) * helix.pitch / _STEPS_PER_PITCH
    radii, thicknesses = (
        each[:, ::end] for each in _walls(sections, helix, heights[::end], reach, _OPPOSED_BEYOND_IT)
    )
    count = np.append(np.isnan(radii).all(axis=0), True).argmax()
    return _Walls(radii[:, :count], thicknesses[:, :count])


def _walls(sections: AxialSections, helix: Helix, heights: Array, reach: float, opposed: float) -> _Walls:
    crossings = sections.crossings(heights)
    fronts = crossings.nearest(helix.radius, reach, helix.facing)
    backs = np.where(fronts < 0, -1, fronts - helix.facing)
    cells, outwards = np.append(crossings.cells, -1), np.append(crossings.outwards, 0)
    has_a_back = (cells[backs] == cells[fronts]) & (-helix.facing * outwards[backs] > opposed)
    # A solid post ends at its axis, and a wall that reaches out of the cut is thicker than that radius too.
    radii = crossings.radii_at(fronts)
    return _Walls(radii, np.abs(radii - np.where(has_a_back, crossings.radii_at(backs), 0)))
