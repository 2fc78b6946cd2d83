"""What ties a thread to the bed. A slicer makes walls and skins, and the infill between carries nothing."""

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
# More than the false wall that is laid along the window's edge.
_WINDOW_MARGIN = 3.0
_STEEP = 0.1
_SAME_AREA = 0.01


def check_load_path(scene: Scene, joint: ScrewJoint) -> Finding:
    process = scene.manifest.process
    to_post = frames.inverse(scene.matrix(joint.fixed, joint.pose)) @ joint.frame
    x, y, pulled_at = frames.triple(frames.apply(to_post, (0, 0, _PITCHES_INTO_THE_THREAD * joint.pitch)))
    near = x, y, _NEAR_IN_DIAMETERS * joint.diameter
    section, height = _narrowest(scene.mesh(joint.fixed), pulled_at, near, process)
    # A fine nozzle lays thinner walls than any shape can make up for.
    limit = MIN_SECTION * min(1, process.nozzle / REFERENCE_PROCESS.nozzle)
    tears = warns("narrow" if section else "broken", moving=joint.moving, section=section, height=height)
    return Report("load path", joint.fixed).at_least("section", section, limit, "mm²", tears)


@cached()
def _narrowest(
    mesh: Mesh, pulled_at: float, near: tuple[float, float, float], process: Process
) -> tuple[float, float]:
    """The area of the narrowest section from the bed up to that height, and the height of the section.

    A load that stays `near` the axis needs no look at a wall further out, whose every layer may differ.
    """
    step, (x, y, reach) = process.layer_height, near
    top = max(math.floor((min(pulled_at, mesh.bounds[1, 2]) - mesh.bounds[0, 2]) / step - 0.5), 0)
    window = CrossSection.circle(reach, _WINDOW_SIDES).translate((x, y))
    well_inside = _grown(window, -_WINDOW_MARGIN)
    # Downwards first, which leaves out all that does not lead to the thread.
    for layers in (_Layers(mesh, process, window), _Layers(mesh, process, None)):
        under_the_thread = list(_spreading(map(layers.solid_part, range(top, -1, -1)), step))
        stays_near = all((each - well_inside).is_empty() for each in under_the_thread)
        if stays_near and not under_the_thread[0].is_empty():
            break
    sections = [region.area() for region in under_the_thread[::-1]]
    if sections[0]:
        sections = [region.area() for region in _spreading(under_the_thread[::-1], step)]
    highest_of_the_narrowest = top - int(np.argmin(sections[::-1]))
    return min(sections), (highest_of_the_narrowest + 1) * step


def _spreading(layers: Iterable[CrossSection], layer_height: float) -> Iterator[CrossSection]:
    """The part of each layer that a load in the first one reaches."""
    spread = _SPREAD_IN_LAYERS * layer_height
    before, reached, has_settled = None, None, False
    for layer in layers:
        if reached is None:
            reached = layer
        elif not (has_settled and layer is before):
            further = layer ^ _grown(reached.simplify(_OUTLINE_TOLERANCE), spread)
            has_settled = layer is before and abs(further.area() - reached.area()) < _SAME_AREA
            reached = further
        before = layer
        yield reached


def _grown(region: CrossSection, by: float) -> CrossSection:
    return queries.offset(region, by, JoinType.Miter)


class _Cut(NamedTuple):
    outline: CrossSection
    within_walls: CrossSection


class _Layers:
    """Layers that are alike are one object, so that a tall straight stretch costs no more than a low one."""

    def __init__(self, mesh: Mesh, process: Process, window: CrossSection | None) -> None:
        self._mesh, self._process, self._window = mesh, process, window
        self._likes = _first_of_its_like(mesh, process.layer_height, window)
        self._cuts = {-1: _Cut(CrossSection(), CrossSection())}
        self._solid_parts: dict[tuple[int, ...], CrossSection] = {}

    def solid_part(self, layer: int) -> CrossSection:
        """Its walls, and the skins: a slicer fills in whatever has air or a wall a few layers off."""
        likes = tuple(self._like(layer + offset) for offset in (0, -SKIN_LAYERS, SKIN_LAYERS))
        if likes not in self._solid_parts:
            (outline, within_walls), below, above = map(self._cut, likes)
            skin = self._wide_enough(within_walls - (below.within_walls ^ above.within_walls))
            self._solid_parts[likes] = outline - (within_walls - skin)
        return self._solid_parts[likes]

    def _wide_enough(self, skin: CrossSection) -> CrossSection:
        """A slicer leaves out the narrow strip of skin that a steep slope would get."""
        half = _NARROWEST_SKIN_IN_BEADS * self._process.bead / 2
        core = _grown(skin.simplify(_OUTLINE_TOLERANCE), -half)
        return _grown(core, half + 2 * _OUTLINE_TOLERANCE)

    def _like(self, layer: int) -> int:
        return self._likes[layer] if 0 <= layer < len(self._likes) else -1

    def _cut(self, layer: int) -> _Cut:
        if layer not in self._cuts:
            z = self._mesh.bounds[0, 2] + (layer + 0.5) * self._process.layer_height
            outline = queries.section(as_solid(self._mesh), z)
            outline = (outline if self._window is None else outline ^ self._window).simplify(
                _OUTLINE_TOLERANCE
            )
            self._cuts[layer] = _Cut(outline, _grown(outline, -self._process.stock_shell))
        return self._cuts[layer]


def _first_of_its_like(mesh: Mesh, layer_height: float, window: CrossSection | None) -> list[int]:
    """For each layer, the lowest one from which only upright faces lead up to it, within the window."""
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
    first, last = (
        np.ceil(ends / layer_height - 0.5).astype(int) for ends in (heights.min(1), heights.max(1))
    )
    faces = np.bincount(first, minlength=count + 3) - np.bincount(last + 1, minlength=count + 3)
    is_new = faces.cumsum()[:count] > 0
    likes: list[int] = np.maximum.accumulate(np.arange(count) * is_new).tolist()
    return likes
