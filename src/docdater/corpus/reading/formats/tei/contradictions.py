"""Attributes that contradict the wording which they stand for."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from lxml import etree

from docdater.chronology.interval import Interval
from docdater.chronology.reckonings import LAST_DUAL_YEAR
from docdater.chronology.written import parse_date
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.spelling import fold
from docdater.corpus.marks import as_pairs
from docdater.corpus.reading.formats.tei.attributes import other_calendar, parsed, wording, written
from docdater.corpus.reading.formats.tei.decided import is_decided
from docdater.errors import DateError

_TIMES = ("when", "notBefore", "notAfter", "from", "to", "when-iso", "value")
_BETWEEN_STYLES = 13
"""In days. The wording may be Julian without saying so."""


def contradictions(
    dates: Iterable[etree._Element], in_header: Iterable[etree._Element]
) -> Iterator[str]:
    """``in_header`` are other dates of the document, which may side with the wording."""
    for date in dates:
        values = {name: date.get(name) for name in _TIMES if name in date.attrib}
        text = wording(date) if values else ""
        if not re.search(r"\d\d", text) or any(_shows(text, value) for value in values.values()):
            continue
        with suppress(DateError):
            given = parsed(written(date))
            if not (is_decided(date) or other_calendar(date)) and _is_far(text, given):
                sides = any(_agrees(other, text) for other in in_header if other is not date)
                witnesses = f"its wording {text[:80]!r}" + " and the header" * sides
                yield (
                    f"its date was read from {as_pairs(values)}, against {witnesses}; "
                    "correct the one that is wrong"
                )


def _shows(text: str, value: str) -> bool:
    """Whether the year, month and day are all there, which spares reading the wording."""
    numbers = set(map(int, re.findall(r"\d{1,4}", text)))
    numbers.update(filter(None, map(words.MONTHS.get, re.findall("[a-z]+", fold(text)))))
    return numbers.issuperset(map(int, re.findall(r"\d{1,4}", value[:10])))


def _is_far(text: str, given: Interval) -> bool:
    if not re.search(r"\d{4}", text):
        # Few wordings get this far, and need the import.
        from docdater.chronology.datelines import read_clue
        from docdater.chronology.datelines.partial_date import is_full, years_off

        date = read_clue(text) if (given.earliest or 0) > 1000 else None
        return bool(date and is_full(date) and years_off(date, given) > 1)
    worded = parse_date(text, calendar="julian")
    if _days_apart(worded, given) <= _BETWEEN_STYLES:
        return False
    day = worded.not_before
    # The writer's year may have begun on 25 March.
    if day and day.year < LAST_DUAL_YEAR and day.month <= 3:
        later = day._replace(year=day.year + 1, day=min(day.day, 28))
        return _days_apart(Interval.of_days(later, later), given) > _BETWEEN_STYLES + 3
    return True


def _days_apart(one: Interval, other: Interval) -> int:
    ends = (one.not_before, other.not_after), (other.not_before, one.not_after)
    return max((a.number("julian") - b.number("julian") for a, b in ends if a and b), default=0)


def _agrees(other: etree._Element, text: str) -> bool:
    with suppress(DateError):
        date = parsed(written(other))
        return not date.undated and not _is_far(text, date)
    return False
