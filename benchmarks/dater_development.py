"""The development figures of docs/results.md. No test set is scored.

python benchmarks/dater_development.py --schnitzler FOLDER --dadoeval FOLDER [--only NAME...]
    [--options '{"characters": false}']
"""

import argparse
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from common import DE_GASPERI, SCHNITZLER
from numpy.typing import NDArray
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

from docdater.chronology.distribution import median_year, year_range
from docdater.chronology.timeline import Labels, Timeline
from docdater.corpus.published.dadoeval import read_dadoeval
from docdater.corpus.published.schnitzler import read_schnitzler
from docdater.models.base import Examples, Inputs, Prediction
from docdater.models.dater import Dater, DaterOptions
from docdater.models.dater.adaptation import ONE_PERIOD
from docdater.options import parse_settings
from docdater.scoring.f1 import macro_f1
from docdater.scoring.years import covered, widths, year_errors

PERSONAL = re.compile(
    r"\b(io|mi|me|ti|tu|te|vi|voi|lei|ella|ho|hai|so|mi[oae]|miei|tu[oae]|tuoi|vostr[oa]|car[oa]"
    r"|spero|credo|scrivo|prego|ringrazio|posso|devo|vorrei|lettera|saluti|amico)\b",
    re.IGNORECASE,
)
SALUTATION = re.compile(r".{0,12}\b(Car[oa]|Carissim|Eccellenza)")


@dataclass
class Corpus:
    """The training set of a corpus, and its development letters if it has any."""

    timeline: Timeline
    training: Examples
    letters: Examples
    options: DaterOptions

    def learn(self, examples: Examples, **changes: int) -> Dater:
        dater = Dater(self.timeline, self.options.model_copy(update=changes))
        dater.learn(examples)
        return dater

    @cached_property
    def dater(self) -> Dater:
        return self.learn(self.training)

    def periods(self, examples: Examples) -> NDArray[np.int64]:
        return self.timeline.partitions["period"].classes(examples.labels)

    def split(self, count: int) -> tuple[Examples, Examples]:
        """The first ``count`` training documents, and the last 700."""
        rows = np.arange(len(self.training.labels))
        return self.training.take(rows[:count]), self.training.take(rows[-700:])

    def describe(self, prediction: Prediction, gold: Labels) -> str:
        partitions, distribution = self.timeline.partitions, np.asarray(prediction.distribution)
        figures = [
            f"{task} F1 {macro_f1(partitions[task].classes(gold), classes):.3f}"
            for task, classes in prediction.classes.items()
        ]
        if "year" in prediction.classes:
            ranges = year_range(distribution, self.timeline, 0.9)
            errors = year_errors(gold, median_year(distribution, self.timeline))
            figures += [
                f"error {errors.mean():.2f}",
                f"coverage {covered(gold, ranges).mean():.3f}",
            ]
            figures += [f"width {widths(ranges).mean():.1f}"]
        return ", ".join(figures)

    def score(self, dater: Dater, examples: Examples) -> str:
        return self.describe(dater.date(examples.inputs), examples.labels)


def out_of_fold(corpus: Corpus) -> Iterator[str]:
    yield corpus.describe(corpus.dater.out_of_fold, corpus.training.labels)


def letters(corpus: Corpus) -> Iterator[str]:
    dater, examples = corpus.dater, corpus.letters
    yield f"alone: {corpus.score(dater, examples)}"
    yield f"adapted: {corpus.describe(dater.date_adapted(examples.inputs), examples.labels)}"
    yield from single_periods(corpus, dater, examples)


def single_periods(corpus: Corpus, dater: Dater, examples: Examples) -> Iterator[str]:
    periods = corpus.periods(examples)
    for period in np.flatnonzero(np.bincount(periods) >= 20):
        batch = examples.take(np.flatnonzero(periods == period)[:100]).inputs
        alone, adapted = dater.date(batch), dater.date_adapted(batch)
        before, after = (np.mean(p.classes["period"] == period) for p in (alone, adapted))
        accuracy = f"accuracy {before:.2f} → {after:.2f}"
        yield f"period {period + 1} only: {accuracy}, warns {warns(adapted)}"


def warns(adapted: Prediction) -> bool:
    return any(ONE_PERIOD in warning for warning in adapted.warnings or ())


def suspects(corpus: Corpus) -> Iterator[str]:
    """Move 5% of the dates to a year at least ten away."""
    years = corpus.timeline.years
    yield f"no date moved: {len(corpus.dater.suspects())} listed"
    for seed in range(3):
        rng, labels = np.random.default_rng(seed), corpus.training.labels.copy()
        moved = rng.choice(len(labels), len(labels) // 20, replace=False)
        for row in moved:
            labels[row] = rng.choice(years[np.abs(years - labels[row, 0]) >= 10])
        dater = corpus.learn(replace(corpus.training, labels=labels))
        found = np.isin(dater.suspects(), moved)
        yield f"seed {seed}: recall {found.sum() / len(moved):.3f}, precision {found.mean():.3f}"
        yield f"against true dates: {corpus.describe(dater.out_of_fold, corpus.training.labels)}"


def mixed_labels(corpus: Corpus) -> Iterator[str]:
    examples, unseen = corpus.split(2300)
    labels = corpus.timeline.partitions["period"].bounds[corpus.periods(examples)]
    labels[:440] = examples.labels[:440]
    yield f"440 years: {corpus.score(corpus.learn(corpus.split(440)[0]), unseen)}"
    mixed = corpus.learn(replace(examples, labels=labels))
    yield f"440 years and 1,860 periods: {corpus.score(mixed, unseen)}"


def sizes(corpus: Corpus) -> Iterator[str]:
    for count in (20, 50, 200, 2300):
        examples, unseen = corpus.split(count)
        yield f"{count} documents: {corpus.score(corpus.learn(examples), unseen)}"
    for shards in (2, 4):
        dater = corpus.learn(examples, shard_size=count // shards)
        yield f"{count} documents by iteration, {shards} blocks: {corpus.score(dater, unseen)}"


def made_up_letters(corpus: Corpus) -> Iterator[str]:
    """Letters on unseen topics, in batches of 20 a period, cut from held-out training texts."""
    rng, scores = np.random.default_rng(0), []
    texts, halves = corpus.training.inputs.texts, topic_halves(corpus)
    real = [row for row, text in enumerate(texts) if SALUTATION.match(text)]
    frames = rng.choice(real, 20, replace=False)
    for half in (0, 1):
        dater = corpus.learn(
            corpus.training.take(np.setdiff1d(np.flatnonzero(halves != half), frames))
        )
        held = corpus.training.take(np.flatnonzero(halves == half))
        made = as_letters(held, [texts[row] for row in frames], rng)
        periods = corpus.periods(made)
        for _ in range(10):
            rows = np.concatenate(
                [rng.permutation(np.flatnonzero(periods == p))[:20] for p in range(5)]
            )
            batch = made.take(rows).inputs
            alone, adapted = dater.date(batch), dater.date_adapted(batch)
            f1 = [macro_f1(periods[rows], p.classes["period"]) for p in (alone, adapted)]
            scores.append([*f1, warns(adapted)])
        yield from single_periods(corpus, dater, made)
    yield "period F1 alone {:.3f}, adapted {:.3f}; share warned {:.2f}".format(*np.mean(scores, 0))


def topic_halves(corpus: Corpus) -> NDArray[np.int64]:
    """Halve each early period along its main topical axis.

    The last two periods have real letters in training, so they are halved at random.
    """
    periods = corpus.periods(corpus.training)
    halves = np.arange(len(periods)) % 2
    words = TfidfVectorizer(sublinear_tf=True).fit_transform(corpus.training.inputs.texts)
    for period in range(3):
        axis = TruncatedSVD(2, random_state=0).fit_transform(words[periods == period])[:, 1]
        halves[periods == period] = axis > np.median(axis)
    return halves


def as_letters(examples: Examples, frames: list[str], rng: np.random.Generator) -> Examples:
    """Each text's most personal sentences, between a real letter's opening and close."""
    rows, texts = [], []
    for row, text in enumerate(examples.inputs.texts):
        body, frame = personal_words(text), frames[rng.integers(len(frames))].split()
        if len(body) >= 60:
            rows.append(row)
            texts.append(" ".join([*frame[:2], *body, *frame[-18:]]))
    return Examples(Inputs(texts), examples.labels[rows])


def personal_words(text: str) -> list[str]:
    sentences = filter(PERSONAL.search, re.split(r"(?<=[.!?;])\s+", text))
    words: list[str] = []
    for sentence in sorted(sentences, key=lambda s: -len(PERSONAL.findall(s)) / (len(s) + 30)):
        if len(words) < 150:
            words += sentence.split()
    return words


Measure = Callable[[Corpus], Iterator[str]]
MEASURES: dict[str, list[Measure]] = {
    "schnitzler": [out_of_fold, letters, suspects, mixed_labels, sizes],
    "dadoeval": [out_of_fold, made_up_letters],
}


def examples_of(documents: pd.DataFrame, name: str) -> Examples:
    rows = documents[documents["set"] == name]
    return Examples(Inputs(rows["text"].tolist()), rows[["earliest", "latest"]].to_numpy(np.int64))


def read_corpus(name: str, root: Path, options: DaterOptions) -> Corpus:
    timeline = SCHNITZLER if name == "schnitzler" else DE_GASPERI
    documents = read_schnitzler(root) if name == "schnitzler" else read_dadoeval(root, timeline)
    training, development = (examples_of(documents, part) for part in ("train", "cross_genre_dev"))
    return Corpus(timeline, training, development, options)


def main() -> None:
    names = sorted({measure.__name__ for measures in MEASURES.values() for measure in measures})
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--schnitzler", type=Path)
    parser.add_argument("--dadoeval", type=Path)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--options", type=json.loads, default={}, help="settings, as JSON")
    arguments = parser.parse_args()
    if not (arguments.schnitzler or arguments.dadoeval):
        parser.error("give --schnitzler, --dadoeval or both")
    for name, measures in MEASURES.items():
        if root := getattr(arguments, name):
            corpus = read_corpus(name, root, parse_settings(DaterOptions, arguments.options))
            for measure in measures:
                for line in measure(corpus) if measure.__name__ in arguments.only else ():
                    print(f"{name} {measure.__name__}: {line}", flush=True)


if __name__ == "__main__":
    main()
