"""Serve the studio on this computer alone."""

import contextlib
import os
import socket
import sys

from nicegui import app, ui

from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.studio.guard import LocalOnly
from stammtisch.studio.routes import Routes
from stammtisch.studio.work.worker import Worker

_LOOPBACK = "127.0.0.1"
_RECONNECT_SECONDS = 10.0
_MESSAGES_KEPT = 100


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
