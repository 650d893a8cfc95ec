"""The int8 encoder beside sentence-transformers' own back ends, on one thread and in CPU time.

    python benchmarks/encoders.py DADOEVAL_FOLDER --peers PYTHON [--model NAME] [--only BACKEND...]
        [--exports FOLDER]
    python benchmarks/encoders.py DADOEVAL_FOLDER --f1

PYTHON is that of another environment, with "sentence-transformers[onnx,openvino]" and datasets:
those extras need an older transformers than docdater. --exports keeps the peers' converted models
for the next run. Only --f1 takes vectors from the cache.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import DE_GASPERI, shuffled_sentences, training_set
from encoder_peers import BACKENDS, rates
from numpy.typing import NDArray

from docdater.dating.featuriser import sentence_inputs
from docdater.features.encoders.encoder import Encoder
from docdater.features.encoders.source import EncoderSettings
from docdater.features.pieces import AugmentationSettings, cut_pieces
from docdater.models.base import Examples, Inputs
from docdater.models.hierarchical import Hierarchical, HierarchicalOptions
from docdater.scoring.f1 import macro_f1
from docdater.selection.trials import StudyData

FIRST_SENTENCES = 16
IN_THIS_ENVIRONMENT = ("torch", "bfloat16")


def speed(data: StudyData, asked: argparse.Namespace) -> Iterator[str]:
    """Ours is timed again after each peer, since a machine's speed drifts."""
    os.environ.update(LOKY_MAX_CPU_COUNT="1", TOKENIZERS_PARALLELISM="false")
    shuffled = shuffled_sentences(data)
    sentences = shuffled[: asked.sentences]
    backend = Encoder(EncoderSettings(model=asked.model, precision="int8")).backend

    def tuned(batch: list[str]) -> NDArray:
        rows, vectors = map(np.concatenate, zip(*backend.batches(batch), strict=True))
        return vectors[rows.argsort()]

    ours: list[float] = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(asked.exports or scratch, Path(asked.model).name)
        (folder / "calibration").mkdir(parents=True, exist_ok=True)
        (folder / "timed.json").write_text(json.dumps(sentences))
        lines = (json.dumps({"text": sentence}) for sentence in shuffled[-300:])
        (folder / "calibration" / "train.jsonl").write_text("\n".join(lines))
        for name in dict.fromkeys(["torch", *asked.only]):
            python = sys.executable if name in IN_THIS_ENVIRONMENT else asked.peers
            script = Path(__file__).with_name("encoder_peers.py")
            command = [python, script, name, asked.model, folder, str(asked.repeats)]
            subprocess.run(command, check=True, stdout=sys.stderr)
            stock, peer = (np.load(folder / f"{one}.npz") for one in ("torch", name))
            label = f"{name}, in batches of {peer['batch_size']}"
            yield described(label, peer["rates"], peer["vectors"], stock["vectors"])
            vectors, found = rates(tuned, sentences, 1)
            ours += found
        yield described("docdater", np.array(ours), vectors, stock["vectors"])


def described(name: str, found: NDArray, vectors: NDArray, stock: NDArray) -> str:
    norms = np.linalg.norm(vectors, axis=1) * np.linalg.norm(stock, axis=1)
    cosines = (vectors * stock).sum(axis=1) / norms
    return (
        f"{name}: {np.median(found):.1f} sentences/s ({found.min():.1f} to {found.max():.1f}); "
        f"cosine to torch: mean {cosines.mean():.4f}, least {cosines.min():.4f}"
    )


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    work = parser.add_mutually_exclusive_group(required=True)
    work.add_argument("--peers", type=Path)
    work.add_argument("--f1", action="store_true")
    parser.add_argument("--model", default=EncoderSettings().model)
    parser.add_argument("--only", nargs="+", choices=BACKENDS, default=list(BACKENDS))
    parser.add_argument("--exports", type=Path)
    parser.add_argument("--sentences", type=int, default=256)
    parser.add_argument("--repeats", type=int, default=3)
    asked = parser.parse_args()
    data = training_set(asked.root)
    for line in f1(data) if asked.f1 else speed(data, asked):
        print(line, flush=True)


if __name__ == "__main__":
    main()
