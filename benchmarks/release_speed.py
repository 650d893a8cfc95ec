"""How fast `train` and `predict` are, beside another checkout. Use a quiet machine.

python benchmarks/release_speed.py DATED UNDATED --language CODE --baseline OTHER_CHECKOUT/src

Each figure is the wall time of a whole process; for `predict`, the least of three runs.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import python

SOURCE = Path(__file__).resolve().parents[1] / "src"
RUNS = 3


def timings(source: Path, given: argparse.Namespace, precisions: list[str]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(PYTHONPATH=str(source.resolve()), DOCDATER_CACHE=scratch)
        folder, command = Path(scratch), ("-m", "docdater")
        train = "train", given.dated.resolve(), "--language", given.language, "--out=model"
        trained = python(*command, *train, folder=folder)
        yield f"train: {trained.seconds:.1f} s, {trained.gigabytes:.2f} GB"
        predict = *command, "predict", "model", given.undated.resolve()
        for precision in precisions:
            runs = [python(*predict, *precision.split(), folder=folder) for _ in range(RUNS)]
            yield f"predict {precision}".strip() + f": {min(run.seconds for run in runs):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dated", type=Path)
    parser.add_argument("undated", type=Path)
    parser.add_argument("--language", required=True)
    parser.add_argument("--baseline", type=Path, required=True, help="another checkout's src")
    given = parser.parse_args()
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    for line in timings(given.baseline, given, [""]):
        print(f"Baseline, {line}", flush=True)
    for line in timings(SOURCE, given, ["", "--precision day"]):
        print(f"This checkout, {line}", flush=True)


if __name__ == "__main__":
    main()
