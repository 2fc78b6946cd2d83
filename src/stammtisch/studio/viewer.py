"""The 3D view, with its choice of arrangement and the slider that works the joints."""

import math
from collections.abc import Iterable

import numpy as np
from nicegui import ui
from nicegui.elements.scene.scene_object3d import Object3D

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import named
from stammtisch.kit.assembly import APART
from stammtisch.kit.joints import Motion, SlideJoint
from stammtisch.studio.jobs import ASSEMBLED, PLATES, Snapshot, View
from stammtisch.studio.words import SAY

_FIELD_OF_VIEW = 30
_FRAMES_PER_SECOND = 60
_EYE_DIRECTION = frames.unit((0.5, -1, 0.72))
_FLAT_ZOOM = 0.68
_SLIDER_THROTTLE_SECONDS = 0.05
# The camera stays where the user put it unless the kit's size changes by more than this share.
_REFRAME_SHARE = 0.1


class _Model(Object3D, component="model.js"):
    def __init__(self) -> None:
        super().__init__()


class Viewer:
    def __init__(self, shapes_url: str) -> None:
        self._shapes_url = shapes_url
        self._snapshot: Snapshot | None = None
        self._framed: Array | None = None
        camera = ui.scene.perspective_camera(fov=_FIELD_OF_VIEW, near=10, far=20_000)
        with ui.scene(grid=False, fps=_FRAMES_PER_SECOND, camera=camera, background_color="#f3efe6").classes(
            "viewer"
        ) as self._scene:
            self._model = _Model()
        self._scene.on("init", self._draw)
        with ui.row().classes("w-full items-center px-4 pb-3 gap-x-6 gap-y-2"):
            self._choice = ui.toggle(
                _titles([ASSEMBLED, APART, PLATES]), value=ASSEMBLED, on_change=self._draw
            )
            self._choice.props("no-caps unelevated color=grey-2 text-color=grey-9")
            with ui.row().classes("grow items-center no-wrap min-w-[14rem]"):
                ui.label(SAY("work_the_joints")).classes("whitespace-nowrap quiet")
                self._slider = ui.slider(min=0, max=1, step=0.002, value=0).props(
                    f'aria-label="{SAY("work_the_joints")}"'
                )
                self._slider.on("update:model-value", self._draw, throttle=_SLIDER_THROTTLE_SECONDS)

    def show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        chosen = self._choice.value if self._choice.value in snapshot.views else ASSEMBLED
        self._choice.set_options(_titles(snapshot.views), value=chosen)
        self._draw()

    def _draw(self) -> None:
        view = self._snapshot and self._snapshot.views.get(self._choice.value)
        if not (self._snapshot and view):
            return
        self._slider.set_enabled(view.has_joints)
        motions = {
            joint.moving: joint.motion(self._slider.value) for joint in _worked_joints(self._snapshot, view)
        }
        pieces = [
            (
                f"{self._shapes_url}/{piece.shape}",
                piece.colour,
                (motions.get(piece.owner, frames.move()) @ piece.matrix).round(5).ravel().tolist(),
            )
            for piece in view.pieces
        ]
        self._model.run_method("show", pieces)
        self._frame(view.bounds)

    def _frame(self, bounds: Array) -> None:
        radius = float(np.linalg.norm(bounds[1] - bounds[0])) / 2
        if self._framed is None or np.abs(bounds - self._framed).max() > _REFRAME_SHARE * radius:
            self._framed = bounds
            centre = bounds.mean(axis=0)
            # The view is wider than high, so a flat kit may come closer.
            flatness = min(1, _FLAT_ZOOM + (bounds[1, 2] - bounds[0, 2]) / (2 * radius))
            eye = centre + _EYE_DIRECTION * flatness * radius / math.sin(math.radians(_FIELD_OF_VIEW / 2))
            (x, y, z), (at_x, at_y, at_z) = frames.triple(eye), frames.triple(centre)
            self._scene.move_camera(x, y, z, at_x, at_y, at_z, duration=0)


def _worked_joints(snapshot: Snapshot, view: View) -> list[Motion]:
    """Slides stay shut where something turns: there they only hold the kit together."""
    joints = [
        each for each in snapshot.manifest.joints if isinstance(each, Motion) and each.pose == view.pose
    ]
    turning = [joint for joint in joints if not isinstance(joint, SlideJoint)]
    return (turning or joints) if view.has_joints else []


def _titles(views: Iterable[str]) -> dict[str, str]:
    return {view: str(named("studio.views", view)) for view in views}
