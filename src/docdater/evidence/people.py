"""Finding a register's people among the correspondents of a document."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from docdater.corpus.reading.columns import fold
from docdater.evidence.case import WORD, Case

_KEY_COLUMNS = ("id", "key", "ref")
# These stand before or after the forenames as the writer likes.
_PARTICLES = re.compile("v[oa]n|de[rnl]?|della|d[aiu]|l[ae]|zu|te[nr]|sir|lady|dr|mrs?")


@dataclass(frozen=True)
class Person:
    """As a register has them."""

    names: tuple[str, ...]
    keys: frozenset[str] = frozenset()
    """Each is from ``bare_key``."""


class Name(NamedTuple):
    surname: str
    forenames: tuple[str, ...]

    @classmethod
    def of(cls, written: str) -> "Name":
        """From ``Lyell, Charles`` or ``Charles Lyell``, whatever its accents."""
        bare = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)", "", written).casefold())
        parts = "".join(one for one in bare if not unicodedata.combining(one)).split(",")
        words = [word for part in (*parts[1:], parts[0]) for word in WORD.findall(part)]
        words = [word for word in words if not _PARTICLES.fullmatch(word)] or words or [""]
        return cls(words[-1], tuple(words[:-1]))

    def fits(self, other: "Name") -> bool:
        """An initial stands for a forename. Later ones may be lacking after one that is in full."""
        pairs = [
            sorted(pair, key=len) for pair in zip(self.forenames, other.forenames, strict=False)
        ]
        agree = all(short == (long if len(short) > 1 else long[0]) for short, long in pairs)
        is_enough = len(self.forenames) == len(other.forenames) or bool(
            pairs and len(pairs[0][0]) > 1
        )
        return self.surname == other.surname and agree and is_enough


def bare_key(pointer: str) -> str:
    """What is left of ``people.xml#p7``, ``psn:p7`` and ``../people/p7.xml`` is ``p7``."""
    pointer = pointer.strip().rstrip("/#")
    if "://" in pointer and "#" not in pointer:
        return pointer.partition("://")[2].removeprefix("www.")
    return re.split(r"[#:/\\]", pointer)[-1].removesuffix(".xml")


class People:
    def __init__(self, people: Iterable[Person]) -> None:
        self._by_key: dict[str, list[Person]] = {}
        self._by_surname: dict[str, list[tuple[Name, Person]]] = {}
        for person in dict.fromkeys(people):
            for key in sorted(person.keys):
                self._by_key.setdefault(key, []).append(person)
            for name in map(Name.of, person.names):
                self._by_surname.setdefault(name.surname, []).append((name, person))
        self._find = cache(self._found)

    def in_column(self, case: Case, column: str) -> Iterator[Person]:
        """Keys come from TEI, or from a column such as ``sender_id``."""
        names, named = case.values(column), (fold(f"{column} {kind}") for kind in _KEY_COLUMNS)
        keys = next((found for name in named if (found := case.values(name))), [])
        beside = dict(zip(names, keys, strict=True)) if len(keys) == len(names) else {}
        for name in names:
            yield from self._find(name, beside.get(name) or case.document.keys.get(name, ""))

    def _found(self, written: str, pointers: str) -> list[Person]:
        """By key, or else by a name that fits one person alone.

        Somebody whose key is of the same kind, but another, is only a namesake.
        """
        keys, name = list(map(bare_key, pointers.split())), Name.of(written)
        found = [person for key in keys for person in self._by_key.get(key, ())]
        kinds = set(map(_kind, keys))
        fitting = [
            (other, person)
            for other, person in self._by_surname.get(name.surname, ())
            if name.fits(other) and (person in found or kinds.isdisjoint(map(_kind, person.keys)))
        ]
        # One person may stand in several registers, or rows, of which only some have the key.
        same = {other for other, person in fitting if person in found} or {name}
        alike = [pair for pair in fitting if pair[0] in same] or ([] if found else fitting)
        unkeyed = [person for _, person in alike if not person.keys]
        keyed = found or list(dict.fromkeys(person for _, person in alike if person.keys))
        are_one = found or (
            len(keyed) < 2 and all(one.fits(other) for one, _ in alike for other, _ in alike)
        )
        return list(dict.fromkeys(keyed + unkeyed)) if are_one else []


def _kind(key: str) -> str:
    return re.sub(r"\d[\dXx-]*", "0", key)
