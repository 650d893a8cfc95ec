"""JSON Lines: one object a line, whose keys are the columns."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docdater.corpus.reading.decoding import open_text
from docdater.corpus.reading.formats import Row, TableContext

_PROBLEM = 'it is not one whole JSON object; write each as {"id": ..., "text": ...} on one line'


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    # A key may first occur on the last line, as the date does when undated documents lead.
    names = list({name: None for _, record in _records(path) for name in record or ()})
    yield Row(0, [_text(name) for name in names])
    for number, record in _records(path):
        if record is None or not names:
            context.reject(number, _PROBLEM)
        else:
            yield Row(number, [_text(record.get(name)) for name in names])


def _records(path: Path) -> Iterator[tuple[int, dict[str, Any] | None]]:
    with open_text(path) as text:
        for number, line in enumerate(text, 1):
            if line.strip():
                yield number, _record(line)


def _record(line: str) -> dict[str, Any] | None:
    try:
        # Numbers stay as typed, so that the id 1.10 does not become 1.1.
        record = json.loads(line, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _text(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # JSON can hold half of a surrogate pair, which no output could encode.
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
