"""How a decided date is told from the others in a file, for the writers and the readers alike."""

MODEL_RESP = "#docdater"
"""The ``resp`` of a date that is the model's answer, which no person has checked."""
DECIDED_COLUMNS = ("decided_date", "decided_cert", "decided_resp", "decided_note")
DECISION_NOTE = "dating-decision"
"""The type of the note that goes with a decided date in TEI."""
DECISION_LABEL = "Decided date"
"""The label of a decided date in EAD."""


def is_models(resp: str | None) -> bool:
    return MODEL_RESP in (resp or "").lower().split()
