"""Editors' decisions, and copies of a collection that hold them."""

from docdater.corpus.marks import MODEL_RESP
from docdater.corpus.writing.applying import Applied, apply_decisions
from docdater.corpus.writing.decisions import CERTAINTIES, Decision, read_decisions, write_decisions
from docdater.corpus.writing.spelling import date_cell

__all__ = [
    "CERTAINTIES",
    "MODEL_RESP",
    "Applied",
    "Decision",
    "apply_decisions",
    "date_cell",
    "read_decisions",
    "write_decisions",
]
