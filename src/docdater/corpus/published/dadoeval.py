"""The DaDoEval task's files, in the official layout or any near it."""

import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.documents import TEST_SETS, document_table
from docdater.corpus.problems import located, refuse
from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.submission import Labelled, interval_of, read_submission
from docdater.errors import InputError

_TABLE_ROW = re.compile(
    r'"?(?:\S+\.txt"? *[\t,;|]|[\w.-]+"? *[\t,;|] *"?(?:class ?\d+|\d{4})\b)', re.IGNORECASE
)


def read_dadoeval(root: Path, timeline: Timeline) -> pd.DataFrame:
    """Tables are found by their rows and texts by their names, in the training zip too."""
    with tempfile.TemporaryDirectory() as scratch:
        files = dict(_files(root, Path(scratch)))
        tables = {path: shown for path, shown in files.items() if _is_table(path)}
        texts: dict[str, dict[str, Path]] = {name: {} for name in ("train", *TEST_SETS)}
        for path, shown in files.items():
            if path not in tables and path.suffix.lower() == ".txt":
                texts[_set_of(shown)].setdefault(path.stem.lower(), path)
        labels = _labels(tables, texts)
        if not labels["train"]:
            raise InputError(
                f"{root} holds no table of training labels. Point corpus_root at the folder with "
                "DadoEval2020-Train.zip, or with Train.tsv and the training texts."
            )
        return document_table(_documents(labels, texts, timeline))


def _files(root: Path, scratch: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, with its path below ``root`` as the user knows it."""
    for path in sorted(root.rglob("*")):
        shown = path.relative_to(root)
        if not path.is_file() or any(part.startswith((".", "__")) for part in shown.parts):
            continue
        if path.suffix.lower() != ".zip":
            yield path, shown
        elif "train" in path.name.lower():
            unpacked = Path(tempfile.mkdtemp(dir=scratch)) / path.name
            try:
                with zipfile.ZipFile(path) as archive:
                    archive.extractall(unpacked)
            except zipfile.BadZipFile as error:
                raise InputError(f"{path} is damaged ({error}). Download it again.") from None
            yield from ((inner, shown / name) for inner, name in _files(unpacked, scratch))


def _is_table(path: Path) -> bool:
    """A text could open with one line like a row, such as "Trento, 1902", but not with most."""
    if path.suffix.lower() not in (".tsv", ".csv", ".txt"):
        return False
    lines = [line for line in _text(path)[:4000].splitlines() if line.strip()]
    rows = sum(bool(_TABLE_ROW.match(line)) for line in lines)
    return rows > max(1, len(lines) / 2) if path.suffix.lower() == ".txt" else rows > 0


def _text(path: Path) -> str:
    with located(str(path)):
        return decode(path.read_bytes()).text


def _set_of(path: Path) -> str:
    name = re.sub(r"[- ]", "_", path.as_posix().lower())
    return next((test for test in TEST_SETS if test in name), "train")


def _key(name: str) -> str:
    return name.lower().removesuffix(".txt")


def _labels(
    tables: dict[Path, Path], texts: dict[str, dict[str, Path]]
) -> dict[str, list[Labelled]]:
    """One table for each set: for a test the gold one, for training the most detailed."""
    chosen: dict[str, list[Labelled]] = {name: [] for name in texts}
    tested = {key for name in TEST_SETS for key in texts[name]}
    for path, shown in tables.items():
        name = _set_of(shown)
        if name != "train" and "gold" not in shown.as_posix().lower():
            continue
        rows = read_submission(path)
        is_a_submission = name == "train" and all(_key(row.id) in tested for row in rows)
        if not is_a_submission and _detail(rows) > _detail(chosen[name]):
            chosen[name] = rows
    return chosen


def _detail(rows: list[Labelled]) -> tuple[int, int]:
    return len(rows), sum("year" in row.labels for row in rows)


def _documents(
    labels: dict[str, list[Labelled]], texts: dict[str, dict[str, Path]], timeline: Timeline
) -> Iterable[tuple[str, str, Interval, str, str]]:
    anywhere = {key: path for found in texts.values() for key, path in found.items()}
    problems = []
    for name, rows in labels.items():
        listed = {_key(row.id) for row in rows}
        unlabelled = [
            Labelled(path.name, {}, str(path))
            for key, path in texts[name].items()
            if name != "train" and key not in listed
        ]
        for row in rows + unlabelled:
            try:
                with located(row.source):
                    path = texts[name].get(_key(row.id)) or anywhere.get(_key(row.id))
                    if path is None:
                        raise InputError(f"the file '{row.id}' is missing. Add it or drop the row.")
                    date = interval_of(row.labels, timeline)
                    yield path.name, _text(path), date, name, row.source
            except InputError as error:
                problems.append(str(error))
    refuse(problems)
