"""Each tuned step beside its peer, in one run. Use a quiet machine.

    python benchmarks/speed.py DADOEVAL_FOLDER [--only entities models]

The encoders are in encoders.py.
"""

import argparse
import json
import random
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from common import fit, python, shuffled_sentences, timed, training_set

from docdater import api
from docdater.features.entities import EntitySettings, Recogniser
from docdater.selection.trials import StudyData

PARSED, DATED = 10_000, 1000
LETTER_WORDS = 300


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


def compared(ours: float, theirs: float) -> str:
    return f"{ours:.1f} against {theirs:.1f}, {ours / theirs:.2f} times as fast"


def main() -> None:
    parts = {part.__name__: part for part in (entities, models)}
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
