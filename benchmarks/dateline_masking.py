"""How many datelines keep their year when masked, and how long the reader takes.

    python benchmarks/dateline_masking.py PATH

PATH is a table with the columns ``date`` and ``text``, whose texts open with their address and
date, a line each. The count does not use the reader: it looks in the heading's lines for the
known year, or for its last two digits.
"""

import csv
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from docdater.chronology.datelines import find_dateline, mask_dateline, mask_dates

LONGEST_HEADING_LINE = 100


def heading_length(text: str) -> int:
    length = 0
    for line in text.splitlines(keepends=True):
        if len(line) > LONGEST_HEADING_LINE:
            break
        length += len(line)
    return length


def shows_year(heading: str, year: str) -> bool:
    return re.search(rf"(?<!\d)(?:{year}|{year[1:]}|{year[2:]})(?!\d)", heading) is not None


def count_kept(letters: list[tuple[str, str]], mask: Callable[[str], str]) -> int:
    return sum(shows_year(mask(text)[: heading_length(text)], year) for year, text in letters)


def milliseconds(texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        find_dateline(text)
        mask_dateline(text)
    return 1000 * (time.process_time() - start) / len(texts)


def main(path: Path) -> None:
    csv.field_size_limit(2**31 - 1)
    with path.open(encoding="utf-8", newline="") as table:
        letters = [(row["date"][:4], row["text"]) for row in csv.DictReader(table)]
    taken = milliseconds([text for _, text in letters])
    dated = count_kept(letters, str)
    print(f"{dated} of {len(letters)} headings show their year. After masking:")
    masks = {"mask_dateline": mask_dateline, "mask_dates": mask_dates}
    for name, mask in masks.items():
        kept = count_kept(letters, mask)
        print(f"  {name}: {kept} ({kept / max(dated, 1):.2%})")
    print(f"find_dateline and mask_dateline together: {taken:.3f} ms a text")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
