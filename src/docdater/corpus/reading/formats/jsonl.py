"""JSON Lines: one object a line, whose keys are the columns."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from docdater.corpus.reading import limits
from docdater.corpus.reading.decoding import open_text
from docdater.corpus.reading.formats import Row, TableContext
from docdater.errors import InputError

_PROBLEM = 'it is not one whole JSON object; write each as {"id": ..., "text": ...} on one line'


def rows(path: Path, context: TableContext) -> Iterator[Row]:
    with open_text(path, context.encoding, context.notify) as text:
        # A key may first occur on the last line, as the date does when undated documents lead.
        names = list({name: None for _, record, _ in _records(text) for name in record})
        yield Row(0, [_text(name) for name in names])
        for number, record, problem in _records(text):
            if not names:
                raise InputError(f"row {number}: {problem or _PROBLEM}")
            if problem:
                context.reject(number, problem)
            else:
                yield Row(number, [_text(record.get(name)) for name in names])


def _records(text: TextIO) -> Iterator[tuple[int, dict[str, Any], str]]:
    """Each line's number, its object, and what is wrong with it."""
    text.seek(0)
    for number, line in enumerate(text, 1):
        if line.strip():
            yield number, *_record(line)


def _record(line: str) -> tuple[dict[str, Any], str]:
    try:
        # Numbers stay as typed, so that the id 1.10 does not become 1.1.
        record = json.loads(line, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except ValueError:
        return {}, _PROBLEM
    except RecursionError:
        return {}, limits.too_deep(limits.NESTING)
    if _is_too_deep(record):
        return {}, limits.too_deep(limits.NESTING)
    return (record, "") if isinstance(record, dict) else ({}, _PROBLEM)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.NESTING + 1):
        holders = [one for one in level if isinstance(one, dict | list)]
        if not holders:
            return False
        level = [v for one in holders for v in (one.values() if isinstance(one, dict) else one)]
    return True


def _text(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # JSON can hold half of a surrogate pair, which no output could encode.
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
