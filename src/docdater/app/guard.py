"""Keeping web pages and the machine's other users out of the archive."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST = 1_000_000
"""In bytes, for all but the upload of a file, which has limits of its own."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Serves ``app`` below ``/TOKEN/``.

    The token is in the path and not in a cookie, which a browser would also send to whatever
    listens on the machine's other ports.
    """

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        endings = [f":{port}", *[""] * (port == 80)]
        self._hosts = {name + end for name in ("127.0.0.1", "localhost") for end in endings}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app, root = self._app, {"root_path": f"/{self._token}"}
        if refusal := self._refusal(scope):
            app = JSONResponse({"error": refusal[1]}, refusal[0])
        await app({**scope, **root}, receive, with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        if host not in self._hosts or origin not in (None, f"http://{host}"):
            return 403, "This app answers only its own pages, at the address that it printed."
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._token.encode()):
            return 403, "Open the whole address that `docdater app` printed. It changes each time."
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        is_upload = scope["method"] == "PUT"
        if not is_upload and int(headers.get("content-length", 0)) > MAX_REQUEST:
            return 413, f"A request has at most {MAX_REQUEST:,} bytes. Shorten it."
        return None
