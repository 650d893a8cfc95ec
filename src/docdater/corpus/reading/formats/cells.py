"""Typed cells as the text that a person would type for them."""

from datetime import datetime, time
from typing import TypeAlias

from docdater.corpus.reading.decoding import decode

Merged: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of a merged range's first and last cell, counted from 0."""


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case float() if value != value:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case bytes():
            return decode(value).text
        case _:
            return str(value)
