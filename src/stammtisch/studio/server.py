"""Serve the studio on this computer alone."""

import contextlib
import os
import socket
import sys

from nicegui import app, ui
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.settings.tomlfile import MAX_TOML_BYTES
from stammtisch.studio.routes import Routes
from stammtisch.studio.state.loading import MAX_ZIP_BYTES
from stammtisch.studio.words import preferred_language
from stammtisch.studio.work.worker import Worker

_LOOPBACK = "127.0.0.1"
_RECONNECT_SECONDS = 10.0
_MESSAGES_KEPT = 100


# The largest upload, and the form that wraps it.
MAX_REQUEST_BYTES = MAX_ZIP_BYTES + MAX_TOML_BYTES


def serve(port: int, open_browser: bool) -> None:
    _refuse_if_taken(port)
    os.environ.pop("PYTEST_CURRENT_TEST", None)  # NiceGUI would take it for a test of its own.
    worker = Worker()
    routes = Routes(worker)
    ui.page("/")(routes.page)
    app.add_api_route("/pictures/{name}.jpg", routes.picture)
    app.add_api_route("/tabs/{token}/{path:path}", routes.file)
    app.add_exception_handler(404, routes.not_found)
    app.add_middleware(LocalOnly, port=port)
    app.on_startup(
        lambda: print(
            Message("studio.address", address=f"http://{_LOOPBACK}:{port}"), file=sys.stderr, flush=True
        )
    )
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
            message_history_length=_MESSAGES_KEPT,
            gzip_middleware_factory=None,
        )


def _refuse_if_taken(port: int) -> None:
    with socket.socket() as probe:
        if os.name == "posix":  # As the server does, so that a studio can restart at once.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_LOOPBACK, port))
        except OSError as error:
            raise InputError(Message("studio.port_taken", port=port, cause=error.strerror)) from None


class LocalOnly:
    """Any page in the user's browser can reach loopback. Its requests give it away by Host or Origin."""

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
