"""How the time and memory of `train` and `predict` grow with a collection.

    python benchmarks/growth.py DATED UNDATED... --language CODE [--use COLUMN...]
        [--times 1 10] [--set NAME=VALUE...]

Each dated document gets further ones with its columns, its heading and its length. Their sentences
are drawn from documents of its year. The first undated table is predicted at every size. Then all
the undated tables are grown in the same way, and dated together.
The seconds are the processor's, so set OMP_NUM_THREADS=1, or waiting threads count too.
"""

import argparse
import csv
import os
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import python
from release_speed import without_dates

from docdater import api
from docdater.corpus.writing import date_cell
from docdater.reporting.markdown import markdown_table


def grown(documents: list[api.Document], times: int, use: list[str]) -> Iterator[list[str]]:
    sentences = [re.split(r"(?<=[.?!;])\s+", one.text) for one in documents]
    pools: dict[int | None, list[str]] = {}
    for document, (_, *rest) in zip(documents, sentences, strict=True):
        pools.setdefault(document.date.earliest, []).extend(rest)
    chance = random.Random(0)
    for copy in range(times):
        for document, (first, *rest) in zip(documents, sentences, strict=True):
            drawn = chance.choices(pools[document.date.earliest], k=len(rest)) if copy else rest
            cells = [date_cell(document.date), " ".join([first, *drawn])]
            yield [f"{document.id}-{copy}", *cells, *(document.extra[name] for name in use)]


def figures(documents: list[api.Document], times: int, given: argparse.Namespace) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DOCDATER_CACHE"], folder = scratch, Path(scratch)
        for name, own in (("dated.csv", documents), ("grown.csv", api.read(*given.undated))):
            with (folder / name).open("w", encoding="utf-8", newline="") as file:
                header = ["id", "date", "text", *given.use]
                csv.writer(file).writerows([header, *grown(own, times, given.use)])
        options = [f"--language={given.language}", *(f"--use={name}" for name in given.use)]
        options += (f"--set={setting}" for setting in given.set)
        undated = without_dates(given.undated[0], folder / "undated.csv")
        together = without_dates(folder / "grown.csv", folder / "together.csv")
        commands = [
            ["train", "dated.csv", *options, "--out=model"],
            ["predict", "model", undated, "--precision=day"],
            ["predict", "model", together, "--precision=day", "--together"],
        ]
        runs = [python("-m", "docdater", *command, folder=folder) for command in commands]
        cells = [
            cell
            for run in runs
            for cell in (f"{run.processor_seconds:.0f}", f"{run.gigabytes:.1f}")
        ]
        size = (folder / "model").stat().st_size / 1e6
        return [f"{len(documents) * times:,}", *cells, f"{size:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dated", type=Path)
    parser.add_argument("undated", type=Path, nargs="+")
    parser.add_argument("--language", required=True)
    parser.add_argument("--use", nargs="+", default=[])
    parser.add_argument("--set", nargs="+", default=[])
    parser.add_argument("--times", nargs="+", type=int, default=[1, 10])
    given = parser.parse_args()
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    documents = api.read(given.dated)
    works = (f"{work}, {unit}" for work in ("train", "predict", "together") for unit in ("s", "GB"))
    header = ["Dated documents", *works, "File, MB"]
    print(markdown_table(header, [figures(documents, times, given) for times in given.times]))


if __name__ == "__main__":
    main()
