"""Putting the report's content, style and script into one page."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from string import Template
from typing import Any

from docdater.corpus.collection import Document
from docdater.dating.answers import Answer
from docdater.dating.dating_model import DatingModel
from docdater.errors import InputError
from docdater.reporting.report.content import report_content

MAX_DOCUMENTS = 20_000
"""A browser has to hold every text of the report at once."""

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(?:views/)?([\w-]+\.js)";\n', re.MULTILINE)


def check_report_size(documents: int) -> None:
    if documents > MAX_DOCUMENTS:
        raise InputError(
            f"A report takes at most {MAX_DOCUMENTS:,} documents, not {documents:,}. Date the "
            "collection in parts, or leave out --report."
        )


def render_report(
    model: DatingModel,
    results: Sequence[tuple[Document, Answer]],
    level: float = 0.9,
    adapted: bool = False,
    decisions: Mapping[str, Mapping[str, Any]] | None = None,
    collection: Sequence[Document] = (),
) -> str:
    """``decisions`` are by id. A cited letter is from the ``collection``, or else the model."""
    check_report_size(len(results))
    page, style, script = _read("report.html"), _read("views/views.css"), _script()
    content = json.dumps(
        report_content(model, results, level, adapted, decisions or {}, collection),
        separators=(",", ":"),
    )
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Without a "<", no text can close the element that holds it.
        content=content.replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _script() -> str:
    """The report's module after all that it imports, as one script, since a file has no server."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = _read(name)
        for imported in _IMPORT.findall(source):
            if f"views/{imported}" not in modules:
                add(f"views/{imported}")
        modules[name] = re.sub("^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)

    add("report.js")
    return "\n".join(modules.values())
