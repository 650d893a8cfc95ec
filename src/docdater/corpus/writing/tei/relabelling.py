"""The wording of a header's date, which a decision may outdate, and the title that repeats it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lxml import etree

from docdater.chronology.days import Calendar
from docdater.chronology.naming import NEW_STYLE, OLD_STYLE
from docdater.chronology.written import Conventions, read_date
from docdater.corpus.reading.formats.tei.attributes import calendar_named, wording
from docdater.corpus.writing.decisions import Decided
from docdater.corpus.writing.labels import Manner, date_ending, is_current, is_outdated
from docdater.corpus.writing.spelling import converted, ends
from docdater.corpus.writing.xml_copy import New, XmlCopy

_TITLES = etree.XPath("ancestor::teiHeader/fileDesc/titleStmt/title")
_IS_ONE_DOCUMENT = etree.XPath("count(ancestor::teiHeader//correspDesc) < 2")


@dataclass
class Labels:
    """With a ``manner`` they are rewritten, and without one the outdated ones are listed."""

    manner: Manner | None = None
    outdated: dict[str, str] = field(default_factory=dict)
    """Each label that stays, with the decided date."""

    def keep_up(
        self,
        copy: XmlCopy,
        date: etree._Element,
        decided: Decided,
        others: Sequence[etree._Element] = (),
    ) -> bool:
        """Whether the label was rewritten. ``others`` are the dates that gave its alternatives."""
        old = wording(date) if date.tag != "origin" else ""
        worded = _in_calendar(decided, calendar_named(date.get("calendar", "")))
        if self.manner is None or not old:
            labels = filter(None, [old, *map(wording, others)])
            self._list((one for one in labels if is_outdated(one, worded)), decided)
            return False
        if is_current(old, worded, decided.doubts) and not others:
            return False
        new = _iso(decided) if date.get("type") == "iso-date" else self.manner.label(worded, old)
        copy.set_wording(
            date, _with_supplied(new) if date.find(".//supplied") is not None else [new]
        )
        if date.tag == "title":
            _set_times(copy, date, decided)
        for title in _TITLES(date) if _IS_ONE_DOCUMENT(date) else ():
            # A series spans many years, of which the label may be one.
            if title is not date and title.get("level") != "s":
                self._in_title(copy, title, old, decided)
        return True

    def _in_title(self, copy: XmlCopy, title: etree._Element, old: str, decided: Decided) -> None:
        """It may word the date otherwise than the label does."""
        assert self.manner is not None
        text = wording(title)
        shown = max(old * (old in text), date_ending(text, old), key=len)
        if title.get("type") == "iso-date":
            copy.set_wording(title, [_iso(decided)])
            _set_times(copy, title, decided)
        elif shown and copy.replace_words(title, shown, self.manner.label(decided, shown)):
            for date in (one for one in title.iter("date") if wording(one) == shown):
                _set_times(copy, date, decided)
        elif shown and is_outdated(shown, decided):
            self._list([text], decided)

    def _list(self, labels: Iterable[str], decided: Decided) -> None:
        self.outdated |= dict.fromkeys(labels, decided.cell)


def _in_calendar(decided: Decided, calendar: Calendar | None) -> Decided:
    """An element's ``calendar`` is that of its wording."""
    if calendar in (None, decided.calendar) or decided.outer.in_whole_years:
        return decided
    cell = decided.cell + (OLD_STYLE if decided.calendar == "julian" else NEW_STYLE)
    reading = read_date(cell, Conventions(calendar=calendar or decided.calendar))
    return decided._replace(
        date=reading.interval,
        calendar=calendar or decided.calendar,
        stated=reading.stated,
        outer=reading.as_stated,
    )


def _iso(decided: Decided) -> str:
    """Such a value serves for sorting, so it is the first day."""
    first, last = ends(converted(decided.outer, decided.calendar, "gregorian"), "gregorian")
    return first or last


def _set_times(copy: XmlCopy, element: etree._Element, decided: Decided) -> None:
    copy.set(element, {name: _iso(decided) for name in ("when", "when-iso") if element.get(name)})


def _with_supplied(label: str) -> list[str | New]:
    pieces = re.split(r"\[(.*?)\]", label)
    return [New("supplied", content=[one]) if n % 2 else one for n, one in enumerate(pieces)]
