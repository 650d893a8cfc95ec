from datetime import date

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology.datelines import find_dateline

BODY = (
    "My dear Ann, I have had your letter of June 9th, and we shall come on Tuesday if the roads"
    " are dry, for I have much to tell you that cannot be written down."
)


def reading(text):
    found = find_dateline(text)
    return found and (found.year, list(found.month_days), found.weekday)


def headed(dateline):
    return f"12 Mill Lane\nYork\n{dateline}\n{BODY}"


FORMS = {
    "Nov. 17th 80": (80, [(11, 17)], None),
    "July 22/71": (71, [(7, 22)], None),
    "1874 Oct. 12": (1874, [(10, 12)], None),
    "le 22 Xbre. 1875": (1875, [(12, 22)], None),
    "li 5 8bre 1790": (1790, [(10, 5)], None),
    "28 genaro 1617": (1617, [(1, 28)], None),
    "Sunday": (None, [], 6),
    "Sunday evening": (None, [], 6),
    "Montagabend": (None, [], 0),
    "Sat.": (None, [], 5),
    "Sat. night": (None, [], 5),
    "Di Padova il dì 7 di 9mbre 1610": (1610, [(11, 7)], None),
    "Friday 17th": (None, [(None, 17)], 4),
    "Friday the 17th": (None, [(None, 17)], 4),
    "Freitag 19. Juni": (None, [(6, 19)], 4),
    "Freitag, den 19ten Juny 1803": (1803, [(6, 19)], 4),
    "ce 1er août 1789": (1789, [(8, 1)], None),
    "martes, 3 de mayo de 1808": (1808, [(5, 3)], 1),
    "den 3den Meij 1672": (1672, [(5, 3)], None),
    "Feb^y 3^d 1801": (1801, [(2, 3)], None),
    "May 2d.": (None, [(5, 2)], None),
    "May 4ᵗʰ ’51": (51, [(5, 4)], None),
    "the twenty-first of May": (None, [(5, 21)], None),
    "this 3rd day of June in the year of our Lord 1650": (1650, [(6, 3)], None),
    "〈Ja〉n 1〈2〉 18〈7〉4": (1874, [(1, 12)], None),
    "3 or 4 June": (None, [(6, 3), (6, 4)], None),
    "June 3-4": (None, [(6, 3), (6, 4)], None),
    "4/3": (None, [(3, 4), (4, 3)], None),
    "4.3.87": (87, [(3, 4)], None),
    "11/24/1887": (1887, [(11, 24)], None),
    "1887-11-04": (1887, [(11, 4)], None),
    "19/6 903": (903, [(6, 19)], None),
    "28. I. 10": (10, [(1, 28)], None),
    "June 5 187 4": (1874, [(6, 5)], None),
    "March 1850": (1850, [(3, None)], None),
    "23d": (None, [(None, 23)], None),
    "Christmas Day 1850": (1850, [(12, 25)], None),
    "Michaelmas": (None, [(9, 29)], None),
    "Lady Day": (None, [(3, 25)], None),
    "a.d. III Kal. Iun. MDCXII": (1612, [(5, 30)], None),
    "pridie Idus Martias": (None, [(3, 14)], None),
    "Nonis Octobribus anno M.D.XXI": (1521, [(10, 7)], None),
    "VI Kal. Mart. 1520": (1520, [(2, 24)], None),
    "die XXVIII Januarii 1617": (1617, [(1, 28)], None),
    "Friday\nJune 3\n1870": (1870, [(6, 3)], 4),
    "June\n3\n70": (70, [(6, 3)], None),
    "May 3\n14 Gower Street": (None, [(5, 3)], None),
    "May 3, 14 Gower Street": (None, [(5, 3)], None),
    "June 3 10 p.m.": (None, [(6, 3)], None),
    "18 Nov [1859]": (None, [(11, 18)], None),
    "18 Nov 18[59]": (None, [(11, 18)], None),
    "[Friday] 18 Nov": (None, [(11, 18)], None),
}


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(("dateline", "expected"), FORMS.items())
def test_written_forms(dateline, expected, case):
    assert reading(headed(case(dateline))) == expected


@pytest.mark.parametrize(
    ("dateline", "field", "expected"),
    [
        ("Easter Monday", "after_easter", 1),
        ("Ostersonntag 1901", "after_easter", 0),
        ("Venerdì Santo", "after_easter", -2),
        ("3 May 1700 O.S.", "calendar", "julian"),
        ("3 May st. v. 1700", "calendar", "julian"),
        ("May 3, N.S.", "calendar", "gregorian"),
        ("3 May 1700", "calendar", None),
        ("3 Feb. 1720/21", "calendar", "julian"),
        ("3 Feb. 1720/1", "year", 1721),
        ("3 Feb. 1699/1700", "year", 1700),
        ("24 August AD 79", "year_digits", 4),
        ("24 August 79", "year_digits", 2),
        ("Nov.  17th\n1880", "written", "Nov. 17th 1880"),
        ("May 3/50", "year_span", (24, 26)),
    ],
)
def test_feasts_calendars_and_years(dateline, field, expected):
    assert getattr(find_dateline(headed(dateline)), field) == expected


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (f"12 Mill Lane York May 3rd 1850 {BODY}", "May 3rd 1850"),
        (f"York, Friday 17th {BODY}", "Friday 17th"),
        (f"Lee, Kent. S.E. May 3 {BODY}", "May 3"),
        (f"Sevilla y Mayo 3 de 1808\n{BODY}", "Mayo 3 de 1808"),
        (f"York Sunday {BODY}", "Sunday"),
        (f"Dear Ann,\nMay 3\n{BODY}", "May 3"),
        (f"York\r\n\r\n   May 3, 1850\r\n\r\n{BODY}", "May 3, 1850"),
        ("3 May. Walked to the mill and back.", "3 May"),
        ("Montag.― Regen, den ganzen Tag zu Hause.", "Montag"),
        (f"{BODY * 3}\nYours ever\nTom\nYork, May 3", "May 3"),
        (f"{BODY * 3}\nTom\nFriday night", "Friday"),
        (f"{BODY * 3} Yours very truly Tom Ash York May 3 1850", "May 3 1850"),
        (f"{BODY * 3} Di Roma, li 28 genaro 1617. Di V.S. servitore Carlo", "28 genaro 1617"),
        (f"{BODY * 3} Fait à Paris le 3 mai 1789.", "3 mai 1789"),
        (f"{BODY * 3} Vale. Basileae, pridie Kal. Maias MDXXI.", "pridie Kal. Maias MDXXI"),
        (f"York, 2 May\n{BODY * 3}\nTom\n3 May 1850", "2 May"),
    ],
)
def test_where_a_dateline_may_stand(text, written):
    assert find_dateline(text).written == written


@pytest.mark.parametrize(
    "text",
    [
        "",
        BODY,
        f"12 March Street\nYork\n{BODY}",
        f"1420 Walnut Street\n{BODY}",
        f"Hauptstrasse 12/3\n{BODY}",
        f"[3 May 1850]\n{BODY}",
        f"Dear May\n{BODY}",
        f"Julia\n{BODY}",
        f"31 June\n{BODY}",
        "Thank you for your letter of\nJune 3rd\nwhich came today.",
        "On Monday I went to town.",
        "Sunday was fine.",
        "May I ask a favour?",
        "Mon cher ami, je suis malade.",
        "Den 8ten Sept. schrieb ich an dich.",
        f"{BODY * 3} We sail on 3 May 1850. Yours, Tom",
        "Iulia Sexta vixit annos XII",
    ],
)
def test_what_is_no_dateline(text):
    assert find_dateline(text) is None


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.dates(date(1400, 1, 1), date(2050, 12, 31)),
    st.sampled_from(["en", "en_GB", "it", "de", "fr", "es", "nl", "la"]),
)
def test_any_day_is_read_back_in_every_language(day, language):
    text = headed(format_date(day, "full", language))
    assert reading(text) == (day.year, [(day.month, day.day)], day.weekday())
