"""Check the material that ties a thread to the bed. Only walls and skins count: infill carries nothing."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType

from stammtisch.base import frames
from stammtisch.engine.cache import cached
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.kit.findings import Finding, Report, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, as_solid
from stammtisch.printing.beads import faces_in_layers
from stammtisch.printing.process import REFERENCE_PROCESS, Process
from stammtisch.printing.rules import MESH_TOLERANCE, SKIN_LAYERS

MIN_SECTION = 25.0

_SPREAD_IN_LAYERS = 1.5
_NARROWEST_SKIN_IN_BEADS = 1.5
# The nut pulls from its first whole turn on.
_PITCHES_INTO_THE_THREAD = 1.5
_OUTLINE_TOLERANCE = 0.02
# The facets of an upright round wall lean a little, by so much from their foot to their top.
_FACET_TWIST = 2 * MESH_TOLERANCE
_NEAR_IN_DIAMETERS = 1.75
_WINDOW_SIDES = 16
# Cropping to the window makes a false wall along its edge. This margin is wider than that wall.
_WINDOW_MARGIN = 3.0
_STEEP = 0.1
_SAME_AREA = 0.01


def check_load_path(scene: Scene, joint: ScrewJoint) -> Finding:
    """Check that the post's narrowest section below the thread is large enough to bear the nut's pull."""
    process = scene.manifest.process
    to_post = frames.inverse(scene.matrix(joint.fixed, joint.pose)) @ joint.frame
    x, y, pulled_at = frames.triple(frames.apply(to_post, (0, 0, _PITCHES_INTO_THE_THREAD * joint.pitch)))
    near = x, y, _NEAR_IN_DIAMETERS * joint.diameter
    section, height = _narrowest_section(scene.mesh(joint.fixed), pulled_at, near, process)
    # A fine nozzle lays thinner walls than any shape can make up for.
    limit = MIN_SECTION * min(1, process.nozzle / REFERENCE_PROCESS.nozzle)
    tears = warns("narrow" if section else "broken", moving=joint.moving, section=section, height=height)
    return Report("load path", joint.fixed).at_least("section", section, limit, "mm²", tears)


@cached()
def _narrowest_section(
    mesh: Mesh, pulled_at: float, near: tuple[float, float, float], process: Process
) -> tuple[float, float]:
    """Return the area and the height of the narrowest loaded section between the bed and `pulled_at`.

    `near` is a circle (x, y, radius) round the axis. If the load stays inside it, walls further out are
    skipped, since their every layer may differ.
    """
    step, (x, y, reach) = process.layer_height, near
    top = max(math.floor((min(pulled_at, mesh.bounds[1, 2]) - mesh.bounds[0, 2]) / step - 0.5), 0)
    window = CrossSection.circle(reach, _WINDOW_SIDES).translate((x, y))
    well_inside = _mitred_offset(window, -_WINDOW_MARGIN)
    # Follow the load downwards first, which leaves out all that does not lead to the thread.
    for layers in (_Layers(mesh, process, window), _Layers(mesh, process, None)):
        under_the_thread = list(_loaded_regions(map(layers.solid_part, range(top, -1, -1)), step))
        stays_near = all((each - well_inside).is_empty() for each in under_the_thread)
        if stays_near and not under_the_thread[0].is_empty():
            break
    sections = [region.area() for region in under_the_thread[::-1]]
    if sections[0]:
        sections = [region.area() for region in _loaded_regions(under_the_thread[::-1], step)]
    highest_of_the_narrowest = top - int(np.argmin(sections[::-1]))
    return min(sections), (highest_of_the_narrowest + 1) * step


def _loaded_regions(layers: Iterable[CrossSection], layer_height: float) -> Iterator[CrossSection]:
    """Yield the part of each layer that a load in the first layer spreads to."""
    spread = _SPREAD_IN_LAYERS * layer_height
    before, reached, has_settled = None, None, False
    for layer in layers:
        if reached is None:
            reached = layer
        elif not (has_settled and layer is before):
            further = layer ^ _mitred_offset(reached.simplify(_OUTLINE_TOLERANCE), spread)
            has_settled = layer is before and abs(further.area() - reached.area()) < _SAME_AREA
            reached = further
        before = layer
        yield reached


def _mitred_offset(region: CrossSection, by: float) -> CrossSection:
    return queries.offset(region, by, JoinType.Miter)


class _Slice(NamedTuple):
    outline: CrossSection
    within_walls: CrossSection


class _Layers:
    """A mesh's layers. Equal layers share one object, so a straight stretch is computed only once."""

    def __init__(self, mesh: Mesh, process: Process, window: CrossSection | None) -> None:
        self._mesh, self._process, self._window = mesh, process, window
        self._first_equal = _first_equal_layers(mesh, process.layer_height, window)
        self._slices = {-1: _Slice(CrossSection(), CrossSection())}
        self._solid_parts: dict[tuple[int, ...], CrossSection] = {}

    def solid_part(self, layer: int) -> CrossSection:
        """Return a layer's walls and skins. A slicer fills in whatever has air or a wall a few layers off."""
        keys = tuple(self._representative(layer + offset) for offset in (0, -SKIN_LAYERS, SKIN_LAYERS))
        if keys not in self._solid_parts:
            (outline, within_walls), below, above = map(self._slice, keys)
            skin = within_walls - (below.within_walls ^ above.within_walls)
            # A slicer leaves out the narrow strip of skin that a steep slope would get.
            half = _NARROWEST_SKIN_IN_BEADS * self._process.bead / 2
            core = _mitred_offset(skin.simplify(_OUTLINE_TOLERANCE), -half)
            skin = _mitred_offset(core, half + 2 * _OUTLINE_TOLERANCE)
            self._solid_parts[keys] = outline - (within_walls - skin)
        return self._solid_parts[keys]

    def _representative(self, layer: int) -> int:
        """Return the index of the first layer that equals this one, or -1 outside the mesh."""
        return self._first_equal[layer] if 0 <= layer < len(self._first_equal) else -1

    def _slice(self, layer: int) -> _Slice:
        if layer not in self._slices:
            z = self._mesh.bounds[0, 2] + (layer + 0.5) * self._process.layer_height
            outline = queries.section(as_solid(self._mesh), z)
            outline = outline if self._window is None else outline ^ self._window
            outline = outline.simplify(_OUTLINE_TOLERANCE)
            self._slices[layer] = _Slice(outline, _mitred_offset(outline, -self._process.stock_shell))
        return self._slices[layer]


def _first_equal_layers(mesh: Mesh, layer_height: float, window: CrossSection | None) -> list[int]:
    """Return, for each layer, the lowest one from which only upright faces in the window lead up to it."""
    heights = mesh.triangles[:, :, 2] - mesh.bounds[0, 2]
    lean = np.abs(mesh.face_normals[:, 2])
    counts = (lean > _STEEP) | (lean * np.ptp(heights, axis=1) > _FACET_TWIST)
    if window is not None:
        low, high = np.reshape(window.bounds(), (2, 2))
        outlines = mesh.triangles[:, :, :2]
        counts &= ((outlines.max(axis=1) >= low) & (outlines.min(axis=1) <= high)).all(axis=1)
    heights = heights[counts]
    count = round(np.ptp(mesh.bounds[:, 2]) / layer_height)
    # A face that is not upright makes each layer differ from the one below, up to the first above it.
    is_new = faces_in_layers(heights, layer_height, count)[:count] > 0
    first_equal: list[int] = np.maximum.accumulate(np.arange(count) * is_new).tolist()
    return first_equal
