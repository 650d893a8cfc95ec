"""How fast `train` and `predict` are, beside another checkout. Use a quiet machine.

python benchmarks/release_speed.py DATED UNDATED --language CODE --baseline OTHER_CHECKOUT/src
    [--use COLUMN...]

Each figure is the wall time of a whole process; for `predict`, the least of three runs. The
documents are predicted without their dates.
"""

import argparse
import csv
import os
import tempfile
from pathlib import Path

from common import python

from docdater.reporting.markdown import markdown_table

SOURCE = Path(__file__).resolve().parents[1] / "src"
RUNS = 3


def without_dates(table: Path, out: Path) -> Path:
    with table.open(encoding="utf-8", newline="") as old:
        rows = csv.DictReader(old)
        with out.open("w", encoding="utf-8", newline="") as new:
            copy = csv.DictWriter(new, rows.fieldnames or ())
            copy.writeheader()
            copy.writerows(row | {"date": ""} for row in rows)
    return out


def figures(source: Path, given: argparse.Namespace) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(PYTHONPATH=str(source.resolve()), DOCDATER_CACHE=scratch)
        folder, command = Path(scratch), ("-m", "docdater")
        train = "train", given.dated.resolve(), "--language", given.language, "--out=model"
        trained = python(*command, *train, *(f"--use={name}" for name in given.use), folder=folder)
        found = {"train, s": trained.seconds, "train, GB": trained.gigabytes}
        found["model file, MB"] = (folder / "model").stat().st_size / 1e6
        predict = *command, "predict", "model", without_dates(given.undated, folder / "undated.csv")
        for precision in ("year", "day"):
            runs = [python(*predict, "--precision", precision, folder=folder) for _ in range(RUNS)]
            found[f"predict by {precision}, s"] = min(run.seconds for run in runs)
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dated", type=Path)
    parser.add_argument("undated", type=Path)
    parser.add_argument("--language", required=True)
    parser.add_argument("--use", nargs="+", default=[])
    parser.add_argument("--baseline", type=Path, required=True, help="another checkout's src")
    given = parser.parse_args()
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    theirs, ours = (figures(source, given) for source in (given.baseline, SOURCE))
    rows = [
        [name, f"{theirs[name]:.2f}", f"{own:.2f}", f"{theirs[name] / own:.2f}"]
        for name, own in ours.items()
    ]
    print(markdown_table(["", "Baseline", "This checkout", "Ratio"], rows))


if __name__ == "__main__":
    main()
