"""Running one candidate with one seed, by way of the cache."""

import json
import logging
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from docdater import __version__
from docdater.chronology.timeline import Labels, Timeline
from docdater.cluster import using_scheduler
from docdater.dating.featuriser import sentence_inputs
from docdater.errors import DocdaterError
from docdater.features.encoders.encoder import Encoder
from docdater.features.encoders.source import EncoderSettings, pin_encoder
from docdater.features.entities import Recogniser
from docdater.features.pieces import cut_pieces
from docdater.models.base import Examples, Inputs
from docdater.models.hierarchical import Hierarchical
from docdater.models.truncated_bert import TruncatedBert
from docdater.scoring.f1 import macro_f1
from docdater.selection.candidates import EMBEDDING_TIME, Candidate, Entry, StudySettings
from docdater.storage import Cache, fingerprint

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StudyData:
    """The training and validation documents: all that the study is given."""

    texts: Sequence[str]
    sentences: Sequence[Sequence[str]]
    labels: Labels
    is_validation: NDArray[np.bool_]
    timeline: Timeline
    language: str

    @cached_property
    def all_sentences(self) -> list[str]:
        return [sentence for document in self.sentences for sentence in document]

    @cached_property
    def fingerprint(self) -> str:
        arrays = self.labels.tolist(), self.is_validation.tolist()
        return fingerprint(self.texts, self.sentences, arrays, asdict(self.timeline))

    def shortened(self, count: int) -> Self:
        """Only the first sentences of each document."""
        sentences = [document[:count] for document in self.sentences]
        return replace(self, texts=list(map(" ".join, sentences)), sentences=sentences)


def run_study(
    data: StudyData, base: Candidate, settings: StudySettings
) -> Iterator[dict[str, Any]]:
    """A row for each trial. A candidate that cannot run gets one row, with the reason."""
    if settings.first_sentences:
        data = data.shortened(settings.first_sentences)
    for entry in settings.entries(base):
        row = {"table": entry.table, "candidate": entry.name}
        row["settings"] = entry.candidate.model_dump_json()
        try:
            row["used"] = json.dumps(_pretrained(entry, data))
            if entry.table == EMBEDDING_TIME:
                logger.info("Timing %s.", entry.name)
                yield row | time_encoder(entry.candidate.encoder, data, settings.timed_sentences)
            else:
                for seed in range(settings.seeds):
                    yield row | {"seed": seed} | _cached_trial(entry, row["used"], seed, data)
        except DocdaterError as error:
            logger.warning("Not measured: %s, %s. %s", entry.table, entry.name, error)
            yield row | {"reason": str(error)}


def time_encoder(settings: EncoderSettings, data: StudyData, sample: int) -> dict[str, float]:
    """On this machine, past the cache, and with the model already loaded."""
    distinct = list(dict.fromkeys(data.all_sentences))
    timed = random.Random(0).sample(distinct, min(sample or len(distinct), len(distinct)))
    with using_scheduler(None):
        backend = Encoder(settings).backend
    list(backend.batches(timed[:8]))
    start = time.perf_counter()
    for _ in backend.batches(timed):
        pass
    seconds = time.perf_counter() - start
    rate = len(timed) / seconds
    return {"sentences_a_second": rate, "seconds_for_all": len(distinct) / rate, "seconds": seconds}


def _cached_trial(entry: Entry, used: str, seed: int, data: StudyData) -> dict[str, float]:
    key = fingerprint(entry.candidate.relevant(), used, seed)
    cache = Cache("trials", {"data": data.fingerprint, "version": __version__})
    found = dict(cache.get([key]))
    logger.info("%s: %s, seed %d%s.", entry.table, entry.name, seed, ", cached" * bool(found))
    if not found:
        found[key] = json.dumps(_trial(entry.candidate, seed, data)).encode()
        cache.put(found.items())
    return json.loads(found[key])


def _pretrained(entry: Entry, data: StudyData) -> dict[str, Any]:
    """The settings of its pretrained parts, with what their names stand for today."""
    candidate, used = entry.candidate, dict[str, Any]()
    if candidate.bert:
        revision = pin_encoder(EncoderSettings(model=candidate.bert.model)).revision
        used["bert"] = candidate.bert.model_dump() | {"revision": revision}
    if "encoder" in candidate.relevant():
        used["encoder"] = Encoder(candidate.encoder).used
    if "entities" in candidate.relevant() and entry.table != EMBEDDING_TIME:
        recogniser = Recogniser(candidate.entities, data.language)
        used["entities"] = recogniser.pinned.model_dump() | {"revision": recogniser.revision}
    return used


def _trial(candidate: Candidate, seed: int, data: StudyData) -> dict[str, float]:
    examples = Examples(_inputs(candidate, data), data.labels)
    training = examples.take(np.flatnonzero(~data.is_validation))
    validation = examples.take(np.flatnonzero(data.is_validation))
    start = time.perf_counter()
    model: TruncatedBert | Hierarchical
    if candidate.bert:
        model = TruncatedBert(data.timeline, candidate.bert, seed)
        training, validation = model.reduced(training), model.reduced(validation)
        model.learn(training)
    else:
        model = Hierarchical(data.timeline, candidate.network, seed)
        pieces = cut_pieces(training.inputs.sentence_counts(), candidate.augmentation)
        model.learn(training.pieces(pieces), validation)
    figures = {
        "epochs": model.epochs,
        "weights": model.size,
        "seconds": time.perf_counter() - start,
    }
    for name, part in (("train", training), ("validation", validation)):
        for task, predicted in model.date(part.inputs).classes.items():
            gold = data.timeline.partitions[task].classes(part.labels)
            if (fine := gold >= 0).any():
                figures[f"f1/{name}/{task}"] = macro_f1(gold[fine], predicted[fine])
    return figures


def _inputs(candidate: Candidate, data: StudyData) -> Inputs:
    used = candidate.relevant()
    encoder = Encoder(candidate.encoder) if "encoder" in used else None
    recogniser = Recogniser(candidate.entities, data.language) if "entities" in used else None
    return sentence_inputs(data.texts, data.sentences, encoder, recogniser)
