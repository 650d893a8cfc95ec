"""The names that columns go by, and finding a column by its name."""

import re
import unicodedata
from collections.abc import Container

from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading.events import is_later
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

# Within each kind, an earlier name wins over a later one.
USUAL_NAMES = {
    "id": (
        "id objectid identifier identificativo identificatore identifiant kennung docid documentid"
        " iddocumento dokumentid componentuniqueidentifier componentunitidentifier componentid"
        " unitid itemid recordid shelfmark callnumber referencecode reference ref segnatura"
        " signatur signatura cote inventarisnummer codice legacyid refid number numero nummer lfdnr"
        " nr no num n"
    ),
    "date": (
        "date data datum fecha datazione datierung datering datation dating dates documentdate"
        " datadocumento datadeldocumento datecreated creationdate unitdate estremicronologici"
        " entstehungsdatum entstehungszeit laufzeit senderdate"
    ),
    "decided": "decideddate",
    "earliest": (
        "earliest notbefore startdate datefrom datainizio datainiziale datumvon earliestdate"
        " fromdate startyear yearfrom jahrvon datededebut datedebut fechainicial begindatum"
        " terminuspostquem datemin mindate yearstart annoinizio annoiniziale"
    ),
    "latest": (
        "latest notafter enddate dateto datafine datafinale datumbis latestdate todate endyear"
        " yearto jahrbis datedefin datefin fechafinal einddatum"
        " terminusantequem datemax maxdate yearend annofine annofinale"
    ),
    # In AtoM and ArchivesSpace, a beginning without an end is a single date.
    "begin": "eventstartdates creationdatesstart datebegin date1begin begindate datestart",
    "end": "eventenddates creationdatesend dateend date1end",
    "expression": (
        "eventdates creationdates dateexpression date1expression expression senderdatetext"
    ),
    "events": "eventtypes dateslabel datelabel date1label",
    "year": "year anno jahr annee ano jaar years anni jahre entstehungsjahr",
    "month": "month mese monat mois mes maand",
    "day": "day giorno tag jour dia dag",
    "text": (
        "text testo texte texto tekst fulltext volltext transcription transcript trascrizione"
        " transkription transcripcion transcriptie tropynote"
    ),
    "file": (
        "file filename filepath path nomefile nomedelfile percorso datei dateiname pfad fichier"
        " bestandsnaam digitalobjectpath"
    ),
    # Beside a file column, these hold the cataloguer's summary.
    "content": "content contents body contenuto inhalt",
}
_NAMES = {kind: names.split() for kind, names in USUAL_NAMES.items()}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names}
_LONGEST_NAME = 200
_VOCABULARY = re.compile(
    r"(?i)^(?:dublin core|dc|dcterms|item type metadata) ?[:.]|^https?://\S*[/#](?=\w+$)"
)
_OWN_NAMES = {
    r"(?i)^(?:dcterms:|https?://purl.org/dc/terms/)(?=created)": "date",
    r"(?i)^https?://tropy.org/\S*#(?=note)": "tropy",
}
TROPY_NOTE = "tropynote"


def fold(name: str) -> str:
    """A ``name`` without its letter case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold()) or name.strip()


def bare(name: str) -> str:
    """Folded, and without a remark in brackets or a prefix such as Omeka's ``Dublin Core:``."""
    if fold(name) in _KINDS:
        return fold(name)
    for prefix, own in _OWN_NAMES.items():
        name = re.sub(prefix, own, name)
    name = _VOCABULARY.sub("", name)
    stem = re.sub(r"[(\[](?!\d[)\]] ?\w).*", "", name)
    # "Date (digitized)" is not the document's date.
    is_another = _KINDS.get(fold(stem)) in ("date", "year") and is_later(name[len(stem) :])
    return fold(name if is_another else stem)


def kind_of(name: str) -> str | None:
    return _KINDS.get(bare(name)) if len(name) < _LONGEST_NAME else None


def known_names(cells: list[str], options: ReadOptions) -> int:
    """How many kinds of column a row's ``cells`` name, counting those that ``options`` ask for."""
    names = [cell for cell in cells if 0 < len(cell) < _LONGEST_NAME]
    asked = (
        *(options.id_column, options.date_column, options.text_column, options.group_column),
        *(options.start_column, options.end_column),
    )
    kinds = set(map(kind_of, names)) - {None, "month", "day", "expression", "events"}
    return len(kinds) + len({fold(name) for name in asked if name} & set(map(fold, names)))


class Header:
    """A table's column names. Each method gives a position, or ``None``."""

    def __init__(self, cells: list[str]) -> None:
        self.names = [name.strip() for name in cells]
        short = {p: name for p, name in enumerate(self.names) if len(name) < _LONGEST_NAME}
        self._spellings = [{p: spell(name) for p, name in short.items()} for spell in (fold, bare)]

    def asked(self, wanted: str | None, role: str, optional: bool) -> int | None:
        if wanted is None:
            return None
        found = [p for p, name in enumerate(self.names) if name == wanted]
        found = found or [p for p, name in enumerate(self.names) if fold(name) == fold(wanted)]
        if not found and not optional:
            raise InputError(
                f"it has no column {quoted(wanted)}; give --{role}-column one of "
                f"{some_of(self.names, 30)}"
            )
        return self._single(found)

    def usual(self, kind: str, taken: Container[int | None]) -> int | None:
        found = (self.named(usual, taken) for usual in _NAMES[kind])
        return next((position for position in found if position is not None), None)

    def named(self, usual: str, taken: Container[int | None] = ()) -> int | None:
        for spelled in self._spellings:
            if found := [p for p, name in spelled.items() if name == usual and p not in taken]:
                return self._single(found)
        return None

    def _single(self, found: list[int]) -> int | None:
        # Tropy repeats its columns for each photograph of an item.
        if len(found) > 1 and "//tropy.org/" not in self.names[found[0]]:
            raise InputError(
                f"the columns {some_of(self.names[p] for p in found)} have the same name; "
                "rename all but one"
            )
        return found[0] if found else None
