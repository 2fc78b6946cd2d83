"""What the server answers. Files are looked up in what a tab has built, so no path reaches the disk."""

import copy
from urllib.parse import quote

from nicegui import Client, ui
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from stammtisch.base.errors import StammtischError
from stammtisch.base.messages import Language
from stammtisch.studio.page.layout import StudioPage, language_of
from stammtisch.studio.page.viewer import SHAPES
from stammtisch.studio.state.design import Design
from stammtisch.studio.state.loading import PICTURES, ready_made
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.worker import Worker

_BINARY = "application/octet-stream"
_MOST_DESIGNS_KEPT = 8
_NOT_KEPT = {"Cache-Control": "no-store"}


class Routes:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        # By the secret in the addresses of their files.
        self._tabs: dict[str, Tab] = {}
        # What each browser tab last held, for when it is reloaded or comes back. The newest is last.
        self._designs: dict[str | None, Design] = {}

    async def page(self, request: Request) -> None:
        tab, client = Tab(self._worker, _language(request)), ui.context.client
        if request.query_params:
            tab.open_address(request.query_params)
        StudioPage(tab, request.cookies)
        # NiceGUI's own few words, as for a lost connection, go by the page's language.
        client.page = copy.copy(client.page)
        client.page.language = "de" if tab.language == "de" else "en-US"
        self._tabs[tab.token] = tab
        client.on_connect(lambda: self._connected(tab, client))
        client.on_delete(lambda: self._close(tab))

    def picture(self, name: str) -> Response:
        return FileResponse(PICTURES / f"{name}.jpg") if name in ready_made() else Response(status_code=404)

    async def file(self, request: Request, token: str, path: str) -> Response:
        tab, say = self._tabs.get(token), Wording(_language(request))
        folder, _, name = path.partition("/")
        if tab and folder != SHAPES:
            try:
                download = await tab.downloads.fetch(path)
            except StammtischError as error:
                return PlainTextResponse(say.of(error.detail), 404, _NOT_KEPT)
            named = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(download.name)}"}
            return Response(download.data, media_type=_BINARY, headers=_NOT_KEPT | named)
        if tab and tab.builder.shown and (shape := tab.builder.shown.snapshot.views.shapes.get(name)):
            return Response(shape, media_type=_BINARY, headers=_NOT_KEPT)
        return PlainTextResponse(say("file_gone"), 404, _NOT_KEPT)

    def not_found(self, request: Request, _: Exception) -> Response:
        return PlainTextResponse(Wording(_language(request))("not_found", address=str(request.base_url)), 404)

    def _connected(self, tab: Tab, client: Client) -> None:
        earlier = self._designs.pop(client.tab_id, tab.design)
        if earlier is not tab.design:
            tab.carry_on_from(earlier)
        self._designs[client.tab_id] = tab.design
        if len(self._designs) > _MOST_DESIGNS_KEPT:
            del self._designs[next(iter(self._designs))]

    def _close(self, tab: Tab) -> None:
        tab.close()
        self._tabs.pop(tab.token, None)


def _language(request: Request) -> Language:
    return language_of(request.cookies, request.headers.get("accept-language", ""))
