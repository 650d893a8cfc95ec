"""Opening a model file of format 2, and giving one of format 1 or 2 its index.

The regression on the wording carries over as it is. The index is built again from what the file
keeps of its documents, and the sources are weighed anew.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.datelines import find_dateline
from docdater.chronology.interval import Interval
from docdater.chronology.naming import day_name
from docdater.chronology.places import day_at
from docdater.corpus.document import Document
from docdater.evidence.case import Case, Question, questions_of
from docdater.evidence.combination import Combination
from docdater.evidence.fitting import fit_weights, indexed, unweighed
from docdater.evidence.source import EvidenceSettings, Source
from docdater.evidence.sources.clue import ClueSource
from docdater.evidence.sources.dateline import DatelineSource
from docdater.models.base import Model, State
from docdater.models.dater import Dater
from docdater.models.dater.settings import LENDING_ALONE
from docdater.models.packing import unpack

CHARACTERS_KEPT = 6000
"""Of each document, in that format."""

Arrays = Mapping[str, NDArray[Any]]
Reference = tuple[str, int, int, str]


def migrated_state(name: str, state: State) -> State:
    """A dater's signs of unseen years had one weight, and its held-out answers lack them."""
    if name != "dater":
        return state
    weight = state.values["hyperparameters"]["novelty_weight"]
    arrays = {name: array for name, array in state.arrays.items() if ".days." not in name}
    arrays["dater.years.novelty.weights"] = np.array([weight, weight, -(weight**2)])
    arrays["dater.years.novelty.unremarkable"] = np.zeros(1)
    arrays["dater.out_of_fold.novelty"] = np.zeros(len(arrays["dater.out_of_fold.folds"]))
    named = state.values["hyperparameters"] | LENDING_ALONE
    return State({**state.values, "hyperparameters": named}, arrays)


def known_documents(arrays: Arrays) -> dict[str, Any]:
    """The fields of ``KnownDocuments``. Format 1 knew none of its documents again."""
    keys = arrays.get("known.keys", np.empty(0, np.uint64))
    return {
        "keys": keys,
        "trained": len(keys),
        "suspects": arrays.get("known.suspects", np.empty(0, np.int64)),
        "held_out": unpack(dict[str, NDArray], arrays, "known.classes"),
    }


def migrated_evidence(
    model: Model, references: Sequence[Reference], header: Mapping[str, Any], arrays: Arrays
) -> Combination:
    documents = [
        Document(id_, text, Interval(first, last)) for id_, first, last, text in references
    ]
    calendar, timeline = header["reading"]["calendar"], model.timeline
    if not (isinstance(model, Dater) and header["format_version"] == 2):
        cases = [Case(document, row) for row, document in enumerate(documents)]
        return unweighed(cases, np.arange(len(cases)), timeline, calendar)
    parts = {f"evidence.{n}": kind for n, kind in enumerate(header["evidence"]["sources"])}
    settings, written = _complete(documents, parts, arrays)
    cases = [Case(document, row) for row, document in enumerate(documents)]
    # The file does not say who set its timeline, but only a user or a pipeline leaves room on it.
    years = [year for _, *ends, _ in references for year in ends]
    limited = bool(header["made_from"]) or (min(years), max(years)) != (
        timeline.first,
        timeline.last,
    )
    groups = arrays["evidence.archive.groups"]
    evidence = indexed(cases, groups, timeline, settings, calendar, limited, model.reach)
    sources = [written.get(source.name, source) for source in evidence.sources]

    def ask(rows: NDArray[np.integer]) -> list[Question]:
        return questions_of([cases[row] for row in rows], model.held_out(rows))

    return fit_weights(replace(evidence, sources=sources), cases, ask)[0]


def _complete(
    documents: list[Document], parts: dict[str, str], arrays: Arrays
) -> tuple[EvidenceSettings, dict[str, Source]]:
    """Give ``documents`` their days, their columns, and the rare words beyond their openings.

    The result is the columns that had a weight, and the sources whose rates carry over.
    """
    use, written = dict[str, None](), dict[str, Source]()
    for row, (first, last) in enumerate(arrays["evidence.archive.dates"].tolist()):
        # Of an open date, neither end was kept.
        date = Interval.of_days(day_at(*first), day_at(*last)) if first[0] else Interval()
        documents[row] = replace(documents[row], date=date, extra={})
    for path, kind in parts.items():
        if kind == "dateline":
            written["dateline"] = unpack(DatelineSource, arrays, path)
        elif kind == "clue":
            name = unpack(str, arrays, f"{path}.name")
            written[name] = ClueSource(name, arrays[f"{path}.delays"], arrays[f"{path}.rates"])
        elif kind == "address":
            for row, [address] in _held(arrays, f"{path}.whole").items():
                # A model that masks dates has lost the dateline, above which the address stands.
                if not find_dateline(text := documents[row].text) and (
                    day := documents[row].date.not_before
                ):
                    documents[row] = replace(
                        documents[row], text=f"{address}\n{day_name(day)}\n{text}"
                    )
        elif kind == "parallels":
            for row, words in _held(arrays, f"{path}.words").items():
                text = documents[row].text
                lost = sorted(
                    set(words) - set(text.casefold().split())
                    if len(text) >= CHARACTERS_KEPT
                    else ()
                )
                documents[row] = replace(documents[row], text="\n".join([text, *lost]))
        for column, values in _columns(arrays, path, kind).items():
            use[column] = None
            for row, cell in values.items():
                documents[row].extra[column] = "; ".join(cell)
    clues = tuple(name for name in written if name != "dateline")
    parallels = "parallels" in parts.values()
    return EvidenceSettings(use=tuple(use), clues=clues, parallels=parallels), written


def _columns(arrays: Arrays, path: str, kind: str) -> dict[str, dict[int, list[str]]]:
    if kind == "shelfmark":
        return {unpack(str, arrays, f"{path}.column"): _held(arrays, f"{path}.index")}
    if kind != "column":
        return {}
    columns = unpack(list[str], arrays, f"{path}.columns")
    indices = ["either"] if len(columns) == 1 else ["each.0", "each.1"]
    return {
        name: _held(arrays, f"{path}.{part}") for name, part in zip(columns, indices, strict=True)
    }


def _held(arrays: Arrays, path: str) -> dict[int, list[str]]:
    """The values of each document, from the documents of each value."""
    values, held = json.loads(arrays[f"{path}.values"].tobytes()), dict[int, list[str]]()
    numbers = np.repeat(np.arange(len(values)), np.diff(arrays[f"{path}.starts"]))
    for row, number in zip(arrays[f"{path}.documents"].tolist(), numbers.tolist(), strict=True):
        held.setdefault(row, []).append(values[number])
    return held
