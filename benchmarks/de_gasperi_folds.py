"""A benchmark of years on De Gasperi's writings. It is not DaDoEval's official split.

The 549 same-genre documents are dealt into five folds by row number modulo 5. Each fold is dated
by a model trained on the other four and on the 2,210 training texts, labelled by period alone.

    python benchmarks/de_gasperi_folds.py DADOEVAL_FOLDER [--models dater baseline] [--out FILE]
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from common import DE_GASPERI

from docdater.chronology.distribution import median_year, year_range
from docdater.corpus.published.dadoeval import read_dadoeval
from docdater.models.base import Examples, Inputs, Model
from docdater.models.baseline import Baseline
from docdater.models.dater import Dater
from docdater.models.ngram_svm import NgramSvm
from docdater.scoring.tables import class_columns, score_table

MODELS: dict[str, type[Model]] = {"baseline": Baseline, "ngram_svm": NgramSvm, "dater": Dater}
FOLDS = 5
SPAN = ["earliest", "latest"]


def by_period(documents: pd.DataFrame) -> pd.DataFrame:
    """Forget the years, if this copy has them, so that every copy gives the same figures."""
    periods = DE_GASPERI.partitions["period"]
    bounds = periods.bounds[periods.class_of(documents["earliest"].to_numpy(np.int64))]
    return documents.assign(earliest=bounds[:, 0], latest=bounds[:, 1])


def predict_fold(name: str, training: pd.DataFrame, held: pd.DataFrame) -> pd.DataFrame:
    model = MODELS[name](DE_GASPERI, None)
    model.learn(Examples(Inputs(training["text"].tolist()), training[SPAN].to_numpy(np.int64)))
    prediction = model.date(Inputs(held["text"].tolist()))
    columns = class_columns(prediction.classes, DE_GASPERI)
    if (by_year := prediction.distribution) is not None:
        low, high = year_range(by_year, DE_GASPERI, 0.9).T
        columns = columns.assign(estimate=median_year(by_year, DE_GASPERI), low=low, high=high)
    rows = pd.concat([held[["id", *SPAN]].reset_index(drop=True), columns], axis=1)
    return rows.assign(model=name, seed=0, test_set="de_gasperi_folds")


def predict_folds(documents: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    coarse = by_period(documents[documents["set"] == "train"])
    fine = documents[documents["set"] == "same_genre"]
    folds = np.arange(len(fine)) % FOLDS
    parts = [
        predict_fold(name, pd.concat([coarse, fine[folds != fold]]), fine[folds == fold])
        for name in names
        for fold in range(FOLDS)
    ]
    return pd.concat(parts, ignore_index=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dadoeval", type=Path)
    parser.add_argument("--models", nargs="+", choices=list(MODELS), default=list(MODELS))
    parser.add_argument("--out", type=Path, help="also write the scores to this CSV file")
    arguments = parser.parse_args()
    predictions = predict_folds(read_dadoeval(arguments.dadoeval, DE_GASPERI), arguments.models)
    scores = score_table(predictions, DE_GASPERI, samples=1000)
    if arguments.out:
        scores.to_csv(arguments.out, index=False)
    print(scores.drop(columns=["seed", "test_set"]).round(3).to_string(index=False))


if __name__ == "__main__":
    main()
