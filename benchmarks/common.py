"""What the benchmarks share: DaDoEval as the pipelines see it, and ways to measure."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Labels, Timeline
from docdater.corpus.document import Document
from docdater.corpus.published.dadoeval import read_dadoeval
from docdater.dating.dating_model import DatingModel
from docdater.dating.featuriser import Featuriser
from docdater.dating.learning import LabelledDocuments
from docdater.dating.recipe import Recipe
from docdater.models.base import Inputs
from docdater.selection.trials import StudyData

DE_GASPERI = Timeline(1901, 1954, periods=(1901, 1919, 1927, 1943, 1948))
SCHNITZLER = Timeline(1879, 1931, periods=(1879, 1890, 1900, 1910, 1920), spans_from=1876)
RECIPE = Recipe(language="it", timeline=DE_GASPERI)

T = TypeVar("T")

# A child's peak starts from its parent's size, so a small process stands between.
_WATCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak, processor = used.ru_maxrss, used.ru_utime + used.ru_stime
unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps([time.perf_counter() - start, peak * unit / 1e9, done.stdout, processor]))
"""


@dataclass(frozen=True)
class Process:
    seconds: float
    gigabytes: float
    """The peak resident memory of its largest process."""
    printed: str
    processor_seconds: float


def training_set(root: Path) -> StudyData:
    """The 2,210 training documents, with the split and the sentences of ``ingestion``."""
    from docdater.pipelines.ingestion.nodes import hold_out_validation, split_sentences
    from docdater.pipelines.model_selection.nodes import keep_training_documents
    from docdater.pipelines.parameters import IngestionParameters

    parameters = IngestionParameters(source={"reader": "dadoeval"})
    table = read_dadoeval(root, DE_GASPERI).query("set == 'train'")
    documents = hold_out_validation(table, RECIPE, parameters)
    sentences = split_sentences(documents, RECIPE, parameters)
    return keep_training_documents(documents, sentences, RECIPE)


def shuffled_sentences(data: StudyData) -> list[str]:
    distinct = list(dict.fromkeys(data.all_sentences))
    return random.Random(0).sample(distinct, len(distinct))


def fit(name: str, texts: list[str], labels: Labels) -> DatingModel:
    """From raw text to a fitted model, for those that need no pretrained part."""
    documents = [
        Document(str(number), text, Interval(*years))
        for number, (text, years) in enumerate(zip(texts, labels.tolist(), strict=True))
    ]
    labelled = LabelledDocuments.of(documents, Inputs(texts), Featuriser(RECIPE.language), RECIPE)
    return labelled.fit(name, RECIPE, np.arange(len(texts))).model


def timed(work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def python(*arguments: Any, folder: Path | None = None) -> Process:
    """Run Python in a process of its own."""
    command = [sys.executable, "-c", _WATCHER, sys.executable, *map(str, arguments)]
    return Process(*json.loads(subprocess.check_output(command, cwd=folder)))
