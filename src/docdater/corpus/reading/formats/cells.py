"""Typed cells as the text that a person would type for them."""

from datetime import datetime, time

from docdater.corpus.reading.decoding import decode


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
            return decode(value)
        case _:
            return str(value)
