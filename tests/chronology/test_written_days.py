from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology.days import Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.written import parse_date
from docdater.chronology.years import read_span, read_year, shift_year
from docdater.errors import DateError, SettingsError

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)

DAYS = {
    "1887-11-04": [
        *("1887-11-04", "1887/11/4", "18871104", "4.11.1887", "4. XI. 1887", "XI/4/1887"),
        *("Nov. 4th, 1887", "1887 nov. 4", "04-Nov-1887", "4 9bre 1887", "1887-11-04 23:30:00"),
        *("Freitag, den 4. November 1887", "4 [Nov] 1887", "4.11.1887 N.S.", "23 Oct 1887 O.S."),
    ],
    "1887-11-01/1887-11-30": [
        *("1887-11", "11/1887", "1887.11", "1887 XI", "Nov 1887", "1887-11-00", "00/11/1887"),
        *("1887-11-XX", "1887-11-?", "4.? 11. 1887", "4? Nov 1887", "4.? Nov 1887"),
    ],
    "1887-01-01/1887-12-31": [
        *("1887", "1887.0", "1887.1", "14/00/1887", "4. 11.? 1887", "4 Nov? 1887", "Winter 1887"),
        *("1887-11-04/1887-01-06", "30-2 June 1887"),
    ],
    "1887-11-04/1887-11-06": [
        *("4-6 Nov 1887", "Nov 4-6, 1887", "6 or 4 Nov 1887", "4./6.11.1887"),
        *("dal 4 al 6 novembre 1887", "6.11.1887; 4.11.1887", "1887-11-04/1887-11-06"),
    ],
    "1887-03-28/1887-04-03": [
        *("28 March - 3 April 1887", "March 28 - April 3, 1887", "28.3.-3.4.1887"),
        *("28 March - 2-3 April 1887", "28/03/1887-03/04/1887", "03/28/1887-04/03/1887"),
    ],
    "1887-03-21/1887-04-10": ["Ende März - Anfang April 1887"],
    "1887-03-01/1887-06-21": ["spring 1887", "Frühjahr 1887", "1887-21"],
    "1887-12-24/1887-12-26": ["Natale 1887"],
    "1887-01-01/1887-04-30": ["early 1887"],
    "1887-07-01/1887-12-31": ["seconda metà 1887"],
    "1904-12-01/1905-03-21": ["Winter 1904/05", "inverno 1904-1905"],
    "1887-10-28/1887-11-11": ["ca. 4 Nov 1887"],
    "1885-11-04/1889-11-04": ["1887-11-04?"],
    "1887-11-13/1887-12-12": ["Nov 1887 O.S."],
    "1887-11-04/": ["after 4 Nov 1887", "1887-11-04/.."],
    "/1888-02-29": ["vor Februar 1888"],
    "1887-04-11/1887-11-04": ["04/11/1887", "11-04-1887"],
    "1721-02-14": [
        *("3 Feb 1720/21", "3.2.1720/1", "3 Feb 1720/1721 O.S.", "3. Februar a. St. 1721"),
        *("3.2.1721 st. v.", "3 Feb 1721 (old style)", "3/14 Feb 1720/21"),
        "3 Feb 1721 O.S./14 Feb 1721 N.S.",
    ],
    "1721-02-12/1721-03-11": ["Feb 1720/21"],
    "1721-12-31/1722-01-05": ["20 Dec 1721 - 25 Dec 1721 O.S."],
    "1900-03-13": ["29 Feb 1900 O.S."],
    "-0043-03-15": ["15 March 44 BC", "March 15, 44 B.C.", "15.3.44 v. Chr.", "−0043-03-15"],
    "0014-08-19": ["19 August AD 14", "19 agosto 14 d.C.", "0014-08-19"],
    "0000-02-29": ["29 Feb 1 BCE", "0000-02-29"],
}
YEARS = {
    (-44, -44): ["44 BC", "44BCE", "44 v. Chr.", "44 a.C.", "BC 44", "-0043", "'-0043", "-44"],
    (14, 14): ["AD 14", "A.D. 14", "14 CE", "14 n. Chr.", "0014"],
    (-100, -44): [
        "100-44 BC",
        "between 100 and 44 BC",
        "[-0099..-0043]",
        "-0099/-0043",
        "-100--44",
    ],
    (-44, 14): ["44 BC - AD 14", "dal 44 a.C. al 14 d.C.", "-0043/0014", "-44-14"],
    (-44, -43): ["44/3 BC", "44/43 BC"],
    (-52, -48): ["ca. 50 BC", "50? BC", "50 a.C. circa", "-0049?"],
    (-3, 2): ["ca. 1 BC", "0000?"],
    (-2, 3): ["c. AD 1"],
    (-49, -40): ["40s BC"],
    (-200, -101): ["2nd century BC", "II sec. a.C.", "2. Jh. v. Chr."],
    (-200, -151): ["first half of the 2nd century BC", "prima metà II sec. a.C."],
    (-134, -101): ["late 2nd c. BCE"],
    (-200, -1): ["II-I sec. a.C.", "2nd-1st century BC"],
    (-100, 100): ["1st century BC - 1st century AD", "I sec. a.C. - I d.C."],
    (None, -44): ["before 44 BC", "../-0043", "ante -0043", "ante -44"],
    (-3000, -2500): ["3000-2500 BC"],
    (-1201, -1201): ["-1200"],
    (1, 1000): ["1-1000 AD"],
    (101, 105): ["AD 101-5"],
    (848, 852): ["ca. 850"],
    (950, 1050): ["950-1050"],
    (1270, 1270): ["1270 CE", "1270-03-04 AD"],
    (None, None): ["0000", "0002-11-30", "0001-01-01T00:00:00"],
}


def days(written, **conventions):
    first, last = parse_date(written, **conventions).days
    return str(first) if first == last else f"{first or ''}/{last or ''}"


@pytest.mark.parametrize(("expected", "spellings"), DAYS.items())
def test_a_date_keeps_its_days(expected, spellings):
    read = {form: days(form) for text in spellings for form in (text, text.upper())}
    assert read == dict.fromkeys(read, expected)


@pytest.mark.parametrize(("years", "spellings"), YEARS.items())
def test_bce_and_early_years(years, spellings):
    read = {form: parse_date(form) for text in spellings for form in (text, text.upper())}
    assert read == dict.fromkeys(read, Interval(*years))


@pytest.mark.parametrize(
    ("written", "conventions", "expected"),
    [
        ("04/03/1923", {"order": "dmy"}, "1923-03-04"),
        ("04/03/1923", {"order": "mdy"}, "1923-04-03"),
        ("04.03.1923", {"order": "mdy"}, "1923-03-04"),
        ("25/03/1923", {"order": "mdy"}, "1923-03-25"),
        ("11/00/1923", {"order": "mdy"}, "1923-11-01/1923-11-30"),
        ("1901-12", {}, "1901-01-01/1912-12-31"),
        ("1901-12", {"tail": "month"}, "1901-12-01/1901-12-31"),
        ("1901/12", {"tail": "year"}, "1901-01-01/1912-12-31"),
        ("29 Feb 1900", {"calendar": "julian"}, "1900-02-29"),
        ("Feb 1900", {"calendar": "julian"}, "1900-02-01/1900-02-29"),
        ("3 Feb 1720/21 O.S.", {"calendar": "julian"}, "1721-02-03"),
        ("5 Jan 1722 N.S.", {"calendar": "julian"}, "1721-12-25"),
        ("24 Aug 79", {"short_years": True}, "0079-08-24"),
        ("4 Nov 1887?", {"margin": 0}, "1887-11-04"),
    ],
)
def test_conventions(written, conventions, expected):
    assert days(written, **conventions) == expected


def test_only_an_editors_year_is_inferred():
    supplied = [
        "18 Nov [1859]",
        "[1859]",
        "1859?",
        "18[59]",
        "s.d. (1859)",
        "[44 BC]",
        "[sec. XIX]",
    ]
    borne = ["4 [Aug] 1878", "[18]78", "4.? 8. 1878", "ca. 1878", "187?", "[15 March] 44 BC"]
    assert [text for text in supplied + borne if parse_date(text).inferred] == supplied


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("31 February 1900", "month 2 of 1900 has 28 days; correct the day"),
        ("1887-04-31", "does not exist"),
        ("29.2.1900", "--calendar julian"),
        ("0 BC", "year 0"),
        ("44-100 BC", "ends before it starts"),
        ("AD 14 - 44 BC", "ends before it starts"),
        ("-1887", "minus sign or an open start"),
        ("79", "--short-years"),
        ("1887, 123", "cannot be read"),
        ("0000-00-00/1887", "cannot be read"),
    ],
)
def test_refusals(written, cause):
    with pytest.raises(DateError, match=cause):
        parse_date(written)


def test_a_numeric_date_never_loses_its_century():
    with pytest.raises(DateError, match="century"):
        parse_date("4/11/87", short_years=True)


def test_an_unknown_convention_is_refused():
    with pytest.raises(SettingsError, match="gregorian or julian, not 'hebrew'"):
        parse_date("1887", calendar="hebrew")


@SEEDED
@given(
    st.dates(date(1000, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d %B %Y", "%A, %b %d, %Y", "%Y%m%d", "%m/%d/%Y"]),
)
def test_a_calendar_day_is_read_as_itself(day, layout):
    assert days(day.strftime(layout), order="mdy") == day.isoformat()


@st.composite
def julian_days(draw):
    year, month = draw(st.integers(-3000, 2050).filter(bool)), draw(st.integers(1, 12))
    return Day(year, month, draw(st.integers(1, month_length(year, month, "julian"))))


@SEEDED
@given(julian_days())
def test_any_day_reads_back_in_iso_and_in_words_and_converts(day):
    in_words = (
        f"{day.day} {date(2000, day.month, 1):%B} {abs(day.year)} {'BC' if day.year < 0 else 'AD'}"
    )
    for written in (str(day), in_words):
        assert parse_date(written, calendar="julian").days == (day, day)
        assert parse_date(f"{written} O.S.").not_before.number("gregorian") == day.number("julian")


@SEEDED
@given(st.integers(-3000, 2050).filter(bool))
def test_class_names_read_back(year):
    last = shift_year(year, 4)
    assert (read_year(str(year)), read_span(f"{year}-{last}")) == (year, (year, last))


SPELLINGS = [text for texts in (*DAYS.values(), *YEARS.values()) for text in texts]
PIECES = st.sampled_from(
    sorted({word for text in SPELLINGS for word in text.split()} | set("-/?0"))
)


@settings(SEEDED, max_examples=500)
@given(st.lists(PIECES, max_size=5), st.sampled_from([" ", "", "-"]), st.booleans())
def test_any_mixture_gives_real_days_or_our_error(pieces, joint, short_years):
    try:
        read = parse_date(joint.join(pieces), short_years=short_years)
    except DateError as error:
        message = str(error)
    else:
        message = "the date"
        for day in filter(None, read.days):
            assert Day.from_number(day.number("gregorian"), "gregorian") == day
    assert message.startswith("the date")
