"""Reading new documents, dating them, and writing the table and the report."""

import io
import logging

from docdater.cluster import using_scheduler
from docdater.corpus.collection import Document, iter_documents
from docdater.datasets.artefact import Absent, require
from docdater.dating.answers import Answer
from docdater.dating.batches import resumable
from docdater.dating.dating_model import DatingModel
from docdater.dating.together import way_of_dating
from docdater.errors import SettingsError
from docdater.evidence.registers import known_facts
from docdater.pipelines.parameters import PredictionParameters
from docdater.reporting.answer_tables import Layout, write_answers
from docdater.reporting.report.page import MAX_DOCUMENTS, render_report

logger = logging.getLogger(__name__)


def read_new_documents(parameters: PredictionParameters, model: DatingModel) -> list[Document]:
    if not parameters.inputs:
        raise SettingsError("Name the documents to date with --params prediction.inputs=PATH.")
    options = model.reading.complete(parameters.options)
    return list(iter_documents(parameters.inputs, parameters.labels, options, logger.info))


def choose_model(parameters: PredictionParameters, **saved: DatingModel | Absent) -> DatingModel:
    return require(saved[parameters.model], f"{parameters.model}.model", "final", {})


def date_new_documents(
    model: DatingModel,
    documents: list[Document],
    parameters: PredictionParameters,
    scheduler: str | None = None,
) -> list[tuple[Document, Answer]]:
    with using_scheduler(scheduler), resumable(model) as checkpoints:
        asked = parameters.level, parameters.adapt, checkpoints
        options, precision = parameters.options, parameters.precision
        facts = known_facts(parameters.facts, parameters.registers, options)
        dating = way_of_dating(parameters.together, parameters.footnote_language)
        return list(
            dating(model, documents, *asked, precision=precision, facts=facts, options=options)
        )


def write_dates(
    model: DatingModel, results: list[tuple[Document, Answer]], parameters: PredictionParameters
) -> str:
    table = io.StringIO()
    write_answers(
        results, table, "csv", Layout(model, parameters.precision, together=parameters.together)
    )
    return table.getvalue()


def write_report(
    model: DatingModel, results: list[tuple[Document, Answer]], parameters: PredictionParameters
) -> str | Absent:
    if len(results) > MAX_DOCUMENTS:
        logger.warning("No report: it takes at most %d documents.", MAX_DOCUMENTS)
        return Absent()
    return render_report(model, results, parameters.level, parameters.adapt)
