"""A small archive to practise on, written from the bundled corpus."""

import csv
import random
from pathlib import Path

from docdater.corpus.published.sotu import FIRST_YEAR, LAST_YEAR, read_sotu
from docdater.errors import InputError
from docdater.storage import atomic_path

_DOCUMENTS = 600


def write_sample(folder: Path) -> None:
    """``texts/``, an ``inventory.csv`` with exact, vague and missing dates, and ``truth.csv``."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Name a new or empty folder.")
    corpus = read_sotu()
    passages = corpus[corpus["set"] != "cross_genre"].sample(_DOCUMENTS, random_state=0)
    chance = random.Random(0)
    inventory, truth = [("shelfmark", "box", "date")], [("shelfmark", "date")]
    with atomic_path(folder.resolve()) as partial:
        (partial / "texts").mkdir(parents=True)
        for number, (text, year) in enumerate(passages[["text", "earliest"]].to_numpy(), 1):
            shelfmark, written = f"S-{number:03}", _as_catalogued(int(year), chance)
            (partial / "texts" / f"{shelfmark}.txt").write_text(text + "\n", encoding="utf-8")
            inventory.append((shelfmark, f"Box {(number - 1) // 50 + 1}", written))
            if written in ("", "n.d."):
                truth.append((shelfmark, str(year)))
        for name, rows in (("inventory.csv", inventory), ("truth.csv", truth)):
            with (partial / name).open("w", encoding="utf-8", newline="") as table:
                csv.writer(table).writerows(rows)


def _as_catalogued(year: int, chance: random.Random) -> str:
    near = min(max(year + chance.randint(-2, 2), FIRST_YEAR + 2), LAST_YEAR - 2)
    weights = {
        str(year): 55,
        f"[{year}]": 5,
        f"ca. {near}": 8,
        f"{year // 10}0s": 5,
        f"before {min(year + chance.randint(3, 15), LAST_YEAR)}": 2,
        "n.d.": 5,
        "": 20,
    }
    return chance.choices(list(weights), list(weights.values()))[0]
