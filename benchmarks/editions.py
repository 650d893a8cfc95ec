"""How well letters, papyri and inscriptions are dated: from the text alone, or with all evidence.

    python benchmarks/editions.py CORPORA text|evidence [--dev] [--only NAME...]

``--dev`` scores the development files and touches no test set. docs/data.md names the files.
"""

import argparse
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from docdater import api
from docdater.api import Answer, Document, Interval
from docdater.reporting.markdown import markdown_table
from docdater.scoring.days import day_figures
from docdater.scoring.years import year_figures

SURE = 0.9
FOLDS = 5
HEADER = [
    *("Test", "Documents", "Exact year", "Mean error", "Coverage in years"),
    *("The very day", "Median error in days", "Coverage in days", "Sure: share", "Sure: right"),
]
Dated = Iterator[tuple[Document, Answer]]


@dataclass(frozen=True)
class Protocol:
    folder: str
    language: str
    training: tuple[str, ...]
    dev: str | None = "dev.csv"
    test: str | None = "test.csv"
    """Without one, the training set is dealt into folds by row number."""
    use: tuple[str, ...] = ()
    by_day: bool = True

    def run(self, corpora: Path, dev: bool) -> Dated:
        documents = api.read(*(corpora / self.folder / name for name in self.training))
        if scored := self.dev if dev else self.test:
            # A development file that was trained on gets its held-out answers.
            yield from self._date(documents, api.read(corpora / self.folder / scored))
        elif not dev:
            for fold in range(FOLDS):
                others = [one for row, one in enumerate(documents) if row % FOLDS != fold]
                yield from self._date(others, documents[fold::FOLDS])

    def _date(self, training: list[Document], scored: list[Document]) -> Dated:
        model = api.train(training, language=self.language, use=self.use).model
        hidden = [replace(document, date=Interval()) for document in scored]
        answers = api.predict(model, hidden, precision="day" if self.by_day else "year")
        return zip(scored, answers, strict=True)


PEOPLE = ("sender", "recipient")
JEAN_PAUL = Protocol("jeanpaul", "de", ("train.csv",))
INSCRIPTIONS = Protocol("edh", "la", ("train.csv",), by_day=False)
COLD = Protocol("darwin", "en", ("dated.csv",), "undated-dev.csv", "undated-test.csv", PEOPLE)
TABLES = {
    "text": {
        "jeanpaul": JEAN_PAUL,
        "papyri": Protocol(".", "el", ("papyri.csv",), None, None, by_day=False),
        "edh": INSCRIPTIONS,
    },
    "evidence": {
        "darwin-cold": COLD,
        "darwin-warm": replace(COLD, training=("dated.csv", "undated-dev.csv")),
        "jeanpaul": replace(JEAN_PAUL, use=(*PEOPLE, "place")),
        "edh": replace(INSCRIPTIONS, use=("province",)),
    },
}


def figures(dates: Sequence[Interval], answers: Sequence[Answer]) -> list[str]:
    gold = np.array([[date.earliest, date.latest] for date in dates], float)
    years = np.array([[answer.year, answer.earliest, answer.latest] for answer in answers])
    tasks = {"years": year_figures(gold, years[:, 0], years[:, 1:])}
    if answers[0].best_date:
        days = [(a.best_date, Interval.of_days(a.not_before, a.not_after)) for a in answers]
        tasks |= dict(day_figures(dates, days, "gregorian"))
        sure = np.array([answer.year_chance >= SURE for answer in answers])
        right = np.array([answer.best_date.year for answer in answers]) == gold[:, 0]
        tasks["sure"] = {"share": (np.mean, sure), "right": (np.mean, right[sure])}

    def cell(task: str, metric: str, digits: int = 3) -> str:
        summary, values = tasks.get(task, {}).get(metric, (np.mean, ()))
        return f"{summary(values):.{digits}f}" if len(values) else ""

    return [
        *(cell("year", "exact"), cell("years", "mean_error", 2), cell("years", "coverage")),
        *(cell("day", "exact"), cell("day", "median_error", 0), cell("day", "coverage")),
        *(cell("sure", "share"), cell("sure", "right")),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--only", nargs="+")
    arguments, rows = parser.parse_args(), []
    logging.getLogger("docdater").setLevel(logging.ERROR)
    for name, protocol in TABLES[arguments.table].items():
        if name in (arguments.only or [name]):
            results = list(protocol.run(arguments.corpora, arguments.dev))
            dates, answers = [one.date for one, _ in results], [answer for _, answer in results]
            rows += [[name, f"{len(dates):,}", *figures(dates, answers)]] if results else []
    print(markdown_table(HEADER, rows))


if __name__ == "__main__":
    main()
