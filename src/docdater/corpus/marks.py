"""How a decided date is told from the others in a file, for the writers and the readers alike."""

import re
from collections.abc import Mapping

MODEL_RESP = "#docdater"
"""The ``resp`` of a date that is the model's answer, which no person has checked."""
MODEL_WORDING = "estimated by docdater"
"""The same within a date's wording, which is all that a catalogue system is sure to keep."""
DECIDED_COLUMNS = ("decided_date", "decided_cert", "decided_resp", "decided_note")
REPLACED_COLUMN = "replaced_date"
"""Keeps what a catalogue system's own columns held before a decision filled them."""
DECISION_NOTE = "dating-decision"
"""The type of the note that goes with a decided date in TEI."""
CHECK_NOTE = "dating-check"
"""That of the note which says who confirmed a date."""
DECISION_LABEL = "Decided date"
"""The label of a decided date in EAD."""
CHECK_LABEL = "Checked date"

_PAIR = r'([\w:-]+)="([^"]*)"'
_RECORD = re.compile(rf"\((?:{_PAIR} ?)+\)$")


def is_models(resp: str | None) -> bool:
    return MODEL_RESP in (resp or "").lower().split()


def is_worded_as_models(wording: str) -> bool:
    return MODEL_WORDING in wording.lower()


def as_pairs(values: Mapping[str, str]) -> str:
    """``when="1859" cert="high"``: attributes, as a note's text can hold them."""
    quoted = {name: value.replace('"', "'") for name, value in values.items() if value}
    return " ".join(f'{name}="{value}"' for name, value in quoted.items())


def with_record(note: str, values: Mapping[str, str]) -> str:
    """A note ends with what the markup around it cannot say."""
    return f"{note} ({pairs})" if (pairs := as_pairs(values)) else note


def record_in(note: str) -> dict[str, str]:
    record = _RECORD.search(" ".join(note.split())) if note.rstrip().endswith('")') else None
    return dict(re.findall(_PAIR, record[0])) if record else {}
