"""Serve the studio on this computer alone."""

import contextlib
import os
import socket
import sys
from pathlib import Path

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.kit.colours import GREEN
from stammtisch.studio.guard import LocalOnly
from stammtisch.studio.page import Tab, open_tabs
from stammtisch.studio.worker import Worker

_LOOPBACK = "127.0.0.1"
_RECONNECT_SECONDS = 10.0
_MESSAGES_KEPT = 100


def serve(port: int, open_browser: bool) -> None:
    _refuse_if_taken(port)
    os.environ.pop("PYTEST_CURRENT_TEST", None)  # NiceGUI would take it for a test of its own.
    worker = Worker()

    @ui.page("/")
    def page(request: Request) -> None:
        ui.colors(primary=GREEN)
        ui.add_css(Path(__file__).with_name("studio.css"))
        Tab(worker, request.query_params)

    app.add_api_route("/tabs/{token}/{path:path}", _generated_file)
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
            show_welcome_message=False,
            reconnect_timeout=_RECONNECT_SECONDS,
            message_history_length=_MESSAGES_KEPT,
            gzip_middleware_factory=None,
        )


def _generated_file(token: str, path: str) -> Response:
    """Files are looked up in what a tab has built. No path ever reaches the disk."""
    data = open_tabs[token].file(path) if token in open_tabs else None
    if data is None:
        return PlainTextResponse(str(Message("studio.file_gone")), 404)
    return Response(data, media_type="application/octet-stream", headers={"Cache-Control": "no-store"})


def _refuse_if_taken(port: int) -> None:
    with socket.socket() as probe:
        if os.name == "posix":  # As the server does, so that a studio can restart at once.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_LOOPBACK, port))
        except OSError as error:
            raise InputError(Message("studio.port_taken", port=port, cause=error.strerror)) from None
