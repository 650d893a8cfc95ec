import csv
import os
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology.interval import Interval
from docdater.chronology.written import parse_date
from docdater.errors import DateError, SettingsError

IN_1887 = [
    *("1887", " 1887 ", "1887.", "1887.0", "1887,0", "18871104", "1887-11", "1887.11", "11/1887"),
    *("1887-11-04", "1887/11/4", "1887-11-04 09:30:00", "1887-11-04T09:30:00.5+01:00", "1887-23"),
    *("4.11.1887", "4. 11. 1887", "04-11-1887", "11/24/1887", "11/24/1887 9:30 PM", "4/11 1887"),
    *("00.00.1887", "14/00/1887", "??/??/1887", "1887-XX-XX", "1887-00-00", "xx.11.1887"),
    *("4.XI.1887", "4 XI 1887", "XI.1887", "1887.XI.4", "4./5.11.1887", "4.10.-5.11.1887"),
    *("4 novembre 1887", "1° maggio 1887", "1º maggio 1887", "l'8 dic. 1887", "1887 nov. 4"),
    *("1887, 4 novembre", "4. Jänner 1887", "am 4. Maerz 1887", "Freitag, den 4. November 1887"),
    *("Nov. 4th, 1887", "the 4th of November 1887", "04-Nov-1887", "Fri, 04 Nov 1887", "Nov-1887"),
    *("4-6 novembre 1887", "May 4-6, 1887", "marzo-aprile 1887", "4 marzo - 6 aprile 1887"),
    *("Frühjahr 1887", "estate del 1887", "Ende März 1887", "early 1887", "prima metà 1887"),
    *("[1887]", "[18]87", "(1887)", "[1887]-11-04", "s.d. [1887]", "s.d. (ma 1887)", "o.J. [1887]"),
    *("4.11.1887; 5.11.1887", "lunedì 7 novembre 1887", "dal 4 al 6 novembre 1887"),
]
SPANS = {
    (1885, 1889): [
        *("ca. 1887", "c.1887", "c1887", "1887 ca.", "1887 circa", "about 1887", "verso il 1887"),
        *("intorno al 1887", "etwa 1887", "1887?", "1887 (?)", "[1887?]", "1887~", "1887%"),
        *("um 1887?", "~1887", "undated, ca. 1887", "März 1887?", "1887-11-04?"),
    ],
    (1861, 1865): [
        *("1861-1865", "1861 — 1865", "1861--1865", "1861-65", "1861/65", "1861-5", "1861-'65"),
        *("1861-865", "1861/1865", "[1861..1865]", "{1861,1863,1865}", "1865, 1861", "1861 o 1865"),
        *("1861 oder 1865", "between 1861 and 1865", "tra il 1861 e il 1865", "anni 1861-1865"),
        *("zwischen 1861 und 1865", "dal 1861 al 1865", "von 1861 bis 1865", "from 1861 to 1865"),
        *("post 1861 - ante 1865", "after 1861, before 1865", "nach 1861 und vor 1865"),
        *("post 1861 ante 1865", "1861-03-04/1865-04-15", "4.3.1861-15.4.1865", "1861-62, 1865"),
        *("1861 mar. 4 - 1865 apr. 15", "March 4, 1861 - April 15, 1865", "1861-03/1865-04"),
    ],
    (1859, 1867): ["ca. 1861-1865", "1861?-1865?", "ca. 1861-65"],
    (1861, 1867): ["1861-1865?", "1861 - ca. 1865"],
    (1859, 1865): ["1861?-1865"],
    (1904, 1905): ["1904-05", "Winter 1904/05", "inverno 1904-1905"],
    (1899, 1900): ["1899/00"],
    (1870, 1879): [
        *("187X", "187u", "187?", "[187-]", "1870s", "1870's", "the 1870s", "1870er Jahre"),
        *("anni 1870", "anni '70 dell'Ottocento", "anni Settanta del XIX secolo"),
        "70er Jahre des 19. Jahrhunderts",
    ],
    (1868, 1881): ["circa 1870s", "[187-?]"],
    (1870, 1873): ["early 1870s", "Anfang der 1870er Jahre"],
    (1870, 1889): ["1870s-80s", "1870er/80er Jahre"],
    (1876, 1879): ["late 1870s"],
    (1700, 1799): ["17XX", "[17--]", "17??", "1700s"],
    (1701, 1800): [
        *("sec. XVIII", "XVIII secolo", "XVIII sec.", "18° secolo", "Settecento", "'700"),
        *("18th century", "18th c.", "eighteenth century", "18. Jh.", "18. Jahrhundert"),
    ],
    (1701, 1750): [
        *("I metà sec. XVIII", "prima metà del XVIII secolo", "sec. XVIII, prima meta'"),
        *("first half of the 18th century", "1. Hälfte 18. Jh.", "prima metà del '700"),
    ],
    (1776, 1800): ["ultimo quarto sec. XVIII", "4. Viertel des 18. Jahrhunderts"],
    (1734, 1767): ["mid-18th century", "metà sec. XVIII", "Mitte 18. Jh."],
    (1767, 1800): ["fine Settecento", "sec. XVIII ex.", "spätes 18. Jahrhundert"],
    (1701, 1900): ["secc. XVIII-XIX", "XVIII-XIX sec.", "18th-19th centuries", "18./19. Jh."],
    (1767, 1834): ["fine sec. XVIII - inizio sec. XIX", "late 18th - early 19th century"],
    (None, 1848): [
        *("ante 1848", "before 1848", "prima del 1848", "vor 1848", "bis 1848", "not after 1848"),
        *("../1848", "[..1848]", "pre-1848", "<1848", "1848 or earlier", "ante 4 marzo 1848"),
    ],
    (1848, None): [
        *("post 1848", "after 1848", "dopo il 1848", "nach 1848", "nicht vor 1848", "1848/.."),
        *("[1848..]", "1848-", "dal 1848 in poi", "1848 oder später", "non prima del 1848"),
    ],
    (None, 1850): ["ante 1848?", "before ca. 1848"],
    (None, None): [
        *("", " ", "?", "-", "s. d.", "[s.d.]", "s.l., s.d.", "N/A", "o. D.", "ohne Datum"),
        *("undatiert", "no date", "unknown", "non datato", "00/00/0000", "XXXX", "NaN"),
    ],
}
REFUSED = {
    "century": ["anni '30", "4/11/87", "87", "887", "4.11.887", "Nov-87", "the 20s", "30er Jahre"],
    "ends before it starts": ["1865-1861", "1865-61", "dal 1865 al 1861", "sec. XX-XIX"],
    "another year": ["28 dicembre - 3 gennaio 1887", "28.12.-3.1.1887"],
    "day number": ["32085", "8472"],
    "year or a century": ["fine 1800"],
    "both ends open": ["before 1861 or after 1865"],
    "part 3 of 2": ["terza metà sec. XIX"],
    "longer than 1000": ["1887, " * 200 + "1887"],
    "cannot be read": [
        *("box 1887", "1887 1888", "45/13/1887", "1887-13-45", "not 1887", "XIX"),
        *("4/11/87 - 1890", "1.887", "Class2", "March", "1887/88/89/x", "١٨٨٧", "-1887"),
    ],
}


@pytest.mark.parametrize(("years", "spellings"), [((1887, 1887), IN_1887), *SPANS.items()])
def test_spellings_in_any_letter_case(years, spellings):
    read = {
        form: parse_date(form) for text in spellings for form in (text, text.upper(), text.lower())
    }
    assert read == dict.fromkeys(read, Interval(*years))


@pytest.mark.parametrize(
    ("cause", "written"), [(cause, text) for cause, texts in REFUSED.items() for text in texts]
)
def test_what_cannot_be_read_is_refused_with_its_cause(cause, written):
    with pytest.raises(DateError, match=cause):
        parse_date(written)


def test_the_margin_is_a_setting():
    assert parse_date("ca. 1887", margin=10) == Interval(1877, 1897)
    assert parse_date("1887?", margin=0) == Interval(1887, 1887)
    with pytest.raises(SettingsError, match="0 or more"):
        parse_date("1887", margin=-1)


def reference(name):
    folder = os.environ.get("DOCDATER_TEST_DATA")
    if not folder:
        pytest.skip(f"DOCDATER_TEST_DATA does not name the folder that holds {name}")
    with (Path(folder) / name).open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def test_the_reference_list_of_archival_dates():
    for row in reference("dates.tsv"):
        if row["earliest"] == "error":
            with pytest.raises(DateError, match="the date"):
                parse_date(row["written"])
        else:
            years = [int(row[end]) if row[end] else None for end in ("earliest", "latest")]
            assert parse_date(row["written"]) == Interval(*years), row["written"]


def test_the_reference_list_of_days():
    rows = reference("days.tsv")
    assert rows
    for row in rows:
        read = parse_date(row["written"])
        assert [str(day or "") for day in read.days] == [row["not_before"], row["not_after"]], row
        assert read.inferred == ("[" in row["written"]), row


KNOWN = IN_1887 + [text for texts in SPANS.values() for text in texts]
PIECES = st.sampled_from(sorted({word for text in KNOWN for word in text.split()} | set("-/,.?[ ")))


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.text(max_size=30) | st.lists(PIECES, max_size=6).map(" ".join))
def test_any_text_gives_an_interval_or_our_error(written):
    try:
        result = parse_date(written)
    except DateError as error:
        result = error
    assert isinstance(result, Interval) or str(result).startswith("the date")


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.dates(date(1000, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%A, %b %d, %Y", "%Y%m%d"]),
)
def test_a_calendar_day_gives_its_year(day, layout):
    assert parse_date(day.strftime(layout)) == Interval(day.year, day.year)
