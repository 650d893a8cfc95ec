"""Settings as a run used them, in the place of ``None`` and ``auto``."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from docdater.chronology.timeline import Timeline


def flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """By dotted name. A setting that is off, or still to be chosen, is left out."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        elif value is not None and value != "auto":
            yield f"{prefix}{name}", value


def timeline_settings(timeline: Timeline) -> dict[str, Any]:
    return asdict(timeline) | {"spans_from": timeline.spans_from or timeline.first}
