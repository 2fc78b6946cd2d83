"""Serve the studio on the loopback address only."""

import contextlib
import copy
import os
import socket
import sys
from urllib.parse import quote

from cachetools import LRUCache
from nicegui import Client, app, ui
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from stammtisch.base.errors import InputError, StammtischError
from stammtisch.base.messages import Language, Message
from stammtisch.settings.tomlfile import MAX_TOML_BYTES
from stammtisch.studio.page import cookies
from stammtisch.studio.page.layout import StudioPage
from stammtisch.studio.page.viewer import SHAPES
from stammtisch.studio.state.addresses import THREAD_ADDRESS
from stammtisch.studio.state.loading import MAX_ZIP_BYTES, PICTURES, ready_made_names
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.state.user import User
from stammtisch.studio.words import Wording, preferred_language
from stammtisch.studio.work.worker import Worker

_LOOPBACK = "127.0.0.1"
_RECONNECT_SECONDS = 10.0
_MESSAGE_HISTORY = 100
# This leaves room for the largest upload, and the form that wraps it.
MAX_REQUEST_BYTES = MAX_ZIP_BYTES + MAX_TOML_BYTES
_BINARY = "application/octet-stream"
_MOST_REMEMBERED = 8
_NO_STORE = {"Cache-Control": "no-store"}


def serve(port: int, open_browser: bool) -> None:
    _check_port_is_free(port)
    os.environ.pop("PYTEST_CURRENT_TEST", None)  # NiceGUI would otherwise start in its test mode.
    worker = Worker()
    routes = Routes(worker)
    ui.page("/")(routes.page)
    ui.page(THREAD_ADDRESS)(routes.page)
    app.add_api_route("/pictures/{name}.jpg", routes.picture)
    app.add_api_route("/tabs/{token}/{path:path}", routes.file)
    app.add_exception_handler(404, routes.not_found)
    app.add_middleware(LocalOnly, port=port)
    greeting = Message("studio.address", address=f"http://{_LOOPBACK}:{port}")
    app.on_startup(lambda: print(greeting, file=sys.stderr, flush=True))
    app.on_shutdown(worker.stop)
    with contextlib.suppress(KeyboardInterrupt):
        ui.run(
            host=_LOOPBACK,
            port=port,
            title="Stammtisch",
            favicon="🎲",
            show=open_browser,
            reload=False,
            tailwind=False,
            show_welcome_message=False,
            reconnect_timeout=_RECONNECT_SECONDS,
            message_history_length=_MESSAGE_HISTORY,
            gzip_middleware_factory=None,
        )


def _check_port_is_free(port: int) -> None:
    with socket.socket() as probe:
        if os.name == "posix":  # The server sets this too, so that a studio can restart at once.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_LOOPBACK, port))
        except OSError as error:
            raise InputError(Message("studio.port_taken", port=port, cause=error.strerror)) from None


class LocalOnly:
    """Middleware that refuses requests from other sites, and those of unknown or excessive length.

    Any page in the user's browser can reach loopback, but its Host or Origin header gives it away.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffixes = (f":{port}", "") if port == 80 else (f":{port}",)
        self._hosts = {name + suffix for name in ("127.0.0.1", "localhost") for suffix in suffixes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if refusal is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send)

    def _refusal(self, headers: Headers) -> PlainTextResponse | None:
        def refusal(message: Message, status: int) -> PlainTextResponse:
            language = preferred_language(headers.get("accept-language", ""))
            return PlainTextResponse(message.translate(language), status)

        host = headers.get("host", "").lower()
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(Message("studio.foreign"), 403)
        if "transfer-encoding" in headers:
            return refusal(Message("studio.no_length"), 411)
        if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return refusal(Message("studio.upload_too_large", mib=MAX_ZIP_BYTES >> 20), 413)
        return None


class Routes:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        # The open tabs, by the secret token in the URLs of their files.
        self._tabs: dict[str, Tab] = {}
        # The last page of each browser tab, to restore after a reload or a return.
        self._earlier: LRUCache[str | None, Tab] = LRUCache(_MOST_REMEMBERED)
        self._users: LRUCache[str, User] = LRUCache(_MOST_REMEMBERED)

    async def page(self, request: Request) -> None:
        browser = cookies.browser_id(request.cookies)
        user = self._users.setdefault(browser, User(cookies.setup_in(request.cookies)))
        tab, client = Tab(self._worker, user, _language(request)), ui.context.client
        tab.workspace.go_to(tab.workspace.entry, request.url.path, request.query_params)
        StudioPage(tab, browser)
        # NiceGUI's own messages, such as for a lost connection, follow the page's language.
        client.page = copy.copy(client.page)
        client.page.language = "de" if tab.workspace.language == "de" else "en-US"
        self._tabs[tab.token] = tab
        client.on_connect(lambda: self._on_connect(tab, client))
        client.on_delete(lambda: self._close(tab))

    def picture(self, name: str) -> Response:
        return (
            FileResponse(PICTURES / f"{name}.jpg")
            if name in ready_made_names()
            else Response(status_code=404)
        )

    async def file(self, request: Request, token: str, path: str) -> Response:
        """Serve a download of a tab, or a mesh for its 3D view."""
        tab, say = self._tabs.get(token), Wording(_language(request))
        folder, _, name = path.partition("/")
        if tab and folder != SHAPES:
            try:
                download = await tab.fetch(path)
            except StammtischError as error:
                return PlainTextResponse(say.of(error.detail), 404, _NO_STORE)
            named = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(download.name)}"}
            return Response(download.data, media_type=_BINARY, headers=_NO_STORE | named)
        if tab and tab.builder.shown and (shape := tab.builder.shown.snapshot.views.shapes.get(name)):
            return Response(shape, media_type=_BINARY, headers=_NO_STORE)
        return PlainTextResponse(say("file_gone"), 404, _NO_STORE)

    def not_found(self, request: Request, _: Exception) -> Response:
        return PlainTextResponse(Wording(_language(request))("not_found", address=str(request.base_url)), 404)

    def _on_connect(self, tab: Tab, client: Client) -> None:
        """Restore what this browser tab had before, and remember its present page."""
        if (earlier := self._earlier.get(client.tab_id, tab)) is not tab:
            tab.restore_from(earlier)
        self._earlier[client.tab_id] = tab

    def _close(self, tab: Tab) -> None:
        tab.close()
        self._tabs.pop(tab.token, None)


def _language(request: Request) -> Language:
    return cookies.language_in(request.cookies, request.headers.get("accept-language", ""))
