"""What the routes share."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from pydantic import Field
from starlette.requests import ClientDisconnect

from docdater.errors import InputError
from docdater.review.workbench import Workbench


async def _workbench(request: Request) -> Workbench:
    return request.app.state.workbench


Bench = Annotated[Workbench, Depends(_workbench)]
Number = Annotated[int, Field(ge=0, lt=2**63)]
"""As the database can hold it."""


def size_of(request: Request) -> int:
    """The guard admits no body without a length, and the server reads no more than that."""
    return int(request.headers.get("content-length", 0))


async def save_body(request: Request, path: Path) -> None:
    try:
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
    except ClientDisconnect:
        raise InputError(f"The upload of {path.name} broke off. Add it again.") from None
