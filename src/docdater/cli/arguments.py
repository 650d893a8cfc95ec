"""Arguments that several commands share."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from docdater.chronology.years import read_span, read_year
from docdater.corpus.collection import Document, ReadOptions, iter_documents
from docdater.errors import DateError

PATH = click.Path(path_type=Path)
FACTS = [
    click.option(
        "--facts", type=PATH, metavar="TABLE", help="Known facts: field,value,date,source."
    ),
    click.option(
        "--register",
        "registers",
        type=PATH,
        multiple=True,
        metavar="PATH",
        help="People, events or whereabouts, in TEI or a table.",
    ),
]
SCHEDULER = click.option(
    "--scheduler", metavar="ADDRESS", help="A Dask scheduler whose workers do the heavy work."
)
PRECISION = click.option(
    "--precision",
    type=click.Choice(["year", "day"], case_sensitive=False),
    default="year",
    show_default=True,
    help="Whole years, or days as well.",
)
CALENDAR = click.option(
    "--calendar",
    type=click.Choice(["gregorian", "julian"], case_sensitive=False),
    help="The calendar of the collection's dates; by default gregorian.",
)
DATE_ORDER = click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="Whether 04/03/1923 has the day or the month first; by default, as other rows show.",
)
DATE_TAIL = click.option(
    "--date-tail",
    type=click.Choice(["month", "year"], case_sensitive=False),
    help="Whether 1901-12 ends with a month or a year; by default, as other rows show.",
)
SHORT_YEARS = click.option(
    "--short-years", is_flag=True, help="Read 79 as the year 79, whatever the other rows show."
)

_SOURCE_OPTIONS = [
    click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="INPUT..."),
    click.option(
        "--labels",
        multiple=True,
        type=PATH,
        metavar="TABLE",
        help="An inventory that dates the input. May be repeated.",
    ),
    click.option("--id-column", metavar="NAME", help="The column of ids."),
    click.option("--date-column", metavar="NAME", help="The column of dates."),
    click.option("--start-column", metavar="NAME", help="The column of first dates."),
    click.option("--end-column", metavar="NAME", help="The column of last dates."),
    click.option("--text-column", metavar="NAME", help="The column of texts or of file names."),
    click.option("--encoding", metavar="NAME", help="That of files not in Unicode, as cp1250."),
    click.option("--tei-exclude", multiple=True, metavar="XPATH", help="More TEI parts to drop."),
    click.option("--tei-keep", multiple=True, metavar="XPATH", help="Editors' TEI parts to read."),
    click.option("--tei-split", metavar="XPATH", help="The TEI parts that are each a document."),
    click.option("--tei-date", metavar="XPATH", help="The TEI element that dates a document."),
    click.option(
        "--field", "fields", multiple=True, metavar="NAME=XPATH", help="One more field of TEI."
    ),
    click.option(
        "--ignore-inferred", is_flag=True, help="Take a year that an editor inferred as no date."
    ),
    click.option(
        "--date-margin",
        type=click.IntRange(0, 100),
        default=ReadOptions.date_margin,
        show_default=True,
        help='Years that "ca." or "?" adds on each side of a year.',
    ),
    *(CALENDAR, DATE_ORDER, DATE_TAIL, SHORT_YEARS),
    click.option("--skip-invalid", is_flag=True, help="List bad rows and go on without them."),
]


@dataclass(frozen=True)
class Source:
    inputs: tuple[Path, ...]
    labels: tuple[Path, ...]
    options: ReadOptions

    def documents(self) -> Iterator[Document]:
        return iter_documents(self.inputs, self.labels, self.options)


def reads_collection(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say what to read; the command gets them as ``source``."""

    @wraps(command)
    def with_source(inputs: tuple[Path, ...], labels: tuple[Path, ...], **values: Any) -> None:
        names = [field.name for field in fields(ReadOptions) if field.name in values]
        options = ReadOptions(**{name: values.pop(name) for name in names})
        command(source=Source(inputs, labels, options), **values)

    return with_options(_SOURCE_OPTIONS)(with_source)


def with_options(options: Sequence[Callable]) -> Callable[[Callable], Callable[..., None]]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def year_span(ctx: click.Context, parameter: Any, value: str | None) -> tuple[int, int] | None:
    if value is None:
        return None
    with _as_bad_parameter():
        span = read_span(value)
    if span is None or span[0] > span[1]:
        raise click.BadParameter(
            f"'{value}' is not a first and a last year, such as 1901-1954, or -250..-30 for BCE."
        )
    return span


def year_list(ctx: click.Context, parameter: Any, value: str | None) -> tuple[int, ...]:
    items = re.findall(r"[^\s,;]+", value or "")
    with _as_bad_parameter():
        years = [year for year in map(read_year, items) if year]
    if len(years) < len(items) or years != sorted(set(years)):
        raise click.BadParameter(f"'{value}' is not a list of rising years, such as 1901,1919.")
    return tuple(years)


@contextmanager
def _as_bad_parameter() -> Iterator[None]:
    try:
        yield
    except DateError as error:
        raise click.BadParameter(f"{error}.") from None


def assignments(ctx: click.Context, parameter: Any, values: tuple[str, ...]) -> dict[str, Any]:
    """``a.b=1,c=[2,3]`` as a nested mapping."""
    items = [item.strip() for value in values for item in re.split(r",(?=\s*[\w.]+=)", value)]
    if not items:
        return {}
    from omegaconf import OmegaConf

    try:
        if wrong := [item for item in items if "=" not in item]:
            raise ValueError(f"'{wrong[0]}' has no value")
        return OmegaConf.to_container(OmegaConf.from_dotlist(items))  # type: ignore[return-value]
    except Exception as error:  # YAML and OmegaConf each raise their own.
        raise click.BadParameter(f"{error}; write NAME=VALUE.") from None
