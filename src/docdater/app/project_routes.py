"""Sources, jobs and exports."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from docdater.app.requests import Bench, save_body, size_of
from docdater.corpus.problems import quoted
from docdater.review import additions, drafts, uploads
from docdater.review.choices import ReadingChoices, TrainingChoices
from docdater.review.exports import Kind, exported
from docdater.review.proposals import Selection
from docdater.review.reading import forget_documents

router = APIRouter()


@router.get("/status")
def status(bench: Bench) -> Any:
    return bench.status()


@router.get("/setup")
def setup(bench: Bench) -> Any:
    return bench.setup()


@router.put("/sources")
async def upload(bench: Bench, name: str, request: Request, batch: str | None = None) -> None:
    """With a ``batch``, the file waits until that is added."""
    project = bench.project
    bench.background.refuse_if_busy()
    uploads.check_upload(project, name, size_of(request))
    folder = additions.incoming(project, batch) if batch else None
    with uploads.scratch_file(project, name) as path:
        await save_body(request, path)
        await run_in_threadpool(uploads.add_upload, project, name, path, folder)
    if not batch:
        await run_in_threadpool(
            additions.note_unread, project, f"Added {quoted(name.partition('/')[0])}"
        )


@router.get("/sources")
def files(bench: Bench, name: str, q: str = "") -> Any:
    return additions.files_in(bench.project, name, q)


@router.delete("/sources")
def remove(bench: Bench, name: str) -> None:
    bench.background.refuse_if_busy()
    additions.remove_source(bench.project, name)
    if not uploads.source_entries(bench.project):
        forget_documents(bench.project)


@router.post("/sources/undo")
def undo_change(bench: Bench) -> None:
    bench.background.refuse_if_busy()
    additions.undo_change(bench.project)


@router.get("/batches/{batch}")
def preview(bench: Bench, batch: str) -> Any:
    return additions.preview(bench.project, batch)


@router.post("/batches/{batch}")
def add_batch(bench: Bench, batch: str, addition: additions.Addition) -> None:
    bench.background.refuse_if_busy()
    additions.add_batch(bench.project, batch, addition)


@router.delete("/batches/{batch}")
def discard_batch(bench: Bench, batch: str) -> None:
    additions.discard_batch(bench.project, batch)


@router.get("/drafts")
def all_drafts(bench: Bench) -> Any:
    with bench.project.reading() as database:
        return drafts.all_drafts(database)


@router.post("/drafts")
def keep_draft(bench: Bench, draft: drafts.Draft) -> None:
    drafts.keep_draft(bench.project, draft)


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
