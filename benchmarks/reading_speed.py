"""How fast `inspect` reads, beside another checkout of docdater.

python benchmarks/reading_speed.py LETTERS.zip --baseline OTHER_CHECKOUT/src

The TEI letters in the zip are copied until there are enough. The figures are seconds of CPU time,
the least of several runs, so that other work on the machine matters little.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from itertools import cycle, islice
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"


def write_letters(archive: Path, folder: Path, count: int) -> Path:
    with zipfile.ZipFile(archive) as packed:
        letters = [packed.read(name) for name in packed.namelist() if name.endswith(".xml")]
    folder.mkdir()
    for number, letter in enumerate(islice(cycle(letters), count)):
        (folder / f"{number}.xml").write_bytes(letter)
    return folder


def write_years(path: Path, count: int) -> Path:
    rows = (f"{n},{1800 + n % 150},{'a few words ' * 20}\n" for n in range(count))
    path.write_text("id,date,text\n" + "".join(rows))
    return path


def cpu_seconds(source: Path, collection: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "docdater", "inspect", str(collection)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    subprocess.run(command, env=environment, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("letters", type=Path, help="a zip of TEI letters")
    parser.add_argument("--baseline", type=Path, required=True, help="another checkout's src")
    parser.add_argument("--count", type=int, default=15_000)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        collections = {
            "5 TEI letters": write_letters(given.letters, folder / "few", 5),
            "20,000 rows of plain years": write_years(folder / "years.csv", 20_000),
            f"{given.count:,} TEI letters": write_letters(
                given.letters, folder / "all", given.count
            ),
        }
        print("| Input | Baseline, CPU s | This checkout, CPU s |\n|---|---|---|")
        for name, path in collections.items():
            sources = (given.baseline, SOURCE)
            runs = [[cpu_seconds(source, path) for source in sources] for _ in range(given.runs)]
            baseline, own = map(min, zip(*runs, strict=True))
            print(f"| {name} | {baseline:.2f} | {own:.2f} |", flush=True)


if __name__ == "__main__":
    main()
