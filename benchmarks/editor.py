"""An editor on Darwin's letters: how much do decisions teach, in the queue's order or at random?

    python benchmarks/editor.py CORPORA WORK [--plot docs/images/decisions.png]

A project holds all 11,196 letters, of which the 4,000 undated ones have their dates taken away.
The editor puts off those of undated-test.csv, and decides those of undated-dev.csv. The score is
the share of test letters whose likeliest year is right. WORK keeps the projects and the scores, so
that a stopped run goes on.
"""

import argparse
import json
import random
import shutil
from pathlib import Path

import numpy as np
from darwin_project import CHOICES, answers_of, undated_copies

from docdater.reporting.markdown import markdown_table
from docdater.review.decisions import Request, decide
from docdater.review.learning import Learner
from docdater.review.listing import Query, select
from docdater.review.progress import quietly
from docdater.review.project import Project
from docdater.review.reading import read_sources

STEPS = (0, 250, 500, 1000, 2000)
RANDOM_ORDERS = 3
Scores = dict[str, dict[str, float]]


def trained_project(corpora: Path, folder: Path) -> Path:
    if not Project.open(folder).setting("model"):
        shutil.rmtree(folder)
        project = Project.open(folder)
        for name, content in undated_copies(corpora).items():
            (project.sources / name).write_bytes(content)
        read_sources(project, None, quietly)
        later = {"revision": 0, "kind": "postponed", "resp": "benchmark"}
        for id_ in answers_of(corpora, "undated-test.csv"):
            decide(project, Request(id=id_, **later))
        Learner(project).train(CHOICES)
    return folder


def play(order: str, corpora: Path, work: Path, scores: Scores) -> None:
    """The queue is consulted afresh after each step's update."""
    dev, test = (answers_of(corpora, name) for name in ("undated-dev.csv", "undated-test.csv"))
    # With every letter decided, the order makes no difference.
    steps = [n for n in STEPS[: None if order == "queue" else -1] if str(n) not in scores[order]]
    if not steps:
        return
    if not scores[order]:
        shutil.rmtree(work / order, ignore_errors=True)
        shutil.copytree(trained_project(corpora, work / "trained"), work / order)
    project = Project.open(work / order)
    learner = Learner(project)
    for step in steps:
        with project.reading() as database:
            left = [row[0] for row in select(database, Query(show="open", sort="lesson"), "id")]
        if order != "queue":
            left.sort(key=lambda id_: random.Random(f"{order} {id_}").random())
        for id_ in left[: step - (len(dev) - len(left))]:
            decide(project, Request(id=id_, revision=0, date=dev[id_].written, resp="benchmark"))
        if step:
            learner.update()
        with project.reading() as database:
            years = dict(select(database, Query(show="postponed"), "id, year"))
        scores[order][str(step)] = np.mean([years[id_] == one.year for id_, one in test.items()])
        (work / "scores.json").write_text(json.dumps(scores))


def plot(queue: list[float], at_random: np.ndarray, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.plot(STEPS, queue, "o-", color="#245c86", label="in the queue's order")
    label = f"at random (mean and spread of {len(at_random)} orders)"
    axes.plot(STEPS, at_random.mean(axis=0), "s--", color="#6b7280", label=label)
    axes.fill_between(STEPS, at_random.min(axis=0), at_random.max(axis=0), color="#d9dde3")
    axes.set(xlabel="Decisions", ylabel="Test letters with the exact year", xticks=STEPS)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#eceef1")
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    orders, saved = ["queue", *(f"random-{n}" for n in range(RANDOM_ORDERS))], "scores.json"
    scores: Scores = {order: {} for order in orders}
    if (arguments.work / saved).exists():
        scores |= json.loads((arguments.work / saved).read_text())
    for order in orders:
        play(order, arguments.corpora, arguments.work, scores)
    queue = [scores["queue"][str(step)] for step in STEPS]
    at_random = np.array([[*scores[order].values(), queue[-1]] for order in orders[1:]])
    rows = [
        [f"{step:,}", f"{chosen:.3f}", f"{own.mean():.3f}", f"{own.min():.3f}-{own.max():.3f}"]
        for step, chosen, own in zip(STEPS, queue, at_random.T, strict=True)
    ]
    print(markdown_table(["Decisions", "Queue", "Random: mean", "Random: spread"], rows))
    if arguments.plot:
        plot(queue, at_random, arguments.plot)


if __name__ == "__main__":
    main()
