"""Facts, and verdicts on proposed links."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from docdater.app.requests import Bench, Number, save_body, size_of
from docdater.review import facts, imports, uploads

router = APIRouter()


@router.get("/facts")
def all_facts(bench: Bench) -> Any:
    with bench.project.reading() as database:
        return facts.all_facts(database)


@router.post("/facts")
def add_fact(bench: Bench, fact: facts.NewFact, replacing: Number | None = None) -> Any:
    return facts.add_fact(bench.project, fact, replacing)


@router.put("/facts")
async def import_facts(bench: Bench, name: str, request: Request) -> Any:
    imports.check_size(name, size_of(request))
    with uploads.scratch_file(bench.project, name) as path:
        await save_body(request, path)
        return await run_in_threadpool(facts.import_facts, bench.project, path)


@router.delete("/facts/{number}")
def remove_fact(bench: Bench, number: Number) -> Any:
    return facts.remove_fact(bench.project, number)


@router.post("/steps/{step}")
def undo(bench: Bench, step: Number, undone: bool) -> None:
    facts.set_step_undone(bench.project, step, undone)


@router.post("/links")
def judge_link(bench: Bench, verdict: facts.Verdict) -> Any:
    return bench.judge_link(verdict)
