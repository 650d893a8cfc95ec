"""Datelines as editions transcribe them, among hours, initials, places and notes of receipt."""

import pytest

from docdater.chronology.datelines import find_dateline, find_receipts, mask_dateline, read_clue
from docdater.chronology.datelines.partial_date import with_unknown_digits

BODY = (
    "The coach was late again, and we have not had a line from your sister since she went to the "
    "coast, so that I do not know what we are to tell the tenants when they come about the roof."
)
ADDRESS = (
    "To the Right Worshipful and Most Learned Master Nicholas Farrant, Doctor of Divinity and "
    "Prebendary, at the Sign of the Three Crowns near the Great West Gate in Winchester"
)


def read(text, marked=()):
    date = find_dateline(text, marked)
    return date and (with_unknown_digits(date, "gregorian"), date.weekday)


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Newport R I Sept 12", ("XXXX-09-12", None)),
        ("Trenton N. J. Sept 12", ("XXXX-09-12", None)),
        ("Salem May 4 10 am '79", ("XX79-05-04", None)),
        ("Salem May 4, 10.30 pm, 1879", ("1879-05-04", None)),
        ("Tues. eve 9 pm", ("XXXX-XX-XX", 1)),
        ("Saturday 8 am", ("XXXX-XX-XX", 5)),
        ("Wien 9 am 3. Mai 1901", ("1901-05-03", None)),
        ("St. Domingo, 4 May 1822", ("1822-05-04", None)),
        ("Madrid, domingo 5 de mayo de 1822", ("1822-05-05", 6)),
        ("Friday Street, 4 May 1822", ("1822-05-04", None)),
        ("Herrn Lenz\nJena\nfrei", None),
        ("Moskau, 24. Dezember/5. Januar 1851 a. St.", ("1852-01-05", None)),
        ("Moscow, 24 Dec/5 Jan 1851", ("1851-01-05", None)),
        ("Moscow, Feb. 14/26 1868", ("1868-02-26", None)),
        ("Kassel, im Juni 12.", ("XX12-06-XX", None)),
        ("Hotel Post, founded 1753\nJune 12", ("XXXX-06-12", None)),
        ("Roma, Via XX Settembre 12\n3 maggio 1890 ore 18", ("1890-05-03", None)),
        ("Via Roma, 3 maggio 1890", ("1890-05-03", None)),
        ("Leipzig, 39, Elsterstrasse 7 Oct 67", ("XX67-10-07", None)),
        ("Harley St May 3", ("XXXX-05-03", None)),
        ("Paris, 3 mai 18h30", ("XXXX-05-03", None)),
        ("Monday 1/2 past 4", ("XXXX-XX-XX", 0)),
        ("Your ref: 12/4/56\n9 June 1956", ("1956-06-09", None)),
        ("John Smith (1820-1890)\nJune 3", ("XXXX-06-03", None)),
        ("Herrn Gustav Freitag\nLeipzig", None),
        ("Riga, 12 (24) March 1880", ("1880-03-24", None)),
        ("this xiiijth of February 1577", ("1577-02-14", None)),
        ("Leeds, June 12", ("XXXX-06-12", None)),
        ("Recd. 12 May 1790\nBath, 4 May 1790", ("1790-05-04", None)),
        ("Erhalten den 12. Mai 1790", None),
        ("Bath, 1I May I790", ("1790-05-11", None)),
        ("No 7 bis\n4 mai 1916", ("1916-05-04", None)),
        ("Burlington 9th mo. 2nd 1811", ("1811-09-02", None)),
        ("Burlington 2nd of 9th month 1711", ("1711-11-02", None)),
        ("Roma, il 7mo di Maggio 1711", ("1711-05-07", None)),
        ("York, the last of February 1608", ("1608-02-29", None)),
        ("From Ludlow this 2nd of June 1611", ("1611-06-02", None)),
    ],
)
def test_a_heading(heading, expected):
    assert read(f"{heading}\nDear Ann,\n{BODY}\nYours\nTom") == expected


@pytest.mark.parametrize(
    ("close", "expected"),
    [
        ("Yours\nTom\nTeplitz den 2 Juli\n1812", ("1812-07-02", None)),
        ("From my house at Ludlow, this 2nd of June 1611.\nYours, Tom.", ("1611-06-02", None)),
        ("I will write again soon.\nLudlow, 2 June 1811.\nTom", ("1811-06-02", None)),
        (
            f"Ludlow 2 June 1711\nYour most humble Servant\nTom Reeve\n{ADDRESS}",
            ("1711-06-02", None),
        ),
        (f"Yours ever\nTom\nLudlow, 2 June 1811\nP.S. {BODY} {BODY}", ("1811-06-02", None)),
        (f"He wrote:\nLudlow, 2 June 1811\nDear Sir,\n{BODY} {BODY}", None),
        ("Ihr\nLenz\nMittwochs", ("XXXX-XX-XX", 2)),
        ("I have this from the Gazette of 2 June 1811.\nTom", None),
        ("Tom\nAnswered 2 June 1811", None),
    ],
)
def test_a_close(close, expected):
    assert read(f"Dear Ann,\n{BODY}\n{BODY}\n{close}") == expected


def test_what_the_markup_calls_a_dateline_is_one_wherever_it_stands():
    line = "written in haste at the inn, Friday 2 June"
    text = "\n".join(["Dear Ann,", *[BODY] * 3, line, *[BODY] * 8])
    assert read(text) is None
    assert read(text, [line]) == ("XXXX-06-02", 4)
    date = find_dateline(text, [line])
    assert text[date.start : date.end] == "Friday 2 June"


def test_a_note_of_receipt_is_a_clue_and_is_masked():
    text = f"Bath, 4 May 1790\nrec'd 12 May 1790\nDear Ann,\nI received 3 May your note. {BODY}"
    assert [date.written for date in find_receipts(text)] == ["12 May 1790"]
    assert "1790" not in mask_dateline(text)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *[(cell, "XX58-XX-XX") for cell in ("/58", "/58.", "58/", "Lyell /58", "58'")],
        ("1858 | Sir C. Lyell | Nov 3", "1858-11-03"),
        ("3 NO 1858", "1858-11-03"),
        ("NO 3 | 58", "XX58-11-03"),
        ("NOV B 3 C 1858", "1858-11-03"),
        ("No 58", None),
    ],
)
def test_the_year_of_a_clue(cell, expected):
    date = read_clue(cell)
    assert (date and with_unknown_digits(date, "gregorian")) == expected
