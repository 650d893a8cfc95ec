"""Each tuned step beside its peer, in one run. Use a quiet machine.

    python benchmarks/speed.py DADOEVAL_FOLDER [--only encoders entities models f1]

Only `f1` reads or fills the cache. It times nothing.
"""

import argparse
import json
import random
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import DE_GASPERI, fit, python, timed, training_set
from numpy.typing import NDArray

from docdater import api
from docdater.dating.featuriser import sentence_inputs
from docdater.features.encoders.encoder import Encoder
from docdater.features.encoders.source import EncoderSettings, load_stock
from docdater.features.entities import EntitySettings, Recogniser
from docdater.features.pieces import AugmentationSettings, cut_pieces
from docdater.models.base import Examples, Inputs
from docdater.models.hierarchical import Hierarchical, HierarchicalOptions
from docdater.scoring.f1 import macro_f1
from docdater.selection.trials import StudyData

ENCODERS = {"SBERT": EncoderSettings().model, "LaBSE": "sentence-transformers/LaBSE"}
EMBEDDED, PARSED, DATED = 1024, 10_000, 1000
LETTER_WORDS = 300
FIRST_SENTENCES = 16


def shuffled_sentences(data: StudyData) -> list[str]:
    distinct = list(dict.fromkeys(data.all_sentences))
    return random.Random(0).sample(distinct, len(distinct))


def encoders(data: StudyData) -> Iterator[str]:
    """Both sides are loaded and warmed up first."""
    sentences = shuffled_sentences(data)[:EMBEDDED]
    for name, model in ENCODERS.items():
        encoder = Encoder(EncoderSettings(model=model, precision="int8"))

        def tuned(batch: list[str], encoder: Encoder = encoder) -> NDArray:
            rows, vectors = map(np.concatenate, zip(*encoder.backend.batches(batch), strict=True))
            return vectors[rows.argsort()]

        units, rates = [], []
        for encode in (tuned, load_stock(encoder.pinned).encode):
            encode(sentences[:16])
            vectors, seconds = timed(encode, sentences)
            units.append(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
            rates.append(len(sentences) / seconds)
        cosines = (units[0] * units[1]).sum(axis=1)
        yield f"{name}, sentences/s: {compared(*rates)}"
        yield f"{name}, cosine to stock: mean {cosines.mean():.4f}, least {cosines.min():.4f}"


def entities(data: StudyData) -> Iterator[str]:
    """Ours reads every sentence, and its time includes starting workers and loading the model."""
    import spacy

    sentences = shuffled_sentences(data)
    recogniser = Recogniser(EntitySettings(), data.language)
    found, seconds = timed(lambda: [e for chunk in recogniser._compute(sentences) for e in chunk])
    whole = spacy.load(recogniser.folder)
    list(whole.pipe(sentences[-16:]))
    parsed, peer_seconds = timed(list, whole.pipe(sentences[:PARSED]))
    ours = Counter((text, *pair) for text, pairs in found[:PARSED] for pair in json.loads(pairs))
    theirs = Counter((doc.text, span.text, span.label_) for doc in parsed for span in doc.ents)
    yield f"Entities, sentences/s: {compared(len(sentences) / seconds, PARSED / peer_seconds)}"
    yield f"Entities, the same: {(ours & theirs).total():,} of {(ours | theirs).total():,}"


def models(data: StudyData) -> Iterator[str]:
    """From raw text, for training and for prediction."""
    texts = list(data.texts)
    dater, ours = timed(fit, "dater", texts, data.labels)
    svm, theirs = timed(fit, "ngram_svm", texts, data.labels)
    yield f"Training, seconds: {ours:.1f} against {theirs:.1f}, {theirs / ours:.2f} times as fast"
    sample = random.Random(0).sample(texts, DATED)
    rates = [DATED / timed(api.predict, model, sample)[1] for model in (dater, svm)]
    yield f"Prediction, documents/s: {compared(*rates)}"
    with tempfile.TemporaryDirectory() as scratch:
        model, letter = Path(scratch, "model"), Path(scratch, "letter.txt")
        dater.save(model)
        letter.write_text(" ".join(max(texts, key=len).split()[:LETTER_WORDS]), encoding="utf-8")
        runs = [python("-m", "docdater", "predict", model, letter).seconds for _ in range(5)]
    yield f"One letter, seconds: median {statistics.median(runs):.2f}, most {max(runs):.2f}"


def f1(data: StudyData) -> Iterator[str]:
    """Networks that learn periods from int8 vectors alone date the validation set both ways."""
    data = data.shortened(FIRST_SENTENCES)

    def embedded(rows: NDArray, precision: str) -> Inputs:
        texts, split = ([part[row] for row in rows] for part in (data.texts, data.sentences))
        return sentence_inputs(texts, split, Encoder(EncoderSettings(precision=precision)), None)

    training, held = np.flatnonzero(~data.is_validation), np.flatnonzero(data.is_validation)
    examples = Examples(embedded(training, "int8"), data.labels[training])
    pieces = examples.pieces(cut_pieces(examples.inputs.sentence_counts(), AugmentationSettings()))
    validation = {precision: embedded(held, precision) for precision in ("int8", "float32")}
    gold = DE_GASPERI.partitions["period"].classes(data.labels[held])
    options = HierarchicalOptions(entities=False, tasks=("period",), max_epochs=8)
    for seed in range(3):
        network = Hierarchical(DE_GASPERI, options, seed)
        network.learn(pieces)
        ours, stock = (network.date(inputs).classes["period"] for inputs in validation.values())
        yield (
            f"Validation F1, seed {seed}: {macro_f1(gold, ours):.4f} against "
            f"{macro_f1(gold, stock):.4f}; {(ours != stock).sum()} of {len(gold)} answers differ"
        )


def compared(ours: float, theirs: float) -> str:
    return f"{ours:.1f} against {theirs:.1f}, {ours / theirs:.2f} times as fast"


def main() -> None:
    parts = {part.__name__: part for part in (encoders, entities, models, f1)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    data = training_set(arguments.root)
    for name in arguments.only:
        for line in parts[name](data):
            print(line, flush=True)


if __name__ == "__main__":
    main()
