"""Sources, jobs and exports."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from docdater.app.requests import Bench, save_body, size_of
from docdater.review import uploads
from docdater.review.choices import ReadingChoices, TrainingChoices
from docdater.review.exports import Kind, exported
from docdater.review.proposals import Selection

router = APIRouter()


@router.get("/status")
def status(bench: Bench) -> Any:
    return bench.status()


@router.get("/setup")
def setup(bench: Bench) -> Any:
    return bench.setup()


@router.put("/sources")
async def upload(bench: Bench, name: str, request: Request) -> None:
    bench.background.refuse_if_busy()
    uploads.check_upload(bench.project, name, size_of(request))
    with uploads.scratch_file(bench.project, name) as path:
        await save_body(request, path)
        await run_in_threadpool(uploads.add_upload, bench.project, name, path)


@router.delete("/sources")
def remove(bench: Bench, name: str) -> None:
    bench.background.refuse_if_busy()
    uploads.remove_source(bench.project, name)


@router.post("/jobs/sample")
def sample(bench: Bench) -> Any:
    return asdict(bench.background.start("sample"))


@router.post("/jobs/read")
def read(bench: Bench, choices: ReadingChoices | None = None) -> Any:
    return asdict(bench.background.start("read", choices and choices.model_dump()))


@router.post("/jobs/train")
def train(bench: Bench, choices: TrainingChoices) -> Any:
    return asdict(bench.background.start("train", choices.model_dump()))


@router.post("/jobs/propose")
def propose(bench: Bench, selection: Selection) -> Any:
    return asdict(bench.background.start("propose", selection.model_dump()))


@router.post("/jobs/export")
def export(bench: Bench, kind: Kind, relabel: bool = False, native_columns: bool = False) -> Any:
    given = {"kind": kind, "relabel": relabel, "native_columns": native_columns}
    return asdict(bench.background.start("export", given))


@router.get("/jobs/{number}")
def job(bench: Bench, number: int) -> Any:
    return asdict(bench.background.job(number))


@router.delete("/jobs/{number}")
def cancel(bench: Bench, number: int) -> None:
    bench.background.cancel(number)


@router.get("/exports")
def download(bench: Bench, kind: Kind) -> FileResponse:
    path = exported(bench.project, kind)
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")
