"""How a collection is to be read."""

from dataclasses import dataclass

from docdater.chronology.days import Calendar
from docdater.chronology.interval import Interval
from docdater.chronology.written import Conventions, Order, Tail, read_date
from docdater.errors import SettingsError


@dataclass(frozen=True)
class ReadOptions:
    """How a collection is to be read. Each option is also a flag, such as ``--id-column``.

    Args:
        id_column: The column of ids. ``None`` finds it by its usual names.
        date_column: The column of dates, likewise.
        text_column: The column of texts or of file names, likewise.
        group_column: The column whose equal values keep documents together in a split.
        tei_exclude: XPath expressions for further TEI elements to drop.
        skip_invalid: List bad rows and go on without them.
        date_margin: Years by which "circa" or a question mark widens a year on each side.
        calendar: That of the collection's dates. ``None`` is read as ``"gregorian"``.
        date_order: Whether 04/03/1923 is ``"dmy"`` or ``"mdy"``. ``None`` leaves it to the other
            rows.
        date_tail: Whether 1901-12 ends with a ``"month"`` or a ``"year"``. ``None`` leaves it to
            the other rows.
        short_years: Read 79 as the year 79 even where the other rows do not show that it is.
        fields: ``"NAME=XPATH"`` for each further field of TEI to put into ``Document.extra``.
        ignore_inferred: Make a document undated if an editor inferred its year.
        start_column: With ``end_column``, the columns of a first and a last date.
        end_column: The column of last dates. An empty cell means a single date, except under
            ``latest`` or ``not_after``.
        encoding: That of text files that are not Unicode. ``None`` is Windows-1252.
        tei_keep: XPath expressions for TEI elements to read although they seem an editor's.
        tei_split: An XPath expression for the elements of a TEI file that are each a document.
            ``None`` finds letters and entries by their type or their datelines.
        tei_date: An XPath expression for the element or attribute that dates a TEI document.
            ``None`` looks in the usual places.

    >>> ReadOptions(fields=("paper=//support",)).field_paths
    {'paper': '//support'}
    """

    id_column: str | None = None
    date_column: str | None = None
    text_column: str | None = None
    group_column: str | None = None
    tei_exclude: tuple[str, ...] = ()
    skip_invalid: bool = False
    date_margin: int = 2
    calendar: Calendar | None = None
    date_order: Order | None = None
    date_tail: Tail | None = None
    short_years: bool = False
    fields: tuple[str, ...] = ()
    ignore_inferred: bool = False
    start_column: str | None = None
    end_column: str | None = None
    encoding: str | None = None
    tei_keep: tuple[str, ...] = ()
    tei_split: str | None = None
    tei_date: str | None = None

    def parse_date(self, written: str) -> Interval:
        """A date from elsewhere, such as a fact's, by the conventions of the collection."""
        return read_date(written, self.conventions).interval

    @property
    def conventions(self) -> Conventions:
        calendar, tail = self.calendar or "gregorian", self.date_tail
        return Conventions(
            self.date_margin, calendar, self.date_order, tail, tail, self.short_years
        )

    @property
    def field_paths(self) -> dict[str, str]:
        """The XPath of each of ``fields`` by its name. Of two with one name, the later wins."""
        paths = {}
        for field in self.fields:
            name, _, xpath = (part.strip() for part in field.partition("="))
            if not (name and xpath) or any(mark in name for mark in "/[@"):
                raise SettingsError(
                    f"--field {field!r} is not NAME=XPATH; write it like paper=//support."
                )
            paths[name] = xpath
        return paths
