"""Keep other sites, and oversized uploads, away from a server that has no login."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from stammtisch.base.messages import Message
from stammtisch.settings.tomlfile import MAX_TOML_BYTES
from stammtisch.studio.state.loading import MAX_ZIP_BYTES
from stammtisch.studio.words import preferred_language

# The largest upload, and the form that wraps it.
MAX_REQUEST_BYTES = MAX_ZIP_BYTES + MAX_TOML_BYTES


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
            return PlainTextResponse(message.words(language), status)

        host = headers.get("host", "").lower()
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(Message("studio.foreign"), 403)
        if "transfer-encoding" in headers:
            return refusal(Message("studio.no_length"), 411)
        if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return refusal(Message("studio.upload_too_large", mib=MAX_ZIP_BYTES >> 20), 413)
        return None
