"""The dates that documents bear, as written and as read, for ``inspect --datelines``."""

from collections.abc import Sequence

from docdater.chronology.datelines import PartialDate, read_clue
from docdater.chronology.datelines.partial_date import with_unknown_digits
from docdater.chronology.days import Calendar
from docdater.corpus.document import Document
from docdater.corpus.problems import quoted, some_of
from docdater.corpus.reading.columns import fold
from docdater.corpus.reading.spool import Spool
from docdater.dating.admission import list_far_dates
from docdater.errors import SettingsError
from docdater.evidence.case import Case
from docdater.evidence.columns import USUAL_CLUES


class WrittenDates:
    """Two columns for the dateline, and two for each kind of clue that the collection has."""

    def __init__(self, documents: Spool, clues: Sequence[str], calendar: Calendar) -> None:
        spelt = {fold(name): name for name in documents.columns}
        for name in (one for one in clues if fold(one) not in (*spelt, "none")):
            known = some_of(documents.columns, 30) or "none"
            raise SettingsError(f"--clue {quoted(name)}: there is no such column, but {known}.")
        self._clues = [spelt[name] for name in map(fold, clues or USUAL_CLUES) if name in spelt]
        self._calendar = calendar
        names = ["dateline", *self._clues]
        names += ["receipt"] * any(Case(document).receipts for document in documents)
        self.columns = [column for name in names for column in (name, f"{name}_date")]
        list_far_dates(documents)

    def cells(self, document: Document) -> dict[str, object]:
        case = Case(document)
        cells: dict[str, object] = {}
        for name, dates in (("dateline", [case.dateline]), ("receipt", case.receipts)):
            cells[name] = "; ".join(date.written for date in dates if date)
            cells[f"{name}_date"] = self._read(dates)
        for name in self._clues:
            cells[name] = "; ".join(case.values(name))
            cells[f"{name}_date"] = self._read(list(map(read_clue, case.values(name))))
        return cells

    def _read(self, dates: Sequence[PartialDate | None]) -> str:
        return "; ".join(with_unknown_digits(date, self._calendar) for date in dates if date)
