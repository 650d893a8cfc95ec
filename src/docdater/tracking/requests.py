"""What a request to the served model holds, and its answer.

Every registered model imports ``answer_request``, so its name and arguments must last.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from docdater.chronology.written import parse_date
from docdater.corpus.document import Document
from docdater.dating.answers import Precision, columns_at, date_documents
from docdater.dating.dating_model import DatingModel
from docdater.evidence.facts import Fact, read_facts

_TYPES = {"year": "long", "earliest": "long", "latest": "long", "year_chance": "double"}
_PARAMETERS = [
    ParamSpec("level", "double", 0.9),
    ParamSpec("adapt", "boolean", False),
    ParamSpec("precision", "string", "year"),
    ParamSpec("facts", "string", ""),
]


def signature_of(model: DatingModel) -> ModelSignature:
    inputs = dict.fromkeys(("text", "id", "date", *model.reading.columns))
    return ModelSignature(
        Schema([ColSpec("string", name, required=name == "text") for name in inputs]),
        Schema([ColSpec(_TYPES.get(name, "string"), name, False) for name in columns_at("day")]),
        ParamSchema(_PARAMETERS),
    )


def answer_request(
    model: DatingModel,
    table: pd.DataFrame,
    level: float = 0.9,
    adapt: bool = False,
    precision: Precision = "year",
    facts: str = "",
) -> pd.DataFrame:
    """``facts`` is the text of a CSV table."""
    documents = []
    for number, row in enumerate(
        table.astype(object).where(table.notna(), "").to_dict("records"), 1
    ):
        extra = {str(name): str(cell) for name, cell in row.items()}
        id_, text, written = (extra.pop(name, "") for name in ("id", "text", "date"))
        date = parse_date(written, calendar=model.reading.calendar)
        documents.append(Document(id_ or str(number), text, date, extra=extra))
    results = date_documents(
        model, documents, level, adapt, precision=precision, facts=_facts(facts)
    )
    rows = [answer.row(precision) for _, answer in results]
    return pd.DataFrame(rows, columns=list(columns_at(precision)), dtype=object)


def _facts(table: str) -> list[Fact]:
    if not table.strip():
        return []
    with TemporaryDirectory() as scratch:
        Path(scratch, "facts.csv").write_text(table, encoding="utf-8")
        return read_facts(Path(scratch, "facts.csv"))
