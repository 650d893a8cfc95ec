"""The footnote of a decision, from its date, its note and the letters that it rests on."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from docdater.console import printable
from docdater.dating.captions import Caption
from docdater.dating.footnotes import Citation, Footnote, Phrases, footnote_language
from docdater.dating.footnotes.argument import CLAUSES
from docdater.dating.links import Citable
from docdater.evidence.case import Case
from docdater.evidence.relations import UNRELATED
from docdater.review.decisions import Entry, standing
from docdater.review.documents import find_document, principal_of
from docdater.review.project import get_setting
from docdater.review.stated import numbered_facts, ties_by_id


class Footnotes:
    """Of one state of a project. No word of the model's is in them that the editor did not keep."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, chosen = database, get_setting(database, "chosen") or {}
        language = (get_setting(database, "training") or {}).get("language", "")
        self.say = Phrases(footnote_language(chosen.get("footnote_language"), language))

    def of(self, entry: Entry) -> Footnote:
        kind = (
            entry.kind
            if entry.kind != "decided"
            else entry.cert
            if entry.cert in ("high", "low")
            else "medium"
        )
        links = dict.fromkeys(entry.cites, "") | self._links.get(entry.id, {})
        sentences, citations = self._resting_on(links, entry.note)
        note = " ".join(entry.note.split()) * (entry.kind != "accepted")
        opening = self.say(f"decision_{kind}", date=self.say.date(entry.date))
        return Footnote(" ".join([opening, *sentences, note]).strip(), tuple(citations))

    def with_citations(self, entry: Entry) -> Entry:
        """Its note names the letters that it cites, for a file that has no other place for them."""
        sentences, _ = self._resting_on(dict.fromkeys(entry.cites, ""), entry.note)
        return replace(entry, note=" ".join(filter(None, [*sentences, entry.note])))

    def _resting_on(self, links: dict[str, str], note: str) -> tuple[list[str], list[Citation]]:
        """A sentence for each letter that the note does not name itself."""
        sentences, citations = [], []
        for id_, relation in links.items():
            if citable := self._citable(id_):
                words = self.say.citation(citable, self._principal)
                citations.append(Citation(id_, words))
                if words not in note:
                    clause = f", {self.say(CLAUSES[relation])}" if relation else ""
                    sentences.append(self.say("rests_on", cited=words + clause))
        return sentences, citations

    def values(self, entry: Entry) -> dict[str, Any]:
        text, citations = self.of(entry)
        return {"footnote": text, "citations": [citation._asdict() for citation in citations]}

    def _citable(self, id_: str) -> Citable | None:
        if (document := find_document(self._database, id_)) is None:
            return None
        decided = [one.date for one in standing(self._database, id_) if one.kind != "kept"]
        case = Case(replace(document, date=decided[0]) if decided else document)
        return Citable(
            case, Caption.of(case), case.document.date, bool(decided) or document.date.inferred
        )

    @cached_property
    def _principal(self) -> str:
        return principal_of(self._database)

    @cached_property
    def _links(self) -> dict[str, dict[str, str]]:
        return {
            id_: {
                relation.other: relation.kind for _, relation in ties if relation.kind != UNRELATED
            }
            for id_, ties in ties_by_id(numbered_facts(self._database)).items()
        }


def write_footnotes(database: sqlite3.Connection, path: Path) -> int:
    """A Word document with the decided letters, in the order of days. Returns their number."""
    from docx import Document

    footnotes, written, count = Footnotes(database), Document(), 0
    for heading, entry in _in_order(database):
        written.add_heading(printable(f"{heading}, {footnotes.say.date(entry.date)}"), 2)
        credit = filter(None, [entry.id, entry.resp * (entry.kind != "accepted")])
        written.add_paragraph().add_run(printable(" · ".join(credit))).italic = True
        written.add_paragraph(printable(footnotes.of(entry).text))
        count += 1
    written.core_properties.author = written.core_properties.comments = ""
    written.save(str(path))
    return count


def _in_order(database: sqlite3.Connection) -> Iterator[tuple[str, Entry]]:
    entries = {entry.id: entry for entry in standing(database)}
    for id_, heading in database.execute(
        "SELECT id, heading FROM listed ORDER BY day, n"
    ).fetchall():
        if id_ in entries:
            yield heading or id_, entries[id_]
