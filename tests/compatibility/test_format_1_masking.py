import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.format_1.masking import find_dates, mask_dates

FULL_DATES = {
    "1887": [
        *("4 novembre 1887", "1° maggio 1887", "4 NOV. 1887", "4. Jänner 1887", "4ten März 1887"),
        *("November 4, 1887", "Nov. 4th 1887", "4th of November, 1887", "4 novembre del 1887"),
        *("4.11.1887", "4. 11. 1887", "04/11/1887", "11/24/1887", "1887-11-04", "4-XI-1887"),
        *("4./5. November 1887", "4./5.11.1887", "4 novembre\n1887", "4/11 1887", "4-Nov-1887"),
    ],
    "887": ["4.11.887", "4. XI. 887", "4 nov. 887"],
    "87": ["4. 11. 87", "4.XI.87", "4/11/87", "4/11 87", "4 novembre '87", "4. Nov. 87"],
    "1934": ["4 novembre 1934-XIII", "4 novembre 1934, anno XIII E.F."],
}


@pytest.mark.parametrize(
    ("year", "date"), [(year, date) for year, dates in FULL_DATES.items() for date in dates]
)
def test_a_full_date_is_found_anywhere(year, date):
    assert find_dates(f"Ricevuta: {date}. Grazie.") == [(10, 10 + len(date), year)]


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
    assert [text[found.start : found.end] for found in find_dates(text)] == [date]


@pytest.mark.parametrize(
    "text",
    [
        "Nel 1887 eravamo giovani, e nel marzo 1888 non più.",
        "It was built in\nthe spring of 1887\nand burned down.",
        "Costa 1.887 lire, ovvero 1.10.000 in tutto; vedi 1.2.3.45.",
        "Am 4. November 10 Uhr.",
        "Il 4 novembre 30 soldati partirono.",
        "Add 1/2 30 times.",
    ],
)
def test_mentioned_years_and_other_numbers_are_kept(text):
    assert mask_dates(text) == text


def test_dates_far_apart_in_a_long_text_are_all_masked():
    prose = "parole e parole " * 100
    assert mask_dates(f"{prose}4.11.1887 " * 50) == f"{prose}{' ' * 10}" * 50


PIECES = ["4", "11", "87", "1887", "XI", "marzo", "May", "Roma", ", ", ".", "/", "-", " ", "\n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join))
def test_masking_only_blanks_the_dates(text):
    inside = {at for start, end, _ in find_dates(text) for at in range(start, end)}
    assert mask_dates(text) == "".join(" " if at in inside else c for at, c in enumerate(text))
