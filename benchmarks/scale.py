"""Time and peak memory on collections spliced from DaDoEval's sentences. Use a quiet machine.

    python benchmarks/scale.py DADOEVAL_FOLDER [--only training network prediction]

It needs about 6 GB in the temporary folder, and leaves the user's cache alone.
"""

import argparse
import csv
import os
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import yaml
from common import DE_GASPERI, fit, python, training_set

from docdater.selection.trials import StudyData

SMALL, LARGE = 2800, 28_000
FEW, MANY = 10_000, 100_000
WIDTH = 512

_TRAIN = """
import sys, numpy, common
from docdater import api
documents = api.read(sys.argv[1])
labels = numpy.array([[one.date.earliest, one.date.latest] for one in documents])
print(common.timed(common.fit, "dater", [one.text for one in documents], labels)[1])
"""


def spliced(data: StudyData) -> Iterator[tuple[str, str]]:
    """Distinct texts with their dates. Each has the period and the length of a real document."""
    dates = [f"{earliest}-{latest}" for earliest, latest in data.labels]
    pools: dict[str, list[str]] = {}
    for date, sentences in zip(dates, data.sentences, strict=True):
        pools.setdefault(date, []).extend(sentences)
    chance, seen = random.Random(0), set()
    while True:
        for row in chance.sample(range(len(dates)), len(dates)):
            text = " ".join(chance.choices(pools[dates[row]], k=len(data.sentences[row])))
            if hash(text) not in seen:
                seen.add(hash(text))
                yield dates[row], text


def write_table(data: StudyData, count: int, folder: Path) -> Path:
    path = folder / f"{count}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "date", "text"])
        table.writerows((n, *row) for n, row in enumerate(islice(spliced(data), count)))
    return path


def training(data: StudyData, folder: Path) -> Iterator[str]:
    seconds = []
    for count in (SMALL, LARGE):
        done = python("-c", _TRAIN, write_table(data, count, folder), folder=Path(__file__).parent)
        seconds.append(float(done.printed))
        yield f"Training dater on {count:,}: {seconds[-1]:.1f} s, {done.gigabytes:.2f} GB"
    yield f"Training dater takes {seconds[1] / seconds[0]:.1f} times as long"


def network(data: StudyData, folder: Path) -> Iterator[str]:
    parameters = {
        "corpus_root": str(folder),
        "language": data.language,
        "timeline": asdict(DE_GASPERI),
        "models": ["hierarchical"],
        "ingestion": {
            "source": {"reader": "files", "sets": {"train": write_table(data, LARGE, folder).name}}
        },
        "embedding": {"model": str(tiny_encoder(data, folder))},
        "entity_extraction": {"model": str(rule_based_recogniser(data, folder))},
        "final_training": {"hierarchical": {"max_epochs": 1}},
    }
    (folder / "env").mkdir()
    (folder / "env" / "parameters.yml").write_text(yaml.safe_dump(parameters))
    done = python("-m", "docdater", "run", "--env=env", folder=folder)
    yield f"final for hierarchical on {LARGE:,}: {done.seconds:.0f} s, {done.gigabytes:.2f} GB"


def prediction(data: StudyData, folder: Path) -> Iterator[str]:
    fit("dater", list(data.texts), data.labels).save(folder / "model")
    peaks = []
    for count in (FEW, MANY):
        table = write_table(data, count, folder)
        done = python("-m", "docdater", "predict", "model", table, "--out=out.csv", folder=folder)
        peaks.append(done.gigabytes)
        size = f"{table.stat().st_size / 1e6:.0f} MB"
        yield f"Predicting {count:,} ({size}): {done.seconds:.1f} s, {done.gigabytes:.2f} GB"
    yield f"Predicting takes {peaks[1] / peaks[0]:.2f} times the memory"


def commonest_words(data: StudyData) -> list[str]:
    counts = Counter(word for text in data.texts for word in text.split() if word.isalpha())
    return [word for word, _ in counts.most_common()]


def tiny_encoder(data: StudyData, folder: Path) -> Path:
    """One untrained layer, with vectors as wide as the real encoder's."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *commonest_words(data)[:5000]]
    BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(folder / "bert")
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(words), hidden_size=32, **sizes)).save_pretrained(
        folder / "bert"
    )
    modules = [Transformer(str(folder / "bert"), max_seq_length=128), Pooling(32), Dense(32, WIDTH)]
    encoder = SentenceTransformer(modules=modules, device="cpu")
    encoder.save(str(folder / "encoder"), create_model_card=False)
    return folder / "encoder"


def rule_based_recogniser(data: StudyData, folder: Path) -> Path:
    """Words that are never written without their capital count as names."""
    import spacy

    words = commonest_words(data)
    known = set(words)
    names = [word for word in words if word.lower() not in known]
    pipeline = spacy.blank(data.language)
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "NAME", "pattern": n} for n in names])
    pipeline.to_disk(folder / "recogniser")
    return folder / "recogniser"


def main() -> None:
    parts = {part.__name__: part for part in (training, network, prediction)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    data = training_set(arguments.root)
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["DOCDATER_CACHE"] = str(Path(scratch, "cache"))
            for line in parts[name](data, Path(scratch)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
