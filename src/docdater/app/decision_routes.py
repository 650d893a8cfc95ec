"""Decisions, their history, and tables of them."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request
from fastapi.concurrency import run_in_threadpool

from docdater.app.requests import Bench, Number, save_body, size_of
from docdater.chronology.naming import date_name
from docdater.review import decisions, imports, proposals, uploads

router = APIRouter()


@router.post("/decisions")
def decide(bench: Bench, request: decisions.Request) -> Any:
    return decisions.decide(bench.project, request)


@router.put("/decisions")
async def import_table(
    bench: Bench, name: str, who: str, request: Request, replace: bool = False
) -> Any:
    imports.check_size(name, size_of(request))
    with uploads.scratch_file(bench.project, name) as path:
        await save_body(request, path)
        return await run_in_threadpool(imports.import_decisions, bench.project, path, who, replace)


@router.get("/date")
def date(bench: Bench, typed: Annotated[str, Query(max_length=200)]) -> Any:
    with bench.project.reading() as database:
        reading = decisions.read_typed(database, typed)
    return {"name": date_name(reading.interval), "warning": reading.warning}


@router.post("/acceptance")
def accept(
    bench: Bench,
    stamp: Annotated[str, Body()],
    who: Annotated[str, Body()],
    leave: Annotated[tuple[str, ...], Body()] = (),
) -> Any:
    return proposals.accept(bench.store, stamp, who, set(leave))


@router.get("/unsettled")
def unsettled(bench: Bench) -> Any:
    with bench.project.reading() as database:
        return {
            "disagreements": imports.disagreements(database),
            "withheld": decisions.withheld(database),
        }


@router.post("/disagreements/{number}")
def settle(bench: Bench, number: Number, choice: imports.Choice) -> Any:
    return imports.settle_disagreement(bench.project, number, choice)


@router.get("/history")
def history(bench: Bench, page: Annotated[int, Query(ge=0, le=10**6)] = 0) -> Any:
    with bench.project.reading() as database:
        return decisions.history(database, page)


@router.get("/history/{act}")
def entries(bench: Bench, act: Number) -> Any:
    with bench.project.reading() as database:
        return decisions.entries_of(database, act)


@router.post("/history/{act}")
def undo(bench: Bench, act: Number, undone: bool, id: str | None = None) -> None:
    decisions.set_undone(bench.project, act, undone, id)
