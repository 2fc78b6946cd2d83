"""Undo what an editor does to a part besides changing it: other units, another place, loose shells.

The files stay as they are. Only what is measured is put right.
"""

from collections.abc import Iterator, Mapping, Set

import numpy as np

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message
from stammtisch.checks.edits.placing import Placer
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding, Limit, Report, fails, warns
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import Mesh, is_solid, make_mesh, unite_shells
from stammtisch.measuring.queries import TOUCH, boxes_meet

_MM_PER_INCH = 25.4
_SCALES = {
    10: "scale.centimetres",
    _MM_PER_INCH: "scale.inches",
    1000: "scale.metres",
    1 / 10: "scale.read_as_centimetres",
    1 / _MM_PER_INCH: "scale.read_as_inches",
}
# No two scales are so close that both could come within this factor of a part's size.
_SAME_SIZE = 1.55
_NO_REMIX_SHRINKS_MORE = 4
_SAME_SCALE = 0.003


# A mesh's round faces stray from their place by less than this.
_FACETS = 0.05
_ROUNDING = 0.005


class EditedKit:
    """A kit from disk. `edited` names the parts whose files differ from those that were built."""

    def __init__(self, manifest: Manifest, meshes: dict[str, Mesh], edited: frozenset[str]) -> None:
        self.manifest, self.meshes, self.edited = manifest, meshes, edited
        self.variants = manifest.variants()

    def restore(self) -> Iterator[Finding]:
        """Bring the edited parts to where the assembly expects them, and say what that took."""
        if not self.edited:
            return
        parts = [part for part in self.manifest.parts if part.name in self.edited]
        for part in parts:
            mesh = self.meshes[part.name]
            scale, finding = scale_of(part, mesh)
            if finding:
                yield finding
            self.meshes[part.name] = unite_shells(
                make_mesh(scale * mesh.vertices, mesh.faces) if finding else mesh
            )
        if not all(map(is_solid, self.meshes.values())):
            return
        unplaced = set(self.edited)
        for part in parts:
            unplaced.remove(part.name)
            its_kit = self.variants.get(part.name, self.manifest)
            mesh, findings = Placer(its_kit, self.meshes, part, unplaced).put_back()
            self.meshes[part.name] = mesh
            yield from findings
        self.manifest = self._arranged(self.manifest)
        self.variants = {name: self._arranged(variant) for name, variant in self.variants.items()}

    def _arranged(self, manifest: Manifest) -> Manifest:
        """Return the kit with its joints realigned, and with loose things where gravity puts them."""
        edited = manifest.copies_of(self.edited)
        for joint in (each for each in manifest.joints if edited & {each.moving, each.fixed}):
            scene = Scene(manifest, self.meshes)
            if (motion := joint.realignment(scene)) is not None:
                manifest = manifest.moved(
                    {joint.moving: motion @ scene.matrix(joint.moving, joint.pose)}, joint.pose
                )
        return settled(manifest, self.meshes, self.edited)

    def likely_causes(self) -> Iterator[Finding]:
        """What would explain a failure, but is no fault by itself."""
        for part in self.manifest.parts:
            if part.name in self.edited:
                yield from scaling_of(part, self.meshes[part.name])


def scale_of(part: PartEntry, mesh: Mesh) -> tuple[float, Finding | None]:
    """What takes the mesh to millimetres, with a finding unless it is in them."""
    report, size = Report("mesh", part.name), np.ptp(mesh.bounds, axis=0)
    shrunk = float(np.linalg.norm(part.size) / np.linalg.norm(size))
    for scale, cause in _SCALES.items():
        if 1 / _SAME_SIZE < shrunk / scale < _SAME_SIZE:
            remark = warns("other_unit", file=part.stl, cause=Message(cause), percent=100.0 * scale)
            return scale, report.finding("units", scale, Limit("about", 1), "×", remark)
    if shrunk > _NO_REMIX_SHRINKS_MORE:
        remark = fails("no_unit", file=part.stl, size=tuple(size), built=part.size)
        return 1, report.finding("units", shrunk, Limit("at most", _NO_REMIX_SHRINKS_MORE), "×", remark)
    return 1, None


def scaling_of(part: PartEntry, mesh: Mesh) -> Iterator[Finding]:
    """Width and depth that have changed by the same factor show that a part was scaled."""
    x_scale, y_scale, _ = np.ptp(mesh.bounds, axis=0) / part.size
    if abs(x_scale - y_scale) < _SAME_SCALE < abs(x_scale - 1):
        remark = warns("scaled", file=part.stl, percent=100 * x_scale)
        yield Report("mesh", part.name).finding("scale", 100 * x_scale, Limit("about", 100), "%", remark)


def settled(manifest: Manifest, meshes: Mapping[str, Mesh], edited: Set[str]) -> Manifest:
    remixed = manifest.copies_of(edited)
    free = {copy.id for copy in manifest.assembly}
    free |= {item.id for item in manifest.bought if item.is_die}
    free -= {joint.moving for joint in manifest.joints}
    for contents in manifest.contents:
        if free.issuperset(contents.items) and remixed.intersection((*contents.items, *contents.container)):
            manifest = manifest.moved(_Pile(Scene(manifest, meshes), contents).matrices(), contents.pose)
    return manifest


class _Pile:
    def __init__(self, scene: Scene, contents: Contents) -> None:
        self._scene, self._pose, self._items = scene, contents.pose, contents.items
        self._floor = contents.container[0]
        self._stored = {name: scene.stored_bounds(name, contents.pose) for name in contents.items}
        self._boxes = {name: scene.bounds(name, contents.pose) for name in contents.items}

    def matrices(self) -> dict[str, Array]:
        shifts = self._spread()
        tops: dict[str, float] = {}
        for name in sorted(self._items, key=lambda each: self._stored[each][0, 2]):
            beneath = [top for other, top in tops.items() if self._lies_on(name, self._stored[other])]
            bottom, top = self._boxes[name][:, 2]
            shifts[name][2] = (max(beneath) if beneath else self._resting_height(name, shifts[name])) - bottom
            built = np.ptp(self._stored[name][:, 2])
            # An export's rounding would add up over a stack.
            height = built if abs(top - bottom - built) < _ROUNDING else top - bottom
            tops[name] = bottom + shifts[name][2] + height
        return {
            name: frames.move(*shift) @ self._scene.matrix(name, self._pose) for name, shift in shifts.items()
        }

    def _lies_on(self, name: str, box: Array) -> bool:
        """Did it rest on this box as it was built?"""
        lowered = self._stored[name] - (0, 0, _FACETS)
        return bool(lowered[0, 2] > box[0, 2]) and boxes_meet(lowered, box)

    def _spread(self) -> dict[str, Array]:
        """Things that stood side by side and have grown into each other move apart by as much."""
        lowest = min(box[0, 2] for box in self._stored.values())
        first, *others = (name for name in self._items if self._stored[name][0, 2] < lowest + _FACETS)
        growth = 0.0
        if any(boxes_meet(self._boxes[first], self._boxes[other]) for other in others):
            growth = max(0, np.ptp(self._boxes[first][:, 0]) / np.ptp(self._stored[first][:, 0]) - 1)
        middle = np.mean([self._stored[name] for name in (first, *others)], axis=(0, 1))
        return {name: growth * (box.mean(axis=0) - middle) for name, box in self._stored.items()}

    def _resting_height(self, name: str, shift: Array) -> float:
        """The floor under it that is nearest to where it lay. Without one it stays, and the checks tell."""
        bottom, top = self._boxes[name][:, 2]
        halfway_up = self._scene.bounds(self._floor, self._pose)[:, 2].mean()
        spans = self._spans_in_shaft(name, shift)

        starts, ends = np.reshape(spans, (-1, 2)).T

        def has_room_on(floor: float) -> bool:
            return not ((starts < floor + top - bottom) & (ends > floor + TOUCH)).any()

        nearest_first = sorted(ends[ends < halfway_up].tolist(), key=lambda floor: abs(floor - bottom))
        return float(next(filter(has_room_on, nearest_first), bottom))

    def _spans_in_shaft(self, name: str, shift: Array) -> list[Array]:
        """From where to where the container, or a lining such as felt, is solid above and below it."""
        scene, pose = self._scene, self._pose
        low, high = scene.bounds(self._floor, pose)[:, 2]
        outline = queries.silhouette(scene.solid(name, pose)).offset(-_FACETS)
        shaft = queries.shifted(outline.extrude(high - low), (shift[0], shift[1], low))
        boxes = [queries.bounds(piece) for piece in (shaft ^ scene.solid(self._floor, pose)).decompose()]
        linings = (scene.bounds(item.id, pose) for item in scene.manifest.bought if not item.is_die)
        boxes += [box for box in linings if self._lies_on(name, box)]
        return [box[:, 2] for box in boxes if np.isfinite(box).all()]
