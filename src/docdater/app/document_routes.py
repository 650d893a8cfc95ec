"""The collection, one document, its exchange and its scans."""

from typing import Annotated, Any

from fastapi import APIRouter
from fastapi import Query as InAddress
from fastapi.responses import FileResponse, JSONResponse

from docdater.app.requests import Bench
from docdater.review import listing
from docdater.review.listing import Query
from docdater.review.scans import MEDIA_TYPES
from docdater.review.viewing import document_values, scan_path

router = APIRouter()


class After(Query):
    id: str
    skip: bool = False
    passed: tuple[str, ...] = ()


@router.get("/frame")
def frame(bench: Bench) -> JSONResponse:
    return JSONResponse(bench.frame())


@router.get("/documents")
def documents(bench: Bench, query: Annotated[Query, InAddress()]) -> JSONResponse:
    with bench.project.reading() as database:
        return JSONResponse(listing.list_documents(database, query))


@router.get("/following")
def following(bench: Bench, query: Annotated[After, InAddress()]) -> Any:
    with bench.project.reading() as database:
        return listing.following(database, query, query.id, query.skip, query.passed)


@router.get("/document")
def document(
    bench: Bench, id: str, off: Annotated[list[str] | None, InAddress()] = None, words: bool = True
) -> JSONResponse:
    return JSONResponse(bench.document(id, off, words))


@router.get("/words")
def words(bench: Bench, id: str) -> JSONResponse:
    return JSONResponse(bench.words(id))


@router.get("/text")
def text(bench: Bench, id: str) -> JSONResponse:
    with bench.project.reading() as database:
        return JSONResponse(document_values(database, id, whole=True))


@router.get("/scan")
def scan(bench: Bench, id: str, number: int) -> FileResponse:
    path = scan_path(bench.project, id, number)
    return FileResponse(path, media_type=MEDIA_TYPES[path.suffix.lower()])


@router.get("/exchange")
def exchange(
    bench: Bench, id: str, day: Annotated[int | None, InAddress(ge=-(10**9), le=10**9)] = None
) -> JSONResponse:
    with bench.project.reading() as database:
        return JSONResponse(listing.exchange(database, id, day))
