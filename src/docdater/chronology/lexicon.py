"""The words of dates, from a file for each language. ``languages/english.toml`` has the keys.

An entry is in lower case, and spaces part its words. It keeps its accents.
"""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

Language: TypeAlias = dict[str, Any]


@cache
def languages() -> dict[str, Language]:
    """By their codes."""
    paths = sorted(Path(__file__).with_name("languages").glob("*.toml"))
    read = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    return {language["code"]: language for language in read}


def values(key: str) -> Iterator[Any]:
    """What each language has under a key such as ``months`` or ``cells.about``."""
    table, _, name = key.rpartition(".")
    for language in languages().values():
        if value := (language.get(table, {}) if table else language).get(name):
            yield value


def entries_in(listed: str) -> list[str]:
    return [entry.replace("-", " ") for entry in listed.split()]


def entries(key: str) -> list[str]:
    return [entry for listed in values(key) for entry in entries_in(listed)]


def numbered(key: str, first: int = 1) -> dict[str, int]:
    return {entry: n for groups in values(key) for entry, n in numbered_in(groups, first).items()}


def numbered_in(groups: Sequence[str], first: int = 1) -> dict[str, int]:
    return {entry: n for n, group in enumerate(groups, first) for entry in entries_in(group)}


def feast_names() -> dict[str, str]:
    """For each name, the feast's key in ``reckonings.FEASTS``."""
    feasts = (pair for table in values("feasts") for pair in table.items())
    return {name: feast for feast, names in feasts for name in entries_in(names)}
