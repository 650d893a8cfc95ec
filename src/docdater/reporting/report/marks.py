"""What an editor looks for in a letter: its correspondents, its dates and its shared passages."""

from collections.abc import Iterable, Sequence
from typing import Any

from docdater.corpus.document import Document
from docdater.dating.captions import Caption, as_spoken
from docdater.dating.links import Link
from docdater.evidence.case import Case


def heading_of(caption: Caption) -> str:
    """Nothing, if it names neither correspondent."""
    sender, recipient = (" and ".join(map(as_spoken, names.split("; "))) for names in caption[:2])
    return (
        f"{sender} to {recipient}"
        if sender and recipient
        else f"From {sender}"
        if sender
        else recipient and f"To {recipient}"
    )


def letter_values(document: Document, links: Sequence[Link] = ()) -> dict[str, Any]:
    case = Case(document)
    dates = [("dateline", case.dateline), *(("mention", one) for one in case.receipts)]
    dates += [("mention", mention.date) for mention in case.mentions]
    marks = [(date.start, date.end, kind) for kind, date in dates if date]
    every = {*in_browser(document.text, marks), *shared_marks(document.text, links)}
    return {"heading": heading_of(Caption.of(case)), "marks": sorted(every)}


def shared_marks(text: str, links: Sequence[Link]) -> list[tuple[int, int, str]]:
    passages = (passage for link in links for passage in link.passages)
    return in_browser(
        text, ((one.start, one.start + len(one.quotation), "shared") for one in passages)
    )


def in_browser(text: str, marks: Iterable[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """A browser counts some characters twice."""

    def units(at: int) -> int:
        return len(text[:at].encode("utf-16-le", "surrogatepass")) // 2

    return sorted({(units(start), units(end), kind) for start, end, kind in marks})
