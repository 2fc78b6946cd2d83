"""The 3D view. viewer.js turns, zooms and animates it in the browser."""

import json

import nicegui.elements.scene  # noqa: F401 (It brings three.js.)
from nicegui import ui

from stammtisch.base.frames import Array
from stammtisch.base.messages import named
from stammtisch.studio.page.files import address_in
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.work.views import Actor, View

SHAPES = "shapes"
_WORDS = ("picture", "work", "reset", "closer", "further", "how_to_zoom", "no_webgl", "incomplete", "retry")
_DECIMALS = 4


class Viewer(ui.element, component="viewer.js", dependencies=["showcase.js"]):
    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._say = tab.say
        self._shown: ShownKit | None = None
        self.props["words"] = {key: tab.say(f"viewer.{key}") for key in _WORDS}
        self.props["shapes"] = address_in(tab, SHAPES)

    def show(self, kit: ShownKit) -> None:
        if kit is not self._shown:
            self._shown = kit
            views = [self._view_data(id, view) for id, view in kit.snapshot.views.by_id.items()]
            # It is sent as text, because Vue would watch each of its numbers.
            self.props["kit"] = json.dumps({"game": kit.request.game.name, "views": views})

    def _view_data(self, id: str, view: View) -> dict[str, object]:
        return {
            "id": id,
            "title": self._say.of(named("studio.views", id)),
            "moves": view.moves,
            "eye": view.camera.matrix[2, :3].tolist(),
            "actors": [_actor_data(actor) for actor in view.actors],
        }


def _actor_data(actor: Actor) -> dict[str, object]:
    return {
        "pieces": [(piece.shape, piece.colour, _flattened(piece.matrix)) for piece in actor.pieces],
        "stops": [(fraction, _flattened(matrix)) for fraction, matrix in actor.stops],
    }


def _flattened(matrix: Array) -> list[float]:
    return [round(each, _DECIMALS) for each in matrix.ravel().tolist()]
