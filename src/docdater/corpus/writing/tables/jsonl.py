"""JSON Lines. A decided line gains keys, and the others stay as they are."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from docdater.corpus.writing.tables import Changes
from docdater.corpus.writing.tables.text import line_end, rewritten
from docdater.corpus.writing.xml_copy import legal

_SCALAR = r'(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)'


def write(changes: Changes, target: Path) -> None:
    with rewritten(changes.table, target) as (source, copy):
        is_unicode = copy.encoding.startswith("utf")

        def spelled(cells: Mapping[int, str]) -> dict[str, str]:
            return {
                json.dumps(changes.names[place]): json.dumps(
                    legal(cell), ensure_ascii=not is_unicode
                )
                for place, cell in cells.items()
            }

        line, end = "", "\n"
        for number, line in enumerate(source, 1):
            end = line_end(line) or end
            copy.write(_with(line, spelled(changes.cells.get(number, {}))))
        if changes.new_rows:
            copy.write("" if line_end(line) else end)
            copy.writelines(_with("{}", spelled(cells)) + end for cells in changes.new_rows)


def _with(line: str, values: Mapping[str, str]) -> str:
    """Keys and values are JSON already."""
    for key, value in values.items():
        if old := re.search(rf"(?<!\\){re.escape(key)}\s*:\s*({_SCALAR})", line):
            line = line[: old.start(1)] + value + line[old.end(1) :]
        else:
            inside, brace, rest = line.rpartition("}")
            comma = "" if inside.strip() == "{" else ", "
            line = f"{inside}{comma}{key}: {value}{brace}{rest}"
    return line
