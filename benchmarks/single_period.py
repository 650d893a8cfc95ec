"""What adapting does to a batch of letters that all come from one period.

python benchmarks/single_period.py dadoeval|schnitzler CORPUS_FOLDER MODEL
"""

import argparse
from pathlib import Path

import numpy as np

from docdater import api
from docdater.corpus.documents import intervals
from docdater.corpus.published.dadoeval import read_dadoeval
from docdater.corpus.published.schnitzler import read_schnitzler
from docdater.models.dater.adaptation import ONE_PERIOD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["dadoeval", "schnitzler"])
    parser.add_argument("root", type=Path)
    parser.add_argument("model", type=Path, help="the dater that `final` saved for this corpus")
    arguments = parser.parse_args()
    model = api.load(arguments.model)
    if arguments.corpus == "dadoeval":
        documents = read_dadoeval(arguments.root, model.timeline)
    else:
        documents = read_schnitzler(arguments.root)
    letters = documents[documents["set"] == "cross_genre"]
    periods = model.timeline.partitions["period"]
    gold = periods.classes(model.timeline.clip(intervals(letters)))
    for period in np.unique(gold):
        texts = letters["text"][gold == period].tolist()
        alone, adapted = (model.predict(texts, adapt) for adapt in (False, True))
        before, after = ((one.classes["period"] == period).mean() for one in (alone, adapted))
        warned = any(ONE_PERIOD in warning for warning in adapted.warnings)
        print(
            f"{periods.names[period]}: {len(texts)} letters, accuracy {before:.2f} alone and "
            f"{after:.2f} adapted, {'warned' if warned else 'not warned'}"
        )


if __name__ == "__main__":
    main()
