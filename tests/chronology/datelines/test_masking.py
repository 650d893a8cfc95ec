import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology.datelines import (
    find_dateline,
    holds_own_date,
    mask_dateline,
    mask_dates,
    read_clue,
)
from docdater.chronology.interval import Interval

FULL_DATES = {
    "1887": [
        *("4 novembre 1887", "1° maggio 1887", "4 NOV. 1887", "4. Jänner 1887", "4ten März 1887"),
        *("November 4, 1887", "Nov. 4th 1887", "4th of November, 1887", "4 novembre del 1887"),
        *("4.11.1887", "4. 11. 1887", "04/11/1887", "11/24/1887", "1887-11-04", "4-XI-1887"),
        *("4./5. November 1887", "4./5.11.1887", "4 novembre\n1887", "4/11 1887", "4-Nov-1887"),
    ],
    "887": ["4.11.887", "4. XI. 887", "4 nov. 887"],
    "87": ["4. 11. 87", "4.XI.87", "4/11/87", "4/11 87", "4 novembre '87", "4. Nov. 87"],
    "1934": ["4 novembre 1934-XIII", "4 novembre 1934, anno XIII E.F"],
}


def blanked(text, *dates):
    for date in dates:
        text = text.replace(date, " " * len(date))
    return text


@pytest.mark.parametrize(
    ("year", "date"), [(year, date) for year, dates in FULL_DATES.items() for date in dates]
)
def test_a_full_date_is_masked_anywhere(year, date):
    text = f"Non ho che la tua del {date}. Grazie, e non dimenticare che ti aspetto."
    assert mask_dates(text) == blanked(text, date)
    assert mask_dateline(text) == text
    assert holds_own_date(text, Interval(1887, 1887)) is (year != "1934")


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Trento, 1887\nCaro amico,", "1887"),
        ("Tuo Carlo\n  Borgo Valsugana, marzo 1887.\r\nP.S.", "marzo 1887"),
        ("Lieber Freund!\n1887\n", "1887"),
        ("Graz, im Sommer 1887. Lieber Freund, ich bin da.", "Sommer 1887"),
        ("A presto. Trento, 1887.", "1887"),
    ],
)
def test_a_year_counts_in_a_dateline(text, date):
    assert mask_dateline(text) == mask_dates(text) == blanked(text, date)


@pytest.mark.parametrize(
    "text",
    [
        "Nel 1887 eravamo giovani, e nel marzo 1888 non più.",
        "It was built in\nthe spring of 1887\nand burned down.",
        "Costa 1.887 lire, ovvero 1.10.000 in tutto; vedi 1.2.3.45.",
        "Wir kommen am 4. November 10 Uhr.",
        "Il 4 novembre 30 soldati partirono.",
        "Add 1/2 30 times.",
        "It is in Gen. 1, 28 and on pages 10, 11, 12.",
        "1420 Walnut Street\nDear Ann,",
        "Ringstrasse 4\n1010 Wien\nLieber Freund!",
    ],
)
def test_mentioned_years_and_other_numbers_are_kept(text):
    assert mask_dates(text) == text


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("4.11.887", Interval(1887, 1887), True),
        ("4.11.887", Interval(1987, 1987), False),
        ("4.11.02", Interval(1898, 1903), True),
        ("4.11.04", Interval(1898, 1903), False),
        ("4.11.1886", Interval(1887, 1887), False),
        ("4.11.1887", Interval(None, 1900), False),
        ("4.11.1887", Interval(), False),
    ],
)
def test_own_date_means_one_that_fits_the_label(text, label, expected):
    assert holds_own_date(text, label) is expected


def test_dates_far_apart_in_a_long_text_are_all_masked():
    prose = "parole e parole " * 100
    assert mask_dates(f"{prose}4.11.1887 " * 50) == f"{prose}{' ' * 10}" * 50


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("12 Mill Lane\nFriday\nYork\nMay 3rd\n1850\nDear Ann,", ["Friday", "May 3rd", "1850"]),
        ("Founded 1848\nYork, May 3/50\nDear Ann,", ["1848", "May 3/50"]),
        ("York\n18 Nov [1859]\nDear Ann,", ["18 Nov [1859"]),
        ("Monday\nDear Ann, I have it.\nYours, Tom\nYork, 4 May 1850", ["Monday", "4 May 1850"]),
    ],
)
def test_every_year_of_the_heading_and_close_goes_and_the_address_stays(text, dates):
    assert mask_dateline(text) == blanked(text, *dates)


PIECES = [
    *("4", "11", "87", "1887", "187", "XI", "MDCX", "marzo", "May", "Roma", "Friday", "Easter"),
    *("th", "Kal", "anno", "A.D.", "O.S.", "or", "of", "Dear", "NO", "?", "[", "]", "〈", "〉"),
    *(", ", ".", "/", "-", " ", " ", " ", "\n"),
]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join))
def test_masking_only_blanks_and_offsets_hold(text):
    less, more = mask_dateline(text), mask_dates(text)
    assert all(b in (a, " ") and c in (b, " ") for a, b, c in zip(text, less, more, strict=True))
    for date in filter(None, [find_dateline(text), read_clue(text)]):
        assert date.written == " ".join(text[date.start : date.end].split())
        assert (date.year is None) == (date.year_digits == 0) == (date.year_span is None)
    if (date := find_dateline(text)) and date.year_span:
        assert less[slice(*date.year_span)].isspace()


@pytest.mark.parametrize(
    "piece", ["1", "11.", "1 May ", " ", "\n", "[", "〈1", "M", "Monday ", "a"]
)
def test_a_long_run_of_one_piece_holds_no_dateline(piece):
    """Patterns that backtrack on such a run would never end."""
    text = "x" + piece * (50_000 // len(piece))
    read_clue(text)
    assert find_dateline(text) is None
    assert len(mask_dates(text)) == len(text)
