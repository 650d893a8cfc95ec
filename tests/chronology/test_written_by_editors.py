"""Dates as editions print them: doubt, alternatives, both styles, and what a letter says."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology import lexicon
from docdater.chronology.datelines import find_dateline
from docdater.chronology.datelines.partial_date import days_of
from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.naming import date_name
from docdater.chronology.reckonings import FEASTS
from docdater.chronology.written import Conventions, parse_date, read_date

SEEDED = settings(derandomize=True, database=None, deadline=None)


def spans(written, **options):
    parts = parse_date(written, **options).spans
    return " ".join("/".join(dict.fromkeys(str(day or "") for day in part)) for part in parts)


def each_year(day, first, last):
    return " ".join(f"{year}-{day}" for year in range(first, last + 1))


READINGS = {
    "1866-06-05/1866-06-19": [
        *("about 12 June 1866", "on or about Tuesday, 12 June 1866", "um den 12. Juni 1866"),
        *("vers le 12 juin 1866", "1866-06-12~", "1866 Juni ca. 12", "12 June 1866 or so"),
    ],
    "1865-12-01/1866-02-28": ["c. January 1866", "etwa Januar 1866", "1866-01~"],
    "1864-01-01/1868-12-31": ["c. 1866", "1866?", "?12 June 1866"],
    "1866-05-27/1866-06-20": ["between about Sunday, 3 June and Wednesday, 20 June 1866"],
    "1866-06-03/1866-06-27": ["between 3 and about 20 June 1866"],
    "1866-06-03/1866-06-04": ["Sunday, 3 or Monday, 4 June 1866", "[1866-06-03,1866-06-04]"],
    "1866-06-03 1866-06-10": ["3 or 10 June 1866", "June 3 or 10, 1866", "3. oder 10.6.1866"],
    "1866-06-03 1866-08-05": ["3 June or 5 Aug 1866", "3.6. oder 5.8.1866"],
    "1866-06-03 1867-06-03": [
        *("3 June 1866 or 3 June 1867", "3 June [1866 or 1867]", "3 June 1866 or 7"),
        *("3 June [1866-7]", "[1866-06-03,1867-06-03]", "3. 6. [1866 oder 1867]"),
    ],
    "1866-06-03/1867-06-03": ["3 June 1866, 3 June 1867", "between 3 June 1866 and 3 June 1867"],
    each_year("06-03", 1864, 1868): [
        *("3 June [1866?]", "3 June 1866?", "1866-06-03?", "1866?-06-03", "3 June [c. 1866]"),
    ],
    "1864-02-29": ["29 Feb 1864?"],
    "1866-06-03/": ["on or after 3 June 1866", "1866 Juni nach 3", "1866-06-03/?"],
    "/1866-06-03": ["shortly before 3 June 1866", "[1866 vor Juni 3]", "vor oder am 3. Juni 1866"],
    "1866-06-21/1866-06-30": ["1866 Juni Ende"],
    "1866-06-03/1866-08-05": ["1866 zwischen Juni 3 und August 5"],
    "1761-07-06": [
        *("25 June/6 July 1761", "6 Juillet/25 Juin 1761", "June 25/July 6, 1761"),
        *("25.6./6.7.1761", "25 June 1761/6 July 1761"),
    ],
    "1762-01-05": ["25 Dec/5 Jan 1762", "25 Dec/5 Jan 1761 O.S.", "25 Dec/5 Jan 1761/2"],
    "1761-06-25/1761-07-06": ["1761-06-25/1761-07-06", "25 June-6 July 1761"],
    "1716-01-25": ["14 Jan 1715-16", "14 Jan 1715/6", "14/25 Jan 1715/16"],
    "1650-03-11/1650-04-10": ["March 1650 O.S."],
    "1651-01-03/1651-01-05": ["Christmas 1650 O.S."],
    "1520-04-18": ["Easter 1520"],
    "1841-05-09": ["9da 5mo 1841", "9th of 5th month 1841", "5th mo. 9th 1841"],
    "1742-01-09": ["9th of 11th month 1741"],
    "1838-04-09": ["Second day, 9 April 1838", "2nd day 9th 4th mo. 1838"],
    "1880-03-24": ["12 (24) March 1880", "12(24).03.1880", "March 12 [24], 1880"],
    "1881-01-06": ["25. Dezember 1880 (6. Januar 1881)"],
    "1890-04-05": ["Eve of Easter 1890", "Samstag vor Ostern 1890"],
    "1890-04-13": ["Sunday after Easter 1890", "Quasimodogeniti 1890"],
    "1601-02-12": ["Candlemas 1600/1"],
    "1890-01-12 1891-01-12": ["12 Jan 1890/91"],
    "1890-05-01/1890-05-31 1891-05-01/1891-05-31": ["May 1890 or 1891"],
    "1890-12-01/1891-12-31": ["Dec 1890 or 1891"],
    "1741-07-09": ["9th of 5th month 1741"],
}


@pytest.mark.parametrize(("expected", "spellings"), READINGS.items())
def test_a_date_has_the_days_that_its_editor_meant(expected, spellings):
    assert {one: spans(one) for one in spellings} == dict.fromkeys(spellings, expected)


def test_the_margin_is_that_of_a_year_alone():
    assert spans("about 12 June 1866", margin=0) == "1866-06-05/1866-06-19"
    assert spans("3 June [1866?]", margin=1) == each_year("06-03", 1865, 1867)
    assert spans("3 June [1866?]", margin=0) == "1866-06-03"


def test_alternatives_are_named_stored_and_dropped_with_their_years():
    either = parse_date("3 June 1866 or 3 June 1869")
    assert date_name(either) == "3 June 1866 or 1869"
    assert date_name(parse_date("June 1866 or 1 July 1869")) == "June 1866 or 1 July 1869"
    assert (either.earliest, either.latest, len(either.parts)) == (1866, 1869, 2)
    assert Interval.unpacked(either.packed).same_days(either)
    assert not Interval(1866, 1870, *either.days, parts=either.parts).parts


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ("Monday, 12 June 1866", "names a Monday, but 12 June 1866 was a Tuesday"),
        ("Sonntag, 3. oder Freitag, 4. Juni 1866", "names a Friday, but 4 June 1866 was a Monday"),
        ("Tuesday, 12 June 1866", ""),
        ("Thursday, 12 June 1866 O.S.", "names a Thursday, but 24 June 1866 was a Sunday"),
        ("Easter Monday 1866", ""),
    ],
)
def test_a_weekday_that_does_not_fit_is_warned_of(written, warning):
    assert read_date(written, Conventions()).warning == warning


@pytest.mark.parametrize(
    "written",
    [
        *("Martinmas 1801", "Lady Day 1801", "Fronleichnam 1801"),
        *("Decr 9 1801", "9^th Feb^y 1801", "9 Hornung 1801", "the ninth of May 1801"),
        *("last of February 1804", "this 9th day of May 1801", "3I de Mars 1801", "Fr. 8.5.1801"),
        *("May 9 1801, 11 am", "quarto Nonas Iunii 1601", "9 8bre 1801", "2/14 May 1867"),
    ],
)
def test_what_a_letter_says_can_be_typed_into_a_cell(written):
    dateline = find_dateline(f"{written}\nDear Sir,")
    assert parse_date(written).days == days_of(dateline, dateline.year, "gregorian").days


def test_every_feast_has_one_day_for_cells_and_datelines():
    names = lexicon.feast_names()
    assert set(names.values()) == set(FEASTS)
    for name in names:
        day = days_of(find_dateline(f"{name} 1801\nDear Sir,"), 1801, "gregorian").not_before
        first, last = parse_date(f"{name} 1801").days
        assert first <= day <= last, name


@SEEDED
@given(st.dates(date(1583, 1, 1), date(1920, 12, 31)))
def test_a_day_in_both_styles_is_that_day(new):
    day = Day(new.year, new.month, new.day)
    old = day.converted("gregorian", "julian")
    written = f"{old.day} {date(2000, old.month, 1):%B}/{new.day} {new:%B} {new.year}"
    assert parse_date(written).days == (day, day)
    dateline = find_dateline(f"Riga, {written}\nDear Sir,")
    assert days_of(dateline, dateline.year, "gregorian").days == (day, day)


@SEEDED
@given(st.dates(date(1583, 1, 1), date(2000, 12, 31)))
def test_about_a_day_is_a_week_either_side(day):
    week = timedelta(7)
    assert spans(f"on or about {day:%A}, {day.day} {day:%B %Y}") == f"{day - week}/{day + week}"
