"""Which column of a table holds the id, the date, the text and the file name."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

# Within each kind, an earlier name wins over a later one.
USUAL_NAMES = {
    "id": (
        "id identifier identificativo identificatore kennung docid documentid iddocumento"
        " dokumentid itemid recordid shelfmark callnumber referencecode reference ref segnatura"
        " signatur codice number numero nummer lfdnr nr no num n"
    ),
    "date": (
        "date data datum datazione datierung dating dates documentdate datadocumento"
        " datadeldocumento datecreated creationdate unitdate estremicronologici"
        " entstehungsdatum entstehungszeit laufzeit"
    ),
    "earliest": "earliest notbefore startdate datefrom datainizio datainiziale datumvon",
    "latest": "latest notafter enddate dateto datafine datafinale datumbis",
    "year": "year anno jahr years anni jahre entstehungsjahr",
    "text": "text testo fulltext volltext transcription transcript trascrizione transkription",
    "file": "file filename filepath path nomefile nomedelfile percorso datei dateiname pfad",
    # Beside a file column, these hold the cataloguer's summary.
    "content": "content contents body contenuto inhalt",
}
_NAMES = {kind: names.split() for kind, names in USUAL_NAMES.items()}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names}
_LONGEST_NAME = 200


def fold(name: str) -> str:
    """A name without its letter case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold()) or name.strip()


def _without_remark(name: str) -> str:
    return fold(re.sub(r"[(\[].*", "", name))


def known_names(cells: list[str], options: ReadOptions) -> int:
    """How much a row looks like the header: the kinds of column that it names."""
    names = [cell for cell in cells if 0 < len(cell) < _LONGEST_NAME]
    asked = (options.id_column, options.date_column, options.text_column, options.group_column)
    kinds = {_KINDS.get(_without_remark(name)) for name in names} - {None}
    return len(kinds) + len({fold(name) for name in asked if name} & set(map(fold, names)))


@dataclass(frozen=True)
class Columns:
    """Positions in the header; ``None`` where the table has no such column."""

    names: list[str]
    id: int | None
    dates: tuple[int, ...]
    """No column, one, the first and the last date, or such a pair of days and one of years."""
    text: int | None
    file: int | None
    group: int | None

    @cached_property
    def others(self) -> dict[str, int]:
        """Every column but the id and the text, under a name of its own."""
        others: dict[str, int] = {}
        for position, name in enumerate(self.names):
            if name and position not in (self.id, self.text):
                others[f"{name} ({position + 1})" if name in others else name] = position
        return others

    @property
    def dated_by_number(self) -> bool:
        """Whether the date is under a name, such as ``year``, that makes ``-44`` a plain year."""
        kinds = {_KINDS.get(_without_remark(self.names[position])) for position in self.dates}
        return bool(kinds & {"year", "earliest", "latest"})

    @cached_property
    def inferred(self) -> int | None:
        """The column in which ``inspect`` marks the years that editors supplied."""
        found = (p for p, name in enumerate(self.names) if fold(name) == "inferred")
        return next(found, None) if self.dates else None

    @cached_property
    def date_names(self) -> tuple[str, ...]:
        """Those of ``others`` from which a row's date is read."""
        positions = (*self.dates, self.inferred)
        return tuple(name for name, position in self.others.items() if position in positions)

    def describe(self) -> str:
        taken: dict[str, list[int | None]] = {
            "id": [self.id],
            "date": list(self.dates),
            "text": [self.text],
            "files": [self.file],
            "group": [self.group],
        }
        return ", ".join(
            f"{role} from {' and '.join(names)}"
            for role, positions in taken.items()
            if (names := [quoted(self.names[p]) for p in positions if p is not None])
        )


def find_columns(header: list[str], options: ReadOptions, optional: frozenset[str]) -> Columns:
    """``optional`` names the roles whose asked column may be in another table instead."""
    names = [name.strip() for name in header]

    def asked(role: str) -> int | None:
        return _asked(names, getattr(options, f"{role}_column"), role, role in optional)

    chosen = {role: asked(role) for role in ("id", "date", "text", "group")}
    taken = {chosen[role] for role in ("id", "date", "text")}

    def find(*kinds: str) -> int | None:
        found = chosen.get(kinds[0])
        return _usual(names, kinds, taken) if found is None else found

    file = _usual(names, ("file",), {chosen["date"], chosen["text"]})
    text = find("text", "content") if file is None else find("text")
    dates = [find("date")]
    if None in dates:
        dates = [find("earliest"), find("latest")]
        days = [_named(names, name, {*taken, *dates}) for name in ("notbefore", "notafter")]
        dates = dates if None in days else days + dates
    if None in dates:
        dates = [find("year")]
    key = find("id")
    return Columns(
        names,
        id=file if key is None else key,
        dates=tuple(position for position in dates if position is not None),
        text=text,
        file=file,
        group=chosen["group"],
    )


def _asked(names: list[str], wanted: str | None, role: str, optional: bool) -> int | None:
    if wanted is None:
        return None
    found = [p for p, name in enumerate(names) if name == wanted]
    found = found or [p for p, name in enumerate(names) if fold(name) == fold(wanted)]
    if not found and not optional:
        raise InputError(
            f"it has no column {quoted(wanted)}; give --{role}-column one of {some_of(names, 30)}"
        )
    return _single(names, found)


def _usual(names: list[str], kinds: tuple[str, ...], taken: set[int | None]) -> int | None:
    found = (_named(names, usual, taken) for kind in kinds for usual in _NAMES[kind])
    return next((position for position in found if position is not None), None)


def _named(names: list[str], usual: str, taken: set[int | None]) -> int | None:
    free = {p: name for p, name in enumerate(names) if p not in taken and len(name) < _LONGEST_NAME}
    for spell in (fold, _without_remark):
        if found := [p for p, name in free.items() if spell(name) == usual]:
            return _single(names, found)
    return None


def _single(names: list[str], found: list[int]) -> int | None:
    if len(found) > 1:
        raise InputError(
            f"the columns {some_of(names[p] for p in found)} have the same name; rename all but one"
        )
    return found[0] if found else None
