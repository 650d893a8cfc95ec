"""How honest the answers are where little is dated: no catalogue, a small fonds, unseen years.

    python benchmarks/unseen.py CORPORA [--dev] [--only NAME...]

``--dev`` uses the development letters and other years, and touches no test set. Coverage is in
days. Boast is the mean chance of the likeliest year, less the share of those years that are right.
"""

import argparse
import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from docdater import api
from docdater.api import Answer, Document, Interval
from docdater.chronology.datelines import find_dateline
from docdater.reporting.markdown import markdown_table

PEOPLE = ("sender", "recipient")
FONDS, MOST_UNDATED, SIZES = 12, 60, (25, 10, 0)
Scored = Iterator[tuple[str, Sequence[Document], Sequence[Answer]]]


def hidden(documents: Sequence[Document]) -> list[Document]:
    return [replace(document, date=Interval()) for document in documents]


def dated_among(dated: list[Document], asked: list[Document], **choices: Any) -> list[Answer]:
    """What ``date`` answers for ``asked``, once their dates are taken away."""
    answers = {answer.id: answer for answer in api.date(dated, hidden(asked), **choices)}
    return [answers[document.id] for document in asked]


def darwin(corpora: Path, dev: bool) -> tuple[list[Document], list[Document]]:
    undated = "undated-dev.csv" if dev else "undated-test.csv"
    return api.read(corpora / "darwin/dated.csv"), api.read(corpora / "darwin" / undated)


def no_catalogue(corpora: Path, dev: bool) -> Scored:
    dated, undated = darwin(corpora, dev)
    answers = dated_among([], dated + undated)
    yield "No catalogue: letters that the editors found dated", dated, answers[: len(dated)]
    yield "No catalogue: letters that they had to date", undated, answers[len(dated) :]


def small_fonds(corpora: Path, dev: bool) -> Scored:
    """The exchanges with the most undated letters, of those that have enough dated ones."""
    dated, undated = darwin(corpora, dev)
    [(owner, _)] = Counter(one.extra[name] for one in dated for name in PEOPLE).most_common(1)

    def partner(letter: Document) -> str:
        return letter.extra["recipient" if letter.extra["sender"] == owner else "sender"]

    counts = Counter(map(partner, dated))
    ranked = [name for name, _ in Counter(map(partner, undated)).most_common()]
    names = [name for name in ranked if counts[name] >= max(SIZES)][:FONDS]
    for size in SIZES:
        letters, answers = list[Document](), list[Answer]()
        for name in names:
            known, asked = (
                [one for one in own if partner(one) == name] for own in (dated, undated)
            )
            letters += asked[:MOST_UNDATED]
            answers += dated_among(known[:size], asked[:MOST_UNDATED], years=(1822, 1882))
        yield f"Small fonds with {size} dated letters", letters, answers


def other_years(corpora: Path, dev: bool) -> Scored:
    dated, (first, last) = darwin(corpora, dev)[0], (1866, 1876) if dev else (1860, 1872)
    within = [one for one in dated if first <= one.date.earliest and one.date.latest <= last]
    model = api.train(within[:500], language="en", use=PEOPLE).model
    others = [one for one in dated if one.date.latest < first or one.date.earliest > last]
    asked = [one for one in others if (date := find_dateline(one.text)) and date.year_digits]
    answers = api.predict(model, hidden(asked), precision="day")
    yield f"A model of {first}-{last}: other years' letters that bear a year", asked, answers


def lost_decade(corpora: Path, dev: bool) -> Scored:
    letters, first = api.read(corpora / "jeanpaul/train.csv"), 1810 if dev else 1800
    lost = [one for one in letters if first <= one.date.earliest and one.date.latest < first + 10]
    kept = [one for one in letters if one.date.latest < first or one.date.earliest >= first + 10]
    yield f"Jean Paul without the dates of {first}-{first + 9}", lost, dated_among(kept, lost)


PROTOCOLS: dict[str, Callable[[Path, bool], Scored]] = {
    protocol.__name__: protocol
    for protocol in (no_catalogue, small_fonds, other_years, lost_decade)
}


def figures(letters: Sequence[Document], answers: Sequence[Answer]) -> list[str]:
    pairs = [(letter.date, answer) for letter, answer in zip(letters, answers, strict=True)]
    exact = np.mean([date.earliest <= one.best_date.year <= date.latest for date, one in pairs])
    held = [
        one.not_before <= date.not_after and date.not_before <= one.not_after for date, one in pairs
    ]
    boast = np.mean([one.year_chance for one in answers]) - exact
    width = np.mean([one.latest - one.earliest + 1 for one in answers])
    return [
        f"{len(pairs):,}",
        f"{exact:.3f}",
        f"{np.mean(held):.3f}",
        f"{boast:+.3f}",
        f"{width:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--only", nargs="+", choices=PROTOCOLS, default=list(PROTOCOLS))
    arguments = parser.parse_args()
    logging.getLogger("docdater").setLevel(logging.ERROR)
    rows = [
        [name, *figures(letters, answers)]
        for protocol in arguments.only
        for name, letters, answers in PROTOCOLS[protocol](arguments.corpora, arguments.dev)
    ]
    header = ["Test", "Letters", "Exact year", "Coverage", "Boast", "Years in the range"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
