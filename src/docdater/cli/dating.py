"""The archivist's commands."""

import logging
import time
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from docdater.cli.arguments import (
    CALENDAR,
    DATE_ORDER,
    DATE_TAIL,
    FACTS,
    PATH,
    PRECISION,
    SCHEDULER,
    SHORT_YEARS,
    Source,
    assignments,
    reads_collection,
    with_options,
    year_list,
    year_span,
)
from docdater.cluster import using_scheduler
from docdater.corpus.problems import counted
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.reading.spool import spooled
from docdater.forks import forks_here
from docdater.reporting.markdown import markdown_table

logger = logging.getLogger(__name__)

_PERIODS = click.option(
    "--periods", callback=year_list, metavar="1901,1919,...", help="Each period's first year."
)


_LEARNING = [
    click.option(
        "--years",
        callback=year_span,
        metavar="1901-1954",
        help="The first and last year that an answer may have.",
    ),
    _PERIODS,
    click.option("--spans-from", type=int, metavar="YEAR", help="Where a five-year span starts."),
    click.option(
        "--model",
        default="dater",
        metavar="NAME",
        help="dater, baseline, ngram_svm or hierarchical.",
    ),
    click.option(
        "--use",
        multiple=True,
        metavar="COLUMN",
        help="A column that is evidence, such as the sender.",
    ),
    click.option(
        "--clue",
        "clues",
        multiple=True,
        metavar="COLUMN",
        help="A column of dates, such as postmarks.",
    ),
    click.option("--mask-dates", is_flag=True, help="Blank out the dates written in the texts."),
    click.option(
        "--group-column", metavar="NAME", help="Documents that share it stay in one fold."
    ),
    click.option("--seed", default=0, help="For folds and networks."),
    click.option(
        "--set",
        "settings",
        multiple=True,
        callback=assignments,
        metavar="NAME=VALUE",
        help="A further setting, such as options.entities=false or encoder.model=PATH.",
    ),
]
_ANSWERING = [
    click.option(
        "--out", type=PATH, metavar="FILE", help=".csv, .xlsx, .jsonl, or .tsv for DaDoEval."
    ),
    click.option(
        "--format",
        "form",
        type=click.Choice(["csv", "xlsx", "jsonl", "dadoeval"], case_sensitive=False),
        help="By default that of --out, or else CSV on standard output.",
    ),
    *FACTS,
    click.option(
        "--footnote-language", metavar="CODE", help="en, de, fr or it; by default the texts'."
    ),
    click.option("--report", type=PATH, metavar="FILE.html", help="Also write the evidence."),
    click.option("--level", default=0.9, show_default=True, help="How sure the range is."),
    click.option("--adapt", is_flag=True, help="Adapt to the genre of the whole input first."),
    click.option("--keep", is_flag=True, help="Carry the inventory's other columns along."),
]


@click.command()
@reads_collection
@click.option("--language", metavar="CODE", help="Such as it or de; by default that of most texts.")
@with_options(_LEARNING)
@with_options(_ANSWERING)
@click.option(
    "--precision",
    type=click.Choice(["year", "day"], case_sensitive=False),
    help="Whole years, or days as well; by default days.",
)
@click.option("--all", "every", is_flag=True, help="Also answer for what the catalogue dates.")
@click.option("--save", type=PATH, metavar="MODEL", help="Keep the model in this file.")
@click.option("--from-datelines", is_flag=True, hidden=True, expose_value=False)
@SCHEDULER
def date(
    source: Source,
    out: Path | None,
    form: str | None,
    precision: Any,
    facts: Path | None,
    registers: tuple[Path, ...],
    footnote_language: str | None,
    report: Path | None,
    level: float,
    adapt: bool,
    keep: bool,
    every: bool,
    save: Path | None,
    scheduler: str | None,
    **choices: Any,
) -> None:
    """Date what the catalogue leaves open, from all that the collection offers.

    It needs no option and no dated document. It finds the language by itself, and uses the columns
    sender, recipient and place as evidence, and postmark and endorsement as clues. --use and
    --clue name others instead, or none.
    """
    from docdater.cli.outputs import (
        ANSWERS,
        MODEL,
        REPORT,
        answer_format,
        check_outputs,
        write_results,
    )
    from docdater.dating.collection import date_collection, default_precision, is_open
    from docdater.dating.training import Choices
    from docdater.evidence.registers import known_facts
    from docdater.reporting.answer_tables import Layout
    from docdater.reporting.report.page import check_report_size
    from docdater.reporting.training_text import describe_dating

    form, options = answer_format(out, form), source.options
    check_outputs(
        source, {ANSWERS: out, REPORT: report, MODEL: save}, *filter(None, [facts]), *registers
    )
    known = known_facts(facts, registers, options)
    documents = list(source.documents())
    count = sum(every or is_open(document) for document in documents)
    if report:
        check_report_size(count)
    choices |= {kind: choices[kind] or None for kind in ("use", "clues")}
    chosen = Choices(**choices, calendar=options.calendar or "gregorian", fields=options.fields)
    precision = precision or default_precision(chosen.model)
    with using_scheduler(scheduler):
        training, dated = date_collection(
            documents,
            chosen,
            options,
            level,
            adapt,
            precision,
            known,
            every,
            forks_here(),
            footnote_language,
        )
        if save:
            training.model.save(save)
        results = list(_with_progress(dated, count))
    columns = dict.fromkeys(name for document in documents for name in document.extra)
    layout = Layout(
        training.model, precision, list(columns) if keep else (), days_first=True, together=True
    )
    write_results(results, out, form, layout, report, level, adapt, documents)
    click.echo(describe_dating(training, documents, [answer for _, answer in results]), err=True)
    _say_written(out, report, save)


@click.command()
@reads_collection
@click.option("--language", required=True, metavar="CODE", help="Such as it, de or en.")
@click.option("--out", required=True, type=PATH, metavar="MODEL", help="The file to save.")
@with_options(_LEARNING)
@click.option("--from-datelines", is_flag=True, help="Also learn from the dates that texts bear.")
@SCHEDULER
def train(source: Source, out: Path, scheduler: str | None, **choices: Any) -> None:
    """Learn from the dated documents, and say how well it went."""
    from docdater import api
    from docdater.cli.outputs import MODEL, check_outputs
    from docdater.reporting.training_text import describe_training

    check_outputs(source, {MODEL: out})
    began = time.time()
    with using_scheduler(scheduler):
        calendar, fields = source.options.calendar or "gregorian", source.options.fields
        training = api.train(source.documents(), calendar=calendar, fields=fields, **choices)
    training.model.save(out)
    click.echo(f"{describe_training(training)}\n\nSaved the model as {out}.")
    if find_spec("mlflow") is None:
        return
    try:
        from docdater.tracking.training import log_training

        run = log_training(training, Path.cwd(), out.name, began)
        logger.info("MLflow run %s is in %s", run.id, run.client.tracking_uri)
    except Exception as error:  # The model is saved, and a store can fail in many ways.
        logger.warning("The run was not logged to MLflow (%s). Set MLFLOW_TRACKING_URI.", error)


@click.command()
@click.argument("model_path", type=PATH, metavar="MODEL")
@reads_collection
@with_options(_ANSWERING)
@PRECISION
@click.option("--together", is_flag=True, help="Let the documents inform each other.")
@SCHEDULER
def predict(
    source: Source,
    model_path: Path,
    out: Path | None,
    form: str | None,
    precision: Any,
    facts: Path | None,
    registers: tuple[Path, ...],
    footnote_language: str | None,
    report: Path | None,
    level: float,
    adapt: bool,
    keep: bool,
    together: bool,
    scheduler: str | None,
) -> None:
    """Date each document with a saved model.

    A vague date or a bound in the input narrows the answer. A date as fine as --precision does
    not: that document gets the model's own opinion, and a warning if the two disagree.

    With --together and --precision day, each answer also has its related documents and a footnote.

    If it is stopped, the same command goes on from where it was.
    """
    from docdater.chronology.distribution import check_level
    from docdater.cli.outputs import ANSWERS, REPORT, answer_format, check_outputs, write_results
    from docdater.dating.answers import check_precision
    from docdater.dating.batches import resumable
    from docdater.dating.dating_model import DatingModel
    from docdater.dating.model_file import newest_version
    from docdater.dating.together import check_together, way_of_dating
    from docdater.evidence.registers import known_facts
    from docdater.reporting.answer_tables import Layout
    from docdater.reporting.report.page import check_report_size

    check_level(level)
    form, dating = answer_format(out, form), way_of_dating(together, footnote_language)
    also_read = newest_version(model_path), *filter(None, [facts]), *registers
    check_outputs(source, {ANSWERS: out, REPORT: report}, *also_read)
    model = DatingModel.load(model_path)
    check_precision(precision, model.name, model.gives_distribution)
    source = replace(source, options=model.reading.complete(source.options))
    known = known_facts(facts, registers, source.options)
    if adapt:
        logger.info("Adapting assumes that the input is spread over the timeline, not one period.")
    with (
        using_scheduler(scheduler),
        spooled(source.documents()) as documents,
        resumable(model) as checkpoints,
    ):
        if report:
            check_report_size(documents.count)
        if together:
            check_together(model.name, model.gives_distribution, documents.count)
        dated = dating(
            model,
            documents,
            level,
            adapt,
            checkpoints,
            precision=precision,
            facts=known,
            options=source.options,
            forks=forks_here(),
        )
        layout = Layout(model, precision, documents.columns if keep else (), together=together)
        results = _with_tally(_with_progress(dated, documents.count))
        write_results(results, out, form, layout, report, level, adapt)
    _say_written(out, report)


@click.command()
@click.argument("gold", type=PATH)
@click.argument("system", type=PATH)
@_PERIODS
@PRECISION
@CALENDAR
@DATE_ORDER
@DATE_TAIL
@SHORT_YEARS
def score(
    gold: Path, system: Path, periods: tuple[int, ...], precision: str, **reading: Any
) -> None:
    """Score SYSTEM against GOLD, each in DaDoEval's format or ours."""
    from docdater.scoring.comparison import score_files

    scores = score_files(gold, system, periods, precision == "day", ReadOptions(**reading))
    rows = [
        [task, metric, f"{value:.3f}", f"{low:.3f}-{high:.3f}", str(documents)]
        for task, metric, value, low, high, documents in scores
    ]
    click.echo(markdown_table(["Task", "Metric", "Value", "95% interval", "Documents"], rows))


def _with_progress(results: Iterator[Any], total: int) -> Iterator[Any]:
    from docdater.progress import progress

    with progress("Dating", total, "documents") as bar:
        for result in results:
            bar.update()
            yield result


def _with_tally(results: Iterator[Any]) -> Iterator[Any]:
    total = warned = 0
    for document, answer in results:
        total, warned = total + 1, warned + bool(answer.warning)
        yield document, answer
    logger.info("Dated %s, %d with a warning.", counted(total, "document"), warned)


def _say_written(*paths: Path | None) -> None:
    if written := " and ".join(str(path) for path in paths if path):
        logger.info("Wrote %s.", written)
