"""The web application, and serving it on this machine alone."""

import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from mimetypes import add_type
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from docdater.app import decision_routes, document_routes, fact_routes, project_routes
from docdater.app.guard import Guard
from docdater.console import explain
from docdater.errors import DocdaterError, InputError
from docdater.review.errors import ConflictError, LimitError, MissingError
from docdater.review.wording import in_app_words
from docdater.review.workbench import Workbench, open_workbench

HOST = "127.0.0.1"
USUAL_PORT = 8765

_STATUS: dict[type, int] = {MissingError: 404, ConflictError: 409, LimitError: 413}


def create_app(workbench: Workbench) -> FastAPI:
    def refused(request: Request, error: Exception) -> JSONResponse:
        message = in_app_words(explain(error) or str(error), workbench.project)
        return JSONResponse({"error": message}, _STATUS.get(type(error), 400))

    def malformed(request: Request, error: Exception) -> JSONResponse:
        assert isinstance(error, RequestValidationError)
        problems = (f"{one['loc'][-1]!a}: {one['msg']}." for one in error.errors())
        return JSONResponse({"error": " ".join(problems)}, 400)

    app = FastAPI(openapi_url=None)
    app.state.workbench = workbench
    for routes in (project_routes, document_routes, decision_routes, fact_routes):
        app.include_router(routes.router, prefix="/api")
    for kind in (DocdaterError, OSError, UnicodeError):
        app.add_exception_handler(kind, refused)
    app.add_exception_handler(RequestValidationError, malformed)
    add_type("text/javascript", ".js")  # Windows' registry may say otherwise.
    app.mount("/views", StaticFiles(directory=str(files("docdater.reporting.report") / "views")))
    app.mount("/", StaticFiles(directory=str(files(__package__) / "static"), html=True))
    return app


def serve(folder: Path, port: int | None, browser: bool, announce: Callable[[str], None]) -> None:
    """Until it is interrupted. Without a ``port`` it takes the usual one, or any that is free."""
    # Loading a model holds Python's lock for long stretches, and pages should get their turn.
    sys.setswitchinterval(0.001)
    with _listening(port) as listener, open_workbench(folder) as workbench:
        port, token = listener.getsockname()[1], secrets.token_hex(24)
        address = f"http://{HOST}:{port}/{token}/"
        guarded = Guard(create_app(workbench), port, token)
        config = uvicorn.Config(
            guarded,
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        announce(address)
        if browser:
            opening = [address, workbench.project.folder]
            threading.Thread(target=_open_browser, args=opening, daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        raise InputError(
            f"The port {port} is taken or barred. Name another with --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open_browser(address: str, folder: Path) -> None:
    """Through a private file, since every user of the machine can read a command line."""
    page = folder / "open.html"
    page.touch(0o600)
    page.chmod(0o600)
    page.write_text(
        f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">'
        f'<title>docdater</title><a href="{address}">Open docdater</a>\n',
        encoding="utf-8",
    )
    webbrowser.open(page.as_uri())
