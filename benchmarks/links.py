"""What letters that date each other come to on Darwin: years, links, stated links, clues, chains.

    python benchmarks/links.py CORPORA [--dev] [--only NAME...]

The test has all three tables at hand. ``--dev`` scores the development letters, and reads no test
file. Coverage is in days, and a sure answer gives its year a chance of 0.9.
"""

import argparse
import csv
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from unseen import PEOPLE, figures, hidden

from docdater import api
from docdater.api import Answer, Document, Fact
from docdater.dating.together import date_together
from docdater.forks import forks_here
from docdater.reporting.markdown import markdown_table

CHAIN, CHAINS = 40, 8
Scored = Iterator[tuple[str, Sequence[Document], Sequence[Answer]]]


@dataclass
class Darwin:
    folder: Path
    dev: bool

    def __post_init__(self) -> None:
        self.dated = api.read(self.folder / "dated.csv")
        self.others = [] if self.dev else api.read(self.folder / "undated-dev.csv")
        part = "dev" if self.dev else "test"
        self.asked = api.read(self.folder / f"undated-{part}.csv")
        self.cited = {row["id"]: row["cites"].split(";") for row in self._rows(f"cited-{part}.csv")}
        self.linked = [letter for letter in self.asked if letter.id in self.cited]
        self.collection = self.dated + hidden(self.others + self.asked)

    @cached_property
    def dates(self) -> api.Dates:
        return api.date(self.collection)

    def cold(self) -> Scored:
        yield "Cold", self.asked, of(self.dates, self.asked)
        yield "Cold: letters that the editors linked", self.linked, of(self.dates, self.linked)
        alone = api.predict(self.dates.model, hidden(self.asked), precision="day")
        yield "Cold, each by itself", self.asked, alone

    def warm(self) -> Scored:
        decided, asked = (
            (self.asked[:1000], self.asked[1000:]) if self.dev else (self.others, self.asked)
        )
        dates = api.date(self.dated, decided, hidden(asked))
        yield "Warm", asked, of(dates, asked)
        yield (
            "Warm, each by itself",
            asked,
            api.predict(dates.model, hidden(asked), precision="day"),
        )

    def near(self) -> Scored:
        facts = [
            Fact("id", id_, f"near {one}") for id_, cited in self.cited.items() for one in cited
        ]
        yield "The editors' links as `near` facts", self.linked, self._with(facts, self.linked)

    def clues(self) -> Scored:
        clues = {row.pop("id"): row for row in self._rows("clues.csv")}
        letters = [replace(one, extra=one.extra | clues.get(one.id, {})) for one in self.collection]
        asked = [letter for letter in self.asked if letter.id in clues]
        yield "Letters with a postmark or an endorsement", asked, of(api.date(letters), asked)

    def chains(self) -> Scored:
        """Of letters whose day the editors give."""
        exact = [one for one in self.asked if one.date.not_before == one.date.not_after]
        ordered, pairs = in_order(exact), Counter(map(people, exact)).most_common(CHAINS)
        kinds = {
            "any letters": [in_order(exact[n * CHAIN :][:CHAIN]) for n in range(CHAINS)],
            "successive letters": [
                ordered[n * len(exact) // CHAINS :][:CHAIN] for n in range(CHAINS)
            ],
            "one exchange": [
                in_order([one for one in exact if people(one) == pair][:CHAIN]) for pair, _ in pairs
            ],
        }
        for kind, chains in kinds.items():
            letters = [letter for chain in chains for letter in chain]
            facts = [
                Fact("id", b.id, f"after id {a.id}") for chain in chains for a, b in pairwise(chain)
            ]
            yield f"Chains of {kind}, without the facts", letters, of(self.dates, letters)
            yield f"Chains of {kind}", letters, self._with(facts, letters)

    def related(self) -> str:
        answers = of(self.dates, self.linked)
        first, any_ = (
            np.mean(
                [
                    any(link.id in self.cited[one.id] for link in one.related[:count])
                    for one in answers
                ]
            )
            for count in (1, 5)
        )
        return f"A cited letter is first for {first:.3f}, and among the five for {any_:.3f}."

    def _with(self, facts: list[Fact], asked: Sequence[Document]) -> list[Answer]:
        ids = {letter.id for letter in asked}
        dated = date_together(
            self.dates.model,
            self.collection,
            precision="day",
            facts=facts,
            forks=forks_here(),
            is_asked=lambda letter: letter.id in ids,
        )
        return of([answer for _, answer in dated], asked)

    def _rows(self, name: str) -> list[dict[str, str]]:
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


def of(answers: Sequence[Answer], letters: Sequence[Document]) -> list[Answer]:
    by_id = {answer.id: answer for answer in answers}
    return [by_id[letter.id] for letter in letters]


def in_order(letters: Sequence[Document]) -> list[Document]:
    return sorted(letters, key=lambda letter: letter.date.not_before)


def people(letter: Document) -> frozenset[str]:
    return frozenset(letter.extra[name] for name in PEOPLE)


def sure(letters: Sequence[Document], answers: Sequence[Answer]) -> list[str]:
    right = [
        letter.date.earliest <= answer.best_date.year <= letter.date.latest
        for letter, answer in zip(letters, answers, strict=True)
        if answer.year_chance >= 0.9
    ]
    return [f"{len(right) / len(letters):.3f}", f"{np.mean(right):.3f}"]


def jean_paul(corpora: Path, dev: bool) -> Scored:
    dated, asked = (
        api.read(corpora / f"jeanpaul/{name}.csv") for name in ("train", "dev" if dev else "test")
    )
    yield (
        "Jean Paul, with correspondents and place",
        asked,
        of(api.date(dated, hidden(asked)), asked),
    )


def main() -> None:
    protocols = ["cold", "near", "chains", "warm", "clues", "jean_paul"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--only", nargs="+", choices=protocols, default=protocols)
    arguments = parser.parse_args()
    logging.getLogger("docdater").setLevel(logging.ERROR)
    darwin = Darwin(arguments.corpora / "darwin", arguments.dev)
    rows = [
        [name, *figures(letters, answers), *sure(letters, answers)]
        for protocol in arguments.only
        for name, letters, answers in (
            jean_paul(arguments.corpora, arguments.dev)
            if protocol == "jean_paul"
            else getattr(darwin, protocol)()
        )
    ]
    header = [
        "Test",
        "Letters",
        "Exact year",
        "Coverage",
        "Boast",
        "Years in the range",
        "Sure",
        "Sure and right",
    ]
    print(markdown_table(header, rows))
    if "cold" in arguments.only:
        print(f"\n{darwin.related()}")


if __name__ == "__main__":
    main()
